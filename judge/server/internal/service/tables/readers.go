package tables

import (
	"slices"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// readers are one table's hosted.Readers.
type readers struct {
	set   *Set
	table *Table
	// peeking says that nothing may be stored.
	peeking bool
}

func (r readers) NeedsSignOn(address string) bool { return r.table.Record.Accounts[address].Unsigned }

func (r readers) Tag(address, note string) string {
	if r.peeking || r.table.Table == nil {
		return ""
	}
	return r.set.Outbox.Tag(store.Thread{To: address, Table: r.table.Name, Kind: hosted.KindReport, Note: note, Period: r.table.Clock().Period()})
}

func (r readers) Unconfirmed() []string {
	waiting := slices.DeleteFunc(r.set.Codes.Entering(r.table.Name), func(address string) bool { return r.table.Saved[address] != 0 })
	for address := range r.table.Saved {
		if !store.Known.Has(r.set.Tx, address) {
			waiting = append(waiting, address)
		}
	}
	slices.Sort(waiting)
	const most = 50 // anyone can add to them
	waiting = slices.Compact(waiting)
	return waiting[:min(len(waiting), most)]
}

// longestTagLife bounds a tag where there are no phases to end it.
const longestTagLife = 14 * 24 * time.Hour

// TagIsCurrent reports whether the tag of a mail from the table is still good.
func (t *Table) TagIsCurrent(sent store.Thread) bool {
	period := t.Clock().Period()
	return sent.Table == t.Name && sent.Period == period && (period != "" || t.Call.Now.Sub(sent.Sent) < longestTagLife)
}
