package service

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

func TestAfterConfirmTheWholeMessageRuns(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Creators = []string{gm, yig} })
	asked := r.say(yig, "CREATE one first-word ledger\nNOTE made\nJOIN one second-word\nCREATE two first-word ledger\nSET PASSWORD third-word\n"+
		"SIGNON one second-word\nNOTE joined\n"+asYig+"NOTE here too\nSIGNON one guessing\nNOTE never", hosted.OK, `"JOIN one", "CREATE two"`)
	must(t, r.store.View(func(tx *store.Tx) error {
		for _, code := range store.Codes.All(tx, "") {
			if held := fmt.Sprint(*code.Entry); strings.Contains(held, "-word") || strings.Contains(held, yigWord) {
				t.Errorf("a password is stored: %s", held)
			}
		}
		return nil
	}))
	r.wantLedger()
	r.say(yig, asked.confirmation(), hosted.Errors, "Line 10: SIGNON ... wrong password")
	r.say(yig, "SIGNON one first-word\nSIGNON one second-word\nSIGNON two third-word", hosted.OK, "")
	r.say(yig, "SIGNON two *held5*", hosted.Refused, "wrong password")
	r.wantLedger(yig + ": here too")
}

func TestAConfirmationLendsAForgerNoOtherSeat(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Creators = []string{gm} })
	for _, signOn := range []string{"SIGNON demo", "SIGNON demo forged-word", "JOIN demo forged-word\nSIGNON demo forged-word"} {
		asked := r.say(gm, fmt.Sprintf("CREATE g%d forged-word ledger\n%s\nNOTE forged", len(signOn), signOn), hosted.OK, "demo")
		r.take(nil, r.write(gm, asked.confirmation()))
	}
	r.wantLedger(gm + ": forged") // as the player that they agreed to be, and not as the GM
}

func TestAPlaceholderIsNobodysPassword(t *testing.T) {
	r := newRig(t)
	r.saySigned(other, "JOIN demo <password>", hosted.Refused, "a word of your own")
	r.say(yig, asYig+"SET PASSWORD <Password>", hosted.Refused, "a word of your own")
	r.say(yig, "SIGNON demo <password>\nNOTE a", hosted.Refused, "your own password")
	r.saySigned(yig, "SIGNON demo <password>\nNOTE b", hosted.OK, "")
	r.wantLedger(yig + ": b")
}

func (r *rig) invite(address string) sent {
	must(r.t, r.update(func(c *change) error { c.outbox.Invite("demo", address, "an invitation", "Come."); return nil }))
	return r.wantMail(r.drain(nil), address)[0]
}

func TestAnsweringAnInvitationProvesOnlyItsAddress(t *testing.T) {
	r := newRig(t)
	invitation := r.invite(other)
	r.say("friend@example.org", "JOIN demo a-word", hosted.OK, "CONFIRM", invitation.answered())
	r.say(other, "JOIN demo password", hosted.Refused, "a word of your own", invitation.answered())
	r.say(other, "JOIN demo a-word\nNOTE seated", hosted.OK, "NOTE", invitation.answered())
	r.wantLedger(other + ": seated")
}

func TestAnInvitationsBounceIsToldOnceEvenBehindARelay(t *testing.T) {
	r := newRig(t)
	bounce := func(recipient, returned string) []byte {
		return r.write("mailer-daemon@example.org", "--b\nContent-Type: message/delivery-status\n\nFinal-Recipient: rfc822; "+recipient+
			"\nAction: failed\n\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: <renamed@relay.example.org>\n"+returned+"\n\n--b--",
			"Content-Type: multipart/report; boundary=b")
	}
	references := "References: " + r.invite("a@example.org").header.Get("References")
	r.invite("b@example.org")
	r.take(nil, bounce("alias@example.org", references), bounce("a@example.org", references), bounce("b@example.org", ""), bounce(other, ""))
	must(t, r.update(func(c *change) error { c.outbox.Invite("demo", "c@example.org", "an invitation", "Come."); return nil }))
	r.drain(map[string]*mail.Refusal{"c@example.org": {Reason: "550 no such user", Permanent: true}})
	r.wantLedger("bounced a@example.org", "bounced b@example.org", "bounced c@example.org")
}

func TestAPasswordOutweighsListUnsubscribe(t *testing.T) {
	const field = "List-Unsubscribe: <mailto:leave@example.org>"
	r := newRig(t)
	thread := r.say(yig, asYig+"NOTE a", hosted.OK, "", field).answered()
	r.wantMail(r.take(signed, r.write(yig, "SIGNON demo wrong\nNOTE b", field), r.write(yig, "NOTE c", field, thread), r.write(other, "PING", field),
		r.write(yig, asYig+"NOTE d", field, "List-Id: <club.example.org>"), r.write("judge+demo@localhost", "PING")))
	r.wantLedger(yig + ": a")
}

func TestTwoFromAddressesAreLoggedAsSuch(t *testing.T) {
	r := newRig(t)
	r.wantMail(r.take(nil, r.write(yig+", "+hastur, asYig), r.write(yig, asYig, "From: "+hastur)))
	if log := r.logged.String(); strings.Count(log, "more than one From address") != 2 || strings.Contains(log, "automatic") {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestSetAddressTellsNothingOfWhoPlays(t *testing.T) {
	for _, noConfirm := range []bool{false, true} {
		t.Run(fmt.Sprint("no-confirm ", noConfirm), func(t *testing.T) {
			r := newRig(t, func(o *Options) { o.NoConfirm = noConfirm })
			taken := r.say(yig, asYig+"SET ADDRESS "+hastur, hosted.OK, "")
			r.say(hastur, asYig, hosted.Refused, "wrong password")
			free := r.take(nil, r.write(yig, asYig+"SET ADDRESS "+other))[0]
			if strings.Replace(taken.text, hastur, other, 1) != free.text {
				t.Errorf("the answers differ:\n%s\n%s", taken.text, free.text)
			}
		})
	}
}

func TestAButtonsTagMakesANewMailAReply(t *testing.T) {
	r := newRig(t)
	var subject string
	must(t, r.update(func(c *change) error {
		return c.tables.Alter("demo", func(table *tables.Table) error {
			subject = "Subject: Re: [demo] Orders " + table.Call.Readers().Tag(yig, "")
			return nil
		})
	}))
	unaddressed := func(context.Context, mail.Arrival, string) *mail.Signature { return &mail.Signature{CoversID: true} }
	r.say(yig, "NOTE forged", hosted.Refused, "needs your password", subject)
	r.saySigned(yig, "NOTE a", hosted.OK, "", subject)
	r.wantReply(r.take(unaddressed, r.write(yig, "NOTE b", subject)), yig, hosted.OK, "")
	r.wantReply(r.take(unaddressed, r.write(hastur, "SIGNON demo\nNOTE borrowed", subject)), hastur, hosted.Refused, "")
	r.wantLedger(yig+": a", yig+": b")
}
