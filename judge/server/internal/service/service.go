// Package service turns messages and deadlines into changes of the store. It
// commits each change together with the mail that it causes, and sets aside what
// keeps failing. It opens no socket: package mailloop carries the mail.
//
// A message goes through Read and Prepare, which do all that is slow, and then
// visit.Run, inside the transaction. Its reply waits in the outbox for Compose and Settle.
package service

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/server/internal/service/visit"
	"cthulhoid/judge/server/internal/store"
)

// LocalAddress is the judge's address until it is given another.
const LocalAddress = "judge@localhost"

// Options say how a service behaves. All but Kinds may be left out.
type Options struct {
	Kinds []hosted.Kind
	// Address is where players write. The default is the one that was last used.
	Address string
	// NoConfirm takes new addresses as confirmed.
	NoConfirm bool
	// Creators are the addresses and domains that may CREATE, or none for anyone.
	Creators []string
	Now      func() time.Time
	// Random seeds games and dice.
	Random io.Reader
	Log    *slog.Logger
	// Cost is the work in a new password's hash.
	Cost passwords.Cost
	// Trip is called at each failure point, and its error is that step's failure.
	Trip func(Point) error
}

// A Service runs the tables of one data folder. It is safe for concurrent use.
type Service struct {
	options  Options
	reader   prose.Reader
	log      *slog.Logger
	store    *store.Store
	keeper   *passwords.Keeper
	attempts *attempts // nil when the store is read-only
	digest   store.Digester
	painters *painters
	shares   *Shares
	// overtaken holds what NoteOvertaken was last told.
	overtaken atomic.Pointer[map[string]time.Time]
	site      atomic.Pointer[Site]
	commits   commitQueue
	// decoy is a hash that no password fits.
	decoy func() string
	// troubles holds the latest error, by task, of each task that is failing.
	troubles sync.Map
}

// Open opens the database in a data folder, and counts a strike against
// whatever the last process had in hand when it died.
func Open(dir string, access store.Options, o Options) (*Service, error) {
	db, err := store.Open(dir, access)
	if err != nil {
		return nil, err
	}
	o.Cost = cmp.Or(o.Cost, passwords.Standard)
	if o.Now == nil {
		o.Now = time.Now
	}
	s := &Service{
		options: o, reader: prose.ForAll(Commands(), o.Kinds...), store: db, keeper: passwords.NewKeeper(o.Cost), digest: db.Secret(),
		painters: newPainters(), shares: newShares(),
		log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)),
	}
	s.decoy = sync.OnceValue(func() string { return s.keeper.Hash(rand.Text()) })
	if err := s.start(dir, access.ReadOnly); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Service) start(dir string, readOnly bool) error {
	var judge store.Judge
	err := s.view(func(c *change) error {
		judge = c.judge()
		return nil
	})
	s.options.Address = cmp.Or(strings.ToLower(s.options.Address), judge.Address, LocalAddress)
	if err != nil || readOnly {
		return err
	}
	if err := s.update(func(c *change) error { return c.noticeRestore(!store.HasRun(dir)) }); err != nil {
		return err
	}
	if s.attempts, err = s.openAttempts(dir); err != nil {
		return err
	}
	return s.update(func(c *change) error {
		judge = c.judge()
		c.adoptMailbox(judge)
		judge.Address = s.options.Address
		store.Judges.Put(c.tx, store.JudgeKey, judge)
		return nil
	})
}

// Close waits for open transactions, and releases the data folder.
func (s *Service) Close() error {
	if s.attempts != nil {
		s.attempts.hand.Close()
	}
	return s.store.Close()
}

// Address is where players write.
func (s *Service) Address() string { return s.options.Address }

// Shares says how much of the judge's time each sender has had.
func (s *Service) Shares() *Shares { return s.shares }

// Log is where the service reports what it does.
func (s *Service) Log() *slog.Logger { return s.log }

// Now is the service's time, as exact as the store's keys.
func (s *Service) Now() time.Time { return s.options.Now().UTC().Truncate(time.Millisecond) }

// Commands describes the service's own commands.
func Commands() []command.Spec { return visit.Commands() }
