package service

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"cthulhoid/judge/server/internal/service/visit"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// preparers is how many messages are prepared at once. Most of the wait is for DNS.
const preparers = 8

var errSeen = errors.New("handled before")

// Receive is Read, Prepare and Commit. vouch may be nil.
func (s *Service) Receive(ctx context.Context, arrivals []mail.Arrival, vouch Voucher) error {
	batch := make([]*Incoming, len(arrivals))
	var workers errgroup.Group
	workers.SetLimit(preparers)
	for i, arrival := range arrivals {
		workers.Go(func() error {
			batch[i] = s.Read(arrival)
			return s.Prepare(ctx, batch[i], vouch)
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	return s.Commit(batch)
}

// Commit handles prepared messages in order, in one commit. If it fails, none of
// them has had any effect. A message that was handled before does nothing, and
// one that the judge cannot handle is set aside.
func (s *Service) Commit(batch []*Incoming) error {
	if err := s.Trip(Prepared); err != nil {
		return err
	}
	err := s.update(func(c *change) error {
		for _, in := range batch {
			began, pictures := time.Now(), c.outbox.Pictures
			c.receive(in)
			s.shares.charge(in.From, in.cost+time.Since(began)+time.Duration(c.outbox.Pictures-pictures)*pictureCost)
		}
		return s.Trip(Handled)
	})
	if err != nil {
		return err
	}
	return s.Trip(Committed)
}

func (c *change) receive(in *Incoming) {
	if in.Received.IsZero() || in.Received.After(c.now) {
		in.Received = c.now
	}
	var outcome string
	err := c.tx.Try(func(*store.Tx) error { return in.checkUnseen(c) })
	if errors.Is(err, errSeen) {
		c.afterCommit(func() { c.log.Info("message", "from", in.From, "outcome", "repeat") })
		c.acquit(in.work)
		return
	}
	err = errors.Join(err, in.broken)
	if err == nil {
		err = c.attempt(in.work, func() (err error) {
			outcome, err = c.handle(in)
			return err
		})
	}
	c.markSeen(in)
	if err != nil {
		c.giveUp(in, err)
		return
	}
	c.acquit(in.work)
	c.afterCommit(func() { c.log.Info("message", "from", in.From, "outcome", outcome) })
}

func (c *change) handle(in *Incoming) (outcome string, err error) {
	switch {
	case in.bounce != nil:
		return "bounce", c.takeBounce(in.bounce)
	case in.From == "" && in.Refusal != "":
		return "not answered: " + in.Refusal, nil
	case !in.isFromPerson():
		return "automatic", nil
	}
	c.seedWith(in.key)
	c.place(in)
	if in.unsubscribe && !visit.GivesPassword(c.host, &in.Message) {
		return "automatic", nil
	}
	answer, err := visit.Run(c.host, &in.Message)
	if err != nil {
		return "", err
	}
	c.mailAnswer(in, answer)
	return string(answer.Reply.Result()), nil
}

// giveUp sets a message aside, and tells its sender.
func (c *change) giveUp(in *Incoming, cause error) {
	c.setAside(in.work, fmt.Sprintf("a message from %q", in.From), in.withoutPasswords(cause))
	if !in.isFromPerson() || in.unsubscribe {
		return
	}
	apology := &Incoming{id: in.id, Message: visit.Message{From: in.From, Refusal: "a fault in the judge kept it from handling this message, which has been set aside " +
		"for the operator. Send it again, perhaps in other words, and tell your GM if a deadline is near"}}
	err := c.tx.Try(func(*store.Tx) error {
		_, err := c.handle(apology)
		return err
	})
	if err != nil {
		c.logFault("no reply could be made", in.work, err)
	}
}

// withoutPasswords cleans an error that may quote the message.
func (in *Incoming) withoutPasswords(cause error) error {
	if caught, ok := errors.AsType[*store.Panic](cause); ok {
		return &store.Panic{Cause: in.HidePasswords(fmt.Sprint(caught.Cause)), Stack: caught.Stack}
	}
	return errors.New(in.HidePasswords(cause.Error()))
}
