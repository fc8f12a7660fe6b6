package service

import (
	"context"
	"fmt"
	"io"
	"slices"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/store"
)

// Verify checks every page and record of the database, replays every table's
// history, and holds the indexes against the tables. It writes each fault on a line.
func (s *Service) Verify(ctx context.Context, w io.Writer) error {
	faults := 0
	note := func(what string, err error) {
		if err != nil {
			faults++
			fmt.Fprintf(w, "%s: %v\n", what, err)
		}
	}
	note("the database", s.store.Check())
	var names []string
	note("the outbox", s.view(func(c *change) error {
		names = slices.Collect(store.Tables.Keys(c.tx, ""))
		return c.verifyBacklogs()
	}))
	// One transaction for each, since a long reader keeps the file from growing.
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return err
		}
		note(name, s.view(func(c *change) error { return c.tables.Verify(name) }))
	}
	if faults > 0 {
		return fmt.Errorf("found %s", wording.Count(faults, "fault"))
	}
	_, err := fmt.Fprintf(w, "The database is sound, and %s replayed as stored.\n", wording.Count(len(names), "game"))
	return err
}

func (c *change) verifyBacklogs() error {
	uncounted := map[string]int{}
	for key := range store.Outbox.Keys(c.tx, "") {
		if _, _, table := Ticket(key).Parts(); table != "" {
			uncounted[table]++
		}
	}
	for table, backlog := range store.Awaited.All(c.tx, "") {
		uncounted[table] -= backlog.Reports
	}
	for table, difference := range uncounted {
		if difference != 0 {
			return fmt.Errorf("%s waits for other reports than the outbox holds", table)
		}
	}
	return nil
}
