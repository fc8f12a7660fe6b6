package service

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

var tableName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// An openTable is a table loaded for one change.
type openTable struct {
	hosted.Table
	name   string
	record store.Table
	call   *hosted.Call
	// before holds the members as they were last saved.
	before map[string]hosted.Roles
}

// sideRecords are one table's hosted.Records.
type sideRecords struct {
	tx    *store.Tx
	table string
}

func (r sideRecords) Get(key string) []byte {
	value, _ := store.Records.Get(r.tx, join(r.table, key))
	return value
}

func (r sideRecords) Put(key string, value []byte) {
	store.Records.Put(r.tx, join(r.table, key), value)
}

// scratchRecords read through to the store, and keep their writes to themselves.
type scratchRecords struct {
	stored  sideRecords
	written hosted.MemoryRecords
}

func (c *change) scratch(table string) scratchRecords {
	return scratchRecords{sideRecords{c.tx, table}, hosted.MemoryRecords{}}
}

func (r scratchRecords) Get(key string) []byte {
	if value, found := r.written[key]; found {
		return value
	}
	return r.stored.Get(key)
}

func (r scratchRecords) Put(key string, value []byte) { r.written[key] = value }

// load reads a table as it is stored.
func (c *change) load(name string, records hosted.Records) (*openTable, error) {
	record, found := store.Tables.Get(c.tx, name)
	if !found {
		return nil, fmt.Errorf("there is no game %q%s", name, c.didYouMean(name))
	}
	at := slices.IndexFunc(c.kinds, func(k hosted.Kind) bool { return k.Name() == record.Kind })
	if at < 0 {
		return nil, fmt.Errorf("load %s: this release does not know the kind %q", name, record.Kind)
	}
	head, _ := store.Heads.Get(c.tx, name)
	call := c.newCall(records)
	table, err := c.kinds[at].Load(call, head)
	if err != nil {
		return nil, fmt.Errorf("load %s: %w", name, err)
	}
	return &openTable{Table: table, name: name, record: record, call: call, before: maps.Clone(table.Members())}, nil
}

// open loads a table to change it, and first gives back the time that outages
// have taken from it. So an outage costs one write, however many games there are.
func (c *change) open(name string) (*openTable, error) {
	t, err := c.load(name, sideRecords{c.tx, name})
	if err != nil {
		return nil, err
	}
	credited := t.record.Credited
	if err := c.creditOutages(t); err != nil || t.record.Credited.Equal(credited) {
		return t, err
	}
	// The caller may refuse its message and save nothing, but the side records are written.
	return t, c.save(t)
}

// peek loads a table as open would, but nothing that is done to it is stored.
func (c *change) peek(name string) (*openTable, error) {
	t, err := c.load(name, c.scratch(name))
	if err != nil {
		return nil, err
	}
	return t, c.creditOutages(t)
}

// alter opens a table, lets do change it, and saves it.
func (c *change) alter(name string, do func(*openTable) error) error {
	t, err := c.open(name)
	if err != nil {
		return err
	}
	if err := do(t); err != nil {
		return err
	}
	return c.save(t)
}

// save stores a table with its indexes, and posts its letters.
func (c *change) save(t *openTable) error {
	head, err := t.Encode()
	if err != nil {
		return fmt.Errorf("save %s: %w", t.name, err)
	}
	store.Heads.Put(c.tx, t.name, head)
	c.followRoster(t)
	if listing := t.Listing(); listing != "" {
		store.Listings.Put(c.tx, t.name, listing)
	} else {
		store.Listings.Delete(c.tx, t.name)
	}
	due := t.Due()
	if t.record.Aside != "" {
		due = time.Time{}
	}
	c.schedule(t.name, &t.record, due)
	store.Tables.Put(c.tx, t.name, t.record)
	for _, letter := range t.call.Letters {
		c.post(t.name, letter)
	}
	t.call.Letters = nil
	return nil
}

// schedule moves a table's entry in the index of due times.
func (c *change) schedule(name string, record *store.Table, due time.Time) {
	if due.Equal(record.Due) {
		return
	}
	if !record.Due.IsZero() {
		store.Due.Delete(c.tx, store.TimeKey(record.Due)+name)
	}
	if record.Due = due.UTC(); !due.IsZero() {
		store.Due.Put(c.tx, store.TimeKey(due)+name, nil)
	}
}
