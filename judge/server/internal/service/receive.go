package service

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// preparers is how many messages are prepared at once. Most of the wait is for DNS.
const preparers = 8

var errSeen = errors.New("handled before")

// Receive handles messages in order, in one commit. If it fails, none of them
// has had any effect. A message that was handled before does nothing, and one
// that the judge cannot handle is set aside. vouch may be nil.
func (s *Service) Receive(ctx context.Context, arrivals []mail.Arrival, vouch Voucher) error {
	batch := make([]*incoming, len(arrivals))
	var next atomic.Int32
	var workers sync.WaitGroup
	for range min(preparers, len(arrivals)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(arrivals) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				batch[i] = s.prepare(ctx, arrivals[i], vouch)
			}
		})
	}
	workers.Wait()
	// A look-up that was cut short must not pass for a bad signature.
	if err := errors.Join(ctx.Err(), s.Trip(Prepared)); err != nil {
		return err
	}
	err := s.update(func(c *change) error {
		for _, in := range batch {
			c.receive(in)
		}
		return s.Trip(Handled)
	})
	if err != nil {
		return err
	}
	return s.Trip(Committed)
}

func (c *change) checkUnseen(in *incoming) error {
	if store.Seen.Has(c.tx, in.key) {
		return errSeen
	}
	return nil
}

func (c *change) receive(in *incoming) {
	if in.received.IsZero() || in.received.After(c.now) {
		in.received = c.now
	}
	var outcome string
	err := c.tx.Try(func(*store.Tx) error { return c.checkUnseen(in) })
	if errors.Is(err, errSeen) {
		c.afterCommit(func() { c.log.Info("message", "from", in.from, "outcome", "repeat") })
		c.acquit(in.work)
		return
	}
	if err = errors.Join(err, in.broken); err == nil {
		err = c.attempt(in.work, func() (err error) {
			outcome, err = c.handle(in)
			return err
		})
	}
	store.Seen.Put(c.tx, in.key, nil)
	if err != nil {
		c.giveUp(in, err)
		return
	}
	c.acquit(in.work)
	c.afterCommit(func() { c.log.Info("message", "from", in.from, "outcome", outcome) })
}

func (c *change) handle(in *incoming) (outcome string, err error) {
	switch {
	case in.bounce != nil:
		return "bounce", c.takeBounce(in.bounce)
	case !in.isFromPerson():
		return "automatic", nil
	}
	result, err := c.run(in)
	return string(result), err
}

// giveUp sets a message aside, and tells its sender.
func (c *change) giveUp(in *incoming, cause error) {
	c.setAside(in.work, fmt.Sprintf("a message from %q", in.from), withoutText(cause, in.lines))
	if !in.isFromPerson() {
		return
	}
	apology := &incoming{from: in.from, id: in.id, refusal: "a fault in the judge kept it from handling this message, which has been set aside " +
		"for the operator. Send it again, perhaps in other words, and tell your GM if a deadline is near"}
	err := c.tx.Try(func(*store.Tx) error {
		_, err := c.run(apology)
		return err
	})
	if err != nil {
		c.logFault("no reply could be made", in.work, err)
	}
}

// withoutText keeps a message's passwords out of an error that may quote it.
func withoutText(cause error, lines []hosted.Line) error {
	var hidden secrets
	for _, line := range lines {
		hidden.add(readStep(line).password())
	}
	if caught, ok := errors.AsType[*store.Panic](cause); ok {
		return &store.Panic{Cause: hidden.hide(fmt.Sprint(caught.Cause), anyPassword), Stack: caught.Stack}
	}
	return errors.New(hidden.hide(cause.Error(), anyPassword))
}
