package service

import (
	"errors"
	"fmt"
	"time"

	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// longestWait is how long a mail is tried that its recipient's server puts off.
const longestWait = 5 * 24 * time.Hour

// A Ticket is a mail's place in the outbox.
type Ticket = outbox.Ticket

func workOf(t Ticket) string {
	_, serial, _ := t.Parts()
	return fmt.Sprint("mail ", serial)
}

// Ready is Outbox.Ready, in a transaction of its own.
func (s *Service) Ready(most int) (tickets []Ticket, next time.Time, err error) {
	err = s.view(func(c *change) error {
		// What was waiting at a backup must wait for the replay, or its sending would move deadlines.
		if c.judge().Restore == nil {
			tickets, next = c.outbox.Ready(most)
		}
		return nil
	})
	return tickets, next, err
}

// A Receipt says what became of a parcel.
type Receipt struct {
	Parcel *Parcel
	// At is when it was offered to the server.
	At time.Time
	// Refusal is nil for a parcel that the server took, or that could not be made.
	Refusal *mail.Refusal
	// Blocked says that the refusal blames the judge's own account.
	Blocked bool
}

// Settle takes mail out of the outbox, or puts it off.
func (s *Service) Settle(receipts []Receipt) error {
	err := s.update(func(c *change) error {
		for _, r := range receipts {
			if err := c.tx.Try(func(*store.Tx) error { c.settle(r); return nil }); err != nil {
				// Whatever else is wrong, the mail must not be sent for ever.
				store.Outbox.Delete(c.tx, string(r.Parcel.ticket))
				c.logFault("not settled", workOf(r.Parcel.ticket), err)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.Trip(Settled)
}

func (c *change) settle(r Receipt) {
	ticket, m := r.Parcel.ticket, r.Parcel.stored
	if !store.Outbox.Delete(c.tx, string(ticket)) {
		return
	}
	c.acquit(workOf(ticket))
	// One reader's trouble is the GM's business, and does not stop the clock.
	if _, _, table := ticket.Parts(); table != "" {
		c.release(table, r.At)
	}
	switch {
	case r.Parcel.Broken != nil:
		c.setAside(workOf(ticket), fmt.Sprintf("a mail to %q", m.To), r.Parcel.Broken)
	case r.Refusal == nil:
		c.outbox.Keep(m)
		c.afterCommit(func() { c.log.Debug("sent", "to", m.To, "kind", m.Kind, "game", m.Table) })
	case r.Blocked:
		c.blocked(m, r.Refusal.Reason)
	case r.Refusal.Permanent || c.now.Sub(m.Date) >= longestWait && m.Tries > 0:
		c.afterCommit(func() { c.log.Warn("mail refused", "to", m.To, "game", m.Table, "reason", r.Refusal.Reason) })
		c.refused(m, r.Refusal.Reason)
	default:
		pause := c.outbox.PutOff(m, r.Refusal.Reason)
		c.afterCommit(func() { c.log.Warn("mail put off", "to", m.To, "for", pause, "reason", r.Refusal.Reason) })
	}
}

// tell gives a table news of its mail. A table that fails must not stop the outbox.
func (c *change) tell(table string, news func() error) {
	work := "game " + table
	if err := c.attempt(work, news); err != nil && !errors.Is(err, errKeepsCrashing) {
		c.logFault("a game could not take news of its mail", work, err)
	}
}
