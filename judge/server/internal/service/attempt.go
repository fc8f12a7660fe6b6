package service

import (
	"errors"
	"sync"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/store"
)

const (
	// mostCrashes is how often one piece of work may be in hand when the process
	// dies. After the first time it is tried alone, so that bystanders are cleared.
	mostCrashes = 4
	// steadyAfter is how long the process must have lived before work that has been at two
	// crashes is tried. Otherwise kills that keep falling just after the start would frame it.
	steadyAfter = time.Second
	slotCount   = 32
)

var errKeepsCrashing = errors.New("the judge has stopped each time that it tried this")

// attempts records work before it starts, for faults that no recover can catch:
// running out of memory or stack, or a loop that ends only with kill -9.
type attempts struct {
	hand  *store.InHand
	slots chan int
	began time.Time
	// alone is held for writing by work that has a strike, and for reading by the rest.
	alone   sync.RWMutex
	strikes sync.Map
}

func (s *Service) openAttempts(dir string) (*attempts, error) {
	hand, unfinished, err := store.OpenInHand(dir)
	if err != nil {
		return nil, err
	}
	a := &attempts{hand: hand, slots: make(chan int, slotCount), began: time.Now()}
	for slot := range slotCount {
		a.slots <- slot
	}
	err = s.update(func(c *change) error {
		for _, work := range unfinished {
			strike, _ := store.Strikes.Get(c.tx, work)
			strike.Count, strike.Last = strike.Count+1, c.now
			store.Strikes.Put(c.tx, work, strike)
			s.log.Warn("the judge stopped with work in hand", "work", work, "times", strike.Count)
		}
		for work, strike := range store.Strikes.All(c.tx, "") {
			a.strikes.Store(work, strike.Count)
		}
		return nil
	})
	if err == nil {
		err = hand.Clear()
	}
	if err != nil {
		return nil, errors.Join(err, hand.Close())
	}
	return a, nil
}

func (a *attempts) crashes(work string) int {
	count, _ := a.strikes.Load(work)
	n, _ := count.(int)
	return n
}

// try runs a piece of work, unless it has been at as many crashes as it may.
// A panic comes back as an error. The work must not wait for a write transaction.
func (a *attempts) try(work string, may int, do func() error) error {
	switch crashes := a.crashes(work); {
	case crashes >= may:
		return errKeepsCrashing
	case crashes > 1:
		time.Sleep(steadyAfter - time.Since(a.began))
		fallthrough
	case crashes > 0:
		a.alone.Lock()
		defer a.alone.Unlock()
	default:
		a.alone.RLock()
		defer a.alone.RUnlock()
	}
	slot := <-a.slots
	a.hand.Hold(slot, work)
	err := store.Catch(do)
	a.hand.Hold(slot, "")
	a.slots <- slot
	return err
}

// attempt runs one piece of work within a change, and undoes it if it fails.
func (c *change) attempt(work string, do func() error) error {
	return c.attempts.try(work, mostCrashes, func() error {
		return c.tx.Try(func(*store.Tx) error { return do() })
	})
}

// acquit forgets the strikes against work that is over.
func (c *change) acquit(work string) {
	if c.attempts.crashes(work) > 0 {
		store.Strikes.Delete(c.tx, work)
		c.afterCommit(func() { c.attempts.strikes.Delete(work) })
	}
}

// setAside records, for the operator, a message or mail that has been given up on.
func (c *change) setAside(work, what string, cause error) {
	store.Strikes.Put(c.tx, work, store.Strike{Count: c.attempts.crashes(work), Last: c.now, Aside: what + ": " + wording.Clip(cause.Error(), 200)})
	c.logFault("set aside", what, cause)
}

func (c *change) logFault(event, what string, cause error) {
	attributes := []any{"what", what, "cause", cause.Error()}
	if caught, ok := errors.AsType[*store.Panic](cause); ok {
		attributes = append(attributes, "stack", string(caught.Stack))
	}
	c.afterCommit(func() { c.log.Error(event, attributes...) })
}
