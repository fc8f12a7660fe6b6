package visit

import (
	"fmt"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// An account changes the sender's password or address.
type account struct {
	sender  *sender
	seating *seating
	tables  *tables.Set
	outbox  *outbox.Outbox
	codes   accounts.Codes
	tallies accounts.Tallies
	reply   *answer
}

// reset mails a code that stands in for a lost password. It goes to the
// member's own address, so anyone may ask.
func (a *account) reset(s step) error {
	name, _ := a.tables.Resolve(s.name())
	if len(s.args) == 0 {
		name = a.sender.Thread.Table
	}
	if name == "" {
		return s.noTable(a.tables.Directory)
	}
	if !a.tables.HasMember(name, a.sender.From) {
		return hosted.Refuse("%s has no place in %s. Write from the address that you joined with", a.sender.From, name)
	}
	a.reply.mention(name)
	a.reply.SayOnly(fmt.Sprintf("%s\n\nThe code lasts %s, and your old password works until you choose another. "+
		"If you did not ask for this, ignore it.", a.sender.offerReset(name), accounts.ResetLife))
	a.reply.Accept("RESET PASSWORD " + name)
	return nil
}

// regain signs on the sender of a code that stands in for a password.
func (a *account) regain(name string) error {
	t, err := a.tables.Open(name)
	if err != nil {
		return err
	}
	a.seating.sit(t, t.Saved[a.sender.From])
	a.reply.Accept("CONFIRM: you are signed on to " + name + " for this message, and may SET PASSWORD in it")
	return nil
}

// provedSeat gives the sign-on in force, if it may change its account.
func (a *account) provedSeat() (*seat, error) {
	if err := a.seating.imply(); err != nil {
		return nil, err
	}
	if a.seating.seat == nil || !a.sender.proved || a.seating.seat.message.RoutineOnly {
		return nil, hosted.Refuse("sign on first, with \"SIGNON game password\" on a line above")
	}
	return a.seating.seat, nil
}

func (a *account) setPassword(s step) error {
	seat, err := a.provedSeat()
	if err != nil {
		return err
	}
	seat.table.SetHash(a.sender.From, seat.message.Roles, a.sender.hashes[s.password()])
	a.codes.Revoke(a.sender.From, seat.table.Name)
	a.reply.Accept("SET PASSWORD: your password for " + seat.table.Name + " is changed")
	return nil
}

func (a *account) setAddress(s step) error {
	seat, err := a.provedSeat()
	if err != nil {
		return err
	}
	if (seat.table.Saved[a.sender.From] &^ seat.message.Roles).Has(accounts.Seated) {
		return hosted.Refuse("you are both GM and player, under two passwords. Use RESET PASSWORD to make them one, and then move")
	}
	seat.move = func() error {
		err := a.move(seat.table, s.arg(1))
		if !hosted.IsMistake(err) {
			return err
		}
		a.reply.failStep(s, err.Error())
		return nil
	}
	return nil
}

// move carries out SET ADDRESS, or mails the new address a code.
func (a *account) move(t *tables.Table, typed string) error {
	from := a.sender.From
	to, err := hosted.Address(typed)
	switch {
	case err != nil: // what was typed may be a password, so it is not repeated
		return hosted.Refuse("that is not a mail address; write one such as name@example.org")
	case mail.Reaches(to, a.outbox.Judge):
		return hosted.Refuse("that is the judge's own address")
	case to == from:
		return hosted.Refuse("that is your address already")
	case !a.outbox.NoConfirm && a.tallies.RepliesLeft(to) <= 0:
		return hosted.Refuse("that address has had too much mail from me; try again in an hour")
	}
	// For gunboat's sake the answer is the same for an address that is in the game, which is never confirmed.
	if a.outbox.NoConfirm {
		a.reply.Accept("SET ADDRESS " + to + ": it takes effect now, unless that address has had a part in " + t.Name)
		if err := a.readdress(t, from, to); !hosted.IsMistake(err) {
			return err
		}
		return nil
	}
	a.reply.Accept("SET ADDRESS " + to + ": it takes effect when that address sends back a code, which I mail to it unless it is in " + t.Name + " already")
	a.tallies.CountReply(to)
	if _, taken := t.Seats().Members()[to]; !taken {
		code := a.codes.Issue(to, store.Code{Table: t.Name, Leaves: from}, accounts.EntryLife)
		a.outbox.Invite(t.Name, to, "Is this your address?", fmt.Sprintf("%s has asked to move their place in %s to this address. To agree, reply with this line:\n\n"+
			"CONFIRM %s\n\nThe code lasts %s. If this means nothing to you, ignore it.", from, t.Name, code, accounts.EntryLife))
	}
	return nil
}

// arrive finishes a SET ADDRESS from the new address.
func (a *account) arrive(name, from string) error {
	to := a.sender.From
	t, err := a.tables.Open(name)
	if err != nil {
		return err
	}
	if err := a.readdress(t, from, to); err != nil {
		return err
	}
	t.Call.Send(outbox.Notice(name, from, "Your address has changed",
		fmt.Sprintf("Your place in %s has moved to %s. If you did not ask for that, tell the GM.", name, to)))
	a.reply.Accept("CONFIRM: your place in " + name + " is now at this address, with the same password")
	return a.seating.sitAsNew(t, t.Seats().Members()[to])
}

func (a *account) readdress(t *tables.Table, from, to string) error {
	members := t.Seats().Members()
	if _, member := members[from]; !member {
		return hosted.Refuse("%s no longer has a place in %s", from, t.Name)
	}
	if _, taken := members[to]; taken {
		return hosted.Refuse("%s cannot be used in %s; choose another address", to, t.Name)
	}
	if err := a.tables.Try(func() error { return t.Seats().Readdress(t.Call, from, to) }); err != nil {
		return err
	}
	t.Record.Accounts[to] = t.Record.Accounts[from]
	return nil
}
