// Package mailloop carries mail between a service and the world: from a mailbox
// and to a mail server in Run, or from and to files in Deliver.
package mailloop

import (
	"context"
	"sync"
	"time"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

// A failing task is tried again after a pause that doubles.
const (
	firstPause   = 250 * time.Millisecond
	longestPause = 5 * time.Minute
)

// A Courier runs one service against a mailbox.
type Courier struct {
	service *service.Service
	// steady says that the clock is the real one, so that a leap in it is time lost.
	steady bool

	// New mail rings sendBell, but only Wake cuts short the sender's pause after a failure.
	readBell, sendBell, retryBell bell
	readerCalls, senderCalls      calls
}

// New returns a courier that is not yet running.
func New(s *service.Service, steady bool) *Courier {
	return &Courier{service: s, steady: steady, readBell: make(bell, 1), sendBell: make(bell, 1), retryBell: make(bell, 1)}
}

// Run reads the mailbox, plays deadlines and sends mail until ctx ends. It
// outlasts every failure of the servers or the disk.
func (c *Courier) Run(ctx context.Context, account mail.Account, vouch service.Voucher) {
	var loops sync.WaitGroup
	loops.Go(func() { c.read(ctx, account, vouch) })
	loops.Go(func() { c.send(ctx, account) })
	loops.Wait()
}

// Wake makes both loops look for work now, even in the pause after a failure.
func (c *Courier) Wake() {
	c.readBell.ring()
	c.sendBell.ring()
	c.retryBell.ring()
}

// CatchUp returns once the mailbox has been read, all that is due has been
// done, and all mail that may go has gone.
func (c *Courier) CatchUp(ctx context.Context) error {
	for {
		c.Wake()
		if err := c.readerCalls.wait(ctx, c.readBell); err != nil {
			return err
		}
		if err := c.senderCalls.wait(ctx, c.sendBell); err != nil {
			return err
		}
		// A deadline may have been waiting for reports to go out, or be making more.
		due, err := c.service.NextDue()
		if err != nil {
			return err
		}
		ready, _, err := c.service.Ready(1)
		if err != nil || len(ready) == 0 && (due.IsZero() || due.After(c.service.Now())) {
			return err
		}
	}
}
