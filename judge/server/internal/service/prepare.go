package service

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// A Voucher reports whether something other than a password shows that a
// message is from the address in its From.
type Voucher func(ctx context.Context, raw []byte, from string) bool

// An incoming is a message with all the slow work done: MIME, DNS and hashing.
type incoming struct {
	// work names these very bytes, and key the message, however it is delivered again.
	work, key string
	// broken is the judge's own failure to read it.
	broken error

	from, id          string
	answers           []string
	received          time.Time
	automatic         bool
	bounce            *mail.Bounce
	quoted, forwarded bool
	vouched           bool
	// refusal says why the message cannot be read, in words for its sender.
	refusal string

	lines []hosted.Line
	steps []step
	files []hosted.File
	// hashes are those of the passwords that the message chooses.
	hashes map[string]string
}

func (in *incoming) isFromPerson() bool { return in.from != "" && !in.automatic && in.bounce == nil }

func (s *Service) prepare(ctx context.Context, arrival mail.Arrival, vouch Voucher) *incoming {
	in := &incoming{work: "message " + s.digestBytes(arrival.Raw), received: arrival.Received}
	in.key = in.work
	in.broken = s.attempts.try(in.work, mostCrashes, func() error { s.read(in, arrival.Raw); return nil })
	if in.broken != nil {
		// The header alone may still say whom to tell.
		_ = s.attempts.try(in.work, mostCrashes+1, func() error { s.read(in, headerOf(arrival.Raw)); return nil })
		in.key = in.work
		return in
	}
	if !in.isFromPerson() || s.isSeen(in) {
		return in
	}
	// Waiting on DNS or argon2id is not held against a message: most kills would fall there.
	in.broken = store.Catch(func() error {
		in.vouched = vouch != nil && vouch(ctx, arrival.Raw, in.from)
		s.hashPasswords(in)
		return nil
	})
	return in
}

func headerOf(raw []byte) []byte {
	header, _, _ := bytes.Cut(raw, []byte("\r\n\r\n"))
	header, _, _ = bytes.Cut(header, []byte("\n\n"))
	return append(slices.Clip(header), "\r\n\r\n"...)
}

func (s *Service) read(in *incoming, raw []byte) {
	m, refusal := mail.Read(raw, prose.IsCommand)
	in.from, in.id, in.answers, in.bounce = m.From, m.ID, m.Answers, m.Bounce
	in.automatic, in.quoted, in.forwarded = m.Automatic || m.From == s.options.Address, m.Quoted, m.Forwarded
	in.key = s.digest("seen", m.From, m.Digest)
	if m.ID == "" && !hasDate(raw) {
		// Nothing else tells a second "PROCESS" from the first.
		in.key = s.digest("seen", m.From, m.Digest, in.received.UTC().Format(time.RFC3339Nano))
	}
	if refusal != nil {
		in.refusal = refusal.Error()
		return
	}
	if strings.EqualFold(strings.Trim(m.Subject, " !?"), "help") && strings.TrimSpace(strings.Join(m.Lines, "")) == "" {
		m.Lines = []string{"HELP"}
	}
	for i, text := range slices.Concat(m.Lines, m.Footer) {
		in.lines = append(in.lines, hosted.Line{Number: i + 1, Text: text})
	}
	in.steps = s.readSteps(in.lines, len(m.Lines))
	for _, file := range m.Files {
		in.files = append(in.files, hosted.File{Name: file.Name, Type: file.Type, Data: file.Data})
	}
}

func hasDate(raw []byte) bool {
	return bytes.Contains(append([]byte("\n"), bytes.ToLower(headerOf(raw))...), []byte("\ndate:"))
}

func (s *Service) isSeen(in *incoming) bool {
	return errors.Is(s.view(func(c *change) error { return c.checkUnseen(in) }), errSeen)
}

// hashPasswords does the message's argon2id work outside the transaction. The
// keeper remembers each outcome for when it is asked again inside.
func (s *Service) hashPasswords(in *incoming) {
	type trial struct {
		account  store.Account
		password string
	}
	var trials []trial
	in.hashes = map[string]string{}
	// Whatever cannot be read here fails again, and is reported, in the transaction.
	_ = s.view(func(c *change) error {
		context, _ := c.thread(in.answers)
		mayGuess := len(c.tally(guessKey(in, context)).Guesses) < guessesAnHour
		for _, st := range in.steps {
			if st.verb == "" || st.misspelt || c.isProse(st) {
				continue
			}
			if st.choosesPassword() && len(in.hashes) < mostPasswords {
				in.hashes[st.password()] = ""
			}
			if name, _, password := c.meaning(st, context); mayGuess && name != "" && password != "" && len(trials) < mostPasswords {
				record, _ := store.Tables.Get(c.tx, name)
				trials = append(trials, trial{record.Accounts[in.from], password})
			}
		}
		return nil
	})
	for password := range in.hashes {
		in.hashes[password] = s.keeper.Hash(password)
	}
	for _, t := range trials {
		if provenBy(t.account, t.password, s.keeper.Check) == 0 {
			break // the message will stop there
		}
	}
}
