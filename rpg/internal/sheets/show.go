package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

func planSheet(x *play.Scene) (_ play.Action, err error) {
	var s *table.Sheet
	if len(x.A.Head) > 0 {
		s, err = x.Find(x.A.Head.String())
	} else {
		s, err = x.A.Actor()
	}
	if err != nil {
		return nil, err
	}
	if x.Closed(s) {
		return nil, fmt.Errorf("only %s %s's sheet", play.Either(s.Open(), "its player and the Keeper see", "the Keeper sees"), s.Name)
	}
	return play.Done(show(x, s))
}

// An item is a value and its name, or a remark that has no name.
type item = [2]string

// A display is a sheet as it is being written out, as text and as parts.
type display struct {
	text  string
	parts []play.Part
}

// add writes a line behind a lead, and files its items under a title.
func (d *display) add(title, lead string, items ...item) {
	if len(items) == 0 || items[0][1] == "" {
		return
	}
	d.text += "\n" + fill("  "+lead, phrases(items))
	if at := slices.IndexFunc(d.parts, func(p play.Part) bool { return p.Title == title }); at >= 0 {
		d.parts[at].Items = append(d.parts[at].Items, items...)
	} else {
		d.parts = append(d.parts, play.Part{Title: title, Items: items})
	}
}

func phrases(items []item) (words []string) {
	for _, it := range items {
		words = append(words, strings.TrimSpace(it[0]+" "+it[1]))
	}
	return words
}

func remarks(texts ...string) (items []item) {
	for _, text := range texts {
		items = append(items, item{"", text})
	}
	return items
}

// show writes out a sheet, and gives its keys.
func show(x *play.Scene, s *table.Sheet) play.Keys {
	values := func(all bool, names ...string) (items []item) {
		for _, name := range names {
			_, stored := s.Values[name]
			if n, known := s.Lookup(name); known && (stored && n != 0 || all) {
				items = append(items, item{name, strconv.Itoa(n)})
			}
		}
		return items
	}
	about := s.System.Title() + ", " + string(s.Kind)
	d := display{text: s.Name + " (" + about + ")"}
	d.add("Characteristics", "", values(s.Kind != table.Vehicle, s.System.Names(table.Attribute)...)...)
	d.add("Condition", "", condition(x.Table, s)...)
	switch {
	case s.System == table.OneTwoThree:
		d.add("Condition", "", append(values(true, "Defence", "Initiative"), item{"Unarmed", strconv.Itoa(s.Get("Strength") + s.Get("Fighting"))})...)
	case s.Kind == table.Vehicle:
		d.add("Condition", "", values(true, "MOV")...)
	default:
		d.add("Condition", "", append(values(true, "MP", "MOV", "Build", "Dodge"), item{"DB", s.DamageBonus()})...)
	}
	d.add("Condition", "", values(false, "Age", "Armor", "Resistance", "Attacks")...)
	d.add("Condition", "", item{"SanLoss", s.SanLoss})
	d.add("Skills", "Skills: ", values(false, slices.Sorted(slices.Values(append(s.System.Names(table.Skill), s.Added()...)))...)...)
	d.add("Advantages", "Advantages: ", values(false, s.System.Names(table.Advantage)...)...)
	d.add("Ticked", "Ticked: ", remarks(s.Ticks...)...)
	d.add("Stance", "Stance: ", remarks(s.Stance)...)
	if s.System == table.OneTwoThree && len(s.Injuries)+len(s.Episodes) > 0 {
		d.add("Untreated", "Untreated: ", remarks(fmt.Sprintf("injuries %v, episodes %v", s.Injuries, s.Episodes))...)
	}
	for _, name := range s.WeaponNames() {
		d.add("Weapons", "Weapon: ", remarks(describeWeapon(name, s.Weapons[name]))...)
	}
	for _, note := range s.Notes {
		d.add("Notes", "Note: ", remarks(note)...)
	}
	x.Show(d.text, play.Layout{Name: s.Name, About: about, Parts: d.parts})
	return sheetKeys(x.Table, s)
}

// fill breaks a list between its items, so that no mailer parts a trait from its value.
func fill(lead string, items []string) string {
	const width = 66
	text, line := "", lead+items[0]
	for _, item := range items[1:] {
		if len(line)+len(", ")+len(item) >= width {
			text, line = text+line+",\n", "  "+item
		} else {
			line += ", " + item
		}
	}
	return text + line
}

// condition is how a sheet's owner is faring, in a few words.
func condition(t *table.Table, s *table.Sheet) (items []item) {
	add := func(holds bool, name, format string, args ...any) {
		if holds {
			items = append(items, item{name, fmt.Sprintf(format, args...)})
		}
	}
	sanity, sane := s.Lookup("Sanity")
	switch {
	case s.System == table.OneTwoThree:
		add(true, "Wounds", "%d/%d", s.Get("Wounds"), t.WoundBoxes(s))
		add(s.Get("Temporary") > 0, "", "%d temporary", s.Get("Temporary"))
		add(s.Open(), "Sanity", "%d (%s)", sanity, t.Settings.Mood(sanity))
		add(s.Is("Prayed"), "", "Faith used")
	case s.Kind == table.Vehicle:
		add(true, "Build", "%d/%d", s.Get("Build"), s.Get("Max Build"))
	default:
		add(s.Get("Max HP") > 0, "HP", "%d/%d", s.Get("HP"), s.Get("Max HP"))
		add(sane, "Sanity", "%d", sanity)
		add(s.Get("Lost") > 0, "", "%d lost today", s.Get("Lost"))
		add(s.Is("Major"), "", "major wound")
	}
	add(s.Is("Insane"), "", "insane")
	add(t.State(s) != table.OK, "", "%s", t.State(s))
	return items
}

func sheetKeys(t *table.Table, s *table.Sheet) play.Keys {
	traits := play.Keys{}
	for _, name := range slices.Concat(s.System.Names(table.Attribute, table.Skill, table.Advantage), s.Added()) {
		if n, known := s.Lookup(name); known {
			traits[strings.ToLower(name)] = n
		}
	}
	for name, n := range s.Values {
		traits[strings.ToLower(name)] = n
	}
	keys := play.Keys{
		"name": s.Name, "kind": s.Kind, "traits": traits, "state": t.State(s), "sanity": s.Get("Sanity"),
		"ticks": append([]string{}, s.Ticks...), "weapons": append([]string{}, s.WeaponNames()...),
	}
	derived := []string{"HP", "MP", "Dodge", "MOV", "Build"}
	if s.System == table.OneTwoThree {
		derived = []string{"Defence", "Initiative", "Wounds", "Temporary"}
		keys["unarmed"], keys["mood"] = s.Get("Strength")+s.Get("Fighting"), t.Settings.Mood(s.Get("Sanity"))
		keys["wound_boxes"] = t.WoundBoxes(s)
	} else {
		keys["db"] = s.DamageBonus()
	}
	for _, name := range derived {
		keys[strings.ToLower(name)] = s.Get(name)
	}
	return keys
}

func planParty(x *play.Scene) (play.Action, error) {
	party := []play.Keys{}
	for _, s := range x.Sheets() {
		if s.Open() || !x.Player {
			x.About(x.Touch(s), "%s: %s", s.Name, cmp.Or(strings.Join(phrases(condition(x.Table, s)), ", "), table.OK))
			if s.Open() {
				x.Instead(s, "%s: %s", s.Name, x.Table.State(s))
			}
			party = append(party, sheetKeys(x.Table, s))
		}
	}
	if len(party) == 0 {
		x.Tell("There are no sheets yet; make one with NEW.")
	}
	return func() play.Keys { return play.Keys{"party": party} }, x.A.Bare()
}

func planWho(x *play.Scene) (_ play.Action, err error) {
	label, rest := x.Rest.Label()
	least := 1
	if len(label) == 0 {
		return nil, errors.New("WHO takes a trait and how much of it is enough, as in WHO Occult 2")
	}
	if len(rest) > 0 {
		if least, err = rest.Number("WHO", 0, table.MaxSkill); err != nil {
			return nil, err
		}
	}
	characters := x.Characters()
	var added []string
	for _, s := range characters {
		added = append(added, s.Added()...)
	}
	trait, err := x.System.FindTrait(x.System.UsualName(label.String()), slices.Compact(slices.Sorted(slices.Values(added))))
	if err != nil {
		return nil, err
	}
	names, shown := []string{}, []string{}
	for _, s := range characters {
		if n := s.Get(trait); n >= least {
			names, shown = append(names, s.Name), append(shown, fmt.Sprintf("%s (%d)", s.Name, n))
		}
	}
	x.Say("%s %d or more: %s.", trait, least, cmp.Or(syntax.List(shown, "and"), "nobody"))
	return play.Done(play.Keys{"names": names})
}
