package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	gomail "github.com/emersion/go-message/mail"

	"cthulhoid/judge/server/internal/adminsocket"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/hosted/hostedtest"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
	"cthulhoid/mail/postoffice"
)

const (
	gm       = "gm@example.org"
	yig      = "yig@example.org"
	password = "tentacle7"
	signOn   = "SIGNON demo " + password + "\n"

	// patience is how long a test waits for what is sure to happen.
	patience = 2 * time.Minute
)

var (
	newYear = time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)
	cheap   = passwords.Cost{KiB: 8, Passes: 1}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits for something that another goroutine or process does.
func eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for began := time.Now(); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// A journal is a log that may be read while it is written.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

// A rig is a post office on loopback, a data folder, and a clock that moves only when told.
type rig struct {
	t       testing.TB
	dir     string
	office  *postoffice.Office
	elapsed atomic.Int64
	log     journal

	// options and account are read by start.
	options Options
	account mail.Account
	cost    passwords.Cost
	mailDir string // read by openOffice
	judge   *Judge
	stop    func()

	serial  int
	sender  *mail.Sender
	inboxes map[string]*mail.Inbox
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, dir: t.TempDir(), cost: cheap, stop: func() {}}
	r.openOffice()
	r.options = Options{NoConfirm: true, Now: r.now, Log: slog.New(slog.NewTextHandler(&r.log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
	r.options.LookupTXT = func(context.Context, string) ([]string, error) { return nil, errors.New("this test has no DNS") }
	t.Cleanup(func() {
		r.stop()
		r.closeOffice()
		if strings.Contains(r.log.String(), password) || t.Failed() {
			t.Errorf("the log, which must hold no password:\n%s", r.log.String())
		}
	})
	return r
}

func (r *rig) openOffice() {
	var err error
	r.office, err = postoffice.Open(postoffice.Options{Now: r.now, Dir: r.mailDir})
	must(r.t, err)
	r.account, r.sender = r.office.Account(LocalAddress), mail.NewSender(r.office.Account("relay@example.org"))
	r.inboxes = map[string]*mail.Inbox{}
}

func (r *rig) closeOffice() {
	r.sender.Close()
	for _, inbox := range r.inboxes {
		inbox.Close()
	}
	must(r.t, r.office.Close())
}

func (r *rig) now() time.Time       { return newYear.Add(time.Duration(r.elapsed.Load())) }
func (r *rig) pass(d time.Duration) { r.elapsed.Add(int64(d)) }

var shippedKinds = kinds

func init() { kinds = func() []hosted.Kind { return withLedger(nil) } }

func withLedger(broken func() error) []hosted.Kind {
	return append(shippedKinds(), hostedtest.Kind{Break: broken})
}

// start serves the rig's folder in this process, until stop.
func (r *rig) start() {
	r.t.Helper()
	r.startWith(func(ctx context.Context, j *Judge) error { return j.Serve(ctx, r.account) })
}

func (r *rig) startWith(serve func(context.Context, *Judge) error) {
	r.t.Helper()
	judge, err := open(r.dir, r.options, service.Options{Cost: r.cost, Kinds: withLedger(func() error { panic("the ledger is broken") })})
	must(r.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- serve(ctx, judge) }()
	r.judge, r.stop = judge, sync.OnceFunc(func() {
		cancel()
		must(r.t, errors.Join(<-served, judge.Close()))
	})
	eventually(r.t, "the control socket", func() bool { return adminsocket.Listening(r.dir) })
}

// catchUp lets the judge do all that it can.
func (r *rig) catchUp() {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	must(r.t, r.judge.CatchUp(ctx))
}

func message(id int, from, body string, header ...string) []byte {
	header = append(header, "From: "+from, "To: "+LocalAddress, fmt.Sprintf("Message-ID: <%d@example.org>", id))
	return []byte(strings.ReplaceAll(strings.Join(header, "\n")+"\n\n"+body+"\n", "\n", "\r\n"))
}

func (r *rig) write(from, body string, header ...string) []byte {
	r.serial++
	return message(r.serial, from, body, header...)
}

// send mails the judge over SMTP, with nothing to vouch for the From.
func (r *rig) send(from, body string, header ...string) {
	r.t.Helper()
	r.post(r.write(from, body, header...))
}

func (r *rig) post(raw []byte) {
	r.t.Helper()
	must(r.t, r.sender.Send(r.t.Context(), LocalAddress, raw))
}

// A letter is a mail as its reader sees it.
type letter struct {
	gomail.Header
	text     string
	pictures int
}

func (l letter) kind() string     { return l.Get("X-Cthulhoid-Kind") }
func (l letter) answered() string { return "In-Reply-To: " + l.Get("Message-ID") }

func parse(t testing.TB, raw []byte) letter {
	t.Helper()
	reader, err := gomail.CreateReader(bytes.NewReader(raw))
	must(t, err)
	l := letter{Header: reader.Header}
	for {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			return l
		}
		must(t, err)
		data, err := io.ReadAll(part.Body)
		must(t, err)
		if bytes.Contains(data, []byte(password)) {
			t.Errorf("a mail repeats the password:\n%s", data)
		}
		switch kind := part.Header.Get("Content-Type"); {
		case strings.HasPrefix(kind, "text/plain"):
			l.text += strings.ReplaceAll(string(data), "\r\n", "\n")
		case strings.HasPrefix(kind, "image/png"):
			l.pictures++
		}
	}
}

// read fetches an address's new mail over IMAP.
func (r *rig) read(address string) (letters []letter) {
	r.t.Helper()
	if r.inboxes[address] == nil {
		r.inboxes[address] = mail.NewInbox(r.office.Account(address))
	}
	for inbox := r.inboxes[address]; ; {
		arrivals, err := inbox.Fetch(r.t.Context(), 100)
		must(r.t, err)
		if len(arrivals) == 0 {
			return letters
		}
		must(r.t, inbox.Mark(r.t.Context(), arrivals...))
		for _, arrival := range arrivals {
			letters = append(letters, parse(r.t, arrival.Raw))
		}
	}
}

// wantOne lets the judge catch up, and wants one mail of a kind among an address's new mail.
func (r *rig) wantOne(address, kind string) letter {
	r.t.Helper()
	r.catchUp()
	var found []letter
	var all strings.Builder
	for _, l := range r.read(address) {
		fmt.Fprintf(&all, "--- %s\n%s", l.kind(), l.text)
		if l.kind() == kind {
			found = append(found, l)
		}
	}
	if len(found) != 1 {
		r.t.Fatalf("want one %s for %s, got:\n%s", kind, address, all.String())
	}
	return found[0]
}

// wantReply wants one reply, with a result.
func (r *rig) wantReply(address string, result hosted.Result) letter {
	r.t.Helper()
	reply := r.wantOne(address, "reply")
	if got := reply.Get("X-Cthulhoid-Result"); got != string(result) {
		r.t.Fatalf("the reply to %s is %s, not %s:\n%s", address, got, result, reply.text)
	}
	return reply
}

// say sends a message, and wants it all carried out.
func (r *rig) say(from, body string) letter {
	r.t.Helper()
	r.send(from, body)
	return r.wantReply(from, hosted.OK)
}

// startLedger serves a ledger called demo, with a GM, one player and a deadline a day away.
func (r *rig) startLedger() {
	r.t.Helper()
	r.start()
	r.say(gm, "CREATE demo "+password+" ledger\nSTART")
	r.say(yig, "JOIN demo "+password)
}

func (r *rig) export() string {
	r.t.Helper()
	var text strings.Builder
	must(r.t, Export(r.t.Context(), r.dir, "demo", &text))
	return text.String()
}

func (r *rig) status() string {
	r.t.Helper()
	var text strings.Builder
	must(r.t, Status(r.t.Context(), r.dir, &text))
	return text.String()
}

func (r *rig) verify() {
	r.t.Helper()
	var faults strings.Builder
	if err := Verify(r.t.Context(), r.dir, &faults); err != nil {
		r.t.Fatalf("%v:\n%s", err, faults.String())
	}
}

// wantLedger wants the folder sound, and exactly these entries in its ledger.
func (r *rig) wantLedger(entries ...string) {
	r.t.Helper()
	r.verify()
	if got, want := strings.TrimSpace(r.export()), strings.Join(entries, "\n"); got != want {
		r.t.Fatalf("the ledger has:\n%s\nwant:\n%s", got, want)
	}
}

func (r *rig) awaitStatus(words string) {
	r.t.Helper()
	eventually(r.t, fmt.Sprintf("%q in the status", words), func() bool { return strings.Contains(r.status(), words) })
}

// wantAnsweredOnce wants each message from first to last answered, and under one Message-ID.
func wantAnsweredOnce(t testing.TB, replies []letter, first, last int) {
	t.Helper()
	answers := map[string]string{}
	for _, reply := range replies {
		asked, id := reply.Get("In-Reply-To"), reply.Get("Message-ID")
		if earlier, again := answers[asked]; again && earlier != id {
			t.Errorf("%s was answered as both %s and %s", asked, earlier, id)
		}
		if answers[asked] = id; reply.Get("X-Cthulhoid-Result") != "ok" {
			t.Errorf("%s was answered:\n%s", asked, reply.text)
		}
	}
	for n := first; n <= last; n++ {
		if answers[fmt.Sprintf("<%d@example.org>", n)] == "" {
			t.Errorf("message %d was not answered", n)
		}
	}
}
