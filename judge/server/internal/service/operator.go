package service

import (
	"fmt"
	"io"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/mail"
)

// Export writes a table as text: a game as a script, a campaign as its table file.
func (s *Service) Export(w io.Writer, name string) error {
	var text string
	err := s.view(func(c *change) error {
		t, err := c.tables.Peek(strings.ToLower(name))
		if err == nil {
			text, err = t.History().Export(t.Call)
		}
		return err
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, text)
	return err
}

// Backup writes a consistent copy of the database.
func (s *Service) Backup(w io.Writer) error { return s.store.Backup(w) }

// Appoint makes an address the GM of a table, in place of one who is lost.
func (s *Service) Appoint(w io.Writer, name, address string) error {
	name = strings.ToLower(name)
	master, err := hosted.Address(address)
	if err != nil {
		return err
	}
	if mail.Reaches(master, s.Address()) {
		return fmt.Errorf("%q is the judge's own address", address)
	}
	err = s.update(func(c *change) error {
		return c.tables.Alter(name, func(t *tables.Table) error {
			t.Record.Aside = ""
			return t.Seats().Appoint(t.Call, master)
		})
	})
	if err != nil {
		return err
	}
	s.log.Info("GM appointed", "game", name, "address", master)
	_, err = fmt.Fprintf(w, "%s is now the GM of %s, and will be told by mail.\n", master, name)
	return err
}
