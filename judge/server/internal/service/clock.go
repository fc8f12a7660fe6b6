package service

import (
	"cmp"
	"time"

	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
)

// clockNews is how long Status tells of a clock that was put right.
const clockNews = 7 * 24 * time.Hour

// lead is how far the clock was ahead when the mailbox was last read, if that is enough to matter.
func lead(judge store.Judge, now time.Time) time.Duration {
	if ahead := judge.LastRead.Sub(now); ahead >= shortestOutage {
		return ahead
	}
	return 0
}

// setBack follows a clock that was ahead, and has been put right. Its leap was
// given back to every table as an outage, so each keeps the time that it had left.
func (c *change) setBack(by time.Duration) {
	for name := range store.Tables.Keys(c.tx, "") {
		c.tell(name, func() error {
			// A table that was not opened meanwhile is credited the leap only now, which nobody need hear.
			t, err := c.openQuietly(name)
			if err != nil {
				return err
			}
			t.Record.Credited = c.now
			// One that would be left overdue has been timed by the right clock since, as by deliver.
			if due := t.Clock().Due(); due.IsZero() || due.Add(shortestOutage).Sub(c.now) > by {
				err = t.Clock().SetBack(t.Call, by)
			}
			return cmp.Or(err, c.tables.Save(t))
		})
	}
	for key := range store.Outages.From(c.tx, store.TimeKey(c.now)) {
		store.Outages.Delete(c.tx, key)
	}
	for key := range store.Tallies.Keys(c.tx, "") {
		store.Tallies.Delete(c.tx, key)
	}
	c.outbox.SetBack()
	judge := c.judge()
	judge.LastRead, judge.SetBack, judge.Ahead = c.now, c.now, by
	store.Judges.Put(c.tx, store.JudgeKey, judge)
	c.afterCommit(func() { c.log.Warn("the clock has gone back; deadlines go back with it", "by", by.Round(time.Second)) })
}

// openQuietly opens a table without mailing the news of any time that is given back.
func (c *change) openQuietly(name string) (*tables.Table, error) {
	c.outbox.Muted = true
	defer func() { c.outbox.Muted = false }()
	return c.tables.Open(name)
}

func (c *change) describeRecovery(w *statusText) {
	judge := c.judge()
	if ahead := lead(judge, c.now); ahead > 0 {
		w.failing("  CLOCK WRONG: the clock is %s behind the last reading of the mailbox. Either it was ahead then or it is behind now; "+
			"serve will move the deadlines to suit it", ahead.Round(time.Minute))
	} else if !judge.SetBack.IsZero() && c.now.Sub(judge.SetBack) < clockNews {
		w.line("  the clock went back by %s on %s, and the deadlines with it", judge.Ahead.Round(time.Minute), when(judge.SetBack))
	}
	switch {
	case judge.Restore != nil:
		w.failing("  RESTORING: nothing is played until the mail since %s has been read again", when(judge.Restore.Since))
	case !judge.Backup.IsZero():
		w.line("  this is a backup of %s; the judge will catch up when it starts", when(judge.Backup))
	case !judge.Restored.IsZero():
		w.line("  restored from a backup on %s", when(judge.Restored))
	}
}
