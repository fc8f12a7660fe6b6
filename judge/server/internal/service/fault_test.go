package service

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/hosted/hostedtest"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// twin restores a backup of the rig into a folder of its own.
func (r *rig) twin() *rig {
	twin := &rig{t: r.t, dir: r.t.TempDir(), now: r.now}
	must(r.t, store.WriteWhole(filepath.Join(twin.dir, store.FileName), func(f *os.File) error { return r.Backup(f) }))
	must(r.t, os.WriteFile(filepath.Join(twin.dir, "in-hand"), nil, 0o600)) // or it would be taken for a restore
	twin.open()
	r.t.Cleanup(func() { twin.Close() })
	return twin
}

func TestAMessageThatPanicsIsSetAsideAndTheNextIsHandled(t *testing.T) {
	r := newRig(t)
	r.failure = func() error { panic("it quotes " + yigWord) }
	bad := r.write(yig, asYig+"NOTE undone\nSET PASSWORD undone\nTELL "+gm+"\nundone\nEND\nBREAK")
	out := r.wantMail(r.take(nil, r.write(gm, asGM+"NOTE before"), bad, r.write(yig, asYig+"NOTE after")), gm, yig, yig)
	r.wantReply(out[1:2], yig, hosted.Refused, "fault in the judge")
	r.wantMail(r.take(nil, bad))
	r.wantLedger("GM "+gm+": before", yig+": after")
	r.wantStatus(`SET ASIDE 2030-01-01 09:00 UTC, a message from "` + yig)
}

func TestAFailedCommitChangesNothingAndMayBeTriedAgain(t *testing.T) {
	var failure error
	r := newRig(t, func(o *Options) {
		o.Trip = func(at Point) error { return map[Point]error{Handled: failure}[at] }
	})
	failure = errors.New("no space left on device")
	raw := r.write(yig, asYig+"NOTE kept")
	if err := r.Receive(t.Context(), []mail.Arrival{{Raw: raw}}, nil); !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	r.wantMail(r.drain(nil))
	failure = nil
	r.wantReply(r.take(nil, raw), yig, hosted.OK, "")
	r.wantLedger(yig + ": kept")
}

func TestAGameThatCannotBePlayedStopsAloneUntilItsGMSignsOn(t *testing.T) {
	r := newRig(t)
	r.say(gm, asGM+"START\nBREAK LATER", hosted.OK, "")
	r.saySigned(other, "CREATE sound a-word ledger\nSTART", hosted.OK, "")
	r.pass(hostedtest.Period)
	if notice := r.wantMail(r.drain(nil), other, gm)[1]; !strings.Contains(notice.text, "until you sign on") {
		t.Errorf("the GM is told: %s", notice.text)
	}
	r.wantStatus("SET ASIDE until its GM signs on")
	r.failure = func() error { return nil }
	r.say(yig, asYig+"NOTE taken", hosted.OK, "")
	r.pass(time.Minute)
	r.wantLedger(yig + ": taken")
	r.say(gm, asGM, hosted.OK, "")
	r.pass(time.Minute)
	r.wantLedger(yig+": taken", "deadline")
}

func TestAnUnreadMailboxIsGivenBackOnceButARestartIsNot(t *testing.T) {
	r := newRig(t)
	r.say(gm, asGM+"START", hosted.OK, "")
	for _, unread := range []time.Duration{2 * Pulse, 48 * time.Hour} {
		must(t, r.NoteRead(r.now))
		r.now = r.now.Add(unread)
		must(t, errors.Join(r.Resume(), r.Resume()))
	}
	r.say(other, "PEEK demo", hosted.OK, "2030-01-04T09:00")
	r.pass(0)
	r.pass(23 * time.Hour)
	r.wantLedger("given back 48h0m0s")
	r.pass(time.Hour)
	r.wantLedger("given back 48h0m0s", "deadline")
}

func TestTheClockWaitsForUnsentReports(t *testing.T) {
	r := newRig(t)
	r.say(gm, asGM+"START", hosted.OK, "")
	r.pass(hostedtest.Period)
	r.pass(30 * time.Hour)
	r.wantStatus("its clock waits for 3 reports")
	// The mailbox fails too, for a part of the same time.
	must(t, r.NoteRead(r.now))
	r.now = r.now.Add(10 * time.Hour)
	must(t, r.Resume())
	r.pass(5 * time.Hour)
	r.handIn(nil, r.write(yig, asYig+"TELL "+gm+"\nEND"))
	var kinds []string
	for _, m := range r.drain(nil) {
		kinds = append(kinds, m.header.Get("X-Cthulhoid-Kind"))
	}
	if want := []string{"reply", "report", "report", "report", "press"}; !slices.Equal(kinds, want) {
		t.Errorf("mail went out as %v", kinds)
	}
	r.pass(hostedtest.Period - time.Minute)
	r.wantLedger("deadline", "given back 40h0m0s", "given back 5h0m0s")
}

func TestARefusedRecipientIsRetriedOrReportedAndHoldsNobodyUp(t *testing.T) {
	r := newRig(t)
	r.say(gm, asGM+"START", hosted.OK, "")
	r.pass(hostedtest.Period)
	refusals := map[string]*mail.Refusal{yig: {Reason: "550 no such user", Permanent: true}, hastur: {Reason: "451 later"}}
	r.wantMail(r.drain(refusals), gm)
	r.wantStatus("to " + hastur + ", put off until 2030-01-02 09:01 UTC")
	r.wantMail(r.drain(nil))
	r.pass(time.Minute)
	r.wantMail(r.drain(nil), hastur)
	r.wantLedger("deadline", "bounced "+yig)

	delete(refusals, yig)
	r.handIn(nil, r.write(hastur, asHastur))
	r.drain(refusals)
	r.now = r.now.Add(longestWait)
	r.drain(refusals)
	r.wantStatus("0 mails to send")
	r.wantLedger("deadline", "bounced "+yig, "bounced "+hastur)
}

func TestABounceTellsTheGameOnceADay(t *testing.T) {
	r := newRig(t)
	bounce := func(recipient, id string) []byte {
		return r.write("mailer-daemon@example.org", fmt.Sprintf("--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"+
			"Final-Recipient: rfc822; %s\nAction: failed\nStatus: 5.1.1\n\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: %s\n\n--b--", recipient, id),
			"Content-Type: multipart/report; report-type=delivery-status; boundary=b")
	}
	id := r.say(yig, asYig, hosted.OK, "").header.Get("Message-ID")
	r.wantMail(r.take(nil, bounce("alias@example.org", id), bounce(yig, id), bounce(hastur, "<unknown@example.org>"), bounce(other, "<unknown@example.org>")))
	r.wantLedger("bounced "+yig, "bounced "+hastur)
}

func TestCodesAndTalliesAreClearedAway(t *testing.T) {
	r := newRig(t)
	r.say(other, "JOIN demo a-word", hosted.OK, "CONFIRM")
	r.pass(time.Duration(accounts.EntryLife))
	must(t, r.NoteRead(r.now))
	must(t, r.store.View(func(tx *store.Tx) error {
		if left := slices.Concat(slices.Collect(store.Codes.Keys(tx, "")), slices.Collect(store.Tallies.Keys(tx, ""))); len(left) > 0 {
			t.Errorf("left: %q", left)
		}
		return nil
	}))
}

func TestVerifyNamesAGameThatDoesNotReplay(t *testing.T) {
	r := newRig(t)
	r.say(gm, asGM+"NOTE a", hosted.OK, "")
	twin := r.twin()
	must(t, twin.store.Update(func(tx *store.Tx) error { store.Records.Delete(tx, store.Key("demo", "1")); return nil }))
	var out strings.Builder
	if err := twin.Verify(t.Context(), &out); err == nil || out.String() != "demo: entry 1 is missing\n" {
		t.Errorf("got %v, with %q", err, out.String())
	}
}

func TestAPictureThatCannotBePaintedDoesNotLoseTheWords(t *testing.T) {
	r := newRig(t)
	must(t, r.update(func(c *change) error {
		c.outbox.Post("demo", hosted.Letter{To: yig, Kind: hosted.KindReport, Subject: "report", Body: hosted.Body{
			Text: "The words.\n", HTML: `<img src="cid:map">`, Pictures: []hosted.Picture{{ID: "map", Scene: []byte("{}"), MapSource: []byte("no map")}},
		}})
		return nil
	}))
	if text := r.wantMail(r.drain(nil), yig)[0].text; !strings.HasPrefix(text, "The words. (The judge could not draw") {
		t.Errorf("got %q", text)
	}
}
