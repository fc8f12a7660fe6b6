package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// An edit sets a value, or adds to it.
type edit struct {
	name     string
	amount   *dice.Expr
	relative bool
}

func planEdit(x *play.Scene) (play.Action, error) {
	name, rest := x.Heading()
	if title, _, colon := splitLines(x); !colon && len(x.Lines) > 1 {
		name = title
	}
	s, err := subject(x, name)
	if err != nil {
		return nil, err
	}
	_, lines, colon := splitLines(x)
	if !colon && len(lines) == 1 {
		lines[0] = rest.String()
	}
	list, block := readBlock(x, lines, rest)
	if len(list)+len(block.Attacks) == 0 {
		return nil, fmt.Errorf("say what changes, as in EDIT %s: Sanity +1d6, Occult 2", s.Name)
	}
	var edits []edit
	for _, attack := range block.Attacks {
		if err := addAttack(x, s, attack); err != nil {
			return nil, err
		}
		x.Say("%s: %s %s, DAMAGE %s.", s.Name, attack.Name, attack.Skill, attack.Damage)
	}
	for _, note := range block.Notes {
		s.Notes = append(s.Notes, note)
		x.Say("Noted for %s: %s", s.Name, note)
	}
	for _, e := range list {
		done, err := editWords(x, s, e)
		if !done {
			var one edit
			one, err = readEdit(x, s, e)
			edits = append(edits, one)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, e := range edits {
		x.MostDice += e.amount.Count()
	}
	return func() play.Keys {
		if !x.Live() {
			return nil
		}
		was := x.Table.State(s)
		for _, e := range edits {
			e.apply(x, s)
		}
		if state := x.Table.State(s); state != was {
			x.Tell("%s is now %s.", s.Name, state)
		}
		return sheetKeys(x.Table, s)
	}, nil
}

// editWords carries out an entry that changes no number, and reports whether e is one.
func editWords(x *play.Scene, s *table.Sheet, e entry) (bool, error) {
	if stored, err := e.storeText(s); stored {
		x.Say("%s: %s is now %s.", s.Name, e.label, e.value)
		return true, err
	}
	verb := e.label.First()
	if verb != "TICK" && verb != "UNTICK" {
		return false, nil
	}
	skill, err := x.FindTrait(e.label[1:].String(), s)
	s.Ticks = table.Without(s.Ticks, skill)
	if err == nil && verb == "TICK" && !s.Tick(skill) {
		err = fmt.Errorf("%s cannot be ticked", skill)
	}
	x.Say("%s: %s is %sed.", s.Name, skill, strings.ToLower(verb))
	return true, err
}

func readEdit(x *play.Scene, s *table.Sheet, e entry) (result edit, err error) {
	if len(e.value) == 0 {
		return readFlag(s, e)
	}
	var added bool
	if result.name, added, err = e.trait(x, s); err != nil {
		return result, err
	}
	result.relative = e.value.First() == "+" || e.value.First() == "-"
	if e.value.First() == "=" {
		e.value = e.value[1:]
	}
	if result.amount, err = dice.Parse(e.value.String()); err != nil {
		return result, fmt.Errorf("%s: %w", result.name, err)
	}
	switch least, most := s.System.Bounds(result.name); {
	case added && result.relative:
		_, err = s.System.FindTrait(result.name, s.Added())
	case result.name == "Wounds" && s.System == table.OneTwoThree && !result.relative && !x.Uncorrected && result.amount.Min() > x.Table.WoundBoxes(s):
		err = fmt.Errorf("%s has %d Wound boxes, and Wounds counts those ticked; for more boxes, write Max Wounds %s", s.Name, x.Table.WoundBoxes(s), e.value)
	case !result.relative && (result.amount.Max() < least || result.amount.Min() > most):
		err = fmt.Errorf("%s must be from %d to %d, not %s", result.name, least, most, e.value)
	}
	return result, err
}

// readFlag reads "Major", "Major on" or "Major off".
func readFlag(s *table.Sheet, e entry) (edit, error) {
	last := len(e.label) - 1
	on, err := table.Switch("", e.label[last:].String())
	if err == nil {
		e.label = e.label[:last]
	}
	on = on || err != nil
	name, err := s.System.FindTrait(e.label.String(), s.Added())
	if err == nil && s.System.Trait(name).Class != table.Flag {
		err = fmt.Errorf("%s needs a value, as in \"%[1]s 2\", or a change, as in \"%[1]s -1\"", name)
	}
	return edit{name: name, amount: dice.MustParse(play.Either(on, "1", "0"))}, err
}

func (e edit) apply(x *play.Scene, s *table.Sheet) {
	before := s.Get(e.name)
	n, working := x.Roll(e.amount)
	if e.relative {
		n += before
	}
	x.Write(s, func() { s.Set(e.name, n) })
	after := s.Get(e.name)
	line := fmt.Sprintf("%s: %s %d -> %d", s.Name, e.name, before, after)
	switch {
	case s.System.Trait(e.name).Class == table.Flag:
		line = fmt.Sprintf("%s: %s is %s", s.Name, e.name, onOff(after > 0))
	case s.System == table.OneTwoThree && e.name == "Wounds":
		s.Injuries = table.Noted(s.Injuries, after-before)
	case s.System == table.CoC && e.name == "HP":
		s.Injuries = table.Noted(s.Injuries, before-after)
	case s.System == table.OneTwoThree && e.name == "Sanity":
		s.Episodes = table.Noted(s.Episodes, before-after)
	}
	if !e.amount.Constant() {
		line += " (" + working + ")"
	}
	if after != n {
		line += ", which is as far as it goes"
	}
	x.Say("%s.", line)
}

func onOff(on bool) string { return play.Either(on, "on", "off") }

func planNote(x *play.Scene) (play.Action, error) {
	name, text, found := strings.Cut(x.Text, ":")
	text = strings.TrimSpace(text)
	if !found || text == "" {
		return nil, errors.New("write whose note it is, a colon and the words, as in NOTE Ann: reads Latin")
	}
	s, err := subject(x, strings.TrimSpace(name))
	if err != nil {
		return nil, err
	}
	s.Notes = append(s.Notes, text)
	x.Say("Noted for %s: %s", s.Name, text)
	return play.Done(play.Keys{"notes": s.Notes})
}

func planStance(x *play.Scene) (play.Action, error) {
	words, choice := x.A.Head.Take("DODGE", "FIGHT", "DIVE", "ASK")
	words, _ = words.Take(":")
	if choice == "" {
		return nil, fmt.Errorf("a stance is %s", strings.ToUpper(syntax.List(table.Stances, "or")))
	}
	s, err := subject(x, cmp.Or(words.String(), play.Called(x.A.Sheet, "")))
	if err != nil {
		return nil, err
	}
	s.Stance = strings.ToLower(choice)
	x.Say("%s %s.", s.Name, map[string]string{
		"DODGE": "will dodge blows", "FIGHT": "will fight back", "DIVE": "will dive for cover from gunfire, and dodge blows",
		"ASK": "will be asked each time",
	}[choice])
	return play.Done(play.Keys{"stance": s.Stance})
}
