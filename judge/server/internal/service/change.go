package service

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"io"
	"log/slog"
	mathrand "math/rand/v2"
	"time"

	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/service/visit"
	"cthulhoid/judge/server/internal/store"
)

// A change is one transaction, which messages, deadlines and the operator's commands work in.
type change struct {
	tx       *store.Tx
	now      time.Time
	tables   *tables.Set
	outbox   *outbox.Outbox
	tallies  accounts.Tallies
	host     visit.Host
	attempts *attempts
	log      *slog.Logger
	site     Site
	random   randomness
	// committed is what to do once the change is on disk.
	committed []func()
}

func (s *Service) begin(tx *store.Tx, now time.Time) *change {
	o := s.options
	c := &change{tx: tx, now: now, tallies: accounts.Tallies{Tx: tx, Now: now}, attempts: s.attempts, log: s.log, random: randomness{rand.Reader}}
	if site := s.site.Load(); site != nil {
		c.site = *site
	}
	codes := accounts.Codes{Tx: tx, Now: now, Digest: s.digest, Random: &c.random}
	c.outbox = &outbox.Outbox{Tx: tx, Now: now, Digest: s.digest, Judge: o.Address, NoConfirm: o.NoConfirm}
	c.tables = &tables.Set{Directory: tables.Directory{Tx: tx, Kinds: o.Kinds}, Now: now, Random: cmp.Or[io.Reader](o.Random, &c.random), Outbox: c.outbox, Codes: codes, Site: c.site.URL}
	c.host = visit.Host{Tables: c.tables, Outbox: c.outbox, Codes: codes, Tallies: c.tallies, Keeper: s.keeper, Creators: o.Creators}
	return c
}

func (s *Service) view(read func(*change) error) error {
	return s.store.View(func(tx *store.Tx) error { return read(s.begin(tx, s.Now())) })
}

// update commits what do does, and only then logs it.
func (s *Service) update(do func(*change) error) error {
	var c *change
	err := s.store.Update(func(tx *store.Tx) error {
		c = s.begin(tx, s.Now())
		return do(c)
	})
	if err == nil {
		c.finish()
	}
	return err
}

func (c *change) finish() {
	for _, after := range c.committed {
		after()
	}
}

// randomness is the source of a change's seeds and codes.
type randomness struct{ io.Reader }

// seedWith makes a message's seeds and codes follow from it and from the
// database's secret, so that they are the same if it is replayed after a restore.
func (c *change) seedWith(key string) {
	c.random.Reader = mathrand.NewChaCha8(sha256.Sum256([]byte(store.Key(string(c.outbox.Digest), c.judge().Salt, key))))
}

func (c *change) afterCommit(do func()) { c.committed = append(c.committed, do) }

func (c *change) judge() store.Judge {
	judge, _ := store.Judges.Get(c.tx, store.JudgeKey)
	return judge
}
