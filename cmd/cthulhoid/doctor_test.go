package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"cthulhoid/mail"
	"cthulhoid/mail/postoffice"
)

func wantPrinted(t *testing.T, args string, succeeds bool, phrases ...string) {
	t.Helper()
	out, err := printedBy(strings.Fields(args)...)
	if (err == nil) != succeeds {
		t.Errorf("%s: got the error %v after\n%s", args, err, out)
	}
	for _, phrase := range phrases {
		if !strings.Contains(fmt.Sprint(out, err), phrase) {
			t.Errorf("%s: no %q in\n%s%v", args, phrase, out, err)
		}
	}
}

func writeSettings(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestInitWritesOnceAndOnlyWhatIsSound(t *testing.T) {
	t.Chdir(t.TempDir())
	wantPrinted(t, "init --address judge --provider gmail", false, "address should be bare")
	const local = "init --config - --address judge@example.org --imap 127.0.0.1:1993 --smtp 127.0.0.1:2525 "
	wantPrinted(t, local+"--imap-security tls --smtp-security none", true, "\nimap_security = \"tls\"\nsmtp_security = \"none\"")
	wantPrinted(t, local+"--imap-security secure", false, `imap_security should be "tls"`)
	wantPrinted(t, "init --config -", true, `# address = "judge@example.org"`)
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
	const first = "init --address judge@example.org --imap 127.0.0.1:993 --smtp 127.0.0.1:465"
	wantPrinted(t, first, true, "Put the mailbox's password or app password in cthulhoid.password")
	wantPrinted(t, "init --address other@example.org --provider gmail", false, "cthulhoid.toml is there already")
	if _, err := loadConfig(""); err == nil || !strings.Contains(err.Error(), "cthulhoid.password is empty") {
		t.Errorf("got %v", err)
	}
	writeSettings(t, "cthulhoid.password", "hunter2\n")
	wantPrinted(t, first+" --config second.toml", true, "which is there already", "doctor --config second.toml")
	if c, err := loadConfig(""); err != nil || c.Account.Address != "judge@example.org" || c.Account.Password != "hunter2" || c.Exposed() != nil {
		t.Errorf("got %+v, %v", c, err)
	}
	wantPrinted(t, "authorize", false, "needs no authorizing")
}

func TestDoctorNeedsNoConfigAndLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	wantPrinted(t, "doctor", true, "embedded post office", "it arrived", "The judge is ready")
	if _, err := os.Stat(defaultDataFolder); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("it made the data folder: %v", err)
	}
	wantPrinted(t, "doctor --config absent.toml", false, "absent.toml")
}

func TestDoctorNamesWhatIsWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	openOffice := func(ahead time.Duration) *postoffice.Office {
		office, err := postoffice.Open(postoffice.Options{Now: func() time.Time { return time.Now().Add(ahead) }})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { office.Close() })
		return office
	}
	settingsFor := func(office *postoffice.Office) string {
		return fmt.Sprintf("address = 'judge@example.org'\npassword = 'x'\nimap = %q\nimap_security = 'none'\nsmtp = %q\nsmtp_security = 'none'\n",
			office.IMAPAddr(), office.SMTPAddr())
	}
	office := openOffice(0)
	sound := settingsFor(office)
	sender := mail.NewSender(office.Account("player@example.org"))
	defer sender.Close()
	if err := sender.Send(t.Context(), "judge@example.org", []byte("Subject: orders\r\n\r\nHELP\r\n")); err != nil {
		t.Fatal(err)
	}
	writeSettings(t, defaultConfigFile, sound)
	for range 2 { // the first run must mark its own mail, and no other
		wantPrinted(t, "doctor", true, "waiting there (1)", "it arrived")
	}
	for text, phrases := range map[string][]string{
		strings.Replace(sound, "imap_security = 'none'", "imap_security = 'tls'", 1): {"FAIL  IMAP", `try imap_security = "starttls"`, "ok    SMTP"},
		strings.Replace(sound, "smtp_security = 'none'", "", 1):                      {"FAIL  SMTP", "does not offer STARTTLS"},
		strings.NewReplacer("imap", "smtp", "smtp", "imap").Replace(sound):           {"speaks SMTP", "speaks IMAP", "swapped"},
		sound + "folder = 'Orders'":                                                  {"open the folder Orders"},
		sound + "user = 'no name'":                                                   {"the login was refused", "app password"},
		sound + "user = 'other'":                                                     {"had not arrived after 10ms"},
		sound + "data = 'cthulhoid.toml'":                                            {"FAIL  data", "cannot write in cthulhoid.toml"},
		settingsFor(openOffice(time.Hour)):                                           {"1h0m0s apart"},
		settingsFor(openOffice(-time.Hour)):                                          {"1h0m0s apart"},
	} {
		writeSettings(t, defaultConfigFile, text)
		wantPrinted(t, "doctor --wait 10ms", false, append(phrases, "The judge is not ready")...)
	}
}
