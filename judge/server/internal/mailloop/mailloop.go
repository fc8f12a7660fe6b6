// Package mailloop carries mail between a service and the world: from a mailbox
// and to a mail server in Run, or from and to files in Deliver.
package mailloop

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

// A failing task is tried again after a pause that doubles.
const (
	firstPause   = 250 * time.Millisecond
	longestPause = 5 * time.Minute
)

// A Loop runs one service against a mailbox.
type Loop struct {
	service *service.Service
	// steady says that the clock is the real one, so that a leap in it is time lost.
	steady bool

	// New mail raises wakeSender, but only Wake cuts short the sender's pause after a failure.
	wakeReader, wakeSender, retryNow signal
	readerWaiters, senderWaiters     waiters
	// readerWakes is the Unix time in milliseconds at which a waiting reader will next look for deadlines, or 0.
	readerWakes atomic.Int64
}

// New returns a Loop that is not yet running.
func New(s *service.Service, steady bool) *Loop {
	return &Loop{service: s, steady: steady, wakeReader: make(signal, 1), wakeSender: make(signal, 1), retryNow: make(signal, 1)}
}

// A Mailbox is where a Loop reads and sends.
type Mailbox struct {
	Account mail.Account
	Vouch   service.Voucher
	// AnswerOld says that mail from before the judge's first look is for it too.
	AnswerOld bool
}

// Run reads the mailbox, plays deadlines and sends mail until ctx ends. It
// outlasts every failure of the servers or the disk.
func (l *Loop) Run(ctx context.Context, box Mailbox) {
	var loops sync.WaitGroup
	loops.Go(func() { l.read(ctx, box) })
	loops.Go(func() { l.send(ctx, box.Account) })
	loops.Wait()
}

// Wake makes both loops look for work now, even in the pause after a failure.
func (l *Loop) Wake() {
	l.wakeReader.raise()
	l.wakeSender.raise()
	l.retryNow.raise()
}

// Nudge is for a change that did not come by mail. Unlike Wake, it troubles the
// mailbox only if a deadline has come forward, and cuts short no pause after a failure.
func (l *Loop) Nudge() {
	l.wakeSender.raise()
	if due, _ := l.service.NextDue(); !due.IsZero() && due.UnixMilli() < l.readerWakes.Load() {
		l.wakeReader.raise()
	}
}

// CatchUp returns once the mailbox has been read, all that is due has been
// done, and all mail that may go has gone.
func (l *Loop) CatchUp(ctx context.Context) error {
	for {
		l.Wake()
		if err := l.readerWaiters.wait(ctx, l.wakeReader); err != nil {
			return err
		}
		if err := l.senderWaiters.wait(ctx, l.wakeSender); err != nil {
			return err
		}
		// A deadline may have been waiting for reports to go out, or be making more.
		due, err := l.service.NextDue()
		if err != nil {
			return err
		}
		ready, _, err := l.service.Ready(1)
		if err != nil || len(ready) == 0 && (due.IsZero() || due.After(l.service.Now())) {
			return err
		}
	}
}
