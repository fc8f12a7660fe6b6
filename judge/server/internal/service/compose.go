package service

import (
	"fmt"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/store"
)

// A Parcel is a mail that is ready to send. Making it again gives the same bytes.
type Parcel struct {
	To  string
	Raw []byte
	// Name suits a file. It is the mail's own, and sorts in the order of posting.
	Name string
	// Broken says why there is nothing to send.
	Broken error

	ticket Ticket
	stored store.Mail
}

// A Label tells enough of a waiting mail to choose when to compose it.
type Label struct {
	To, Table       string
	Reply, Pictures bool
}

// Label is blank for a mail that cannot be read, which Compose reports.
func (s *Service) Label(ticket Ticket) (label Label) {
	_ = s.store.View(func(tx *store.Tx) error {
		m, _ := store.Outbox.Get(tx, string(ticket))
		label = Label{m.To, m.Table, m.Kind == hosted.KindReply, len(m.Body.Pictures) > 0}
		return nil
	})
	return label
}

// Compose makes a mail of the outbox, and paints its pictures. If they cannot
// be painted, the words go without them.
func (s *Service) Compose(ticket Ticket) *Parcel {
	p := &Parcel{ticket: ticket}
	p.Broken = s.view(func(c *change) error {
		p.stored = c.outbox.Load(ticket)
		return nil
	})
	if p.Broken != nil {
		return p
	}
	_, serial, _ := ticket.Parts()
	p.To, p.Name = p.stored.To, fmt.Sprintf("%08d-%s-%.8s", serial, p.stored.Kind, p.stored.ID)
	draft := outbox.Draft(s.Address(), p.stored)
	if pictures := p.stored.Body.Pictures; len(pictures) > 0 {
		painted, err := s.painters.paint(pictures, func(paint func() error) error { return s.attempts.try(workOf(ticket), mostCrashes, paint) })
		draft.Pictures = append(draft.Pictures, painted...)
		if err != nil {
			s.log.Error("a mail goes without its pictures", "to", p.To, "game", p.stored.Table, "cause", err.Error())
			draft.Text, draft.HTML = draft.Text+"\n(The judge could not draw the picture for this mail.)\n", ""
		}
	}
	p.Broken = s.attempts.try(workOf(ticket), 2*mostCrashes, func() (err error) {
		p.Raw, err = draft.Bytes()
		return err
	})
	return p
}
