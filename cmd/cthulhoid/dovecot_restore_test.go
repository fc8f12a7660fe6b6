//go:build unix

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	failOn(t, root.ExecuteContext(t.Context()))
	return out.String()
}

// This needs CTHULHOID_TEST_DOVECOT=1.
func TestARestoreCatchesUpThroughDovecot(t *testing.T) {
	d := startDovecot(t)
	t.Chdir(t.TempDir())
	writeSettings(t, defaultConfigFile, d.settings())
	gm, england, france := d.correspondent(t, "gm@example.org"), d.correspondent(t, "england@example.org"), d.correspondent(t, "france@example.org")
	func() {
		defer serveUntilStopped(t)()
		gm.ask(t, "CREATE demo keeper-word standard\nSET DELAY 0")
		england.ask(t, "JOIN demo tentacle7 England")
		france.ask(t, "JOIN demo baguette9 France")
		gm.ask(t, "SIGNON demo keeper-word\nSTART")
		england.await(t, "report")
		time.Sleep(time.Second) // the mailbox dates mail only to the second, and no phase is shorter
		england.ask(t, "SIGNON demo tentacle7\nF Lon - Nth\nF Edi - Nwg\nA Lvp - Yor")
		printed(t, "backup", "nightly.db")

		france.ask(t, "SIGNON demo baguette9\nF Bre - Mao\nA Par - Pic\nA Mar - Spa")
		if _, report := england.await(t, "report"); !bytes.Contains(report, []byte("Lvp - Yor")) {
			t.Fatalf("England's report lacks its move:\n%.3000s", report)
		}
		england.ask(t, "SIGNON demo tentacle7\nPHASE Autumn 1901 Movement\nF Nwg - Nwy\nPRESS TO France\nThe Channel stays empty.\nENDPRESS")
		france.await(t, "press")
	}()
	want := printed(t, "export", "demo")
	if !strings.Contains(want, "Nwg - Nwy") {
		t.Fatalf("the export lacks the last orders:\n%s", want)
	}

	const data = "cthulhoid-data"
	failOn(t, os.RemoveAll(data), os.Mkdir(data, 0o700), os.Rename("nightly.db", filepath.Join(data, "cthulhoid.db")))
	defer serveUntilStopped(t)()
	if _, notice := france.await(t, "notice"); !bytes.Contains(notice, []byte("restored from a backup")) {
		t.Errorf("France's notice is:\n%.3000s", notice)
	}
	if got := printed(t, "export", "demo"); got != want {
		t.Errorf("the game is now:\n%s\nwant:\n%s", got, want)
	}
	// Each reader's next mail is a new one, so nothing was sent twice.
	england.ask(t, "SIGNON demo tentacle7\nPRESS TO France\nStill here.\nENDPRESS")
	if _, press := france.await(t, "press"); !bytes.Contains(press, []byte("Still here.")) {
		t.Errorf("France had press again:\n%.3000s", press)
	}
	wantPrinted(t, "verify", true)
}
