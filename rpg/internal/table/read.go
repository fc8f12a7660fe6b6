package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/syntax"
)

// FromTree reads a table, and leaves in the tree only what it does not know.
func FromTree(tree Tree) (*Table, error) {
	var fault error
	t, top := New(""), section{keys: tree, fault: &fault}
	var system string
	top.read(plain("system", &system), number("rolls", &t.Rolls, 0, maxCount), plain("unshared", &t.Unshared))
	var err error
	t.System, err = ParseSystem(system)
	top.check("system", err)
	settings := top.child("settings")
	settings.read(t.Settings.fields()...)
	settings.check("speed", t.Settings.Set("SPEED", t.Settings.Speed))
	t.readSheets(top.child("sheets"))
	t.readLists(top.child("tables"))
	t.readFight(top.child("combat"))
	t.readChase(top.child("chase"))
	if fault != nil {
		return nil, fault
	}
	return t, t.CheckSize()
}

func (t *Table) readSheets(all section) {
	if len(all.keys) > MaxSheets {
		all.fail("", "a table holds at most %d sheets", MaxSheets)
		return
	}
	for _, key := range all.names() {
		value, name := all.keys[key], syntax.Squeeze(syntax.Plain(key))
		delete(all.keys, key)
		all.check(key, CheckName(name))
		if t.Named(name) != nil {
			all.fail(key, "another sheet has this name")
		}
		t.System = cmp.Or(t.System, CoC)
		s := &Sheet{Name: name, Kind: Character, System: t.System, Values: map[string]int{}}
		s.read(all.open(name, value))
		t.Settle(s)
		t.Put(s)
	}
}

func (s *Sheet) read(from section) {
	from.read(s.fields()...)
	s.Kind, s.Stance = Kind(strings.ToLower(string(s.Kind))), strings.ToLower(s.Stance)
	if !slices.Contains([]Kind{Character, NPC, Vehicle}, s.Kind) {
		from.fail("kind", "is character, npc or vehicle, not %.40q", s.Kind)
	}
	if s.Stance != "" && !slices.Contains(Stances, s.Stance) {
		from.fail("stance", "is %s, not %.40q", syntax.List(Stances, "or"), s.Stance)
	}
	from.dice("db", s.DB)
	if s.SanLoss != "" {
		_, _, err := ParseLoss(syntax.Scan(s.SanLoss))
		from.check("san_loss", err)
	}
	weapons := from.child("weapons")
	for _, name := range weapons.names() {
		w, section := Weapon{Ammo: -1}, weapons.open(name, weapons.keys[name])
		section.read(w.fields()...)
		w.Loads, w.Ammo = w.Ammo >= 0, max(w.Ammo, 0)
		section.check("damage", w.Check())
		weapons.check(name, CheckWeaponName(name))
		if w.Skill == "" {
			weapons.fail(name, "needs a skill, as in skill = \"Handgun\"")
		}
		s.Arm(name, w)
	}
	s.readValues(from)
	for i, tick := range s.Ticks {
		name, known := s.System.Spelled(tick, s.Added())
		s.Ticks[i] = name
		if !known || s.System.Trait(name).Class != Skill {
			from.fail("ticks", "%.40q is not a skill of this sheet", tick)
		}
	}
}

// readValues takes the system's traits and, in Call of Cthulhu, any other number that could be a skill.
func (s *Sheet) readValues(from section) {
	for _, key := range from.names() {
		value := from.keys[key]
		name, known := s.System.Spelled(key, nil)
		if !known {
			n, whole := wholeNumber(value)
			if _, text := value.(string); text || !whole || n < 0 || n > MaxSkill || s.System != CoC || CheckSkill(key) != nil {
				continue
			}
			name = key
		}
		if _, twice := s.Values[name]; twice {
			from.fail(key, "%s is given twice; keep one", name)
		}
		if on, ok := value.(bool); ok && s.System.Trait(name).Class == Flag {
			value = map[bool]string{false: "0", true: "1"}[on]
		}
		least, most := s.System.Bounds(name)
		s.Set(name, from.number(field{key: key, least: least, most: most}, value))
		delete(from.keys, key)
	}
}

func (s section) dice(key, text string) {
	if text != "" {
		_, err := dice.Parse(text)
		s.check(key, err)
	}
}

func (t *Table) readLists(all section) {
	for _, key := range all.names() {
		var rows []string
		all.store(plain(key, &rows), all.keys[key])
		delete(all.keys, key)
		name := strings.ToLower(syntax.Plain(key))
		all.check(key, t.CheckList(name, rows))
		if t.Lists[name] != nil {
			all.fail(key, "another list has this name")
		}
		t.PutList(name, rows)
	}
	for i, name := range t.Unshared {
		t.Unshared[i] = strings.ToLower(name)
	}
}

func (t *Table) readFight(from section) {
	fight := &Fight{Round: 1}
	from.read(fight.fields()...)
	from.each("fighters", func(item section) string {
		var f Fighter
		item.read(f.fields()...)
		item.check("name", CheckName(f.Name))
		f.Name = t.spelled(f.Name)
		fight.Fighters = append(fight.Fighters, f)
		return f.Name
	})
	if len(fight.Fighters) == 0 {
		return
	}
	t.Fight, fight.Opening = fight, t.spelled(fight.Opening)
	if fight.Turn >= len(fight.Fighters) {
		from.fail("turn", "counts from 0, and must be under the number of fighters")
	}
}

func (t *Table) readChase(from section) {
	chase := &Chase{Round: 1}
	from.read(chase.fields()...)
	from.each("runners", func(item section) string {
		var r Runner
		item.read(r.fields()...)
		item.check("name", CheckName(r.Name))
		r.Name, r.Vehicle = t.spelled(r.Name), t.spelled(r.Vehicle)
		chase.Runners = append(chase.Runners, r)
		return r.Name
	})
	from.each("obstacles", func(item section) string {
		o := Obstacle{Location: 1}
		item.read(o.fields()...)
		o.Difficulty = strings.ToLower(o.Difficulty)
		if !slices.Contains([]string{"", "regular", "hard", "extreme"}, o.Difficulty) {
			item.fail("difficulty", "is regular, hard or extreme")
		}
		chase.Obstacles = append(chase.Obstacles, o)
		return fmt.Sprint(o.Location)
	})
	if len(chase.Runners) == 0 {
		return
	}
	t.Chase = chase
	if chase.Turn >= len(chase.Runners) {
		from.fail("turn", "counts from 0, and must be under the number of runners")
	}
}

// spelled gives a name as its sheet spells it, if it has one.
func (t *Table) spelled(name string) string {
	if s := t.Named(name); s != nil {
		return s.Name
	}
	return name
}
