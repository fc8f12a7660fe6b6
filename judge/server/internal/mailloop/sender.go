package mailloop

import (
	"context"
	"errors"
	"time"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

const (
	// madeAhead is how many mails are composed before their turn, to keep every core painting.
	madeAhead = 16
	// stint is how long the sender goes on before it commits what it has sent,
	// and looks for a reply that should go first.
	stint = 100 * time.Millisecond
	// lastWords is how long a mail that is on its way may hold up a stop.
	lastWords = 5 * time.Second
)

// A sender is the loop that drains the outbox.
type sender struct {
	*Courier
	server *mail.Sender
	making map[service.Ticket]*making
	// unsettled holds what the store has yet to hear. Until it has, nothing more is sent.
	unsettled []service.Receipt
}

// making is a parcel that is ready once done is closed.
type making struct {
	done   chan struct{}
	parcel *service.Parcel
}

func (c *Courier) send(ctx context.Context, account mail.Account) {
	s := &sender{Courier: c, server: mail.NewSender(account), making: map[service.Ticket]*making{}}
	defer s.server.Close()
	var failures backoff
	for ctx.Err() == nil {
		callers := c.senderCalls.count()
		rest, err := s.round(ctx)
		if ctx.Err() != nil {
			break
		}
		c.service.Trouble("send mail", err)
		if err != nil {
			c.retryBell.sleep(ctx, failures.next())
			continue
		}
		if failures = (backoff{}); rest > 0 {
			c.senderCalls.answer(callers)
			c.sendBell.sleep(ctx, rest)
		}
	}
	for _, m := range s.making {
		<-m.done
	}
}

// round sends mail for one stint. If there is none, it says how long to rest.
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
		if err = s.offer(ctx, ticket); err != nil || ctx.Err() != nil || time.Since(began) > stint {
			break
		}
	}
	return 0, errors.Join(err, s.settle())
}

func (s *sender) begin(ticket service.Ticket) {
	if s.making[ticket] != nil {
		return
	}
	m := &making{done: make(chan struct{})}
	s.making[ticket] = m
	go func() {
		m.parcel = s.service.Compose(ticket)
		close(m.done)
	}()
}

// offer gives one mail to the server. Its error is the server's, and holds for all mail.
func (s *sender) offer(ctx context.Context, ticket service.Ticket) error {
	m := s.making[ticket]
	<-m.done
	if err := s.service.Trip(service.Composed); err != nil {
		return err
	}
	receipt := service.Receipt{Parcel: m.parcel, At: s.service.Now()}
	if m.parcel.Broken == nil {
		// To be cut off in mid-sentence could mean sending the mail twice.
		sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(ctx, func() { time.AfterFunc(lastWords, cancel) })()
		if err := s.server.Send(sending, m.parcel.To, m.parcel.Raw); err != nil && !errors.As(err, &receipt.Refusal) {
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
		s.readBell.ring()
	}
	return nil
}
