package table

import (
	"maps"
	"reflect"
	"slices"
)

// A Change is what one command did. It can be made or unmade later, on top of
// whatever has happened since.
type Change struct {
	From Table `json:"from"`
	To   Table `json:"to"`
}

// Diff keeps the parts that differ between two states of a table.
func Diff(before, after *Table) Change {
	var c Change
	differing := func(into, from, other *Table) {
		for name, s := range from.Sheets {
			if !reflect.DeepEqual(s, other.Sheets[name]) {
				into.Put(s.Clone())
			}
		}
		if !reflect.DeepEqual(from.Fight, other.Fight) {
			into.Fight = from.Fight
		}
		if !reflect.DeepEqual(from.Chase, other.Chase) {
			into.Chase = from.Chase
		}
	}
	differing(&c.From, before, after)
	differing(&c.To, after, before)
	for name, from := range c.From.Sheets {
		// Notes may be long, and a change is stored with every roll.
		if to := c.To.Sheets[name]; to != nil && slices.Equal(from.Notes, to.Notes) {
			from.Notes, to.Notes = nil, nil
		}
	}
	return c
}

// Empty reports whether the change does nothing.
func (c Change) Empty() bool { return reflect.DeepEqual(c, Change{}) }

// Reversed is the change that unmakes c.
func (c Change) Reversed() Change { return Change{From: c.To, To: c.From} }

// Apply makes a change. Numbers move by the same amounts as they first did.
func (t *Table) Apply(c Change) {
	for name := range c.From.Sheets {
		if c.To.Sheets[name] == nil {
			delete(t.Sheets, name)
		}
	}
	for name, to := range c.To.Sheets {
		switch from, now := c.From.Sheets[name], t.Sheets[name]; {
		case from == nil && t.Named(name) == nil:
			t.System = to.System
			t.Put(to.Clone())
		case from != nil && now != nil:
			now.apply(from, to)
			t.Settle(now)
		}
	}
	t.applyFight(c)
	t.applyChase(c)
}

func (t *Table) applyFight(c Change) {
	switch from, to := c.From.Fight, c.To.Fight; {
	case from == nil && to == nil:
	case reflect.DeepEqual(t.Fight, from):
		t.Fight = c.To.Clone().Fight
	case from != nil && to != nil && t.Fight != nil && t.Fight.Round == to.Round:
		for _, fighter := range to.Fighters {
			if was, now := c.From.Fighter(fighter.Name), t.Fighter(fighter.Name); was != nil && now != nil {
				now.Defences = max(0, now.Defences+fighter.Defences-was.Defences)
			}
		}
	}
}

func (t *Table) applyChase(c Change) {
	switch from, to := c.From.Chase, c.To.Chase; {
	case from == nil && to == nil:
	case from == nil, to == nil, reflect.DeepEqual(t.Chase, from):
		t.Chase = c.To.Clone().Chase
	default:
		for _, runner := range to.Runners {
			if was, now := c.From.Runner(runner.Name), t.Runner(runner.Name); was != nil && now != nil {
				now.Location += runner.Location - was.Location
				now.Left += runner.Left - was.Left
				now.MOV += runner.MOV - was.MOV
			}
		}
	}
}

func (s *Sheet) apply(from, to *Sheet) {
	names := slices.Concat(slices.Collect(maps.Keys(from.Values)), slices.Collect(maps.Keys(to.Values)))
	slices.Sort(names)
	was := s.Clone()
	for _, name := range slices.Compact(names) {
		_, kept := to.Values[name]
		switch moved := to.Get(name) - from.Get(name); {
		case !kept && was.Get(name) == from.Get(name):
			delete(s.Values, name)
		case moved != 0:
			s.Set(name, was.Get(name)+moved)
		}
	}
	for name, weapon := range s.Weapons {
		weapon.Ammo = max(0, weapon.Ammo+to.Weapons[name].Ammo-from.Weapons[name].Ammo)
		s.Weapons[name] = weapon
	}
	for name, weapon := range to.Weapons {
		old, had := from.Weapons[name]
		old.Ammo = weapon.Ammo
		if !had || old != weapon {
			s.Arm(name, weapon)
		}
	}
	maps.DeleteFunc(s.Weapons, func(name string, _ Weapon) bool {
		return from.Weapons[name] != Weapon{} && to.Weapons[name] == Weapon{}
	})
	s.Stance = applyText(s.Stance, from.Stance, to.Stance)
	s.SanLoss = applyText(s.SanLoss, from.SanLoss, to.SanLoss)
	s.DB = applyText(s.DB, from.DB, to.DB)
	s.Notes = applyList(s.Notes, from.Notes, to.Notes)
	s.Ticks = slices.Compact(slices.Sorted(slices.Values(applyList(s.Ticks, from.Ticks, to.Ticks))))
	s.Injuries = applyList(s.Injuries, from.Injuries, to.Injuries)
	s.Episodes = applyList(s.Episodes, from.Episodes, to.Episodes)
	s.Treated = applyList(s.Treated, from.Treated, to.Treated)
	s.Pushable = applyList(s.Pushable, from.Pushable, to.Pushable)
}

func applyText(now, from, to string) string {
	if from == to {
		return now
	}
	return to
}

func applyList[T comparable](now, from, to []T) []T {
	return append(Without(now, Without(from, to...)...), Without(to, from...)...)
}

// Without returns a list with one occurrence of each item taken out.
func Without[T comparable](list []T, items ...T) []T {
	list = slices.Clone(list)
	for _, item := range items {
		if at := slices.Index(list, item); at >= 0 {
			list = slices.Delete(list, at, at+1)
		}
	}
	return list
}
