package coc

import (
	"slices"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

type named struct {
	name string
	table.Weapon
}

// storedWeapon returns the weapon that a side names, or with no words at all
// its first that suits, and the phrase that gives the skill.
func storedWeapon(side *play.Side, suits func(table.Weapon) bool) (named, syntax.Phrase) {
	name, found := side.Weapon(side.Head)
	if len(side.Head) == 0 && !side.Has("DAMAGE") {
		names := side.Rely().WeaponNames()
		if at := slices.IndexFunc(names, func(name string) bool { return suits(side.Sheet.Weapons[name]) }); at >= 0 {
			name, found = names[at], true
		}
	}
	if !found {
		return named{}, side.Head
	}
	w := side.Sheet.Weapons[name]
	return named{name, w}, syntax.Scan(w.Skill)
}

func typedOrStored(side *play.Side, option, stored string) (*dice.Expr, error) {
	if side.Has(option) || stored == "" {
		return side.Get(option).Dice, nil
	}
	return dice.Parse(stored)
}
