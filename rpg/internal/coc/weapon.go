package coc

import (
	"slices"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// A namedWeapon is a stored weapon with its name, or zero for none.
type namedWeapon struct {
	name string
	table.Weapon
}

// storedWeapon returns the weapon that a side names, or with no words at all
// its first that suits, and the phrase that gives the skill.
func storedWeapon(side *play.Side, suits func(table.Weapon) bool) (namedWeapon, syntax.Phrase) {
	name, found := side.Weapon(side.Head)
	if len(side.Head) == 0 && !side.Has("DAMAGE") {
		names := side.SheetOrStandby().WeaponNames()
		if at := slices.IndexFunc(names, func(name string) bool { return suits(side.Sheet.Weapons[name]) }); at >= 0 {
			name, found = names[at], true
		}
	}
	if !found {
		return namedWeapon{}, side.Head
	}
	w := side.Sheet.Weapons[name]
	return namedWeapon{name, w}, syntax.Scan(w.Skill)
}

func typedOrStored(side *play.Side, option, stored string) (*dice.Expr, error) {
	if side.Has(option) || stored == "" {
		return side.Get(option).Dice, nil
	}
	return dice.Parse(stored)
}
