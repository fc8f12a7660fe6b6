// Package tables finds, loads and saves games and campaigns, and keeps their
// accounts, listings and due times in step with them.
package tables

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/store"
)

// A Set is every table, within one transaction.
type Set struct {
	Directory
	Now    time.Time
	Random io.Reader
	Budget *hosted.Budget // of the message in hand, if there is one
	Outbox *outbox.Outbox
	Codes  accounts.Codes
	Site   string // the URL of the page, if it is on
}

// PageOf is the URL of a table's page, or "" if there is none.
func (s *Set) PageOf(name string) string {
	if s.Site == "" {
		return ""
	}
	return s.Site + "/g/" + name
}

// A Table is one that has been loaded for a change.
type Table struct {
	hosted.Table
	Name   string
	Record store.Table
	Call   *hosted.Call
	// Saved holds the members as they were last saved.
	Saved map[string]hosted.Roles
}

// sideRecords are one table's hosted.Records. With scratch, writes go there and not to the store.
type sideRecords struct {
	tx      *store.Tx
	table   string
	scratch map[string][]byte
}

func (r sideRecords) Get(key string) []byte {
	value, found := r.scratch[key]
	if !found {
		value, _ = store.Records.Get(r.tx, store.Key(r.table, key))
	}
	return value
}

func (r sideRecords) Put(key string, value []byte) {
	if r.scratch != nil {
		r.scratch[key] = value
	} else {
		store.Records.Put(r.tx, store.Key(r.table, key), value)
	}
}

// NewCall gives a call with no records.
func (s *Set) NewCall() *hosted.Call {
	return &hosted.Call{Now: s.Now, Judge: s.Outbox.Judge, Random: s.Random, Budget: s.Budget}
}

func (s *Set) blank(name string, record store.Table, scratch map[string][]byte) *Table {
	t := &Table{Name: name, Record: record, Call: s.NewCall()}
	t.Call.Page = s.PageOf(name)
	t.Call.Records, t.Call.Known = sideRecords{s.Tx, name, scratch}, readers{s, t, scratch != nil}
	return t
}

// Create starts a table, which is not yet saved.
func (s *Set) Create(kind hosted.Kind, name, variant, master string) (*Table, error) {
	t := s.blank(name, store.Table{Kind: kind.Name(), Accounts: map[string]store.Account{}, Credited: s.Now}, nil)
	return t, s.Try(func() (err error) {
		t.Table, err = kind.Create(t.Call, name, variant, master)
		return err
	})
}

func (s *Set) load(name string, scratch map[string][]byte) (*Table, error) {
	record, found := store.Tables.Get(s.Tx, name)
	if !found {
		return nil, fmt.Errorf("there is no game %q%s", name, s.DidYouMean(name))
	}
	at := slices.IndexFunc(s.Kinds, func(k hosted.Kind) bool { return k.Name() == record.Kind })
	if at < 0 {
		return nil, fmt.Errorf("load %s: this release does not know the kind %q", name, record.Kind)
	}
	head, _ := store.Heads.Get(s.Tx, name)
	t := s.blank(name, record, scratch)
	var err error
	if t.Table, err = s.Kinds[at].Load(t.Call, head); err != nil {
		return nil, fmt.Errorf("load %s: %w", name, err)
	}
	t.Saved = maps.Clone(t.Seats().Members())
	return t, nil
}

// Open loads a table to change it, and first gives back the time that outages
// have taken from it. So an outage costs one write, however many games there are.
func (s *Set) Open(name string) (*Table, error) {
	t, err := s.load(name, nil)
	if err != nil {
		return nil, err
	}
	credited := t.Record.Credited
	if err := s.creditOutages(t); err != nil || t.Record.Credited.Equal(credited) {
		return t, err
	}
	// The caller may refuse its message and save nothing, but the side records are written.
	return t, s.Save(t)
}

// Peek loads a table as Open would, but nothing that is done to it is stored.
func (s *Set) Peek(name string) (*Table, error) {
	t, err := s.load(name, map[string][]byte{})
	if err != nil {
		return nil, err
	}
	return t, s.creditOutages(t)
}

// Alter opens a table, lets do change it, and saves it.
func (s *Set) Alter(name string, do func(*Table) error) error {
	t, err := s.Open(name)
	if err != nil {
		return err
	}
	if err := do(t); err != nil {
		return err
	}
	return s.Save(t)
}

// Try runs a table's method, and undoes what it wrote if it fails.
func (s *Set) Try(method func() error) error {
	return s.Tx.Try(func(*store.Tx) error { return method() })
}

// Save stores a table with its indexes, and posts its letters.
func (s *Set) Save(t *Table) error {
	head, err := t.Encode()
	if err != nil {
		return fmt.Errorf("save %s: %w", t.Name, err)
	}
	store.Heads.Put(s.Tx, t.Name, head)
	t.Record.Period = t.Clock().Period()
	s.followRoster(t)
	if listing := t.Listing(); listing != "" {
		store.Listings.Put(s.Tx, t.Name, listing)
	} else {
		store.Listings.Delete(s.Tx, t.Name)
	}
	s.schedule(t)
	store.Tables.Put(s.Tx, t.Name, t.Record)
	for _, letter := range t.Call.Letters {
		s.Outbox.PostDuring(t.Name, t.Record.Period, letter)
	}
	t.Call.Letters = nil
	return nil
}

// Verify holds a table's indexes against it, and replays its history.
func (s *Set) Verify(name string) error {
	t, err := s.load(name, map[string][]byte{})
	if err != nil {
		return err
	}
	if due := t.Clock().Due(); !due.IsZero() && t.Record.Aside == "" && !store.Due.Has(s.Tx, store.TimeKey(due)+name) {
		return errors.New("its next deadline is missing from the schedule")
	}
	for address := range t.Saved {
		if _, known := t.Record.Accounts[address]; !known || !s.HasMember(name, address) {
			return fmt.Errorf("%s has a place but no account", address)
		}
	}
	return t.History().Verify(t.Call)
}
