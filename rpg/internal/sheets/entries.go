// Package sheets holds the commands that make, change and show sheets.
package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/statblock"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// Rules are the package's commands.
var Rules = play.Rules{
	"NEW":     {Plan: planNew(table.Character)},
	"NPC":     {Plan: planNew(table.NPC), Keeper: true},
	"VEHICLE": {Plan: planNew(table.Vehicle), Keeper: true},
	"REMOVE":  {Plan: planRemove, Keeper: true},
	"EDIT":    {Plan: planEdit},
	"WEAPON":  {Plan: planWeapon},
	"NOTE":    {Plan: planNote, FreeText: true},
	"STANCE":  {Plan: planStance, Options: play.Options("")},
	"SHEET":   {Plan: planSheet, Options: play.Options("")},
	"PARTY":   {Plan: planParty, Options: play.Options("")},
	"WHO":     {Plan: planWho, Keeper: true},
	"CHAPTER": {Plan: planChapter, Options: play.Options(""), Keeper: true},
	"SET":     {Plan: planSet, Keeper: true},
}

// An entry is a name and its value, such as "Spot Hidden 60" or "HP -3".
type entry struct {
	label, value syntax.Phrase
	// quoted says that the name is meant as it is written, however like another it is.
	quoted bool
}

// entries cuts a list at its commas, and wherever a name follows a value. "HP 5/12" makes two.
func entries(p syntax.Phrase) (list []entry) {
	for _, part := range p.Split(",") {
		for len(part) > 0 {
			var e entry
			e.quoted = part.First() == `"`
			if e.quoted {
				e.label, part, _ = part[1:].Cut(`"`)
			} else {
				e.label, part = part.Label()
			}
			end := slices.IndexFunc(part, func(t syntax.Token) bool { return t.IsWord() || t.Text == `"` })
			if end < 0 {
				end = len(part)
			}
			e.value, part = part[:end], part[end:]
			if now, full, paired := e.value.Cut("/"); paired && slices.Contains([]string{"HP", "BUILD", "WOUNDS"}, e.label.First()) {
				list, e.value = append(list, entry{label: syntax.Scan("Max " + e.label.String()), value: full}), now
			}
			list = append(list, e)
		}
	}
	return list
}

// readBlock reads what follows a sheet's name, which may be a stat block over many lines.
func readBlock(x *play.Scene, lines []string, rest syntax.Phrase) ([]entry, statblock.Block) {
	if x.Uncorrected {
		return entries(rest), statblock.Block{}
	}
	block := statblock.Read(lines)
	return entries(syntax.Scan(block.Traits)), block
}

// splitLines parts a command's lines at the colon after its name or, with no colon, after the first line.
func splitLines(x *play.Scene) (name string, items []string, colon bool) {
	name, first, colon := strings.Cut(x.Lines[0], ":")
	return strings.TrimSpace(name), append([]string{first}, x.Lines[1:]...), colon
}

// trait gives the name under which an entry is stored, and whether that adds a skill.
func (e entry) trait(x *play.Scene, s *table.Sheet) (name string, added bool, err error) {
	if len(e.label) == 0 {
		return "", false, fmt.Errorf("%q needs a trait's name before it", e.value)
	}
	typed := syntax.Plain(e.label.String())
	name, err = x.FindTrait(typed, s)
	_, spelled := s.System.Spelled(typed, s.Added())
	switch {
	case s.System != table.CoC, spelled:
		return name, false, err
	case e.quoted, x.Uncorrected && name == "Mathematics":
		return typed, true, table.CheckSkill(typed)
	case !errors.Is(err, table.ErrNoTrait):
		return name, false, err
	}
	if near := s.System.NearMisses(typed, s.Added()); len(near) > 0 && !x.Uncorrected {
		return "", false, fmt.Errorf("%s is no known skill; did you mean %s? If it is a skill of its own, put its name in double quotes", typed, syntax.List(near, "or"))
	}
	return typed, true, table.CheckSkill(typed)
}

// storeText keeps the two entries whose values are dice to be rolled later, and reports whether e is one.
func (e entry) storeText(s *table.Sheet) (bool, error) {
	switch syntax.Fold(e.label.String()) {
	case "sanloss", "sanityloss":
		success, failure, err := table.ParseLoss(e.value)
		if err == nil {
			s.SanLoss = success.String() + "/" + failure.String()
		}
		return true, err
	case "db", "damagebonus":
		expr, err := dice.Parse(e.value.String())
		if err == nil {
			s.DB = expr.String()
		}
		return true, err
	}
	return false, nil
}

// subject is the sheet that a command names or, with no name, the speaker's own.
func subject(x *play.Scene, name string) (*table.Sheet, error) {
	name = cmp.Or(name, x.Actor, x.Standby)
	if name == "" {
		return nil, fmt.Errorf("%s needs a sheet; name one, or make one with NEW", x.Verb)
	}
	return x.Own(name)
}
