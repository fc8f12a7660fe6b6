package postoffice_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"cthulhoid/mail"
	"cthulhoid/mail/postoffice"
)

func heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMailIsNotKeptInMemory(t *testing.T) {
	const reports = 40
	options, before := postoffice.Options{Dir: t.TempDir()}, heap()
	office := open(t, options)
	for range reports {
		send(t, office, nil, judge, "Subject: report\r\n\r\n"+strings.Repeat(strings.Repeat("x", 98)+"\r\n", 2500))
	}
	check(t, office.Close())
	reopened := open(t, options)
	if grown := heap() - before; grown > 1<<20 {
		t.Errorf("10 MB of mail takes %d bytes of memory", grown)
	}
	if got := fetch(t, reopened); len(got) != reports || len(got[reports-1].Raw) < 250_000 {
		t.Errorf("%d messages are left", len(got))
	}
}

// BenchmarkPhases posts what one phase of seven players and a GM does, and reports the memory that each phase keeps.
func BenchmarkPhases(b *testing.B) {
	office, err := postoffice.Open(postoffice.Options{Dir: b.TempDir()})
	if err != nil {
		b.Fatal(err)
	}
	defer office.Close()
	sender := mail.NewSender(office.Account(judge))
	defer sender.Close()
	line, before := strings.Repeat("x", 98)+"\r\n", heap()
	for b.Loop() {
		for reader := range 8 {
			for _, lines := range []int{5, 50, 5000} { // orders, their reply and a report
				if err := sender.Send(b.Context(), fmt.Sprint(reader, "@localhost"), []byte("\r\n"+strings.Repeat(line, lines))); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	b.ReportMetric(float64(heap()-before)/float64(b.N), "kept-B/phase")
}

func TestAJournalWithItsMessagesInlineStillOpens(t *testing.T) {
	const journal = `{"format":1,"epoch":1000}
{"user":"judge@localhost","do":"append","folder":"INBOX","time":"2030-01-01T12:00:00Z","data":"U3ViamVjdDogb25lDQoNCg=="}
{"user":"judge@localhost","do":"append","folder":"INBOX","time":"2030-01-01T12:00:00Z","data":"U3ViamVjdDogdHdvDQoNCg=="}
{"user":"judge@localhost","do":"create","folder":"Trash"}
{"user":"judge@localhost","do":"copy","folder":"INBOX","target":"Trash","uids":[1]}
{"user":"judge@localhost","do":"flag","folder":"INBOX","uids":[1],"flags":["\\Deleted"]}
{"user":"judge@localhost","do":"expunge","folder":"INBOX","uids":[1]}
{"user":"judge@localhost","do":"flag","folder":"INBOX","uids":[2],"flags":["CthulhoidHandled"]}
`
	options := postoffice.Options{Dir: t.TempDir()}
	check(t, os.WriteFile(filepath.Join(options.Dir, "mail.jsonl"), []byte(journal), 0o600))
	office := open(t, options)
	send(t, office, nil, judge, "Subject: three\r\n\r\n")
	check(t, office.Close())
	listing, validities := contents(t, open(t, options))
	if listing != "inbox/2 two [cthulhoidhandled]; inbox/3 three []; trash/1 one []; " || fmt.Sprint(validities) != "[1003 1001 1004 1002]" {
		t.Errorf("got %s%v", listing, validities)
	}
}

func TestAFileGoesWithItsLastCopy(t *testing.T) {
	dir := t.TempDir()
	office := open(t, postoffice.Options{Dir: dir})
	send(t, office, nil, judge, "Subject: one\r\n\r\n")
	client := logIn(t, office)
	_, err := client.Move(imap.SeqSetNum(1), "Trash").Wait()
	check(t, err)
	if listing, _ := contents(t, office); listing != "trash/1 one []; " {
		t.Errorf("got %s", listing)
	}
	check(t, client.Delete("Trash").Wait())
	if files, err := os.ReadDir(filepath.Join(dir, "messages")); err != nil || len(files) > 0 {
		t.Errorf("%v is left, %v", files, err)
	}
}

func TestSearchesFindWhatTheyAskFor(t *testing.T) {
	day := time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)
	office := open(t, postoffice.Options{Dir: t.TempDir(), Now: func() time.Time { return day }})
	for _, text := range []string{"Subject: Spring\r\n\r\nfleet", "Subject: Autumn\r\n\r\narmy", "Subject: Winter\r\n\r\nfleet"} {
		send(t, office, nil, judge, text)
	}
	client := logIn(t, office)
	fleet, spring := imap.SearchCriteria{Body: []string{"FLEET"}}, imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: "Subject", Value: "spring"}}}
	for want, criteria := range map[string]imap.SearchCriteria{
		"[1 3]":   fleet,
		"[1]":     spring,
		"[2]":     {Not: []imap.SearchCriteria{fleet}},
		"[1 2]":   {Or: [][2]imap.SearchCriteria{{spring, {SeqNum: []imap.SeqSet{imap.SeqSetNum(2)}}}}},
		"[3]":     {UID: []imap.UIDSet{{{Start: 9}}}},
		"[1 2 3]": {Since: day},
		"[]":      {Before: day},
	} {
		found, err := client.UIDSearch(&criteria, nil).Wait()
		check(t, err)
		if got := fmt.Sprint(found.AllUIDs()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestItSuitsAProgramThatWillNotSendToLocalhost(t *testing.T) {
	office := open(t, postoffice.Options{})
	sender := mail.NewSender(office.Account(judge))
	defer sender.Close()
	for _, to := range []string{"Judge@Cthulhoid.test", "judge@example.org", "other@cthulhoid.test"} {
		check(t, sender.Send(t.Context(), to, []byte("Subject: "+to+"\r\n\r\n")))
	}
	if got := fetch(t, office); len(got) != 1 || !strings.Contains(string(got[0].Raw), "\r\nReply-To: judge@cthulhoid.test\r\n") {
		t.Errorf("the judge has %d messages: %v", len(got), got)
	}
	folders, err := logIn(t, office).List("", "*", nil).Collect()
	check(t, err)
	var listing string
	for _, f := range folders {
		listing += fmt.Sprint(f.Mailbox, f.Attrs)
	}
	if want := `Drafts[\Drafts \Subscribed]INBOX[\Subscribed]Sent[\Sent \Subscribed]Trash[\Trash \Subscribed]`; listing != want {
		t.Errorf("got %s", listing)
	}
}
