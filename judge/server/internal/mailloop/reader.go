package mailloop

import (
	"context"
	"math"
	"time"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

const (
	// clockSkew is how far the mail server's clock may be from the judge's.
	clockSkew = time.Minute
	// stillNew is how long before the judge's first start a message may have come, and be answered.
	stillNew = 5 * time.Minute
)

// A reader is the loop that takes mail in and plays deadlines. One loop does
// both, so that no deadline is played before the mail that came in time for it.
type reader struct {
	*Loop
	inbox  *mail.Inbox
	intake *intake
	box    Mailbox
	// started is when the loop began, and is cleared once old mail has been told from new.
	started time.Time
	// interrupted says that the mailbox may have gone unread since read.
	interrupted bool
	// read is when the mailbox was last read to its end, and noted what the store says of that.
	read, noted time.Time
	// overtaken holds the senders whose mail the last round left waiting.
	overtaken map[string]time.Time
}

func (l *Loop) read(ctx context.Context, box Mailbox) {
	r := &reader{Loop: l, inbox: mail.NewInbox(box.Account), box: box, started: l.service.Now(), interrupted: true}
	r.intake = &intake{service: l.service, inbox: r.inbox, side: mail.NewInbox(box.Account), vouch: box.Vouch, wake: l.wakeReader, jobs: map[uint64]*job{}}
	defer r.intake.close()
	defer l.service.NoteOvertaken(nil)
	var failures backoff
	for ctx.Err() == nil {
		callers := l.readerWaiters.count()
		idle, err := r.round(ctx)
		if err == nil {
			l.service.Trouble("read mail", nil)
		}
		if err == nil && idle {
			if len(r.overtaken) == 0 {
				l.readerWaiters.answer(callers)
			}
			err = r.wait(ctx)
		}
		switch {
		case ctx.Err() != nil:
		case err != nil:
			r.interrupted = true
			l.service.Trouble("read mail", err)
			l.wakeReader.sleep(ctx, failures.next())
		case idle:
			failures = backoff{}
		}
	}
	if err := r.note(); err != nil {
		l.service.Trouble("read mail", err)
	}
}

// round handles one batch of mail or, if there is none, plays one group of deadlines.
func (r *reader) round(ctx context.Context) (idle bool, err error) {
	if err := r.skipOldMail(ctx); err != nil {
		return false, err
	}
	if r.interrupted {
		if err := r.restore(ctx); err != nil {
			return false, err
		}
	}
	began := r.service.Now()
	b, err := r.intake.next(ctx)
	if err != nil {
		return false, err
	}
	r.overtaken = b.overtaken
	r.service.NoteOvertaken(b.overtaken)
	if err := r.resume(); err != nil {
		return false, err
	}
	if len(b.jobs) > 0 {
		if err := r.receive(ctx, b.jobs); err != nil {
			return false, err
		}
		// A steady stream must not put deadlines off for ever. All that came before this batch has been read, or is noted as overtaken.
		if latest := b.jobs[len(b.jobs)-1].Received; began.Sub(latest).Abs() < clockSkew {
			_, err = r.tick(began.Add(-2 * clockSkew))
		}
		return false, err
	}
	if !b.whole {
		return false, nil
	}
	r.read = began
	if r.read.Sub(r.noted) >= service.Pulse/2 {
		if err := r.note(); err != nil {
			return false, err
		}
	}
	found, err := r.tick(began)
	return !found, err
}

// skipOldMail leaves alone what a mailbox held before the judge first read it. The
// line is drawn at a message's own time, so that a clock that is ahead hides no later mail.
func (r *reader) skipOldMail(ctx context.Context) error {
	if r.started.IsZero() {
		return nil
	}
	until, known, err := r.service.OldMail(r.box.Account.Folder)
	if err != nil {
		return err
	}
	var count int
	if r.box.AnswerOld {
		until = time.Time{}
	} else if !known {
		if count, until, err = r.inbox.Old(ctx, r.started.Add(-stillNew)); err != nil {
			return err
		}
	}
	if err := r.service.NoteOldMail(r.box.Account.Folder, until); err != nil {
		return err
	}
	if count > 0 {
		r.service.Log().Warn("leaving old mail alone; set answer_old_mail to have it answered", "messages", count, "latest", until)
	}
	r.inbox.Skip(until)
	r.started = time.Time{}
	return nil
}

// resume accounts for any time in which the mailbox went unread.
func (r *reader) resume() error {
	asleep := r.steady && r.service.Now().Sub(r.noted) > 2*service.Pulse
	setBack := r.noted.Sub(r.service.Now()) > service.Pulse
	if !r.interrupted && !asleep && !setBack {
		return nil
	}
	if err := r.note(); err != nil {
		return err
	}
	if err := r.service.Resume(); err != nil {
		return err
	}
	if setBack {
		r.read, r.noted = time.Time{}, time.Time{}
	}
	r.interrupted = false
	return nil
}

func (r *reader) note() error {
	if !r.read.After(r.noted) {
		return nil
	}
	if err := r.service.NoteRead(r.read); err != nil {
		return err
	}
	r.noted = r.read
	return nil
}

func (r *reader) receive(ctx context.Context, jobs []*job) error {
	messages, arrivals := make([]*service.Incoming, len(jobs)), make([]mail.Arrival, len(jobs))
	for i, j := range jobs {
		messages[i], arrivals[i] = j.prepared, j.Arrival
	}
	err := r.service.Commit(messages)
	for _, j := range jobs {
		r.intake.forget(j)
	}
	r.wakeSender.raise()
	if err != nil {
		return err
	}
	if err := r.inbox.Mark(ctx, arrivals...); err != nil {
		return err
	}
	return r.service.Trip(service.Marked)
}

func (r *reader) tick(readUpTo time.Time) (found bool, err error) {
	found, err = r.service.Tick(readUpTo)
	if found {
		r.wakeSender.raise()
	}
	return found, err
}

// wait returns on new mail, at the next deadline, or when it is woken.
func (r *reader) wait(ctx context.Context) error {
	r.readerWakes.Store(math.MaxInt64)
	defer r.readerWakes.Store(0)
	due, err := r.service.NextDue()
	if err != nil {
		return err
	}
	most := service.Pulse
	if !due.IsZero() {
		most = min(most, due.Sub(r.service.Now()))
	}
	if r.intake.resting {
		most = min(most, time.Until(r.intake.restUntil))
	}
	r.readerWakes.Store(r.service.Now().Add(most).UnixMilli())
	waiting, stop := context.WithCancel(ctx)
	slept := make(chan struct{})
	go func() {
		r.wakeReader.sleep(waiting, most)
		stop()
		close(slept)
	}()
	err = r.inbox.Wait(waiting)
	stop()
	<-slept
	return err
}
