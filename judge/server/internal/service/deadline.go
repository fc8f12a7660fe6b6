package service

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
)

// ticksInACommit is small, so that mail is read between one group of deadlines and the next.
const ticksInACommit = 8

// dueTables yields the tables that have work, soonest first. A table whose
// reports have not gone out has none: nobody could answer them.
// Nor has one that may have orders among the mail that was overtaken.
func (s *Service) dueTables(c *change) iter.Seq2[string, time.Time] {
	return func(yield func(string, time.Time) bool) {
		for key := range store.Due.Keys(c.tx, "") {
			due, name := store.CutTime(key)
			if store.Awaited.Has(c.tx, name) || s.awaitsMail(c, name, due) {
				continue
			}
			if !yield(name, due) {
				return
			}
		}
	}
}

// NextDue is when Tick next has work, or the zero time for never.
func (s *Service) NextDue() (next time.Time, err error) {
	err = s.view(func(c *change) error {
		for _, next = range s.dueTables(c) {
			break
		}
		return nil
	})
	return next, err
}

// Tick does some of what fell due by a time up to which all mail has been
// received, and reports whether it found any.
func (s *Service) Tick(readUpTo time.Time) (found bool, err error) {
	if next, err := s.NextDue(); err != nil || next.IsZero() || next.After(readUpTo) {
		return false, err
	}
	return true, s.update(func(c *change) error {
		left := ticksInACommit
		for name, due := range s.dueTables(c) {
			if left == 0 || due.After(readUpTo) {
				break
			}
			left--
			c.play(name, due, readUpTo)
		}
		return s.Trip(Ticked)
	})
}

// play does what a table has due, or else stops its clock.
func (c *change) play(name string, due, readUpTo time.Time) {
	work := "game " + name
	if err := c.attempt(work, func() error { return c.tick(name, readUpTo) }); err != nil {
		store.Due.Delete(c.tx, store.TimeKey(due)+name)
		c.suspend(name, err)
	}
	c.acquit(work)
}

func (c *change) tick(name string, readUpTo time.Time) error {
	return c.tables.Alter(name, func(t *tables.Table) error {
		due := t.Clock().Due()
		if due.IsZero() || due.After(readUpTo) {
			return nil // time has been given back
		}
		t.Call.Now = readUpTo // what fell due since may have mail waiting for it
		if err := t.Clock().Tick(t.Call); err != nil {
			return err
		}
		if next := t.Clock().Due(); !next.IsZero() && !next.After(due) {
			return errors.New("its clock does not advance")
		}
		letters := len(t.Call.Letters)
		c.afterCommit(func() { c.log.Info("deadline", "game", name, "due", due, "mails", letters) })
		return nil
	})
}

// suspend stops the clock of a table that cannot be played, and tells its GM.
// It does not load the table, since that may be what fails.
func (c *change) suspend(name string, cause error) {
	c.logFault("set aside", "game "+name, cause)
	err := c.tx.Try(func(*store.Tx) error {
		record, _ := store.Tables.Get(c.tx, name)
		record.Aside, record.Due = wording.Clip(cause.Error(), 200), time.Time{}
		store.Tables.Put(c.tx, name, record)
		for _, address := range slices.Sorted(maps.Keys(record.Accounts)) {
			if record.Accounts[address].GM {
				c.outbox.Post(name, outbox.Notice(name, address, "Its deadlines have stopped", fmt.Sprintf(
					"A fault in the judge kept it from playing %s on time. Nothing is lost, and orders are still taken, but no deadline "+
						"will be played until you sign on, which makes the judge try again.\n\nPlease tell the judge's operator, whose log has the cause.", name)))
			}
		}
		return nil
	})
	if err != nil {
		c.logFault("its GM could not be told", "game "+name, err)
	}
}
