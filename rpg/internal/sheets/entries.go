// Package sheets holds the commands that make, change and show sheets.
package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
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
type entry struct{ label, value syntax.Phrase }

// entries cuts a list at its commas, and wherever a word follows a value. "HP 5/12" makes two.
func entries(p syntax.Phrase) (list []entry) {
	for _, part := range p.Split(",") {
		for len(part) > 0 {
			var e entry
			e.label, part = part.Label()
			end := slices.IndexFunc(part, syntax.Token.IsWord)
			if end < 0 {
				end = len(part)
			}
			e.value, part = part[:end], part[end:]
			if now, full, paired := e.value.Cut("/"); paired && (e.label.First() == "HP" || e.label.First() == "BUILD") {
				list, e.value = append(list, entry{syntax.Scan("Max " + e.label.String()), full}), now
			}
			list = append(list, e)
		}
	}
	return list
}

// trait gives the name under which an entry is stored, and whether that adds a skill.
func (e entry) trait(s *table.Sheet) (name string, added bool, err error) {
	if len(e.label) == 0 {
		return "", false, fmt.Errorf("%q needs a trait's name before it", e.value)
	}
	name, err = s.System.FindTrait(e.label.String(), s.Added())
	if errors.Is(err, table.ErrNoTrait) && s.System == table.CoC {
		name = syntax.Plain(e.label.String())
		return name, true, table.CheckSkill(name)
	}
	return name, false, err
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
