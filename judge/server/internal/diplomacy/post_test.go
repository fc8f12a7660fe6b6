package diplomacy

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-message"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/service"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// A post is the whole judge but for its sockets: mail goes in and comes out as bytes.
type post struct {
	*service.Service
	t       *testing.T
	now     time.Time
	sent    map[string]int
	mailbox map[string][]received
}

// A received is a mail as its reader gets it.
type received struct {
	header message.Header
	text   string
	raw    []byte
}

func (m received) kind() string { return m.header.Get("X-Cthulhoid-Kind") }

func (m received) result() string { return m.header.Get("X-Cthulhoid-Result") }

func openPost(t *testing.T, dir string, now time.Time) *post {
	p := &post{t: t, now: now, sent: map[string]int{}, mailbox: map[string][]received{}}
	var err error
	p.Service, err = service.Open(dir, store.Options{Create: true}, service.Options{
		Kinds: []hosted.Kind{testKind}, Address: "judge@example.org", Now: func() time.Time { return p.now },
		Random: rand.NewChaCha8([32]byte{1}), Cost: passwords.Cost{KiB: 8, Passes: 1},
	})
	must(t, err)
	t.Cleanup(func() { must(t, errors.Join(p.Verify(context.Background(), t.Output()), p.Close())) })
	return p
}

// fork copies the database, so that both judges have the same keys.
func (p *post) fork(t *testing.T) *post {
	var backup bytes.Buffer
	must(t, p.Backup(&backup))
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, store.FileName), backup.Bytes(), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "in-hand"), nil, 0o600)) // or it would be taken for a restore
	return openPost(t, dir, p.now.Add(time.Second))
}

// A draft is a message to the judge. Its sender's provider signs it, unless it is unsigned.
type draft struct {
	from, text string
	answers    *received
	unsigned   bool
	attached   string // a map file
}

// send gives the reply, and leaves it and all else that goes out in the mailboxes.
func (p *post) send(d draft) received {
	p.t.Helper()
	p.sent[d.from]++
	raw := fmt.Sprintf("From: %s\nTo: judge@example.org\nMessage-ID: <%d.%d.%s>\n", address(d.from), p.now.Unix(), p.sent[d.from], address(d.from))
	if d.answers != nil {
		raw += "In-Reply-To: " + d.answers.header.Get("Message-ID") + "\n"
	}
	if d.attached == "" {
		raw += "\n" + d.text + "\n"
	} else {
		raw += "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n" + d.text +
			"\n--b\nContent-Type: application/toml\nContent-Disposition: attachment; filename=short.toml\n\n" + d.attached + "\n--b--\n"
	}
	had := len(p.mailbox[d.from])
	vouch := func(context.Context, mail.Arrival, string) *mail.Signature {
		if d.unsigned {
			return nil
		}
		return &mail.Signature{Addressed: true, CoversID: true, CoversThread: true}
	}
	must(p.t, p.Receive(p.t.Context(), []mail.Arrival{{Raw: []byte(raw), Received: p.now}}, vouch))
	p.deliver()
	if len(p.mailbox[d.from]) == had || p.mailbox[d.from][had].kind() != "reply" {
		p.t.Fatalf("%s had no reply to:\n%s", d.from, d.text)
	}
	return p.mailbox[d.from][had]
}

func (p *post) ok(from, text string) {
	p.t.Helper()
	if reply := p.send(draft{from: from, text: text}); reply.result() != "ok" {
		p.t.Fatalf("%s sent %q and got:\n%s", from, text, reply.text)
	}
}

func (p *post) deliver() {
	tickets, _, err := p.Ready(1000)
	must(p.t, err)
	var receipts []service.Receipt
	for _, ticket := range tickets {
		parcel := p.Compose(ticket)
		must(p.t, parcel.Broken)
		receipts = append(receipts, service.Receipt{Parcel: parcel, At: p.now})
		entity, err := message.Read(bytes.NewReader(parcel.Raw))
		must(p.t, err)
		m := received{header: entity.Header, raw: parcel.Raw}
		must(p.t, entity.Walk(func(_ []int, part *message.Entity, err error) error {
			if kind, _, _ := part.Header.ContentType(); err != nil || kind != "text/plain" {
				return err
			}
			text, err := io.ReadAll(part.Body)
			m.text += strings.ReplaceAll(string(text), "\r", "")
			return err
		}))
		who := strings.TrimSuffix(parcel.To, "@example.org")
		p.mailbox[who] = append(p.mailbox[who], m)
	}
	must(p.t, p.Settle(receipts))
}

// runTo moves the clock, and does each thing as it falls due.
func (p *post) runTo(until time.Time) {
	for {
		due, err := p.NextDue()
		must(p.t, err)
		if due.IsZero() || due.After(until) {
			p.now = until
			return
		}
		p.now = latest(p.now, due)
		_, err = p.Tick(p.now)
		must(p.t, err)
		p.deliver()
	}
}

// newest gives a person's last mail of a kind, or of any.
func (p *post) newest(who, kind string) *received {
	p.t.Helper()
	for i := len(p.mailbox[who]) - 1; i >= 0; i-- {
		if m := p.mailbox[who][i]; m.kind() == cmp.Or(kind, m.kind()) {
			return &m
		}
	}
	p.t.Fatalf("%s has had no %s", who, cmp.Or(kind, "mail"))
	return nil
}
