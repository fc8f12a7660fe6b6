package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// A restore has two steps, and a crash in either only repeats part of it. Replay
// takes the games through what the mailbox shows to have happened since the backup,
// at the times at which it happened, and sends nothing. FinishRestore tells their members.

const (
	// replayMargin covers mail that was in the mailbox at the backup, but not yet handled.
	replayMargin = 24 * time.Hour
	// noticesInACommit is how many tables are told at once.
	noticesInACommit = 64
)

// noticeRestore begins a restore if the database is a backup. Those of the first
// release bear no mark, but give themselves away by being alone in their folder.
func (c *change) noticeRestore(alone bool) error {
	judge := c.judge()
	if judge.Backup.IsZero() && (!alone || judge.Address == "") {
		return nil
	}
	if judge.Restore == nil {
		judge.Restore = &store.Restore{Backup: cmp.Or(judge.Backup, judge.LastRead), Since: cmp.Or(judge.LastRead, judge.Backup, c.now).Add(-replayMargin)}
	}
	judge.Backup = time.Time{}
	store.Judges.Put(c.tx, store.JudgeKey, judge)
	// Reports that were waiting at the backup have not been stuck ever since.
	for name, backlog := range store.Awaited.All(c.tx, "") {
		backlog.Since = c.now
		store.Awaited.Put(c.tx, name, backlog)
	}
	c.afterCommit(func() { c.log.Warn("the database is a restored backup; the mail since it was made will be read again") })
	return nil
}

// Restoring gives the restore that is under way, or nil. Until it is finished
// no new mail may be received, and no deadline played.
func (s *Service) Restoring() (restore *store.Restore, err error) {
	err = s.view(func(c *change) error {
		restore = c.judge().Restore
		return nil
	})
	return restore, err
}

// Replay carries out again a message that was handled after the backup, and first the deadlines that fell before it.
func (s *Service) Replay(ctx context.Context, arrival mail.Arrival, vouch Voucher) error {
	in := s.Read(arrival)
	if err := s.Prepare(ctx, in, vouch); err != nil || errors.Is(s.view(in.checkUnseen), errSeen) {
		return err
	}
	return s.update(func(c *change) error {
		at := slices.MinFunc([]time.Time{in.Received, c.now}, time.Time.Compare)
		for name, due := c.firstDue(); name != "" && !due.After(at); name, due = c.firstDue() {
			s.past(c, due).play(name, due, due)
		}
		then := s.past(c, at)
		// An answer to a mail that is no longer known is not read as it first was, so its sender must hear.
		then.outbox.Muted = !c.outbox.Lost(in.answers)
		then.receive(in)
		c.readUpTo(at)
		return nil
	})
}

// past gives a change at an earlier time, which sends no mail.
func (s *Service) past(c *change, then time.Time) *change {
	earlier := s.begin(c.tx, then)
	earlier.outbox.Muted = true
	c.afterCommit(earlier.finish)
	return earlier
}

func (c *change) firstDue() (name string, due time.Time) {
	for key := range store.Due.Keys(c.tx, "") {
		due, name = store.CutTime(key)
		break
	}
	return name, due
}

func (c *change) readUpTo(at time.Time) {
	if judge := c.judge(); at.After(judge.LastRead) {
		judge.LastRead = at
		store.Judges.Put(c.tx, store.JudgeKey, judge)
	}
}

var errNotShown = errors.New("no deadline sent the mail that this answers")

// ReplayAnswered leaves a message that was never handled for Commit. But if it answers
// the mail of a deadline, that deadline had been played, and is played again.
func (s *Service) ReplayAnswered(_ context.Context, arrival mail.Arrival, _ Voucher) error {
	in := s.Read(arrival)
	return s.update(func(c *change) error {
		for key := range store.Seats.Keys(c.tx, store.Key(in.From, "")) {
			// If this is not the table that sent it, the attempt is undone.
			_ = c.attempt(in.work, func() error { return s.playUntilKnown(c, key[len(in.From)+1:], in) })
		}
		return nil
	})
}

func (s *Service) playUntilKnown(c *change, name string, in *Incoming) error {
	for c.outbox.Lost(in.answers) {
		record, _ := store.Tables.Get(c.tx, name)
		if record.Due.IsZero() || record.Due.After(in.Received) {
			return errNotShown
		}
		then := s.begin(c.tx, record.Due)
		then.outbox.Muted = true
		if err := then.tick(name, record.Due); err != nil {
			return err
		}
	}
	return nil
}

// FinishRestore tells every table's members of the restore, if one is under way.
func (s *Service) FinishRestore() error {
	for {
		if restore, err := s.Restoring(); err != nil || restore == nil {
			return err
		}
		if err := s.update((*change).tellOfRestore); err != nil {
			return err
		}
	}
}

func (c *change) tellOfRestore() error {
	judge, told := c.judge(), 0
	for name := range store.Tables.From(c.tx, judge.Restore.Told+"\x00") {
		c.tell(name, func() error {
			t, err := c.openQuietly(name) // the notice gives the deadline
			if err != nil {
				return err
			}
			return cmp.Or(t.Restored(t.Call, judge.Restore.Backup), c.tables.Save(t))
		})
		judge.Restore.Told = name
		told++
		if told == noticesInACommit {
			break
		}
	}
	if told == 0 {
		judge.Restore, judge.Restored, judge.Salt = nil, c.now, rand.Text()
		c.afterCommit(func() { c.log.Warn("the restore is finished; make a new backup") })
	}
	store.Judges.Put(c.tx, store.JudgeKey, judge)
	return nil
}
