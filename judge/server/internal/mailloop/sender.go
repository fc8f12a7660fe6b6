package mailloop

import (
	"context"
	"errors"
	"sync"
	"time"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

const (
	// madeAhead is how many mails are composed before their turn, to keep every core painting.
	madeAhead = 16
	// roundTime is how long the sender goes on before it commits what it has sent,
	// and looks for a reply that should go first.
	roundTime = 100 * time.Millisecond
	// stopGrace is how long a mail that is on its way may hold up a stop.
	stopGrace = 5 * time.Second
)

// A sender is the loop that drains the outbox.
type sender struct {
	*Loop
	server *mail.Sender
	// making holds a function that waits for each parcel that is being composed.
	making map[service.Ticket]func() *service.Parcel
	// unsettled holds what the store has yet to hear. Until it has, nothing more is sent.
	unsettled []service.Receipt
}

func (l *Loop) send(ctx context.Context, account mail.Account) {
	s := &sender{Loop: l, server: mail.NewSender(account), making: map[service.Ticket]func() *service.Parcel{}}
	defer s.server.Close()
	var failures backoff
	for ctx.Err() == nil {
		callers := l.senderWaiters.count()
		rest, err := s.round(ctx)
		if ctx.Err() != nil {
			break
		}
		l.service.Trouble("send mail", err)
		if err != nil {
			l.retryNow.sleep(ctx, failures.next())
			continue
		}
		failures = backoff{}
		if rest > 0 {
			l.senderWaiters.answer(callers)
			l.wakeSender.sleep(ctx, rest)
		}
	}
	for _, wait := range s.making {
		wait()
	}
}

// round sends mail for roundTime. If there is none, it says how long to rest.
func (s *sender) round(ctx context.Context) (rest time.Duration, err error) {
	if err := s.settle(); err != nil {
		return 0, err
	}
	tickets, next, err := s.service.Ready(madeAhead)
	switch {
	case err != nil:
		return 0, err
	case len(tickets) == 0 && next.IsZero():
		return time.Hour, nil
	case len(tickets) == 0:
		return max(next.Sub(s.service.Now()), time.Millisecond), nil
	}
	for _, ticket := range tickets {
		s.begin(ticket)
	}
	began := time.Now()
	for _, ticket := range tickets {
		if err = s.offer(ctx, ticket); err != nil || ctx.Err() != nil || time.Since(began) > roundTime {
			break
		}
	}
	return 0, errors.Join(err, s.settle())
}

func (s *sender) begin(ticket service.Ticket) {
	if s.making[ticket] != nil {
		return
	}
	parcel := sync.OnceValue(func() *service.Parcel { return s.service.Compose(ticket) })
	s.making[ticket] = parcel
	go parcel()
}

// offer gives one mail to the server. Its error is the server's, and holds for all mail.
func (s *sender) offer(ctx context.Context, ticket service.Ticket) error {
	parcel := s.making[ticket]()
	if err := s.service.Trip(service.Composed); err != nil {
		return err
	}
	receipt := service.Receipt{Parcel: parcel, At: s.service.Now()}
	if parcel.Broken == nil {
		// To be cut off in mid-sentence could mean sending the mail twice.
		sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })()
		if err := s.server.Send(sending, parcel.To, parcel.Raw); err != nil && !errors.As(err, &receipt.Refusal) {
			return err
		}
	}
	delete(s.making, ticket)
	s.unsettled = append(s.unsettled, receipt)
	return nil
}

func (s *sender) settle() error {
	if len(s.unsettled) == 0 {
		return nil
	}
	if err := s.service.Trip(service.Sent); err != nil {
		return err
	}
	before, _ := s.service.NextDue()
	if err := s.service.Settle(s.unsettled); err != nil {
		return err
	}
	s.unsettled = nil
	// A game's clock may have been waiting for these.
	if after, err := s.service.NextDue(); err != nil || !after.Equal(before) {
		s.wakeReader.raise()
	}
	return nil
}
