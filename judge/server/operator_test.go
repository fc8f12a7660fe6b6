package server

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func TestAFailedBackupLeavesFilesAsTheyWere(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	elsewhere := t.TempDir()
	wantError(t, Backup(t.Context(), r.dir, filepath.Join(r.dir, store.FileName)), "the database itself")
	wantError(t, Backup(t.Context(), r.dir, elsewhere), "not a plain file")
	wantError(t, Backup(t.Context(), r.dir, filepath.Join(elsewhere, "no", "such.db")), "there is no folder")
	earlier := filepath.Join(elsewhere, "earlier.db")
	must(t, os.WriteFile(earlier, []byte("earlier"), 0o600))
	wantError(t, Backup(t.Context(), t.TempDir(), earlier), "no database here")
	if files, _ := os.ReadDir(elsewhere); len(files) != 1 || string(contents(t, earlier)) != "earlier" {
		t.Errorf("the folder has %v", files)
	}
	r.verify()
}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

var confirmation = regexp.MustCompile(`CONFIRM [A-Z0-9]{12}`)

func TestALostGMIsReplacedWhetherOrNotTheJudgeRuns(t *testing.T) {
	for name, running := range map[string]bool{"running": true, "stopped": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const deputy = "deputy@example.org"
			r := newRig(t)
			r.pass(time.Since(newYear)) // with no judge running, the code is dated by the real clock
			r.startLedger()
			if !running {
				r.stop()
			}
			wantError(t, Appoint(t.Context(), r.dir, "dmeo", deputy, io.Discard), "did you mean demo?")
			wantError(t, Appoint(t.Context(), r.dir, "demo", "deputy", io.Discard), "not a mail address")
			must(t, Appoint(t.Context(), r.dir, "Demo", deputy, io.Discard))
			if !running {
				r.start()
			}
			r.say(deputy, confirmation.FindString(r.wantOne(deputy, "notice").text)+"\nSET PASSWORD "+password)
			r.say(deputy, signOn+"NOTE in charge")
			r.send(gm, signOn+"NOTE shut out")
			r.wantReply(gm, hosted.Refused)
			r.wantLedger("GM " + deputy + ": in charge")
		})
	}
}

func TestStatusSaysWhetherTheJudgeRuns(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.pass(newYear.AddDate(-10, 0, 0).Sub(newYear)) // with no judge running, status goes by the real clock
	r.startLedger()
	const rest = "; mailbox last read 2020-01-01 09:00 UTC\n\n1 game\n  demo: due 2020-01-02T09:00:00Z\n\nMail queue: 0 mails to send\n"
	if got := r.status(); got != "Judge judge@localhost: running"+rest {
		t.Errorf("while serving:\n%s", got)
	}
	_, err := Open(r.dir, Options{})
	wantError(t, err, "already serving")
	r.stop()
	if got := r.status(); got != "Judge judge@localhost: not running"+rest {
		t.Errorf("once stopped:\n%s", got)
	}
}

func TestADamagedDatabaseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	r.stop()
	path := filepath.Join(r.dir, store.FileName)
	sound := contents(t, path)
	for name, damaged := range map[string][]byte{
		"empty":          {},
		"cut short":      sound[:3*os.Getpagesize()],
		"something else": bytes.Repeat([]byte("not a database\n"), 4000),
		"one wrong byte": bytes.ReplaceAll(sound, []byte("a ledger"), []byte("a lodger")),
	} {
		must(t, os.WriteFile(path, damaged, 0o600))
		_, err := Open(r.dir, Options{})
		for _, err := range []error{err, Verify(t.Context(), r.dir, io.Discard), Appoint(t.Context(), r.dir, "demo", yig, io.Discard)} {
			if !errors.Is(err, store.ErrDamaged) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		if !bytes.Equal(contents(t, path), damaged) {
			t.Errorf("%s: the file was changed", name)
		}
	}
}
