package mailloop

import (
	"context"
	"time"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

const (
	// batchSize is how many waiting messages share a commit.
	batchSize = 64
	// clockSkew is how far the mail server's clock may be from the judge's.
	clockSkew = time.Minute
)

// A reader is the loop that takes mail in and plays deadlines. One loop does
// both, so that no deadline is played before the mail that came in time for it.
type reader struct {
	*Loop
	inbox *mail.Inbox
	vouch service.Voucher
	// interrupted says that the mailbox may have gone unread since read.
	interrupted bool
	// read is when the mailbox was last read to its end, and noted what the store says of that.
	read, noted time.Time
}

func (l *Loop) read(ctx context.Context, account mail.Account, vouch service.Voucher) {
	r := &reader{Loop: l, inbox: mail.NewInbox(account), vouch: vouch, interrupted: true}
	defer r.inbox.Close()
	var failures backoff
	for ctx.Err() == nil {
		callers := l.readerWaiters.count()
		idle, err := r.round(ctx)
		if err == nil {
			l.service.Trouble("read mail", nil)
		}
		if err == nil && idle {
			l.readerWaiters.answer(callers)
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
	l.service.Trouble("read mail", r.note())
}

// round handles one batch of mail or, if there is none, plays one group of deadlines.
func (r *reader) round(ctx context.Context) (idle bool, err error) {
	began := r.service.Now()
	arrivals, err := r.inbox.Fetch(ctx, batchSize)
	if err != nil {
		return false, err
	}
	if err := r.resume(); err != nil {
		return false, err
	}
	if len(arrivals) > 0 {
		if err := r.receive(ctx, arrivals); err != nil {
			return false, err
		}
		// A steady stream must not put deadlines off for ever. All that came before this batch has been read.
		if oldest := arrivals[0].Received; began.Sub(oldest).Abs() < clockSkew {
			_, err = r.tick(began.Add(-2 * clockSkew))
		}
		return false, err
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

// resume accounts for any time in which the mailbox went unread.
func (r *reader) resume() error {
	asleep := r.steady && r.service.Now().Sub(r.noted) > 2*service.Pulse
	if !r.interrupted && !asleep {
		return nil
	}
	if err := r.note(); err != nil {
		return err
	}
	if err := r.service.Resume(); err != nil {
		return err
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

func (r *reader) receive(ctx context.Context, arrivals []mail.Arrival) error {
	if err := r.service.Trip(service.Fetched); err != nil {
		return err
	}
	err := r.service.Receive(ctx, arrivals, r.vouch)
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
	due, err := r.service.NextDue()
	if err != nil {
		return err
	}
	most := service.Pulse
	if !due.IsZero() {
		most = min(most, due.Sub(r.service.Now()))
	}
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
