package service

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/store"
)

// These say what must not overtake mail that has been left waiting. To hold
// back too much is harmless, so they look at a message more loosely than visit does.

var entering = regexp.MustCompile(`\b(?:(?:create|join|takeover|observe)\s+\??|signon\s+\?)([a-z0-9][\w-]*)`)

const mostEntered = 20

// Enters lists the tables that the message seems to create or join.
func (in *Incoming) Enters() (names []string) {
	for _, match := range entering.FindAllStringSubmatch(in.text, mostEntered) {
		names = append(names, match[1])
	}
	return names
}

// Mentions reports whether the message seems to name any of some tables.
func (in *Incoming) Mentions(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return name == in.Thread.Table || strings.Contains(in.text, name) })
}

// LeadsAny reports whether an address is the GM of a table at which one of some senders plays.
func (s *Service) LeadsAny(address string, senders map[string]time.Time) (leads bool) {
	if len(senders) == 0 {
		return false
	}
	_ = s.view(func(c *change) error { // a fault shows when the message is handled
		for sender := range senders {
			for key := range store.Seats.Keys(c.tx, store.Key(sender, "")) {
				if name := key[len(sender)+1:]; !leads && c.tables.HasMember(name, address) {
					record, _ := store.Tables.Get(c.tx, name)
					leads = record.Accounts[address].GM && record.Accounts[sender].Player != ""
				}
			}
		}
		return nil
	})
	return leads
}

// NoteOvertaken says whose mail has been left waiting, and since when. No
// deadline is played at their tables until the mail that came in time for it is handled.
func (s *Service) NoteOvertaken(senders map[string]time.Time) { s.overtaken.Store(&senders) }

func (s *Service) awaitsMail(c *change, name string, due time.Time) bool {
	if senders := s.overtaken.Load(); senders != nil {
		for sender, since := range *senders {
			if !since.After(due) && c.tables.HasMember(name, sender) {
				return true
			}
		}
	}
	return false
}
