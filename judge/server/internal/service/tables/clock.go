package tables

import (
	"fmt"
	"time"

	"cthulhoid/judge/server/internal/store"
)

// schedule moves a table's entry in the index of due times.
func (s *Set) schedule(t *Table) {
	due := t.Clock().Due().UTC()
	if t.Record.Aside != "" {
		due = time.Time{}
	}
	if due.Equal(t.Record.Due) {
		return
	}
	if !t.Record.Due.IsZero() {
		store.Due.Delete(s.Tx, store.TimeKey(t.Record.Due)+t.Name)
	}
	if !due.IsZero() {
		store.Due.Put(s.Tx, store.TimeKey(due)+t.Name, nil)
	}
	t.Record.Due = due
}

// creditOutages gives a table the time that it is owed for an unread mailbox.
func (s *Set) creditOutages(t *Table) error {
	for key := range store.Outages.From(s.Tx, store.TimeKey(t.Record.Credited.Add(time.Millisecond))) {
		from, _ := store.Outages.Get(s.Tx, key)
		// Reports that were stuck before that cannot be credited after it.
		if backlog, stuck := store.Awaited.Get(s.Tx, t.Name); stuck && backlog.Since.Before(from) {
			from = backlog.Since
		}
		until, _ := store.CutTime(key)
		if err := t.Credit(from, until); err != nil {
			return err
		}
	}
	return nil
}

// Credit gives back as much of a stretch of lost time as has not been given back already.
func (t *Table) Credit(from, until time.Time) error {
	if !until.After(t.Record.Credited) {
		return nil
	}
	if from.Before(t.Record.Credited) {
		from = t.Record.Credited
	}
	t.Record.Credited = until
	if err := t.Clock().GiveBack(t.Call, from, until); err != nil {
		return fmt.Errorf("give %s its time back: %w", t.Name, err)
	}
	return nil
}
