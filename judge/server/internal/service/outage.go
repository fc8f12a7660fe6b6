package service

import (
	"fmt"
	"time"

	"cthulhoid/judge/server/internal/store"
)

const (
	// Pulse is how often a running judge records that it has read its mailbox.
	Pulse = 5 * time.Minute
	// shortestOutage is the least time that is given back. It is well over Pulse,
	// so that a restart moves no deadline.
	shortestOutage = 3 * Pulse
)

// Resume records that the mailbox can be read again. If it has gone unread for
// long, every table is owed that time.
func (s *Service) Resume() error {
	return s.update(func(c *change) error {
		judge := c.judge()
		if lost := c.now.Sub(judge.LastRead); !judge.LastRead.IsZero() && lost >= shortestOutage {
			store.Outages.Put(c.tx, store.TimeKey(c.now), judge.LastRead)
			judge.LastRead = c.now
			store.Judges.Put(c.tx, store.JudgeKey, judge)
			c.afterCommit(func() {
				c.log.Warn("giving back the time that the mailbox went unread", "lost", lost.Round(time.Second))
			})
		}
		return nil
	})
}

// NoteRead records when the mailbox was read to its end. Once an hour it also
// clears away the codes and tallies that have run out.
func (s *Service) NoteRead(at time.Time) error {
	return s.update(func(c *change) error {
		judge := c.judge()
		if !at.After(judge.LastRead) {
			return nil
		}
		if at.Truncate(time.Hour).After(judge.LastRead) {
			if err := c.tx.Try(c.sweep); err != nil {
				c.logFault("nothing was cleared away", "codes and tallies", err)
			}
		}
		judge.LastRead = at
		store.Judges.Put(c.tx, store.JudgeKey, judge)
		return nil
	})
}

func (c *change) sweep(tx *store.Tx) error {
	for key, code := range store.Codes.All(tx, "") {
		if !c.now.Before(code.Expires) {
			store.Codes.Delete(tx, key)
		}
	}
	for key := range store.Tallies.Keys(tx, "") {
		if tally := c.tally(key); len(tally.Replies)+len(tally.Guesses) == 0 {
			store.Tallies.Delete(tx, key)
		}
	}
	return nil
}

// creditOutages gives a table the time that it is owed for an unread mailbox.
func (c *change) creditOutages(t *openTable) error {
	for key := range store.Outages.From(c.tx, store.TimeKey(t.record.Credited.Add(time.Millisecond))) {
		from, _ := store.Outages.Get(c.tx, key)
		// Reports that were stuck before that cannot be credited after it.
		if backlog, stuck := store.Awaited.Get(c.tx, t.name); stuck && backlog.Since.Before(from) {
			from = backlog.Since
		}
		until, _ := store.CutTime(key)
		if err := t.giveBack(from, until); err != nil {
			return err
		}
	}
	return nil
}

func (t *openTable) giveBack(from, until time.Time) error {
	if !until.After(t.record.Credited) {
		return nil
	}
	if from.Before(t.record.Credited) {
		from = t.record.Credited
	}
	t.record.Credited = until
	if err := t.GiveBack(t.call, from, until); err != nil {
		return fmt.Errorf("give %s its time back: %w", t.name, err)
	}
	return nil
}

// await counts a report that a table's clock must wait for.
func (c *change) await(table string) {
	backlog, found := store.Awaited.Get(c.tx, table)
	if !found {
		backlog.Since = c.now
	}
	backlog.Reports++
	store.Awaited.Put(c.tx, table, backlog)
}

// release counts off a report, and after the last gives back any long wait for them.
func (c *change) release(table string, at time.Time) {
	backlog, _ := store.Awaited.Get(c.tx, table)
	if backlog.Reports--; backlog.Reports > 0 {
		store.Awaited.Put(c.tx, table, backlog)
		return
	}
	if !backlog.Since.IsZero() && at.Sub(backlog.Since) >= shortestOutage {
		c.tell(table, func() error {
			return c.alter(table, func(t *openTable) error { return t.giveBack(backlog.Since, at) })
		})
	}
	store.Awaited.Delete(c.tx, table)
}
