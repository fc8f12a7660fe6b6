package campaign

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"mime"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	mimemail "github.com/emersion/go-message/mail"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/service"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

const (
	keeper  = "keeper@example.org"
	ann     = "ann@example.org"
	bob     = "bob@example.org"
	watcher = "watcher@example.org"

	stats = "STR 60, CON 60, DEX 70, APP 50, POW 60, SIZ 60, INT 70, EDU 70, Luck 60"
	// No die and no character has any of the Ghoul's numbers.
	ghoul = "NPC Ghoul: STR 181, CON 183, SIZ 187, DEX 167, POW 163, HP 937, Brawl 173, Dodge 179, Stealth 191"
)

// A rig is the real service and store, with an injected clock and seeded dice.
type rig struct {
	*service.Service
	t      testing.TB
	now    time.Time
	serial int
	// inbox holds all the mail so far.
	inbox []letter
}

// A letter is a mail as its reader gets it.
type letter struct {
	to, subject, text string
	html              string
	result            hosted.Result
	files, types      map[string]string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRig(t testing.TB, seed byte) *rig {
	r := &rig{t: t, now: time.Date(2031, 3, 3, 19, 0, 0, 0, time.UTC)}
	var err error
	r.Service, err = service.Open(t.TempDir(), store.Options{Create: true}, service.Options{
		Kinds: []hosted.Kind{Kind()}, Address: "judge@example.org", NoConfirm: true,
		Now: func() time.Time { return r.now }, Random: rand.NewChaCha8([32]byte{seed}),
		Cost: passwords.Cost{KiB: 8, Passes: 1}, Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	must(t, err)
	t.Cleanup(func() { must(t, errors.Join(r.Verify(context.WithoutCancel(t.Context()), t.Output()), r.Close())) })
	return r
}

// atPlay is a campaign called crypt, with Ann, Bob, a Ghoul and an observer.
func atPlay(t *testing.T) *rig {
	t.Parallel()
	r := newRig(t, 1)
	r.send(keeper, "CREATE crypt "+password(keeper)+" COC\n"+ghoul)
	r.send(ann, "JOIN crypt "+password(ann)+"\nNEW Ann: "+stats+", Spot Hidden 60")
	r.send(bob, "JOIN crypt "+password(bob)+"\nNEW Bob: "+stats)
	r.send(watcher, "OBSERVE crypt "+password(watcher))
	r.do(keeper, "APPROVE ALL")
	return r
}

func password(address string) string { return address[:3] + "-pass-9" }

func (r *rig) compose(from, body string) []byte {
	r.serial++
	return fmt.Appendf(nil, "From: %s\nTo: judge@example.org\nMessage-ID: <%d@example.org>\nContent-Type: text/plain; charset=utf-8\n\n%s\n", from, r.serial, body)
}

func (r *rig) send(from, body string) post { return r.deliver(r.compose(from, body)) }

func (r *rig) deliver(raw []byte) post {
	r.t.Helper()
	must(r.t, r.Receive(r.t.Context(), []mail.Arrival{{Raw: raw, Received: r.now}}, nil))
	return r.drain()
}

// try signs on to crypt, and sends some lines.
func (r *rig) try(from, lines string) post {
	r.t.Helper()
	return r.send(from, "SIGNON crypt "+password(from)+"\n"+lines)
}

// attach is try with files, given as a name and then its content.
func (r *rig) attach(from, lines string, files ...string) post {
	r.t.Helper()
	r.serial++
	draft := mail.Draft{From: from, To: "judge@example.org", ID: fmt.Sprint(r.serial, "@example.org"), Date: r.now, Text: "SIGNON crypt " + password(from) + "\n" + lines}
	for pair := range slices.Chunk(files, 2) {
		draft.Files = append(draft.Files, mail.File{Name: pair[0], Type: mime.TypeByExtension(path.Ext(pair[0])), Data: []byte(pair[1])})
	}
	raw, err := draft.Bytes()
	must(r.t, err)
	return r.deliver(raw)
}

// do is try for lines that must all be taken.
func (r *rig) do(from, lines string) post {
	r.t.Helper()
	out := r.try(from, lines)
	if reply := out.to(from); reply.result != hosted.OK {
		r.t.Fatalf("%s sent:\n%s\nand got:\n%s", from, lines, reply.text)
	}
	return out
}

func (r *rig) pass(d time.Duration) post {
	r.t.Helper()
	r.now = r.now.Add(d)
	must(r.t, r.NoteRead(r.now))
	for found := true; found; {
		var err error
		found, err = r.Tick(r.now)
		must(r.t, err)
	}
	return r.drain()
}

func (r *rig) drain() (out post) {
	r.t.Helper()
	tickets, _, err := r.Ready(1000)
	must(r.t, err)
	var receipts []service.Receipt
	for _, ticket := range tickets {
		p := r.Compose(ticket)
		must(r.t, p.Broken)
		if out.to(p.To).to != "" {
			r.t.Errorf("%s got two mails for one", p.To)
		}
		receipts, out = append(receipts, service.Receipt{Parcel: p, At: r.now}), append(out, r.read(p.To, p.Raw))
	}
	must(r.t, r.Settle(receipts))
	slices.SortStableFunc(out, func(a, b letter) int { return strings.Compare(string(b.result), string(a.result)) })
	r.inbox = append(r.inbox, out...)
	return out
}

func (r *rig) read(to string, raw []byte) letter {
	reader, err := mimemail.CreateReader(bytes.NewReader(raw))
	must(r.t, err)
	l := letter{to: to, result: hosted.Result(reader.Header.Get("X-Cthulhoid-Result")), files: map[string]string{}, types: map[string]string{}}
	l.subject, _ = reader.Header.Subject()
	l.subject, _, _ = strings.Cut(l.subject, " #") // a tag comes from the database's secret
	for {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			return l
		}
		must(r.t, err)
		data, err := io.ReadAll(part.Body)
		must(r.t, err)
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		switch name, kind := disposition["filename"], part.Header.Get("Content-Type"); {
		case name != "":
			l.files[name], l.types[name] = string(data), kind
		case strings.HasPrefix(kind, "text/html"):
			l.html += text
		default:
			l.text += text
		}
	}
}

// state is the whole campaign, as the operator exports it, and what is awaited.
func (r *rig) state() string {
	var text strings.Builder
	must(r.t, r.Export(&text, "crypt"))
	return text.String() + r.do(keeper, "STATUS").to(keeper).text
}

// A post is the mail that one message or deadline caused.
type post []letter

func (p post) to(address string) letter {
	if at := slices.IndexFunc(p, func(l letter) bool { return l.to == address }); at >= 0 {
		return p[at]
	}
	return letter{}
}

func (r *rig) want(l letter, words ...string) {
	r.t.Helper()
	for _, w := range words {
		if !strings.Contains(squeeze(l.text), w) {
			r.t.Errorf("the mail to %q lacks %q:\n%s", l.to, w, l.text)
		}
	}
}

func (r *rig) wantNot(l letter, words ...string) {
	r.t.Helper()
	for _, w := range words {
		if strings.Contains(squeeze(fmt.Sprint(l.subject, l.text, l.html, l.files)), w) {
			r.t.Errorf("the mail to %s holds %q:\n%s", l.to, w, l.text)
		}
	}
}

func (r *rig) wantReaders(p post, readers ...string) {
	r.t.Helper()
	var got []string
	for _, l := range p {
		got = append(got, l.to)
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(readers))) {
		r.t.Errorf("want mail to %v, got %+v", readers, p)
	}
}
