package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

var weaponOptions = map[table.System][]syntax.Option{
	table.CoC: play.Options("IMPALE BLUNT", syntax.Words("SKILL"), syntax.Dice("DAMAGE"), syntax.Dice("DB"),
		syntax.Number("RANGE", 1, table.MaxRange), syntax.Number("JAM", 1, 100), syntax.Number("AMMO", 0, table.MaxSkill)),
	table.OneTwoThree: play.Options("BASHING", syntax.Words("SKILL")),
}

// planWeapon takes "WEAPON Ann: revolver, Handgun ..." or "WEAPON revolver: Handgun ... AS Ann".
func planWeapon(x *play.Scene) (play.Action, error) {
	heading, rest, found := x.Rest.Cut(":")
	if !found {
		return nil, errors.New("write the owner, a colon, the weapon and its skill, as in WEAPON Ann: revolver, Handgun DAMAGE 1d10 RANGE 15 AMMO 6")
	}
	args, err := syntax.Parse(rest, weaponOptions[x.System], x.NameLength)
	if err != nil {
		return nil, err
	}
	n, skill := x.NameLength(heading), args.Head
	owner := heading[:n]
	title, as, _ := heading[n:].Cut("AS")
	if _, _, listed := skill.Cut(","); listed && n == 0 && len(as) == 0 {
		owner, title = title, nil
	}
	if len(title) == 0 {
		title, skill, found = skill.Cut(",")
		if !found && !args.Has("SKILL") && len(title) > 1 {
			title, skill = title[:1], title[1:]
		}
	}
	s, err := subject(x, cmp.Or(owner.String(), as.String(), args.Get("AS").Words.String()))
	if err != nil {
		return nil, err
	}
	name := strings.ToLower(syntax.Squeeze(title.String()))
	if err := table.CheckName(name); err != nil {
		return nil, fmt.Errorf("the weapon needs a name, as in WEAPON %s: knife, Brawl DAMAGE 1d4 IMPALE", s.Name)
	}
	if args.Has("SKILL") {
		skill = args.Get("SKILL").Words
	}
	skill, _ = skill.Take(",")
	w := s.Weapons[name]
	if w.Skill, err = weaponSkill(x, s, cmp.Or(skill.String(), w.Skill, name)); err != nil {
		return nil, fmt.Errorf("the %s's skill: %w", name, err)
	}
	w = fitted(w, args)
	if w.Damage == "" && x.System == table.CoC {
		return nil, fmt.Errorf("the %s needs its DAMAGE, as in DAMAGE 1d10", name)
	}
	s.Arm(name, w)
	x.Say("%s: %s", s.Name, describeWeapon(name, w))
	return play.Done(play.Keys{"name": name, "weapon": w})
}

// fitted changes what was typed, and keeps the rest.
func fitted(w table.Weapon, args syntax.Args) table.Weapon {
	if args.Has("DAMAGE") {
		w.Damage, w.Impale, w.Blunt = args.Get("DAMAGE").Dice.String(), false, false
	}
	if args.Has("DB") {
		w.DB = args.Get("DB").Dice.String()
	}
	w.Impale, w.Blunt = w.Impale || args.Has("IMPALE"), w.Blunt || args.Count("BLUNT", "BASHING") > 0
	w.Range, w.Jam = args.Number("RANGE", w.Range), args.Number("JAM", w.Jam)
	w.Ammo, w.Loads = args.Number("AMMO", w.Ammo), w.Loads || args.Has("AMMO")
	return w
}

// weaponSkill checks a skill or a pool against the sheet.
func weaponSkill(x *play.Scene, s *table.Sheet, text string) (string, error) {
	terms := []syntax.Phrase{syntax.Scan(text)}
	if x.System == table.OneTwoThree {
		if row, err := lookup.Weapons.Find(text); err == nil && !terms[0].IsDice() {
			return row.Key, nil
		}
		terms = terms[0].Split("+")
	}
	side := x.Other(nil)
	side.Sheet = s
	for _, term := range terms {
		if _, err := side.Value(term, ""); err != nil {
			return "", err
		}
	}
	return text, nil
}

func describeWeapon(name string, w table.Weapon) string {
	words := name + ", " + w.Skill
	add := func(holds bool, more ...any) {
		if holds {
			words += " " + fmt.Sprint(more...)
		}
	}
	add(w.Damage != "", "DAMAGE ", w.Damage)
	add(w.DB != "", "DB ", w.DB)
	add(w.Impale, "IMPALE")
	add(w.Blunt && w.Damage != "", "BLUNT")
	add(w.Blunt && w.Damage == "", "BASHING")
	add(w.Range > 0, "RANGE ", w.Range)
	add(w.Jam > 0, "JAM ", w.Jam)
	add(w.Loads, "AMMO ", w.Ammo)
	return words
}
