package service

import (
	"time"

	"cthulhoid/judge/server/internal/service/tables"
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
// long, every table is owed that time. If the clock has gone back, the tables follow it.
func (s *Service) Resume() error {
	return s.update(func(c *change) error {
		judge := c.judge()
		if ahead := lead(judge, c.now); ahead > 0 {
			c.setBack(ahead)
		} else if lost := c.now.Sub(judge.LastRead); !judge.LastRead.IsZero() && lost >= shortestOutage {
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

func (c *change) sweep(*store.Tx) error {
	c.tables.Codes.Sweep()
	c.tallies.Sweep()
	return nil
}

// release counts off a report, and after the last gives back any long wait for them.
func (c *change) release(table string, at time.Time) {
	backlog, _ := store.Awaited.Get(c.tx, table)
	backlog.Reports--
	if backlog.Reports > 0 {
		store.Awaited.Put(c.tx, table, backlog)
		return
	}
	if !backlog.Since.IsZero() && at.Sub(backlog.Since) >= shortestOutage {
		c.tell(table, func() error {
			return c.tables.Alter(table, func(t *tables.Table) error { return t.Credit(backlog.Since, at) })
		})
	}
	store.Awaited.Delete(c.tx, table)
}
