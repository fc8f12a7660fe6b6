// Package table holds all that lasts from one command to the next: sheets,
// settings, lists, the fight and the chase. It reads and writes them as TOML.
package table

import (
	"maps"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/syntax"
)

// A Table is the state of play. Its System is empty until a sheet or a file names one.
type Table struct {
	System   System              `json:"system,omitempty"`
	Rolls    int                 `json:"rolls,omitempty"`
	Settings Settings            `json:"settings"`
	Sheets   map[string]*Sheet   `json:"sheets,omitempty"`
	Lists    map[string][]string `json:"lists,omitempty"`
	// Unshared names the lists that players know nothing of.
	Unshared []string `json:"unshared,omitempty"`
	Fight    *Fight   `json:"fight,omitempty"`
	Chase    *Chase   `json:"chase,omitempty"`
}

// New returns an empty table.
func New(system System) *Table { return &Table{System: system, Settings: defaults} }

// Clone returns a table that shares nothing that play can change.
func (t *Table) Clone() *Table {
	c := *t
	c.Sheets, c.Lists, c.Unshared = nil, maps.Clone(t.Lists), slices.Clone(t.Unshared)
	for _, s := range t.Sheets {
		c.Put(s.Clone())
	}
	if t.Fight != nil {
		c.Fight = new(*t.Fight)
		c.Fight.Fighters = slices.Clone(t.Fight.Fighters)
	}
	if t.Chase != nil {
		c.Chase = new(*t.Chase)
		c.Chase.Runners, c.Chase.Obstacles = slices.Clone(t.Chase.Runners), slices.Clone(t.Chase.Obstacles)
	}
	return &c
}

// Put stores a sheet under its name.
func (t *Table) Put(s *Sheet) {
	if t.Sheets == nil {
		t.Sheets = map[string]*Sheet{}
	}
	t.Sheets[s.Name] = s
}

// PutList stores one of the Keeper's lists, whose name is in lower case.
func (t *Table) PutList(name string, rows []string) {
	if t.Lists == nil {
		t.Lists = map[string][]string{}
	}
	t.Lists[name] = rows
}

// All returns the sheets in order of name.
func (t *Table) All() []*Sheet {
	return slices.SortedFunc(maps.Values(t.Sheets), func(a, b *Sheet) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
}

// Named returns the sheet whose whole name is given, in any case, or nil.
func (t *Table) Named(name string) *Sheet {
	want := syntax.Fold(name)
	for _, s := range t.Sheets {
		if syntax.Fold(s.Name) == want {
			return s
		}
	}
	return nil
}

// Shows reports whether the player of some characters may read a sheet.
func (t *Table) Shows(s *Sheet, characters []string) bool {
	return s.Open() && (!t.Settings.SecretSheets || slices.Contains(characters, s.Name))
}

// Excerpt returns a copy that holds the settings and only the named sheets,
// with their places in the fight and the chase. It holds no notes and no lists.
func (t *Table) Excerpt(names []string) *Table {
	e := t.Clone()
	e.Rolls, e.Lists, e.Unshared = 0, nil, nil
	maps.DeleteFunc(e.Sheets, func(name string, _ *Sheet) bool { return !slices.Contains(names, name) })
	for _, s := range e.Sheets {
		s.Notes = nil
	}
	if e.Fight != nil {
		e.Fight.Turn, e.Fight.Opening = 0, ""
		e.Fight.Fighters = slices.DeleteFunc(e.Fight.Fighters, func(f Fighter) bool { return e.Sheets[f.Name] == nil })
		if len(e.Fight.Fighters) == 0 {
			e.Fight = nil
		}
	}
	if e.Chase != nil {
		e.Chase.Turn = 0
		e.Chase.Runners = slices.DeleteFunc(e.Chase.Runners, func(r Runner) bool { return e.Sheets[r.Name] == nil })
		e.Chase.Obstacles = slices.DeleteFunc(e.Chase.Obstacles, func(o Obstacle) bool {
			return !slices.ContainsFunc(e.Chase.Runners, func(r Runner) bool { return r.Location+1 == o.Location })
		})
		if len(e.Chase.Runners) == 0 {
			e.Chase = nil
		}
	}
	return e
}
