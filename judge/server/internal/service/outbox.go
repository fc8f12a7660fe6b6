package service

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

// ranks is the order in which mail goes out.
var ranks = []hosted.MailKind{hosted.KindReply, hosted.KindReport, hosted.KindNotice, hosted.KindPress}

// A mail that its recipient's server puts off is tried again after a pause that
// doubles, until it is too old.
const (
	firstRetry   = time.Minute
	longestRetry = 4 * time.Hour
	longestWait  = 5 * 24 * time.Hour
)

// A Ticket is a mail's place in the outbox: its rank, the time of its next try,
// its serial number, and the table that awaits it, if one does.
type Ticket string

func (t Ticket) parts() (notBefore time.Time, serial uint64, awaitedBy string) {
	notBefore, rest := store.CutTime(string(t[1:]))
	return notBefore, binary.BigEndian.Uint64([]byte(rest[:8])), rest[8:]
}

func (t Ticket) work() string {
	_, serial, _ := t.parts()
	return fmt.Sprint("mail ", serial)
}

func rankKey(kind hosted.MailKind) string {
	return string(rune('0' + max(slices.Index(ranks, kind), 0)))
}

func (c *change) enqueue(m store.Mail) {
	awaitedBy := ""
	if m.Kind == hosted.KindReport {
		awaitedBy = m.Table
		c.await(m.Table)
	}
	c.queue(m, time.Time{}, awaitedBy)
}

func (c *change) queue(m store.Mail, notBefore time.Time, awaitedBy string) {
	store.Outbox.Put(c.tx, rankKey(m.Kind)+store.TimeKey(notBefore)+store.Outbox.NextKey(c.tx)+awaitedBy, m)
}

// Ready gives the first so many mails that may be sent now. If there are none,
// next is when one that was put off may be, or else the zero time.
func (s *Service) Ready(most int) (tickets []Ticket, next time.Time, err error) {
	err = s.view(func(c *change) error {
		for _, kind := range ranks {
			for key := range store.Outbox.Keys(c.tx, rankKey(kind)) {
				if len(tickets) == most {
					return nil
				}
				if notBefore, _, _ := Ticket(key).parts(); notBefore.After(c.now) {
					if next.IsZero() || notBefore.Before(next) {
						next = notBefore
					}
					break
				}
				tickets = append(tickets, Ticket(key))
			}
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
}

// Settle takes mail out of the outbox, or puts it off.
func (s *Service) Settle(receipts []Receipt) error {
	err := s.update(func(c *change) error {
		for _, r := range receipts {
			if err := c.tx.Try(func(*store.Tx) error { c.settle(r); return nil }); err != nil {
				// Whatever else is wrong, the mail must not be sent for ever.
				store.Outbox.Delete(c.tx, string(r.Parcel.ticket))
				c.logFault("not settled", r.Parcel.ticket.work(), err)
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
	c.acquit(ticket.work())
	// One reader's trouble is the GM's business, and does not stop the clock.
	if _, _, table := ticket.parts(); table != "" {
		c.release(table, r.At)
	}
	switch {
	case r.Parcel.Broken != nil:
		c.setAside(ticket.work(), fmt.Sprintf("a mail to %q", m.To), r.Parcel.Broken)
	case r.Refusal == nil:
		c.afterCommit(func() { c.log.Debug("sent", "to", m.To, "kind", m.Kind, "game", m.Table) })
	case r.Refusal.Permanent || c.now.Sub(m.Date) >= longestWait && m.Tries > 0:
		c.afterCommit(func() { c.log.Warn("mail refused", "to", m.To, "game", m.Table, "reason", r.Refusal.Reason) })
		c.tell(m.Table, func() error { return c.bounced(m.Table, m.To, r.Refusal.Reason) })
	default:
		pause := min(firstRetry<<min(m.Tries, 16), longestRetry)
		m.Tries, m.Trouble = m.Tries+1, r.Refusal.Reason
		c.queue(m, c.now.Add(pause), "")
		c.afterCommit(func() { c.log.Warn("mail put off", "to", m.To, "for", pause, "reason", m.Trouble) })
	}
}

// tell gives a table news of its mail. A table that fails must not stop the outbox.
func (c *change) tell(table string, news func() error) {
	work := "game " + table
	if err := c.attempt(work, news); err != nil && !errors.Is(err, errKeepsCrashing) {
		c.logFault("a game could not take news of its mail", work, err)
	}
}
