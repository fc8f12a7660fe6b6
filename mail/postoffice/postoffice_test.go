package postoffice_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"cthulhoid/mail"
	"cthulhoid/mail/postoffice"
)

const judge = "judge@localhost"

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, options postoffice.Options) *postoffice.Office {
	t.Helper()
	office, err := postoffice.Open(options)
	check(t, err)
	t.Cleanup(func() { office.Close() })
	return office
}

func send(t *testing.T, office *postoffice.Office, login sasl.Client, from, text string) {
	t.Helper()
	client, err := smtp.Dial(office.SMTPAddr())
	check(t, err)
	defer client.Close()
	if login != nil {
		check(t, client.Auth(login))
	}
	check(t, client.SendMail(from, []string{"Judge@LOCALHOST", judge}, strings.NewReader(text)))
}

func fetch(t *testing.T, office *postoffice.Office) []mail.Arrival {
	t.Helper()
	inbox := mail.NewInbox(office.Account(judge))
	defer inbox.Close()
	arrivals, err := inbox.Fetch(t.Context(), 100)
	check(t, err)
	return arrivals
}

func logIn(t *testing.T, office *postoffice.Office) *imapclient.Client {
	t.Helper()
	client, err := imapclient.DialInsecure(office.IMAPAddr(), nil)
	check(t, err)
	t.Cleanup(func() { client.Close() })
	check(t, client.Login("judge", "whatever").Wait())
	_, err = client.Select("INBOX", nil).Wait()
	check(t, err)
	return client
}

func TestOnlyALoginSaysWhoSentAMessage(t *testing.T) {
	const claim = "X-Post-Office-Login: <rival@localhost>\r\nFrom: rival@localhost\r\n\r\nHELP\r\n"
	now := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	office := open(t, postoffice.Options{Now: func() time.Time { return now }})
	send(t, office, sasl.NewPlainClient("", "One@Example.org", "x"), "rival@localhost", claim)
	send(t, office, sasl.NewLoginClient("two", "x"), "rival@localhost", claim)
	send(t, office, nil, "rival@localhost", claim)
	put := logIn(t, office).Append("INBOX", int64(len(claim)), nil)
	_, writeErr := put.Write([]byte(claim))
	check(t, writeErr, put.Close())
	_, err := put.Wait()
	check(t, err)

	var logins []string
	digests := map[string]bool{}
	for _, a := range fetch(t, office) {
		m, err := mail.Read(a.Raw, nil)
		check(t, err)
		if logins, digests[m.Digest] = append(logins, postoffice.Login(a.Raw)), true; !a.Received.Equal(now) {
			t.Errorf("it arrived at %v", a.Received)
		}
	}
	if want := []string{"one@example.org", "two@localhost", "", ""}; !slices.Equal(logins, want) || len(digests) != 4 {
		t.Errorf("got the logins %q on %d different messages, want %q on 4", logins, len(digests), want)
	}
}

func TestMailWithNoSenderIsABounce(t *testing.T) {
	office := open(t, postoffice.Options{})
	send(t, office, nil, "", "From: a@localhost\r\n\r\nHELP\r\n")
	if m, _ := mail.Read(fetch(t, office)[0].Raw, nil); !m.Automatic {
		t.Error("it would be answered")
	}
}

// contents lists all that a mail client can see.
func contents(t *testing.T, office *postoffice.Office) (listing string, validities []uint32) {
	t.Helper()
	client := logIn(t, office)
	folders, err := client.List("", "*", nil).Collect()
	check(t, err)
	for _, folder := range folders {
		selected, err := client.Select(folder.Mailbox, &imap.SelectOptions{ReadOnly: true}).Wait()
		check(t, err)
		messages, err := client.Fetch(imap.UIDSet{{Start: 1}}, &imap.FetchOptions{Flags: true, Envelope: true, BodySection: []*imap.FetchItemBodySection{{}}}).Collect()
		check(t, err)
		for _, m := range messages {
			listing += fmt.Sprintf("%s/%d %s %s; ", folder.Mailbox, m.UID, m.Envelope.Subject, slices.Sorted(slices.Values(m.Flags)))
		}
		validities = append(validities, selected.UIDValidity)
	}
	return strings.ToLower(listing), validities
}

func TestAllThatAClientDoesOutlivesARestart(t *testing.T) {
	options := postoffice.Options{Dir: t.TempDir()}
	office := open(t, options)
	for _, subject := range []string{"read", "copied", "deleted", "untouched"} {
		send(t, office, nil, judge, "Subject: "+subject+"\r\n\r\ntext\r\n")
	}
	client := logIn(t, office)
	flag := func(n uint32, op imap.StoreFlagsOp, flags ...imap.Flag) error {
		return client.Store(imap.SeqSetNum(n), &imap.StoreFlags{Op: op, Flags: flags}, nil).Close()
	}
	check(t, client.Create("Old", nil).Wait(), client.Create("Gone", nil).Wait(), client.Subscribe("Old").Wait(),
		client.Fetch(imap.SeqSetNum(1), &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{{}}}).Close(),
		flag(2, imap.StoreFlagsSet, imap.FlagFlagged, imap.FlagDraft), flag(2, imap.StoreFlagsDel, imap.FlagDraft))
	_, err := client.Copy(imap.SeqSetNum(2), "Old").Wait()
	check(t, err, flag(3, imap.StoreFlagsAdd, imap.FlagDeleted), client.Expunge().Close(),
		client.Rename("Old", "Kept", nil).Wait(), client.Delete("Gone").Wait())
	if client.Delete("inbox").Wait() == nil {
		t.Error("INBOX was deleted")
	}

	const want = `inbox/1 read [\seen]; inbox/2 copied [\flagged]; inbox/4 untouched []; kept/1 copied [\flagged]; `
	before, validities := contents(t, office)
	check(t, office.Close())
	after, later := contents(t, open(t, options))
	if before != want || after != want || !slices.Equal(validities, later) {
		t.Errorf("before: %s%v\nafter:  %s%v\nwant:   %s", before, validities, after, later, want)
	}
}

func TestAJournalCutShortIsMendedButADamagedOneIsLeft(t *testing.T) {
	options := postoffice.Options{Dir: t.TempDir()}
	office := open(t, options)
	send(t, office, nil, judge, "Subject: one\r\n\r\n")
	check(t, office.Close())
	path := filepath.Join(options.Dir, "mail.jsonl")
	sound, err := os.ReadFile(path)
	check(t, err)

	for cause, text := range map[string]string{"line 3 is damaged": string(sound) + "}\n", "newer version": `{"format":2}` + "\n"} {
		check(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := postoffice.Open(options)
		if left, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), cause) || !bytes.Equal(left, []byte(text)) {
			t.Errorf("got %v, want %s and the file untouched", err, cause)
		}
	}
	check(t, os.WriteFile(path, append(sound, `{"user":"ju`...), 0o600))
	office = open(t, options)
	send(t, office, nil, judge, "Subject: two\r\n\r\n")
	check(t, office.Close())
	if got := len(fetch(t, open(t, options))); got != 2 {
		t.Errorf("got %d messages, want 2", got)
	}
}

func TestItListensOnlyOnAFreeLoopbackPort(t *testing.T) {
	// No socket can have this port, so a broken guard opens nothing.
	for addr, cause := range map[string]string{":99999": "only on loopback", "0.0.0.0:99999": "only on loopback", "2525": "should look like",
		open(t, postoffice.Options{}).SMTPAddr(): "cannot take"} {
		for _, options := range []postoffice.Options{{SMTP: addr}, {IMAP: addr}} {
			if _, err := postoffice.Open(options); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want %s", addr, err, cause)
			}
		}
	}
}

func TestMailThatCameBeforeIdleEndsIt(t *testing.T) {
	office := open(t, postoffice.Options{})
	account := office.Account(judge)
	account.Poll = time.Hour
	inbox := mail.NewInbox(account)
	defer inbox.Close()
	_, err := inbox.Fetch(t.Context(), 1)
	send(t, office, nil, judge, "Subject: one\r\n\r\n")
	check(t, err, inbox.Wait(t.Context()))
	if arrivals, err := inbox.Fetch(t.Context(), 1); len(arrivals) != 1 {
		t.Errorf("got %d messages, %v", len(arrivals), err)
	}
}
