package mail_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"cthulhoid/mail"
)

func open(t *testing.T, account mail.Account) *mail.Inbox {
	t.Helper()
	inbox := mail.NewInbox(account)
	t.Cleanup(inbox.Close)
	return inbox
}

// wantFetch fetches up to three messages, and compares the starts of their bodies.
func wantFetch(t *testing.T, inbox *mail.Inbox, want string) []mail.Arrival {
	t.Helper()
	arrivals, err := inbox.Fetch(t.Context(), 3)
	var bodies []string
	for _, a := range arrivals {
		_, body, _ := bytes.Cut(a.Raw, []byte("\r\n\r\n"))
		bodies = append(bodies, string(body[:min(len(body), 5)]))
	}
	if got := strings.Join(bodies, " "); err != nil || got != want {
		t.Fatalf("fetched %q, %v; want %q", got, err, want)
	}
	return arrivals
}

func mark(t *testing.T, inbox *mail.Inbox, arrivals []mail.Arrival) {
	t.Helper()
	if err := inbox.Mark(t.Context(), arrivals...); err != nil {
		t.Fatal(err)
	}
}

func TestMailComesInOrderUntilItIsMarked(t *testing.T) {
	for flag, p := range map[string]*provider{"CthulhoidHandled": {}, `\Flagged`: {noKeywords: true}} {
		p.security = mail.Clear
		account := p.start(t)
		inbox := open(t, account)
		wantFetch(t, inbox, "")
		p.deliver(t, "one", "two", "three", "four")
		counts := func() (all, unseen uint32) {
			status, _ := p.folders.Status("INBOX", &imap.StatusOptions{NumMessages: true, NumUnseen: true})
			return *status.NumMessages, *status.NumUnseen
		}
		arrivals := wantFetch(t, inbox, "one two three")
		if _, unseen := counts(); unseen != 4 || !arrivals[0].Received.Equal(arrived) {
			t.Errorf("after a fetch %d are unseen, and the first came at %v", unseen, arrivals[0].Received)
		}
		mark(t, inbox, arrivals[1:])
		mark(t, inbox, wantFetch(t, inbox, "one four"))
		wantFetch(t, inbox, "")
		wantFetch(t, open(t, account), "")
		if all, _ := counts(); all != 4 || !strings.Contains(p.wire(), "FLAGS.SILENT ("+flag) || strings.Contains(p.wire(), "MOVE") {
			t.Errorf("%d messages are left after\n%s", all, p.wire())
		}
	}
}

func TestAMarkedMessageCanStillBeFound(t *testing.T) {
	p := new(provider)
	inbox := open(t, p.start(t))
	p.deliver(t, "one", "two")
	mark(t, inbox, wantFetch(t, inbox, "one two")[:1])
	found, err := inbox.Find(t.Context(), "one")
	missing, missingErr := inbox.Find(t.Context(), "three")
	waiting, waitingErr := inbox.Waiting(t.Context())
	if err := errors.Join(err, missingErr, waitingErr); err != nil || found == nil || missing != nil || waiting != 1 {
		t.Errorf("found %v and %v with %d waiting, %v", found, missing, waiting, err)
	}
}

func TestNewUIDValidityMarksNothingWrongly(t *testing.T) {
	p := new(provider)
	inbox := open(t, p.start(t))
	p.deliver(t, "one", "two")
	mark(t, inbox, wantFetch(t, inbox, "one two")[:1])
	stale := wantFetch(t, inbox, "two")
	if err := errors.Join(p.folders.Delete("INBOX"), p.folders.Create("INBOX", nil)); err != nil {
		t.Fatal(err)
	}
	p.deliver(t, "two", "three")
	p.hangUp()
	mark(t, inbox, stale)
	wantFetch(t, inbox, "two three")
}

func TestAHugeMessageIsCutShortAndFetchedAlone(t *testing.T) {
	p := &provider{security: mail.Clear}
	inbox := open(t, p.start(t))
	p.deliver(t, "one", strings.Repeat("x", mail.MaxSize+1000), "three")
	mark(t, inbox, wantFetch(t, inbox, "one"))
	huge := wantFetch(t, inbox, "xxxxx")
	_, err := mail.Read(huge[0].Raw, nil)
	if wantError(t, err, "25 MB"); len(huge[0].Raw) != mail.MaxSize+1 {
		t.Errorf("fetched %d bytes", len(huge[0].Raw))
	}
	mark(t, inbox, huge)
	wantFetch(t, inbox, "three")
}

func TestAMessageThatTheServerCannotProduceIsPassedOverInTheEnd(t *testing.T) {
	p := &provider{unreadable: 2}
	inbox := open(t, p.start(t))
	p.deliver(t, "one", "two", "three")
	mark(t, inbox, wantFetch(t, inbox, "one"))
	for failures := 0; ; failures++ {
		_, err := inbox.Fetch(t.Context(), 3)
		if err == nil && failures > 0 {
			break
		} else if wantError(t, err, "UID 2"); failures > 5 {
			t.Fatal("it holds up the mailbox for ever")
		}
	}
	mark(t, inbox, wantFetch(t, inbox, "three"))
	wantFetch(t, inbox, "")
}

// A server answers "UID 2:*" with its last message, even if that is number 1.
func TestALastMessageThatIsPassedOverDoesNotComeBack(t *testing.T) {
	p := &provider{unreadable: 1}
	inbox := open(t, p.start(t))
	p.deliver(t, "one")
	for range 5 {
		_, _ = inbox.Fetch(t.Context(), 1)
	}
	wantFetch(t, inbox, "")
}

// idling starts to wait, and returns once the server has heard so.
func idling(ctx context.Context, t *testing.T, p *provider, inbox *mail.Inbox) <-chan error {
	t.Helper()
	wantFetch(t, inbox, "")
	done := make(chan error, 1)
	go func() { done <- inbox.Wait(ctx) }()
	for !strings.Contains(p.wire(), "IDLE") {
		time.Sleep(time.Millisecond)
	}
	return done
}

func TestIdleEndsWhenThereIsReasonTo(t *testing.T) {
	for reason, c := range map[string]struct {
		logins, mail string
	}{"mail": {"PLAIN", "one"}, "a hang-up": {"PLAIN PLAIN", ""}, "the context": {"PLAIN", ""}} {
		t.Run(reason, func(t *testing.T) {
			p := &provider{security: mail.Clear}
			account := p.start(t)
			account.Poll = time.Hour
			inbox := open(t, account)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			done := idling(ctx, t, p, inbox)
			switch reason {
			case "mail":
				p.deliver(t, "one")
			case "a hang-up":
				p.hangUp()
			default:
				cancel()
			}
			if err := <-done; err != nil {
				t.Fatal(err)
			}
			if wantFetch(t, inbox, c.mail); p.noted(&p.logins) != c.logins {
				t.Errorf("logins: %s", p.noted(&p.logins))
			}
		})
	}
}

func TestAServerThatTellsNothingIsPolled(t *testing.T) {
	for _, hidden := range []string{"IDLE", ""} {
		p := &provider{security: mail.Clear, hides: hidden}
		account := p.start(t)
		account.Poll = 10 * time.Millisecond
		inbox := open(t, account)
		wantFetch(t, inbox, "")
		if err := inbox.Wait(t.Context()); err != nil || strings.Contains(p.wire(), "IDLE") == (hidden == "IDLE") {
			t.Errorf("got %v after\n%s", err, p.wire())
		}
		p.deliver(t, "one")
		wantFetch(t, inbox, "one")
	}
}

func TestAMuteIMAPServerIsGivenUpOn(t *testing.T) {
	p := new(provider)
	account := p.start(t)
	p.deliver(t, "one")
	account.Timeout = 300 * time.Millisecond
	inbox := open(t, account)
	p.mute.Store(true)
	_, err := inbox.Fetch(t.Context(), 1)
	wantError(t, err, "silent for 300ms")

	p.mute.Store(false)
	account.Timeout = time.Hour
	inbox = open(t, account)
	arrivals := wantFetch(t, inbox, "one")
	p.mute.Store(true)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := inbox.Mark(ctx, arrivals...); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	p.mute.Store(false)
	mark(t, inbox, arrivals)
	wantFetch(t, inbox, "")
}

func TestListedMailIsDownloadedInAnyOrderOnAnyConnection(t *testing.T) {
	p := &provider{security: mail.Clear}
	account := p.start(t)
	inbox := open(t, account)
	p.deliver(t, "one", "two", "three")
	listed, err := inbox.List(t.Context())
	if err != nil || len(listed) != 3 || listed[2].Raw != nil || listed[2].From != "player@example.org" || listed[2].Size <= listed[0].Size || !listed[2].Received.Equal(arrived) {
		t.Fatalf("listed %+v, %v", listed, err)
	}
	last, err := open(t, account).Download(t.Context(), listed[2:])
	if err != nil || len(last) != 1 || last[0].Key() != listed[2].Key() || !bytes.Contains(last[0].Raw, []byte("three")) {
		t.Fatalf("downloaded %+v, %v", last, err)
	}
	mark(t, inbox, last)
	wantFetch(t, inbox, "one two")
	for since, want := range map[time.Time]int{arrived: 1, arrived.Add(time.Second): 0} {
		if handled, err := inbox.ListHandled(t.Context(), since); err != nil || len(handled) != want {
			t.Errorf("since %v: %d are handled, %v; want %d", since, len(handled), err, want)
		}
	}
}
