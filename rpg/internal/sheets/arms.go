package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/statblock"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

func isKnownWeapon(x *play.Scene, name syntax.Phrase) bool {
	return x.System == table.CoC && len(lookup.Arms.Named(name.String())) == 1
}

func knownWeapon(row lookup.Row) table.Weapon {
	// A test arms a sheet with every row.
	args, _ := syntax.Parse(syntax.Scan(fmt.Sprint(row.Value)), weaponOptions[table.CoC], nil)
	return fitted(table.Weapon{Skill: table.CoC.UsualName(args.Head.String())}, args)
}

func unknownWeapon(s *table.Sheet, name string) error {
	var names []string
	for _, row := range lookup.Arms.Named(name) {
		names = append(names, row.Key)
	}
	if len(names) > 0 {
		return fmt.Errorf("%q could be %s; say which", name, syntax.List(names, "or"))
	}
	for _, row := range lookup.Arms.Rows {
		names = append(names, row.Key)
	}
	return fmt.Errorf("the %s needs its skill and DAMAGE, as in WEAPON %s: %[1]s, Brawl DAMAGE 1d6; %[3]s",
		name, s.Name, syntax.Suggest(name, names, "LOOKUP weapon lists those that need only a name"))
}

// addAttack stores a stat block's line of attack as a weapon, and its chance as a skill.
func addAttack(x *play.Scene, s *table.Sheet, attack statblock.Attack) error {
	name := strings.ToLower(attack.Name)
	damage, err := syntax.ParseDamage(syntax.Scan(attack.Damage))
	chance, unreadable := syntax.Scan(attack.Skill).Number("its skill", 0, table.MaxSkill)
	if s.System != table.CoC {
		err = errors.New("an attack is a pool here; store it with WEAPON")
	}
	if err = cmp.Or(err, unreadable, table.CheckWeaponName(name)); err != nil {
		return fmt.Errorf("%s: %w", attack.Name, err)
	}
	w := table.Weapon{Skill: s.System.UsualName(attack.Name)}
	if _, listed := s.System.Spelled(w.Skill, nil); !listed && isKnownWeapon(x, syntax.Scan(name)) {
		w = knownWeapon(lookup.Arms.Named(name)[0])
	}
	w.Damage, w.DB = damage.Dice(), cmp.Or(damage.Bonus, "0")
	if w.Check() != nil {
		w.Ranges = "" // they were for other damage
	}
	switch had, taken := s.Values[w.Skill]; {
	case table.CheckSkill(w.Skill) != nil || s.System.Trait(w.Skill).Class != table.Skill:
		w.Skill = attack.Skill
	case taken && had != chance:
		w.Skill += " " + attack.Skill
	default:
		s.Set(w.Skill, chance)
	}
	s.Arm(name, w)
	return nil
}
