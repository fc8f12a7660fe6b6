package mailloop

import (
	"slices"
	"sync"

	"cthulhoid/judge/server/internal/service"
)

const (
	// lookedAhead is how far into the outbox the sender looks for mail that it can make.
	lookedAhead = 1024
	// madeAhead is how many mails, other than replies, are made before their turn, to keep every core painting.
	madeAhead = 16
	// oneGameAhead is how many of those may be for one game, and how many of any kind for one reader.
	oneGameAhead = 4
)

// A composer makes the outbox's mail side by side, so that a mail that is slow
// to paint holds up only its own reader's later mail.
type composer struct {
	service *service.Service
	wake    signal
	mails   map[service.Ticket]*making
	running sync.WaitGroup
}

type making struct {
	service.Label
	// done is nil until the mail is begun, and is closed once parcel is set.
	done   chan struct{}
	parcel *service.Parcel
}

// made begins on the waiting mail that there is room for, and gives those that may be sent now.
func (c *composer) made(waiting []service.Ticket) (tickets []service.Ticket) {
	for ticket, m := range c.mails {
		if len(c.mails) > len(waiting) && isClosed(m.done) && !slices.Contains(waiting, ticket) {
			c.forget(ticket) // it was queued anew
		}
	}
	byGame, byReader, held := map[string]int{}, map[string]int{}, map[string]bool{}
	ahead := 0
	for _, ticket := range waiting {
		if ahead == madeAhead {
			break
		}
		m := c.mails[ticket]
		if m == nil {
			m = &making{Label: c.service.Label(ticket)}
			c.mails[ticket] = m
		}
		byReader[m.To]++
		crowded := byReader[m.To] > oneGameAhead || m.Pictures && byReader[m.To] > 1 || !m.Reply && byGame[m.Table] == oneGameAhead
		if m.done == nil && crowded {
			held[m.To] = true
			continue
		}
		if !m.Reply {
			byGame[m.Table]++
			ahead++
		}
		c.begin(ticket, m)
		if held[m.To] || !isClosed(m.done) {
			held[m.To] = true
		} else {
			tickets = append(tickets, ticket)
		}
	}
	return tickets
}

func (c *composer) begin(ticket service.Ticket, m *making) {
	if m.done != nil {
		return
	}
	m.done = make(chan struct{})
	c.running.Go(func() {
		m.parcel = c.service.Compose(ticket)
		close(m.done)
		c.wake.raise()
	})
}

// parcel waits for one mail, whether or not it is its turn.
func (c *composer) parcel(ticket service.Ticket) *service.Parcel {
	if c.mails[ticket] == nil {
		c.mails[ticket] = &making{Label: c.service.Label(ticket)}
	}
	m := c.mails[ticket]
	c.begin(ticket, m)
	<-m.done
	return m.parcel
}

func (c *composer) forget(ticket service.Ticket) { delete(c.mails, ticket) }
