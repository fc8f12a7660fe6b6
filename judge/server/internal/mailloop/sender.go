package mailloop

import (
	"context"
	"errors"
	"slices"
	"time"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

const (
	// roundTime is how long the sender goes on before it looks for a reply that should go first.
	roundTime = 30 * time.Millisecond
	// stopGrace is how long a mail that is on its way may hold up a stop.
	stopGrace = 5 * time.Second
)

// A sender is the loop that drains the outbox.
type sender struct {
	*Loop
	server   *mail.Sender
	composer *composer
	// unsettled is what the store has yet to hear. Until it has, nothing more is sent.
	unsettled *service.Receipt

	// failed holds the mails that broke off since the server last took one. Others are tried first.
	failed []service.Ticket
	// suspects had failed when the server took another mail. To fail again at once is their own fault.
	suspects []service.Ticket
}

func (l *Loop) send(ctx context.Context, account mail.Account) {
	s := &sender{Loop: l, server: mail.NewSender(account), composer: &composer{service: l.service, wake: make(signal, 1), mails: map[service.Ticket]*making{}}}
	defer s.server.Close()
	var failures backoff
	for ctx.Err() == nil {
		callers := l.senderWaiters.count()
		rest, err := s.round(ctx)
		if ctx.Err() != nil {
			break
		}
		l.service.Trouble("send mail", err)
		switch broken, partway := errors.AsType[*mail.SendError](err); {
		case partway:
			// New mail may go where this did not.
			if l.wakeSender.sleep(ctx, failures.next()) && !broken.Blocked {
				failures = backoff{}
			}
		case err != nil:
			l.retryNow.sleep(ctx, failures.next())
		default:
			failures = backoff{}
			if rest > 0 {
				l.senderWaiters.answer(callers)
				l.wakeSender.sleep(ctx, rest)
			}
		}
	}
	s.composer.running.Wait()
}

// round sends mail for roundTime. If there is none, it says how long to rest.
func (s *sender) round(ctx context.Context) (rest time.Duration, err error) {
	if err := s.settle(); err != nil {
		return 0, err
	}
	tickets, next, err := s.service.Ready(lookedAhead)
	switch {
	case err != nil:
		return 0, err
	case len(tickets) == 0 && next.IsZero():
		return time.Hour, nil
	case len(tickets) == 0:
		return max(next.Sub(s.service.Now()), time.Millisecond), nil
	}
	tickets = s.inTurn(tickets)
	if len(tickets) == 0 {
		// All that may go next is still being made, unless new mail comes.
		select {
		case <-s.composer.wake:
		case <-s.wakeSender:
		case <-ctx.Done():
		}
	}
	began := time.Now()
	for _, ticket := range tickets {
		if err := s.offer(ctx, ticket); err != nil {
			return 0, err
		}
		// Each mail is settled before the next goes, so that a crash repeats one at most.
		if err := s.settle(); err != nil || ctx.Err() != nil || time.Since(began) > roundTime {
			return 0, err
		}
	}
	return 0, nil
}

// inTurn chooses a round's mail. After a failure that is one mail, to see whether the server takes any.
func (s *sender) inTurn(ready []service.Ticket) []service.Ticket {
	if len(s.failed) == 0 {
		if i := slices.IndexFunc(ready, s.isSuspect); i >= 0 {
			return ready[i : i+1]
		}
		return s.composer.made(ready)
	}
	// That is the first mail that has not failed, or else the one that failed longest ago.
	return []service.Ticket{slices.MinFunc(ready, func(a, b service.Ticket) int { return slices.Index(s.failed, a) - slices.Index(s.failed, b) })}
}

func (s *sender) isSuspect(ticket service.Ticket) bool { return slices.Contains(s.suspects, ticket) }

// offer gives one mail to the server. Its error is the server's, and may hold for all mail.
func (s *sender) offer(ctx context.Context, ticket service.Ticket) error {
	parcel := s.composer.parcel(ticket)
	if err := s.service.Trip(service.Composed); err != nil {
		return err
	}
	receipt := &service.Receipt{Parcel: parcel, At: s.service.Now()}
	var err error
	if parcel.Broken == nil {
		err = s.transmit(ctx, parcel)
	}
	switch broken, partway := errors.AsType[*mail.SendError](err); {
	case err == nil && parcel.Broken == nil:
		s.suspects, s.failed = s.failed, nil
	case err == nil, errors.As(err, &receipt.Refusal):
	case !partway || ctx.Err() != nil:
		s.suspects = nil
		return err
	case s.isSuspect(ticket):
		receipt.Refusal, receipt.Blocked = &mail.Refusal{Reason: broken.Error()}, broken.Blocked
		s.suspects = nil
	default:
		s.suspects = nil
		s.failed = append(slices.DeleteFunc(s.failed, func(t service.Ticket) bool { return t == ticket }), ticket)
		s.composer.forget(ticket) // a long outbox must not fill memory
		return err
	}
	s.composer.forget(ticket)
	s.unsettled = receipt
	return nil
}

// transmit outlasts ctx for a moment: to be cut off in mid-sentence could mean sending the mail twice.
func (s *sender) transmit(ctx context.Context, parcel *service.Parcel) error {
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })()
	return s.server.Send(sending, parcel.To, parcel.Raw)
}

func (s *sender) settle() error {
	if s.unsettled == nil {
		return nil
	}
	if err := s.service.Trip(service.Sent); err != nil {
		return err
	}
	before, _ := s.service.NextDue()
	if err := s.service.Settle([]service.Receipt{*s.unsettled}); err != nil {
		return err
	}
	s.unsettled = nil
	// A game's clock may have been waiting for this mail.
	if after, err := s.service.NextDue(); err != nil || !after.Equal(before) {
		s.wakeReader.raise()
	}
	return nil
}
