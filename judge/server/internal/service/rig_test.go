package service

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	netmail "net/mail"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-message"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/hosted/hostedtest"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

const (
	gm     = "gm@example.org"
	yig    = "yig@example.org"
	hastur = "hastur@example.org"
	other  = "other@example.org"

	gmWord, yigWord, hasturWord = "keeper-word", "serpent77", "yellowsign"
)

// A rig is a service on an injected clock, with a ledger called demo that has a GM and two players.
type rig struct {
	*Service
	t       *testing.T
	dir     string
	now     time.Time
	serial  int
	logged  bytes.Buffer
	failure func() error
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRig(t *testing.T, change ...func(*Options)) *rig {
	t.Parallel()
	r := &rig{t: t, dir: t.TempDir(), now: time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)}
	r.failure = func() error { panic("the ledger is broken") }
	r.open(change...)
	t.Cleanup(func() {
		must(t, errors.Join(r.Verify(context.Background(), t.Output()), r.Close()))
		r.wantNoPassword("the log", r.logged.String())
	})
	r.take(signed, r.write(gm, "CREATE demo "+gmWord+" ledger"), r.write(yig, "JOIN demo "+yigWord), r.write(hastur, "JOIN demo "+hasturWord))
	return r
}

func (r *rig) open(change ...func(*Options)) {
	o := Options{
		Kinds: []hosted.Kind{hostedtest.Kind{Break: func() error { return r.failure() }}},
		Now:   func() time.Time { return r.now }, Cost: passwords.Cost{KiB: 8, Passes: 1},
		Log: slog.New(slog.NewTextHandler(&r.logged, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	for _, c := range change {
		c(&o)
	}
	var err error
	r.Service, err = Open(r.dir, store.Options{Create: true}, o)
	must(r.t, err)
}

func signed(context.Context, mail.Arrival, string) *mail.Signature {
	return &mail.Signature{Addressed: true, CoversID: true, CoversThread: true}
}

func (r *rig) write(from, body string, header ...string) []byte {
	r.serial++
	header = append(header, "From: "+from, "To: judge@localhost", fmt.Sprintf("Message-ID: <%d@example.org>", r.serial))
	return []byte(strings.Join(header, "\r\n") + "\r\n\r\n" + body + "\r\n")
}

// A sent is a mail as its reader gets it.
type sent struct {
	header   netmail.Header
	to, text string
	raw      []byte
}

func (m sent) result() hosted.Result { return hosted.Result(m.header.Get("X-Cthulhoid-Result")) }
func (m sent) answered() string      { return "In-Reply-To: " + m.header.Get("Message-ID") }

var confirmLine = regexp.MustCompile(`CONFIRM [A-Z0-9]{12}`)

func (m sent) confirmation() string { return confirmLine.FindString(m.text) }

// take hands in messages, and gives all the mail that then goes out.
func (r *rig) take(vouch Voucher, messages ...[]byte) []sent {
	r.t.Helper()
	r.handIn(vouch, messages...)
	return r.drain(nil)
}

func (r *rig) handIn(vouch Voucher, messages ...[]byte) {
	var arrivals []mail.Arrival
	for _, raw := range messages {
		arrivals = append(arrivals, mail.Arrival{Raw: raw, Received: r.now})
	}
	must(r.t, r.Receive(r.t.Context(), arrivals, vouch))
}

// drain empties the outbox into a server that refuses some addresses.
func (r *rig) drain(refusals map[string]*mail.Refusal) (out []sent) {
	r.t.Helper()
	tickets, _, err := r.Ready(1000)
	must(r.t, err)
	var receipts []Receipt
	for _, ticket := range tickets {
		p := r.Compose(ticket)
		must(r.t, p.Broken)
		receipts = append(receipts, Receipt{Parcel: p, At: r.now, Refusal: refusals[p.To]})
		parsed, err := netmail.ReadMessage(bytes.NewReader(p.Raw))
		must(r.t, err)
		entity, err := message.Read(bytes.NewReader(p.Raw))
		must(r.t, err)
		text, _ := io.ReadAll(entity.Body)
		r.wantNoPassword("a mail", string(p.Raw)+string(text))
		if refusals[p.To] == nil {
			out = append(out, sent{parsed.Header, p.To, strings.Join(strings.Fields(string(text)), " "), p.Raw})
		}
	}
	must(r.t, r.Settle(receipts))
	return out
}

func (r *rig) wantNoPassword(where, text string) {
	r.t.Helper()
	for _, password := range []string{gmWord, yigWord, hasturWord} {
		if strings.Contains(text, password) {
			r.t.Errorf("%s repeats the password %s:\n%s", where, password, text)
		}
	}
}

// say sends an unsigned message, and wants exactly one mail in all: its reply, with a result and some words.
func (r *rig) say(from, body string, result hosted.Result, words string, header ...string) sent {
	r.t.Helper()
	return r.wantReply(r.take(nil, r.write(from, body, header...)), from, result, words)
}

func (r *rig) saySigned(from, body string, result hosted.Result, words string, header ...string) {
	r.t.Helper()
	r.wantReply(r.take(signed, r.write(from, body, header...)), from, result, words)
}

func (r *rig) wantReply(out []sent, to string, result hosted.Result, words string) sent {
	r.t.Helper()
	m := r.wantMail(out, to)[0]
	if m.result() != result || !strings.Contains(m.text, words) {
		r.t.Fatalf("want %s with %q, got %s: %s", result, words, m.result(), m.text)
	}
	return m
}

func (r *rig) wantMail(out []sent, to ...string) []sent {
	r.t.Helper()
	var got, texts []string
	for _, m := range out {
		got, texts = append(got, m.to), append(texts, m.text)
	}
	if fmt.Sprint(got) != fmt.Sprint(to) {
		r.t.Fatalf("want mail to %v, got it to %v:\n%s", to, got, strings.Join(texts, "\n"))
	}
	return out
}

func (r *rig) wantLedger(entries ...string) {
	r.t.Helper()
	var text strings.Builder
	must(r.t, r.Export(&text, "demo"))
	if got, want := strings.TrimSpace(text.String()), strings.Join(entries, "\n"); got != want {
		r.t.Fatalf("the ledger has:\n%s\nwant:\n%s", got, want)
	}
}

func (r *rig) wantStatus(words string) {
	r.t.Helper()
	var text strings.Builder
	_, err := r.Status(&text, false)
	must(r.t, err)
	r.wantNoPassword("the status", text.String())
	if !strings.Contains(text.String(), words) {
		r.t.Fatalf("the status lacks %q:\n%s", words, text.String())
	}
}

// pass moves the clock, and plays what falls due.
func (r *rig) pass(d time.Duration) {
	r.t.Helper()
	r.now = r.now.Add(d)
	for found := true; found; {
		var err error
		found, err = r.Tick(r.now)
		must(r.t, err)
	}
}

const (
	asGM     = "SIGNON demo " + gmWord + "\n"
	asYig    = "SIGNON demo " + yigWord + "\n"
	asHastur = "SIGNON demo " + hasturWord + "\n"
)
