package service

import (
	"errors"
	"fmt"
	netmail "net/mail"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// redeem carries out CONFIRM, which signs the sender on.
func (v *visit) redeem(s step) error {
	if err := v.leaveSeat(); err != nil {
		return err
	}
	code, live := v.redeemable(v.in.from, s.arg(1))
	if !live {
		return refuse("that code is wrong, used or expired, or was sent to another address. " +
			"For a new one, send your first command again")
	}
	v.proved = true
	v.confirm(v.in.from)
	// A code that signs on stays good until a password is chosen, or it expires.
	if !code.SignsOn() {
		store.Codes.Delete(v.tx, v.codeKey(v.in.from, s.arg(1)))
	}
	var err error
	switch {
	case code.Entry != nil && code.Entry.Verb == verbAsk:
		return v.answerHeld(code.Entry.Lines)
	case code.Entry != nil:
		err = v.enterHeld(code.Table, *code.Entry)
	case code.Leaves != "":
		err = v.arrive(code.Table, code.Leaves)
	default:
		err = v.signOnByCode(code.Table)
	}
	if err != nil || s.password() == "" {
		return err
	}
	return v.setPassword(s.password())
}

func (v *visit) signOnByCode(name string) error {
	t, err := v.open(name)
	if err != nil {
		return err
	}
	v.sit(t, t.before[v.in.from])
	v.reply.Accept("CONFIRM: you are signed on to " + name + " for this message, and may SET PASSWORD in it")
	return nil
}

func (v *visit) enterHeld(name string, entry store.Entry) error {
	if entry.Verb == verbCreate {
		if err := v.create(name, entry); err != nil {
			return err
		}
	} else {
		t, err := v.open(name)
		if err != nil {
			return err
		}
		if err := v.admit(t, entry, t.before[v.in.from]); err != nil {
			return err
		}
	}
	v.seat.message.Lines = entry.Lines
	v.seat.message.Files = slices.Concat(entry.Files, v.in.files)
	return nil
}

// arrive finishes a SET ADDRESS from the new address.
func (v *visit) arrive(name, from string) error {
	t, err := v.open(name)
	if err != nil {
		return err
	}
	if err := v.readdress(t, from, v.in.from); err != nil {
		return err
	}
	t.call.Send(hosted.Letter{
		To: from, Kind: hosted.KindNotice, Subject: subject(name, "Your address has changed"),
		Body: hosted.Body{Text: wrap(fmt.Sprintf("Your place in %s has moved to %s. If you did not ask for that, tell the GM.", name, v.in.from))},
	})
	v.reply.Accept("CONFIRM: your place in " + name + " is now at this address, with the same password")
	return v.sitDown(t, t.Members()[v.in.from])
}

func (v *visit) readdress(t *openTable, from, to string) error {
	members := t.Members()
	if _, member := members[from]; !member {
		return refuse("%s no longer has a place in %s", from, t.name)
	}
	if _, taken := members[to]; taken {
		return refuse("%s cannot be used in %s; choose another address", to, t.name)
	}
	if err := v.tryRefusable(func() error { return t.Readdress(t.call, from, to) }); err != nil {
		return err
	}
	t.record.Accounts[to] = t.record.Accounts[from]
	return nil
}

// moveSeat carries out SET ADDRESS, or mails the new address a code.
func (v *visit) moveSeat(t *openTable, s step) error {
	to, err := v.parseAddress(s.arg(1))
	switch {
	case err != nil:
	case to == v.in.from:
		err = refuse("that is your address already")
	case v.options.NoConfirm:
		if err = v.readdress(t, v.in.from, to); err == nil {
			v.reply.Accept("SET ADDRESS " + to)
		}
	default:
		// Whether the address is in the game is told only to its owner, for gunboat's sake.
		err = v.askToMove(t.name, to)
	}
	if cause := refusal(""); errors.As(err, &cause) {
		v.fail(s.shown(), string(cause))
		return nil
	}
	return err
}

func (v *visit) askToMove(table, to string) error {
	if v.spendReply(to) < 0 {
		return refuse("that address has had too much mail from me; try again in an hour")
	}
	code := v.issue(to, store.Code{Table: table, Leaves: v.in.from}, entryCodeLife)
	v.post(table, hosted.Letter{
		To: to, Kind: hosted.KindNotice, Invitation: true, Subject: subject(table, "Is this your address?"),
		Body: hosted.Body{Text: wrap(fmt.Sprintf("%s has asked to move their place in %s to this address. To agree, reply with this line:\n\n"+
			"CONFIRM %s\n\nThe code lasts %s. If this means nothing to you, ignore it.", v.in.from, table, code, span(entryCodeLife)))},
	})
	v.reply.Accept("SET ADDRESS " + to + ": it takes effect when that address sends back the code that I have mailed it")
	return nil
}

// parseAddress gives a bare, lower-case address that is not the judge's own.
func (s *Service) parseAddress(text string) (string, error) {
	text, _, _ = strings.Cut(text, "<mailto:") // Outlook's rendering of a link
	parsed, err := netmail.ParseAddress(text)
	if err != nil || len(parsed.Address) > 254 || strings.ContainsAny(parsed.Address, " \t\"") {
		return "", refuse("that is not a mail address; write one such as name@example.org")
	}
	address := strings.ToLower(parsed.Address)
	if address == s.options.Address {
		return "", refuse("that is the judge's own address")
	}
	return address, nil
}
