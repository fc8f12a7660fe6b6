package server

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/hosted/hostedtest"
	"cthulhoid/judge/server/internal/store"
)

func (r *rig) wantCheck(passes bool) {
	r.t.Helper()
	if err := Check(r.t.Context(), r.dir, io.Discard); (err == nil) != passes {
		r.t.Fatalf("the check gave %v, with the status:\n%s", err, r.status())
	}
}

func TestARefusalOfTheSenderStopsTheClockAndKeepsTheMail(t *testing.T) {
	for _, code := range []smtp.EnhancedCode{{5, 1, 7}, {5, 1, 8}, {5, 7, 233}, {5, 4, 5}} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			p := newProvider(r)
			r.startLedger()
			r.wantCheck(true)
			for _, address := range []string{gm, yig} {
				p.refusals.Store(address, &smtp.SMTPError{Code: 550, EnhancedCode: code, Message: "Not from you"})
			}
			r.pass(hostedtest.Period)
			r.judge.loop.Wake()
			r.awaitStatus("Not from you")
			r.wantCheck(false)
			r.pass(3 * hostedtest.Period)
			r.stop()
			if strings.Contains(r.log.String(), "working again") {
				t.Error("the log says that it is working again")
			}
			p.refusals.Clear()
			r.start()
			r.wantOne(gm, "report")
			r.wantOne(yig, "report")
			r.wantLedger("deadline", "given back 72h0m0s")
			r.wantCheck(true)
		})
	}
}

// bounce returns a mail as a provider does that took it first.
func (r *rig) bounce(l letter, diagnostic string) {
	r.t.Helper()
	r.send("postmaster@example.org", "--b\nContent-Type: message/delivery-status\n\nFinal-Recipient: rfc822; "+l.Get("To")+
		"\nAction: failed\nDiagnostic-Code: smtp; "+diagnostic+"\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: "+l.Get("Message-ID")+"\n--b--",
		"Content-Type: multipart/report; boundary=b")
}

func TestABounceThatBlamesTheSenderStopsTheClockAndKeepsTheMail(t *testing.T) {
	for name, bounce := range map[string]func(*rig, letter){
		"blocked":      func(r *rig, l letter) { r.bounce(l, "550 5.1.8 Access denied") },
		"tenant limit": func(r *rig, l letter) { r.bounce(l, "550 5.7.233 No more today") },
		"Gmail": func(r *rig, l letter) {
			r.send("mailer-daemon@example.org", "You have reached a limit for sending mail.", l.answered())
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.startLedger()
			r.pass(hostedtest.Period)
			first := r.wantOne(yig, "report")
			reports := []letter{first, r.wantOne(gm, "report")}
			for range 3 {
				bounce(r, reports[0])
				bounce(r, reports[1])
				r.catchUp()
				r.awaitStatus("BLOCKED")
				r.wantCheck(false)
				r.pass(hostedtest.Period)
				reports = []letter{r.wantOne(yig, "report"), r.wantOne(gm, "report")}
			}
			if again := reports[0]; again.Get("Message-ID") != first.Get("Message-ID") || again.text != first.text {
				t.Errorf("another mail was sent:\n%s", again.text)
			}
			const day = "given back 24h0m0s"
			r.wantLedger("deadline", day, day, day)
			r.wantCheck(true)
		})
	}
}

func TestOnePlayersForgedBouncesCannotStopAGameForLong(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	r.pass(hostedtest.Period)
	report := r.wantOne(yig, "report")
	r.bounce(report, "550 5.1.8 Access denied")
	r.bounce(report, "550 5.1.8 Access denied")
	r.say(gm, signOn+"NOTE others are answered")
	r.pass(27 * time.Hour)
	r.bounce(r.wantOne(yig, "report"), "550 5.1.8 Access denied")
	r.catchUp()
	r.wantLedger("deadline", "GM "+gm+": others are answered", "given back 27h0m0s", "bounced "+yig)
	r.wantCheck(true)
}

func TestAMailThatAlwaysFailsHoldsNoOtherUp(t *testing.T) {
	for name, answer := range map[string]*smtp.SMTPError{
		"the server hangs up":    {Code: 421, EnhancedCode: smtp.EnhancedCode{4, 3, 0}, Message: "Closing"},
		"it blames the judge":    {Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 8}, Message: "Closing"},
		"it will not relay this": {Code: 554, EnhancedCode: smtp.EnhancedCode{5, 7, 1}, Message: "Relay access denied; Closing"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const stranger = "stranger@example.org"
			r := newRig(t)
			p := newProvider(r)
			r.startLedger()
			p.refusals.Store(stranger, answer)
			r.send(stranger, "LIST")
			r.awaitStatus("FAILING to send mail")
			r.say(yig, signOn+"NOTE goes")
			r.awaitStatus("to " + stranger + ", put off")
			p.refusals.Clear()
			r.pass(time.Hour)
			r.wantOne(stranger, "reply")
		})
	}
}

func TestOldMailIsLeftAloneUnlessItIsAskedFor(t *testing.T) {
	t.Parallel()
	const aunt, year = "aunt@example.org", 365 * 24 * time.Hour
	r := newRig(t)
	r.send(aunt, "Happy new year!")
	r.pass(year)
	r.send(aunt, "And again!")
	r.pass(time.Hour)
	r.send(gm, "LIST")
	r.pass(time.Minute)
	r.start()
	r.wantReply(gm, hosted.OK)
	r.stop()
	r.send(yig, "LIST")
	r.pass(year)
	r.start()
	r.wantReply(yig, hosted.OK)
	r.stop()
	if answers := r.read(aunt); len(answers) > 0 || strings.Count(r.log.String(), "leaving old mail alone") != 1 {
		t.Fatalf("old mail had %d answers", len(answers))
	}
	r.options.AnswerOldMail = true
	r.start()
	r.catchUp()
	if answers := r.read(aunt); len(answers) != 2 {
		t.Errorf("when asked for, old mail had %d answers", len(answers))
	}
}

func TestAClockThatIsAheadAtTheFirstStartHidesNoLaterMail(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.options.Now = func() time.Time { return r.now().AddDate(10, 0, 0) }
	r.start()
	r.catchUp()
	r.say(gm, "LIST")
}

// The first release noted when it had read its mailbox, and no more.
func TestAFolderThatHasReadAMailboxCountsOnlyAnotherAsNew(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	r.say(gm, "LIST")
	r.stop()
	db, err := store.Open(r.dir, store.Options{})
	must(t, err)
	must(t, db.Update(func(tx *store.Tx) error {
		for key := range store.OldMail.Keys(tx, "") {
			store.OldMail.Delete(tx, key)
		}
		return nil
	}))
	must(t, db.Close())
	r.send(yig, "LIST")
	const other = "other@example.org"
	must(t, r.sender.Send(t.Context(), other, r.write(gm, "LIST")))
	r.pass(48 * time.Hour)
	r.start()
	r.wantReply(yig, hosted.OK)
	r.stop()
	r.options.Address, r.account = other, r.office.Account(other)
	r.start()
	r.catchUp()
	if answers := r.read(gm); len(answers) > 0 {
		t.Errorf("another mailbox's old mail was answered:\n%s", answers[0].text)
	}
}

func TestAJudgeThatIsNotRunningFailsTheCheck(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	line := newLine(t, &r.account.IMAP)
	r.startLedger()
	r.wantCheck(true)
	line.fault.Store(&fault{})
	r.judge.loop.Wake()
	r.awaitStatus("FAILING to read mail")
	r.wantCheck(false)
	r.stop()
	r.wantCheck(false)
	if strings.Contains(r.log.String(), "working again") {
		t.Error("the log says that it is working again")
	}
}
