package service

import (
	"fmt"
	"maps"
	"slices"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// seated are the roles that have secrets or powers, and so need authority.
const seated = hosted.Master | hosted.Player

// provenBy gives the roles whose password this is.
func provenBy(account store.Account, password string, check func(hash, password string) bool) (roles hosted.Roles) {
	if check(account.Master, password) {
		roles |= hosted.Master
	}
	if check(account.Player, password) {
		roles |= hosted.Player
	}
	if check(account.Observer, password) {
		roles |= hosted.Observer
	}
	return roles
}

// setHash gives an address a password for some roles.
func (t *openTable) setHash(address string, roles hosted.Roles, hash string) {
	account := t.record.Accounts[address]
	if roles.Has(hosted.Master) {
		account.Master = hash
	}
	if roles.Has(hosted.Player) {
		account.Player = hash
	}
	if roles.Has(hosted.Observer) {
		account.Observer = hash
	}
	t.record.Accounts[address] = account
}

func hasSeatPassword(account store.Account) bool { return account.Master != "" || account.Player != "" }

// followRoster brings the accounts into line with the table's members.
func (c *change) followRoster(t *openTable) {
	members := t.Members()
	for address := range t.record.Accounts {
		if _, stays := members[address]; !stays {
			c.forgetMember(t, address)
		}
	}
	for _, address := range slices.Sorted(maps.Keys(members)) {
		roles := members[address]
		had, wasMember := t.before[address]
		if wasMember && had == roles {
			continue
		}
		store.Seats.Put(c.tx, join(address, t.name), nil)
		// A player who becomes the GM keeps their password, and so does the reverse.
		account := t.record.Accounts[address]
		if roles.Has(hosted.Master) && account.Master == "" {
			t.setHash(address, hosted.Master, account.Player)
		}
		if roles.Has(hosted.Player) && account.Player == "" {
			t.setHash(address, hosted.Player, account.Master)
		}
		t.setHash(address, had&^roles, "")
		account = t.record.Accounts[address]
		account.GM = roles.Has(hosted.Master)
		t.record.Accounts[address] = account
		if (roles &^ had).Has(seated) && !hasSeatPassword(account) {
			c.welcome(t.name, address)
		}
	}
	t.before = maps.Clone(members)
}

func (c *change) forgetMember(t *openTable, address string) {
	delete(t.record.Accounts, address)
	store.Seats.Delete(c.tx, join(address, t.name))
	c.revoke(address, t.name)
	for key, held := range store.Parked.All(c.tx, join(address, "")) {
		if held.Table == t.name {
			store.Parked.Delete(c.tx, key)
		}
	}
}

// welcome tells someone whom a GM or the operator has seated how to get in.
func (c *change) welcome(table, address string) {
	code := c.issue(address, store.Code{Table: table}, entryCodeLife)
	c.post(table, hosted.Letter{
		To: address, Kind: hosted.KindNotice, Invitation: true,
		Subject: subject(table, "You have been given a place"),
		Body: hosted.Body{Text: wrap(fmt.Sprintf("You have been given a place in %s. %s\n\n"+
			"The code lasts %s. If this is a mistake, ignore this mail.", table, howToChoose(code), span(entryCodeLife)))},
	})
}

func howToChoose(code string) string {
	return "To choose a password, reply with these two lines, with a word of your own at the end:\n\n" +
		"CONFIRM " + code + "\nSET PASSWORD ..."
}
