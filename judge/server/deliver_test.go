package server

import (
	"errors"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted/hostedtest"
	"cthulhoid/judge/server/internal/service"
)

func each(messages ...[]byte) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for _, raw := range messages {
			if !yield(raw, nil) {
				return
			}
		}
	}
}

// deliver opens the rig's folder for one delivery, in which one step may fail.
func (r *rig) deliver(out string, failAt service.Point, messages iter.Seq2[[]byte, error]) error {
	judge, err := open(r.dir, r.options, service.Options{Cost: cheap, Kinds: withLedger(nil), Trip: func(at service.Point) error {
		if at == failAt {
			return errors.New("the step failed")
		}
		return nil
	}})
	must(r.t, err)
	return errors.Join(judge.Deliver(r.t.Context(), messages, out), judge.Close())
}

func lettersIn(t testing.TB, dir string) (letters []letter) {
	files, err := os.ReadDir(dir)
	must(t, err)
	for _, file := range files {
		letters = append(letters, parse(t, contents(t, filepath.Join(dir, file.Name()))))
	}
	return letters
}

func TestDeliverPlaysWhatIsDueBeforeItReadsAMessage(t *testing.T) {
	t.Parallel()
	r, out := newRig(t), t.TempDir()
	must(t, r.deliver(t.TempDir(), "", each(r.write(gm, "CREATE demo "+password+" ledger\nSTART"))))
	r.pass(hostedtest.Period + time.Hour)
	must(t, r.deliver(out, "", each(r.write(gm, signOn+"NOTE late"))))
	if sent := lettersIn(t, out); len(sent) != 2 || sent[0].kind() != "report" || sent[1].kind() != "reply" {
		t.Errorf("got %v", sent)
	}
	r.start()
	r.wantLedger("deadline", "GM "+gm+": late")
}

func TestADeliveryThatFailsMayBeRunAgain(t *testing.T) {
	for _, at := range []service.Point{service.Prepared, service.Handled, service.Committed, service.Sent, service.Settled} {
		t.Run(string(at), func(t *testing.T) {
			t.Parallel()
			r, out := newRig(t), t.TempDir()
			messages := each(r.write(gm, "CREATE demo "+password+" ledger"), r.write(gm, signOn+"NOTE once"))
			wantError(t, r.deliver(out, at, messages), "the step failed")
			must(t, r.deliver(out, "", messages))
			if sent := lettersIn(t, out); len(sent) != 2 {
				t.Errorf("two messages left %d files", len(sent))
			}
			r.start()
			r.wantLedger("GM " + gm + ": once")
		})
	}
}

func TestMessagesBeforeAnUnreadableOneCount(t *testing.T) {
	t.Parallel()
	r, out := newRig(t), t.TempDir()
	wantError(t, r.deliver(out, "", func(yield func([]byte, error) bool) {
		_ = yield(r.write(gm, "CREATE demo "+password+" ledger"), nil) && yield(nil, os.ErrPermission) && yield(r.write(gm, signOn), nil)
	}), "permission denied")
	wantAnsweredOnce(t, lettersIn(t, out), 1, 1)
}

func TestHelpCrossesBetweenGamesAndCampaigns(t *testing.T) {
	t.Parallel()
	for variant, topic := range map[string]string{"standard": "RPG", "coc": "PREDICT"} {
		r, out := newRig(t), t.TempDir()
		must(t, r.deliver(out, "", each(r.write(gm, "CREATE demo "+password+" "+variant+"\nHELP "+topic))))
		if reply := lettersIn(t, out)[0]; reply.Get("X-Cthulhoid-Result") != "ok" || !strings.Contains(reply.text, "HELP "+topic) {
			t.Errorf("in %s: %s", variant, reply.text)
		}
	}
}
