package tables

import (
	"fmt"
	"maps"
	"slices"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/store"
)

// SetHash gives an address a password for some roles.
func (t *Table) SetHash(address string, roles hosted.Roles, hash string) {
	t.Record.Accounts[address] = accounts.WithHash(t.Record.Accounts[address], roles, hash)
}

// followRoster brings the accounts into line with the table's members.
func (s *Set) followRoster(t *Table) {
	members := t.Seats().Members()
	for address := range t.Record.Accounts {
		if _, stays := members[address]; !stays {
			delete(t.Record.Accounts, address)
			store.Seats.Delete(s.Tx, store.Key(address, t.Name))
			s.Codes.Revoke(address, t.Name)
			s.Outbox.DropHeld(address, t.Name)
		}
	}
	for _, address := range slices.Sorted(maps.Keys(members)) {
		roles := members[address]
		had, wasMember := t.Saved[address]
		if wasMember && had == roles {
			continue
		}
		store.Seats.Put(s.Tx, store.Key(address, t.Name), nil)
		// A player who becomes the GM keeps their password, and so does the reverse.
		account := t.Record.Accounts[address]
		if roles.Has(hosted.Master) && account.Master == "" {
			account.Master = account.Player
		}
		if roles.Has(hosted.Player) && account.Player == "" {
			account.Player = account.Master
		}
		account = accounts.WithHash(account, had&^roles, "")
		account.GM = roles.Has(hosted.Master)
		t.Record.Accounts[address] = account
		if (roles &^ had).Has(accounts.Seated) && !accounts.HasSeatPassword(account) {
			s.welcome(t.Name, address)
		}
	}
	t.Saved = maps.Clone(members)
}

// welcome tells someone whom a GM or the operator has seated how to get in.
func (s *Set) welcome(table, address string) {
	code := s.Codes.Issue(address, store.Code{Table: table}, accounts.EntryLife)
	s.Outbox.Invite(table, address, "You have been given a place", fmt.Sprintf("You have been given a place in %s. %s\n\n"+
		"The code lasts %s. If this is a mistake, ignore this mail.", table, accounts.HowToChoose(code), accounts.EntryLife))
}
