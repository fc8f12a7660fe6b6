package service

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// implySeat signs on the sender of a reply who has written no SIGNON, if the
// mail itself proves enough.
func (v *visit) implySeat() error {
	if v.unproved || v.context.Table == "" || len(v.tables) > 0 || !store.Seats.Has(v.tx, join(v.in.from, v.context.Table)) {
		return nil
	}
	t, err := v.open(v.context.Table)
	if err != nil {
		return err
	}
	roles := v.provenByMail(t)
	if roles == 0 || !v.in.vouched && v.context.To != v.in.from {
		v.unproved = true
		return nil
	}
	v.learnPasswords(t.record.Accounts[v.in.from], v.steps)
	v.sit(t, roles)
	v.seat.implied = true
	return nil
}

// provenByMail gives the sender's roles that need no password in this message.
// An observer who chose none has nothing to protect.
func (v *visit) provenByMail(t *openTable) hosted.Roles {
	held := t.before[v.in.from]
	switch {
	case v.in.vouched && !t.NeedsPassword():
		return held
	case held == hosted.Observer && t.record.Accounts[v.in.from].Observer == "":
		return held
	}
	return 0
}

// meaning settles which table and password a SIGNON gives. In a reply, the
// table may be left out.
func (c *change) meaning(s step, context store.Thread) (name string, initial rune, password string) {
	if name, initial = c.resolve(s.name()); name == "" && len(s.args) < 2 {
		return context.Table, 0, s.arg(1)
	}
	return name, initial, s.password()
}

func (v *visit) signOn(s step) error {
	name, initial, password := v.meaning(s, v.context)
	if name == "" {
		return v.noTable(s)
	}
	v.secrets.add(password)
	// Lines above a SIGNON that was not needed belong with those below it.
	var above []hosted.Line
	if v.seat != nil && v.seat.implied && !v.seat.hasBlock && v.seat.table.name == name && v.seat.newAddress.verb == "" && len(v.reply.Understood) == 0 {
		above, v.seat = v.seat.message.Lines, nil
	}
	if err := v.leaveSeat(); err != nil {
		return err
	}
	v.mention(name)
	t, err := v.open(name)
	if err != nil {
		return err
	}
	if _, member := t.before[v.in.from]; !member {
		return refuse("%s has no place in %s. Write from the address that you joined with, or JOIN first", v.in.from, name)
	}
	roles, err := v.authority(t, password)
	if err != nil {
		return err
	}
	if initial != 0 && !t.HasInitial(v.in.from, initial) {
		return refuse("%c is not your letter in %s; write \"SIGNON %[2]s password\"", initial, name)
	}
	v.sit(t, roles)
	v.seat.message.Initial, v.seat.message.Lines = initial, above
	return nil
}

// authority gives the roles that a member has proved, or a refusal.
func (v *visit) authority(t *openTable, password string) (hosted.Roles, error) {
	account, held := t.record.Accounts[v.in.from], t.before[v.in.from]
	byMail := v.provenByMail(t)
	if code, live := v.redeemable(v.in.from, password); live && code.Table == t.name && code.SignsOn() {
		v.proved = true
		v.confirm(v.in.from)
		return held, nil
	}
	hasNone := !hasSeatPassword(account) && (held.Has(seated) || account.Observer == "")
	switch {
	case byMail != 0 && (password == "" || hasNone):
		v.learnPasswords(account, v.steps)
		return byMail, nil
	case hasNone:
		code := v.issue(v.in.from, store.Code{Table: t.name}, resetCodeLife)
		v.reply.Verdict = "You have no password for " + t.name + " yet. " + howToChoose(code)
		return 0, refuse("you have not chosen a password")
	case password == "" && v.in.vouched:
		return 0, refuse("the GM of %s requires passwords; write \"SIGNON %[1]s password\"", t.name)
	case password == "":
		return 0, refuse("the password is missing; write \"SIGNON %s password\"", t.name)
	}
	roles, err := v.tryPassword(t, password)
	return (roles | byMail | hosted.Observer) & held, err
}

// tryPassword checks a member's password, and counts it if it is wrong.
func (v *visit) tryPassword(t *openTable, password string) (hosted.Roles, error) {
	key := guessKey(v.in, v.context)
	tally := v.tally(key)
	if len(tally.Guesses) >= guessesAnHour {
		return 0, refuse("many wrong passwords have been sent in your name this hour, so this one was not checked. " +
			"Send the same lines as a reply to this mail")
	}
	if roles := provenBy(t.record.Accounts[v.in.from], password, v.keeper.Check); roles != 0 {
		v.proved = true
		return roles, nil
	}
	tally.Guesses = append(tally.Guesses, v.now.Unix())
	store.Tallies.Put(v.tx, key, tally)
	return 0, refuse("wrong password for %s. Capitals matter; if you have lost it, send \"RESET PASSWORD %[1]s\"", t.name)
}

// noTable refuses a command whose table does not exist. The name is repeated
// only where it cannot be a password in the wrong place.
func (v *visit) noTable(s step) error {
	if len(s.args) == 0 {
		return refuse("write it as %q", forms[s.verb].usage)
	}
	what := "by that name"
	swapped, _ := v.resolve(strings.ToLower(s.password()))
	if swapped == "" && tableName.MatchString(s.name()) && !unmistakable(s.name()) && (s.verb != verbSignOn || len(s.args) > 1) {
		what = s.name()
	}
	if hint := v.didYouMean(s.name()); hint != "" {
		return refuse("there is no game %s%s", what, hint)
	}
	return refuse("there is no game %s. Write it as %q; LIST shows the games", what, forms[s.verb].usage)
}

// reset mails a code that stands in for a lost password. It goes to the
// member's own address, so anyone may ask.
func (v *visit) reset(s step) error {
	name, _ := v.resolve(s.name())
	if len(s.args) == 0 {
		name = v.context.Table
	}
	if name == "" {
		return v.noTable(s)
	}
	if !store.Seats.Has(v.tx, join(v.in.from, name)) {
		return refuse("%s has no place in %s. Write from the address that you joined with", v.in.from, name)
	}
	code := v.issue(v.in.from, store.Code{Table: name}, resetCodeLife)
	v.mention(name)
	v.reply.Verdict = fmt.Sprintf("%s\n\nThe code lasts %s, and your old password works until you choose another. "+
		"If you did not ask for this, ignore it.", howToChoose(code), span(resetCodeLife))
	v.reply.Accept("RESET PASSWORD " + name)
	return nil
}

// alterAccount carries out SET PASSWORD or SET ADDRESS.
func (v *visit) alterAccount(s step) error {
	if v.seat == nil {
		if err := v.implySeat(); err != nil {
			return err
		}
	}
	if v.seat == nil || !v.proved {
		return refuse("sign on first, with \"SIGNON game password\" on a line above")
	}
	if s.verb == verbSetPassword {
		return v.setPassword(s.password())
	}
	if (v.seat.table.before[v.in.from] &^ v.seat.message.Roles).Has(seated) {
		return refuse("you are both GM and player, under two passwords. Use RESET PASSWORD to make them one, and then move")
	}
	v.seat.newAddress = s
	return nil
}

func (v *visit) setPassword(password string) error {
	if slices.Contains([]string{"...", "…"}, password) {
		return refuse("put a word of your own in place of the dots")
	}
	t := v.seat.table
	t.setHash(v.in.from, v.seat.message.Roles, v.in.hashes[password])
	v.revoke(v.in.from, t.name)
	v.reply.Accept("SET PASSWORD: your password for " + t.name + " is changed")
	return nil
}
