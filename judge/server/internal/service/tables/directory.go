package tables

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/orders/typed"
)

const mostListed = 200

// IsName reports whether a table could have the name.
var IsName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`).MatchString

// A Directory tells what there is to know of tables without loading one.
type Directory struct {
	Tx    *store.Tx
	Kinds []hosted.Kind
}

// Exists reports whether a table has the name.
func (d Directory) Exists(name string) bool { return store.Tables.Has(d.Tx, name) }

// HasMember reports whether an address has a place at a table.
func (d Directory) HasMember(name, address string) bool {
	return store.Seats.Has(d.Tx, store.Key(address, name))
}

// Account gives a member's account, or the zero one.
func (d Directory) Account(name, address string) store.Account {
	record, _ := store.Tables.Get(d.Tx, name)
	return record.Accounts[address]
}

// KindOf names a table's kind, or gives "".
func (d Directory) KindOf(name string) string {
	record, _ := store.Tables.Get(d.Tx, name)
	return record.Kind
}

// Resolve finds the table that a sign-on means: the one so named, or else the
// one whose name follows an initial. It gives "" if there is neither.
func (d Directory) Resolve(typed string) (name string, initial rune) {
	switch {
	case !IsName(typed):
		return "", 0
	case d.Exists(typed):
		return typed, 0
	case len(typed) > 1 && typed[0] >= 'a' && d.Exists(typed[1:]):
		return typed[1:], rune(typed[0] - 'a' + 'A')
	}
	return "", 0
}

// LookedAt gives the table that a public look-up names, or "".
func (d Directory) LookedAt(line string) string {
	for _, kind := range d.Kinds {
		if name := kind.LooksAt(line); name != "" {
			return strings.ToLower(name)
		}
	}
	return ""
}

// DidYouMean suggests a listed table for a name that is none, or gives "".
func (d Directory) DidYouMean(name string) string {
	if !IsName(name) {
		return ""
	}
	if near := typed.Nearest(name, slices.Collect(store.Listings.Keys(d.Tx, ""))); len(near) > 0 {
		return "; did you mean " + strings.Join(near, " or ") + "?"
	}
	return ""
}

// Listing is the answer to LIST.
func (d Directory) Listing() string {
	names := slices.Collect(store.Listings.Keys(d.Tx, ""))
	if len(names) == 0 {
		return "No games are listed. To start one, send \"CREATE name password\".\n"
	}
	var text strings.Builder
	for _, name := range names[:min(len(names), mostListed)] {
		listing, _ := store.Listings.Get(d.Tx, name)
		text.WriteString(wording.WrapBehind(name+": ", "  ", listing))
	}
	if len(names) > mostListed {
		fmt.Fprintf(&text, "... and %d more.\n", len(names)-mostListed)
	}
	return text.String() + "\n\"LIST name\" says more about one of them.\n"
}
