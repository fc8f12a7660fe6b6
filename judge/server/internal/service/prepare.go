package service

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/visit"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// An incoming is a message with all the slow work done: MIME, DNS and hashing.
type incoming struct {
	// work names these very bytes, and key the message, however it is delivered again.
	work, key string
	// broken is the judge's own failure to read it.
	broken error

	visit.Message
	id, subject string
	answers     []string
	automatic   bool
	// unsubscribe marks mail that is automatic unless it signs on with a password.
	unsubscribe bool
	bounce      *mail.Bounce
	signature   *mail.Signature
}

func (in *incoming) isFromPerson() bool { return in.From != "" && !in.automatic && in.bounce == nil }

func (s *Service) prepare(ctx context.Context, arrival mail.Arrival, vouch Voucher) *incoming {
	in := &incoming{work: "message " + s.digest.OfBytes(arrival.Raw)}
	in.key, in.Received = in.work, arrival.Received
	in.broken = s.attempts.try(in.work, mostCrashes, func() error { s.read(in, arrival.Raw); return nil })
	if in.broken != nil {
		// The header alone may still say whom to tell.
		_ = s.attempts.try(in.work, mostCrashes+1, func() error { s.read(in, headerOf(arrival.Raw)); return nil })
		in.key = in.work
		return in
	}
	if in.isFromPerson() {
		// Waiting on DNS or argon2id is not held against a message: most kills would fall there.
		in.broken = store.Catch(func() error { s.authenticate(ctx, in, arrival, vouch); return nil })
	}
	return in
}

// authenticate checks a message's signature and passwords. Whatever it cannot
// read from the store fails again, and is reported, in the transaction.
func (s *Service) authenticate(ctx context.Context, in *incoming, arrival mail.Arrival, vouch Voucher) {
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
}

func headerOf(raw []byte) []byte {
	header, _, _ := bytes.Cut(raw, []byte("\r\n\r\n"))
	header, _, _ = bytes.Cut(header, []byte("\n\n"))
	return append(slices.Clip(header), "\r\n\r\n"...)
}

func (s *Service) read(in *incoming, raw []byte) {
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
	in.Read(s.reader, m.Lines, m.Footer)
	for _, file := range m.Files {
		in.Files = append(in.Files, hosted.File{Name: file.Name, Type: file.Type, Data: file.Data})
	}
}

func hasDate(raw []byte) bool {
	return bytes.Contains(append([]byte("\n"), bytes.ToLower(headerOf(raw))...), []byte("\ndate:"))
}
