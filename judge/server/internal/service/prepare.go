package service

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/mapcache"
	"cthulhoid/judge/server/internal/service/visit"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// An Incoming is a message with all the slow work done: MIME, DNS and hashing.
type Incoming struct {
	// work names these very bytes, and key the message, however it is delivered again.
	work, key string
	// broken is the judge's own failure to read it.
	broken error
	// arrival is kept until Prepare has checked its signature, and text is the lines in lower case.
	arrival mail.Arrival
	text    string
	// cost is how much of the judge's time it has taken.
	cost time.Duration

	visit.Message
	id, subject string
	answers     []string
	automatic   bool
	// unsubscribe marks mail that is automatic unless it signs on with a password.
	unsubscribe bool
	bounce      *mail.Bounce
	signature   *mail.Signature
}

func (in *Incoming) isFromPerson() bool { return in.From != "" && !in.automatic && in.bounce == nil }

// Read takes a message's MIME apart.
func (s *Service) Read(arrival mail.Arrival) *Incoming {
	began := time.Now()
	in := &Incoming{work: "message " + s.digest.OfBytes(arrival.Raw), arrival: arrival}
	in.key, in.Received = in.work, arrival.Received
	in.broken = s.attempts.try(in.work, mostCrashes, func() error { s.read(in, arrival.Raw); return nil })
	if in.broken != nil {
		// The header alone may still say whom to tell.
		_ = s.attempts.try(in.work, mostCrashes+1, func() error { s.read(in, headerOf(arrival.Raw)); return nil })
		in.key = in.work
	}
	in.cost = time.Since(began)
	return in
}

// Prepare does the rest of a message's slow work. It fails only if ctx has
// ended, since a look-up that was cut short must not pass for a bad signature.
func (s *Service) Prepare(ctx context.Context, in *Incoming, vouch Voucher) error {
	began := time.Now()
	if in.broken == nil && in.isFromPerson() && ctx.Err() == nil {
		// Waiting on DNS or argon2id is not held against a message: most kills would fall there.
		in.broken = store.Catch(func() error { s.authenticate(ctx, in, in.arrival, vouch); return nil })
	}
	in.arrival.Raw, in.cost = nil, in.cost+time.Since(began)
	return ctx.Err()
}

var settingMap = regexp.MustCompile(`\bset\s+map\b[ \t]*(.*)`)

// loadMaps checks the maps that a message offers, so that the transaction finds the outcome waiting.
func (in *Incoming) loadMaps() {
	const most = 3
	for _, match := range settingMap.FindAllStringSubmatch(in.text, most) {
		_, _ = mapcache.Attached(in.Files, strings.TrimSpace(match[1]))
	}
}

// authenticate checks a message's signature and passwords. Whatever it cannot
// read from the store fails again, and is reported, in the transaction.
func (s *Service) authenticate(ctx context.Context, in *Incoming, arrival mail.Arrival, vouch Voucher) {
	if errors.Is(s.view(in.checkUnseen), errSeen) {
		return
	}
	if vouch != nil {
		in.signature = vouch(ctx, arrival, in.From)
	}
	_ = s.view(func(c *change) error {
		c.place(in)
		in.FindPasswords(c.tables.Directory, c.tallies)
		return nil
	})
	in.HashPasswords(s.keeper)
	in.loadMaps()
}

func headerOf(raw []byte) []byte {
	header, _, _ := bytes.Cut(raw, []byte("\r\n\r\n"))
	header, _, _ = bytes.Cut(header, []byte("\n\n"))
	return append(slices.Clip(header), "\r\n\r\n"...)
}

func (s *Service) read(in *Incoming, raw []byte) {
	m, refusal := s.reader.Mail().Read(raw)
	in.From, in.id, in.answers, in.bounce = m.From, m.ID, m.Answers, m.Bounce
	in.automatic, in.Quoted, in.Forwarded = m.Automatic && !m.Unsubscribe || mail.Reaches(m.From, s.Address()), m.Quoted, m.Forwarded
	in.subject, in.unsubscribe = m.Subject, m.Unsubscribe
	in.key = s.digest.Of("seen", m.From, m.Digest)
	if m.ID == "" && !hasDate(raw) {
		// Nothing else tells a second "PROCESS" from the first.
		in.key = s.digest.Of("seen", m.From, m.Digest, in.Received.UTC().Format(time.RFC3339Nano))
	}
	if refusal != nil {
		in.Refusal = refusal.Error()
		return
	}
	if strings.EqualFold(strings.Trim(m.Subject, " !?"), "help") && strings.TrimSpace(strings.Join(m.Lines, "")) == "" {
		m.Lines = []string{"HELP"}
	}
	in.Quote, in.Echo = m.Quote, m.Echo
	in.text = strings.ToLower(strings.Join(m.Lines, "\n"))
	in.Read(s.reader, m.Lines, m.Footer)
	for _, file := range m.Files {
		in.Files = append(in.Files, hosted.File{Name: file.Name, Type: file.Type, Data: file.Data, Incidental: file.Incidental})
	}
}

func hasDate(raw []byte) bool {
	return bytes.Contains(append([]byte("\n"), bytes.ToLower(headerOf(raw))...), []byte("\ndate:"))
}
