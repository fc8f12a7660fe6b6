package server

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/hosted/hostedtest"
)

const slowSignature = "DKIM-Signature: v=1; a=rsa-sha256; d=example.org; s=slow; h=from:to:subject; bh=AA==; b=AA=="

// stallDNS makes each look-up wait until release is called.
func (r *rig) stallDNS() (asked chan struct{}, release func()) {
	stalled, release := context.WithCancel(r.t.Context())
	asked = make(chan struct{}, 100)
	r.options.LookupTXT = func(context.Context, string) ([]string, error) {
		asked <- struct{}{}
		<-stalled.Done()
		return nil, errors.New("no such key")
	}
	r.t.Cleanup(release)
	return asked, release
}

func (r *rig) awaitReply(address string) {
	r.t.Helper()
	eventually(r.t, "a reply to "+address, func() bool { return len(r.read(address)) > 0 })
}

func TestASlowMessageHoldsUpOnlyWhatMustFollowIt(t *testing.T) {
	for name, padding := range map[string]string{"a small one": "", "a large one": "\nSIGNOFF\n" + strings.Repeat("> "+strings.Repeat("x", 400)+"\n", 700)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const other = "other@example.org"
			r := newRig(t)
			asked, release := r.stallDNS()
			r.startLedger()
			r.say(other, "JOIN demo "+password)

			r.send(yig, signOn+"NOTE slow"+padding, slowSignature)
			<-asked
			r.send(yig, signOn+"NOTE its sender's next")
			r.send(gm, signOn+"NOTE the GM's")
			r.send(other, signOn+"NOTE another's")
			r.awaitReply(other)
			if padding != "" {
				r.pass(hostedtest.Period)
				r.send(other, "HELP")
				r.awaitReply(other)
			}
			r.wantLedger(other + ": another's")

			release()
			r.catchUp()
			want := []string{other + ": another's", yig + ": slow", yig + ": its sender's next", "GM " + gm + ": the GM's"}
			if padding != "" {
				want = append(want, "deadline")
			}
			r.wantLedger(want...)
		})
	}
}

func TestAJoinDoesNotOvertakeItsGamesCreation(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	asked, release := r.stallDNS()
	r.start()
	r.send(gm, "CREATE demo "+password+" ledger", slowSignature)
	<-asked
	r.send(yig, "JOIN demo "+password)
	r.send("stranger@example.org", "HELP")
	r.awaitReply("stranger@example.org")
	release()
	r.wantReply(yig, hosted.OK)
}

func TestMailThatHasLainInTheMailboxKeepsItsOrder(t *testing.T) {
	t.Parallel()
	const other = "other@example.org"
	r := newRig(t)
	asked, release := r.stallDNS()
	r.startLedger()
	r.say(other, "JOIN demo "+password)
	r.stop()
	r.send(yig, signOn+"NOTE first", slowSignature)
	r.send(other, signOn+"NOTE second")
	r.pass(5 * time.Minute)
	r.start()
	<-asked
	time.Sleep(300 * time.Millisecond) // well past what new mail waits
	release()
	r.catchUp()
	r.wantLedger(yig+": first", other+": second")
}

func TestOneBudgetCoversAllOfAMessagesSignOns(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	r.say(gm, "CREATE demo "+password+" standard")
	r.say(yig, "JOIN demo "+password+" England")
	r.say(gm, signOn+"START")
	r.send(yig, strings.Repeat(signOn+strings.Repeat("PREVIEW\n", 7), 12)+signOn+"F Lon - Nth\nSET FORMAT TEXT")
	reply := r.wantReply(yig, hosted.Errors)
	if text := strings.Join(strings.Fields(reply.text), " "); !strings.Contains(text, "write more than one message may") || !strings.Contains(r.export(), "Lon - Nth") {
		t.Errorf("the reply is:\n%.2000s", reply.text)
	}
}

func TestAMessageOfEndlessErrorsIsNotReadUnderEverySignOn(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	r.say(gm, "CREATE demo "+password+" standard")
	r.say(yig, "JOIN demo "+password+" England")
	r.say(gm, signOn+"START")
	r.send(yig, signOn+"F Edi - Nwg\n"+strings.Repeat("A Pza - Amx\n", 70)+signOn+"F Lon - Nth")
	r.wantReply(yig, hosted.Errors)
	if export := r.export(); !strings.Contains(export, "Edi - Nwg") || strings.Contains(export, "Lon - Nth") {
		t.Errorf("only the first sign-on's order should count:\n%s", export)
	}
}

func TestASenderPastTheirShareIsOvertakenAndLosesNothing(t *testing.T) {
	t.Parallel()
	const other = "other@example.org"
	r := newRig(t)
	asked, release := r.stallDNS()
	r.startLedger()
	r.say(other, "JOIN demo "+password)
	r.stop()
	r.send(yig, signOn+"NOTE costly", slowSignature)
	r.send(yig, signOn+"NOTE second")
	r.send(yig, signOn+"NOTE third")
	r.send(other, signOn+"NOTE another's")
	r.pass(5 * time.Minute)
	r.start()
	<-asked
	time.Sleep(600 * time.Millisecond) // twice what a sender can save up
	release()
	r.catchUp()
	r.verify()
	entries := strings.Split(strings.TrimSpace(r.export()), "\n")
	if len(entries) != 4 || entries[0] != yig+": costly" || entries[3] != yig+": third" {
		t.Errorf("the ledger has %q", entries)
	}
}
