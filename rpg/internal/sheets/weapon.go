package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/statblock"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

var weaponOptions = map[table.System][]syntax.Option{
	table.CoC: play.Options("IMPALE BLUNT", syntax.Words("SKILL"), syntax.DamageOption, syntax.Dice("DB"),
		syntax.Series("RANGE", 1, table.MaxRange), syntax.Number("JAM", 1, 100), syntax.Number("AMMO", 0, table.MaxSkill)),
	table.OneTwoThree: play.Options("BASHING", syntax.Words("SKILL")),
}

// planWeapon takes "WEAPON Ann: revolver, Handgun ..." or "WEAPON revolver: Handgun ... AS Ann", or a weapon on each line below.
func planWeapon(x *play.Scene) (play.Action, error) {
	heading, rest, found := x.Rest.Cut(":")
	if !found {
		return nil, errors.New("write the owner, a colon and the weapon, as in WEAPON Ann: .38 revolver, or WEAPON Ann: pin, Brawl DAMAGE 1d2")
	}
	_, lines, _ := splitLines(x)
	if len(lines) == 1 || lines[0] != "" {
		lines = []string{rest.String()}
	}
	var keys play.Keys
	for i, line := range lines {
		if line == "" && i < len(lines)-1 {
			continue
		}
		var err error
		if keys, err = readWeapon(x, heading, syntax.Scan(yards.ReplaceAllString(statblock.Unbulleted(line), "$1"))); err != nil {
			return nil, err
		}
	}
	return play.Done(keys)
}

var yards = regexp.MustCompile(`(?i)(\d)\s*(yards?|yds?)\b`)

func readWeapon(x *play.Scene, heading, rest syntax.Phrase) (play.Keys, error) {
	args, err := syntax.Parse(rest, weaponOptions[x.System], x.NameLength)
	if err != nil {
		return nil, err
	}
	n, skill := x.NameLength(heading), args.Head
	owner := heading[:n]
	title, as, _ := heading[n:].Cut("AS")
	_, _, listed := skill.Cut(",")
	if n == 0 && len(as) == 0 && (listed || !args.Has("AS") && isKnownWeapon(x, skill)) {
		owner, title = title, nil
	}
	s, err := subject(x, cmp.Or(owner.String(), as.String(), args.Get("AS").Words.String()))
	if err != nil {
		return nil, err
	}
	if len(title) == 0 {
		title, skill, _ = skill.Cut(",")
		_, stored := s.Weapons[strings.ToLower(title.String())]
		if !listed && !args.Has("SKILL") && len(title) > 1 && !stored && !isKnownWeapon(x, title) && isSkill(x, s, title[1:]) {
			title, skill = title[:1], title[1:]
		}
	}
	if args.Has("SKILL") {
		skill = args.Get("SKILL").Words
	}
	skill, _ = skill.Take(",")
	name := strings.ToLower(syntax.Squeeze(title.String()))
	if len(skill) == 0 && !args.Has("DAMAGE") && !isKnownWeapon(x, title) {
		// A reload may name the weapon as an attack does.
		side := x.Other(nil)
		side.Sheet = s
		if stored, found := side.Weapon(title); found {
			name = stored
		}
	}
	if err := table.CheckWeaponName(name); err != nil {
		return nil, fmt.Errorf("the weapon needs a name, as in WEAPON %s: knife, Brawl DAMAGE 1d4 IMPALE", s.Name)
	}
	w, err := makeWeapon(x, s, name, skill, args)
	if err != nil {
		return nil, err
	}
	s.Arm(name, w)
	x.Say("%s: %s", s.Name, describeWeapon(name, w))
	return play.Keys{"name": name, "weapon": w}, nil
}

// makeWeapon starts from the sheet's weapon of that name, or else from a common one, and changes what was typed.
func makeWeapon(x *play.Scene, s *table.Sheet, name string, skill syntax.Phrase, args syntax.Args) (w table.Weapon, err error) {
	w, stored := s.Weapons[name]
	switch {
	case x.System != table.CoC:
	case len(skill) > 0 && !isSkill(x, s, skill) && isKnownWeapon(x, skill):
		w, skill = knownWeapon(lookup.Arms.Named(skill.String())[0]), nil
	case stored, len(skill) > 0 && args.Has("DAMAGE"):
	case isKnownWeapon(x, syntax.Scan(name)):
		w = knownWeapon(lookup.Arms.Named(name)[0])
	case len(skill) == 0 && !args.Has("DAMAGE"):
		return w, unknownWeapon(s, name)
	}
	if w.Skill, err = weaponSkill(x, s, cmp.Or(skill.String(), w.Skill, name)); err != nil {
		return w, fmt.Errorf("the %s's skill: %w", name, err)
	}
	w = fitted(w, args)
	if w.Damage == "" && x.System == table.CoC {
		return w, fmt.Errorf("the %s needs its DAMAGE, as in DAMAGE 1d10", name)
	}
	return w, w.Check()
}

func isSkill(x *play.Scene, s *table.Sheet, p syntax.Phrase) bool {
	_, err := weaponSkill(x, s, p.String())
	return err == nil
}

// fitted changes what was typed, and keeps the rest.
func fitted(w table.Weapon, args syntax.Args) table.Weapon {
	if args.Has("DAMAGE") {
		damage := args.Get("DAMAGE").Damage
		w.Damage, w.DB, w.Impale, w.Blunt = damage.Dice(), cmp.Or(damage.Bonus, w.DB), false, false
		if len(damage.ByRange) == 1 {
			w.Ranges = ""
		}
	}
	if args.Has("DB") {
		w.DB = args.Get("DB").Dice.String()
	}
	w.Impale, w.Blunt = w.Impale || args.Has("IMPALE"), w.Blunt || args.Count("BLUNT", "BASHING") > 0
	if reaches := args.Get("RANGE").Numbers; len(reaches) > 1 {
		w.Ranges = strings.ReplaceAll(strings.Trim(fmt.Sprint(reaches), "[]"), " ", "/")
	} else if len(reaches) == 1 {
		w.Ranges = ""
	}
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
	switch w.DB {
	case syntax.FullBonus:
		words += "+DB"
	case syntax.HalfBonus:
		words += "+half DB"
	default:
		add(w.DB != "" && (w.DB != "0" || w.Range == 0), "DB ", w.DB)
	}
	add(w.Impale, "IMPALE")
	add(w.Blunt && w.Damage != "", "BLUNT")
	add(w.Blunt && w.Damage == "", "BASHING")
	add(w.Range > 0, "RANGE ", cmp.Or(w.Ranges, strconv.Itoa(w.Range)))
	add(w.Jam > 0, "JAM ", w.Jam)
	add(w.Loads, "AMMO ", w.Ammo)
	return words
}
