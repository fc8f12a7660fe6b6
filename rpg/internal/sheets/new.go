package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/statblock"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// What a new character of 1-2-3 Cthulhu has to spend.
const (
	skillDots     = 19
	attributeDots = 18
	exchangeRate  = 4
)

// A draft is a new sheet, with every fault found in it.
type draft struct {
	x               *play.Scene
	sheet           *table.Sheet
	given           []string
	picture, rolled bool
	// pasted says that the sheet came as a block or a file, and may have been played already.
	pasted bool
	// stated holds what a character's sheet gives that is also worked out.
	stated   []entry
	warnings []string
	copies   int
	faults   []string
}

func (d *draft) note(err error) {
	if err != nil {
		d.faults = append(d.faults, err.Error())
	}
}

func planNew(kind table.Kind) func(*play.Scene) (play.Action, error) {
	return func(x *play.Scene) (play.Action, error) {
		title, lines, found := splitLines(x)
		title, _, _ = strings.Cut(title, "#")
		heading := syntax.Scan(title)
		switch {
		case x.Foreign:
			return nil, x.WrongSystem()
		case !found && slices.ContainsFunc(heading, func(t syntax.Token) bool { return t.IsNumber() || t.Text == "," && len(lines) == 1 }):
			return nil, fmt.Errorf("put a colon after the name, as in %s Ann: trait 2, trait 3", x.Verb)
		}
		d := &draft{x: x, sheet: &table.Sheet{Kind: kind, System: x.System, Values: map[string]int{}}, pasted: len(lines) > 1}
		// Books head a block with "Name, a few words".
		if name, words, described := heading.Cut(","); described && d.pasted && len(words) > 0 {
			heading, d.sheet.Notes = name, []string{words.String()}
		}
		d.sheet.Name = syntax.Squeeze(heading.String())
		_, rest, _ := x.Rest.Cut(":")
		d.read(readBlock(x, lines, rest))
		x.MostDice = 30 * len(d.names())
		return d.store, d.check()
	}
}

// check lists every fault at once.
func (d *draft) check() error {
	x := d.x
	for _, name := range d.names() {
		d.note(table.CheckName(name))
		if x.Table.Named(name) != nil {
			d.note(fmt.Errorf("the name %s is taken; choose another, or change that sheet with EDIT", name))
		}
	}
	d.complete()
	d.compareStated()
	switch faults := slices.Compact(d.faults); len(faults) {
	case 0:
		return nil
	case 1:
		return errors.New(faults[0])
	default:
		return fmt.Errorf("the sheet has %d faults:\n- %s", len(faults), strings.Join(faults, "\n- "))
	}
}

func (d *draft) names() (names []string) {
	if d.copies <= 1 {
		return []string{d.sheet.Name}
	}
	for i := range d.copies {
		names = append(names, fmt.Sprint(d.sheet.Name, " ", i+1))
	}
	return names
}

func (d *draft) read(list []entry, block statblock.Block) {
	s := d.sheet
	flag := map[table.System]string{table.CoC: "ROLL", table.OneTwoThree: "PICTURE"}[s.System]
	for _, e := range list {
		var word string
		e.label, word = e.label.Take(flag)
		d.rolled, d.picture = d.rolled || word == "ROLL", d.picture || word == "PICTURE"
		if len(e.label)+len(e.value) > 0 {
			d.note(d.take(e))
		}
	}
	for _, attack := range block.Attacks {
		d.note(addAttack(d.x, s, attack))
	}
	s.Notes = append(s.Notes, block.Notes...)
	if slices.Contains(d.given, "Wounds") && s.System == table.OneTwoThree && !slices.Contains(d.given, "Max Wounds") {
		// A new creature is unhurt, so its Wounds are how many it can take.
		s.Set("Max Wounds", s.Get("Wounds"))
		delete(s.Values, "Wounds")
	}
}

func (d *draft) take(e entry) (err error) {
	s := d.sheet
	if s.Open() && d.x.Uncorrected {
		return d.enter(e)
	}
	if s.Open() && s.System == table.CoC && e.isWorkedOut() {
		d.stated = append(d.stated, e)
		return nil
	}
	if stored, err := e.storeText(s); stored && !s.Open() {
		return err
	} else if stored {
		return fmt.Errorf("%s is for an NPC; leave it out", e.label)
	}
	switch {
	case e.label.First() == "TIMES" && s.Open():
		return errors.New("TIMES makes copies of an NPC or a VEHICLE only")
	case e.label.First() == "TIMES":
		d.copies, err = e.value.Number("TIMES", 1, play.MaxTimes)
		return err
	case d.pasted && len(e.value) == 0:
		s.Notes = append(s.Notes, e.label.String())
		return nil
	}
	return d.enter(e)
}

func (d *draft) enter(e entry) error {
	s := d.sheet
	name, _, err := e.trait(d.x, s)
	if err != nil {
		return err
	}
	// Books list Dodge under both Combat and Skills.
	repeated := d.pasted && e.value.String() == strconv.Itoa(s.Get(name))
	if slices.Contains(d.given, name) && !repeated {
		return fmt.Errorf("%s is given twice; keep one", name)
	}
	d.given = append(d.given, name)
	least, most, err := d.bounds(name)
	if err != nil {
		return err
	}
	n, err := e.value.Number(name, least, most)
	switch {
	case err != nil:
		return err
	case name == "Cthulhu Mythos" && n > 0 && s.Open() && !d.pasted:
		return errors.New("an investigator's Cthulhu Mythos starts at 0; leave it out")
	case name == "Cthulhu Mythos" && n > 0 && s.Open():
		d.warnings = append(d.warnings, fmt.Sprintf("Cthulhu Mythos is kept at %d, though a new investigator has none", n))
	case name == "HP" && !slices.Contains(d.given, "Max HP"):
		s.Set("Max HP", n)
	}
	s.Set(name, n)
	return nil
}

func (d *draft) bounds(name string) (least, most int, err error) {
	s := d.sheet
	class := s.System.Trait(name).Class
	switch {
	case !s.Open():
		least, most = s.System.Bounds(name)
		return least, most, nil
	case name == "Age":
		return 1, 120, nil
	case d.pasted && (name == "Attacks" || name == "Armor"):
		return 0, table.MaxSkill, nil
	case class == table.Gauge, class == table.Flag:
		return 0, 0, fmt.Errorf("%s is worked out, or changes in play; leave it out, and use EDIT afterwards", name)
	case class == table.Attribute:
		least = 1
	}
	return least, map[table.System]int{table.CoC: 99, table.OneTwoThree: 3}[s.System], nil
}

// complete checks what the entries must come to together.
func (d *draft) complete() {
	s := d.sheet
	switch {
	case s.Kind == table.Vehicle && s.System == table.CoC && s.Get("Max Build") < 1:
		d.note(errors.New("a vehicle needs a Build of 1 or more, as in VEHICLE Ford: Build 5, MOV 14"))
	case !s.Open():
	case s.System == table.OneTwoThree:
		if over := dots(s, table.Attribute) - attributeDots; over > 0 && !d.x.Table.Settings.Trading {
			d.note(fmt.Errorf("the attributes have %d dots too many, and this table allows no trading", over))
		}
		if over := -d.unspent(); over > 0 {
			d.note(fmt.Errorf("the sheet is over budget by %s; each attribute dot past %d in all costs %d of the %d, and PICTURE gives one more",
				play.Count(over, "dot"), attributeDots, exchangeRate, skillDots))
		}
	case !d.rolled:
		if missing := table.Without(s.System.Names(table.Attribute), d.given...); len(missing) > 0 {
			d.note(fmt.Errorf("give %s, from 1 to 99, or add the entry ROLL", syntax.List(missing, "and")))
		}
	}
}

func dots(s *table.Sheet, classes ...table.Class) (total int) {
	for _, name := range s.System.Names(classes...) {
		total += s.Get(name)
	}
	return total
}

func (d *draft) unspent() int {
	left := skillDots - dots(d.sheet, table.Skill, table.Advantage)
	if d.picture {
		left++
	}
	if d.x.Table.Settings.Trading {
		left -= exchangeRate * (dots(d.sheet, table.Attribute) - attributeDots)
	}
	return left
}

func (d *draft) store() (keys play.Keys) {
	x := d.x
	if !x.Live() {
		return nil
	}
	x.Table.System = cmp.Or(x.Table.System, x.System)
	for _, name := range d.names() {
		s := d.sheet.Clone()
		s.Name = name
		if d.rolled {
			rollCharacteristics(x, s)
		}
		// By mail, improvement opens with the next chapter (T9).
		s.Flag("Improved", x.ByMail && s.Open() || s.Is("Improved"))
		x.Table.Settle(s)
		x.Table.Put(x.Touch(s))
		if keys == nil || d.rolled {
			keys = show(x, s)
		}
	}
	keys["names"] = d.names()
	if d.copies > 1 {
		x.Say("Made: %s.", syntax.List(d.names(), "and"))
	}
	switch s := x.Table.Sheets[d.names()[0]]; {
	case s.Open() && s.System == table.OneTwoThree:
		keys["unspent"] = d.unspent()
		x.Say("Unspent: %s.", play.Count(d.unspent(), "dot"))
	case s.Open():
		for _, warning := range d.warnings {
			x.Say("Warning: %s.", warning)
		}
		keys["warnings"] = append(warnings(x, s), d.warnings...)
	}
	return keys
}

func rollCharacteristics(x *play.Scene, s *table.Sheet) {
	for _, name := range s.System.Names(table.Attribute) {
		if _, given := s.Values[name]; given {
			continue
		}
		expr := "3d6*5"
		if name == "SIZ" || name == "INT" || name == "EDU" {
			expr = "(2d6+6)*5"
		}
		n, working := x.Roll(dice.MustParse(expr))
		s.Set(name, n)
		x.Say("%s %s", name, working)
	}
}

// warnings notes overspending, which is no fault since occupations differ.
func warnings(x *play.Scene, s *table.Sheet) []string {
	spent, usual := 0, 4*s.Get("EDU")+2*s.Get("INT")
	for name, n := range s.Values {
		if s.System.Trait(name).Class == table.Skill {
			untrained := s.Clone()
			delete(untrained.Values, name)
			spent += max(0, n-untrained.Get(name))
		}
	}
	if spent <= usual {
		x.Say("Skill points: %d of the usual %d (EDU x 4 + INT x 2).", spent, usual)
		return []string{}
	}
	warning := fmt.Sprintf("the skills take %d points above their bases, more than the usual %d (EDU x 4 + INT x 2)", spent, usual)
	x.Say("Warning: %s.", warning)
	return []string{warning}
}
