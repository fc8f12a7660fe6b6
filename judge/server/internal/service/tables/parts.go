package tables

import "cthulhoid/judge/server/internal/hosted"

// Seats gives that part of the table.
func (t *Table) Seats() hosted.Seats { return t.Table }

// Clock gives that part of the table.
func (t *Table) Clock() hosted.Clock { return t.Table }

// History gives that part of the table.
func (t *Table) History() hosted.History { return t.Table }
