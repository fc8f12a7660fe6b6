package service

import (
	"fmt"
	"slices"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/store"
)

// A Page is a table as the holder of a session may know it.
type Page struct {
	hosted.Page
	Reader hosted.Reader
	Listed bool
}

// Page loads a table for its page. A session that has ended gets what a visitor would.
func (s *Service) Page(session Session, q hosted.Query) (page Page, err error) {
	err = s.view(func(c *change) error {
		t, err := c.peek(session.Table)
		if err != nil {
			return err
		}
		page.Reader, page.Listed = c.reader(t, session.Token), store.Listings.Has(c.tx, t.Name)
		if pager, ok := t.Table.(hosted.Pager); ok {
			page.Page, err = pager.Page(t.Call, page.Reader, q)
		}
		return err
	})
	return page, err
}

// A Listing is a table's line in a list of games.
type Listing struct{ Name, Line string }

const mostListings = 500

// Listings gives the tables of some sessions, or of an address that is taken at its word, and then the other listed ones.
func (s *Service) Listings(sessions []Session, address string) (own, others []Listing, err error) {
	err = s.view(func(c *change) error {
		var names []string
		for _, session := range sessions {
			if holder, _ := c.host.Codes.LiveToken(accounts.Session, session.Table, session.Token); c.tables.HasMember(session.Table, holder) {
				names = append(names, session.Table)
			}
		}
		if address != "" {
			for key := range store.Seats.Keys(c.tx, store.Key(address, "")) {
				names = append(names, key[len(store.Key(address, "")):])
			}
		}
		slices.Sort(names)
		for _, name := range slices.Compact(slices.Clone(names)) {
			line, _ := store.Listings.Get(c.tx, name)
			own = append(own, Listing{name, line})
		}
		for name, line := range store.Listings.All(c.tx, "") {
			if _, mine := slices.BinarySearch(names, name); !mine && len(others) < mostListings {
				others = append(others, Listing{name, line})
			}
		}
		return nil
	})
	return own, others, err
}

// FreeName gives the first of stem1, stem2... that no table has.
func (s *Service) FreeName(stem string) (name string, err error) {
	err = s.view(func(c *change) error {
		for n := 1; name == "" || c.tables.Exists(name); n++ {
			name = fmt.Sprint(stem, n)
		}
		return nil
	})
	return name, err
}
