package coc

import (
	"cmp"
	"errors"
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

// damageOf is a weapon's damage as typed, or else as stored. It may have no dice.
func damageOf(side *play.Side, w table.Weapon) (syntax.Damage, error) {
	if side.Has("DAMAGE") || w.Damage == "" {
		return side.Get("DAMAGE").Damage, nil
	}
	return syntax.ParseDamage(syntax.Scan(w.Damage))
}

// damageBonusOf is what a side adds to a weapon's damage, or nil. usual is the share of the
// wielder's bonus that such an attack has unless the weapon says otherwise, or "" for none.
func damageBonusOf(side *play.Side, w table.Weapon, damage syntax.Damage, usual string) (bonus *dice.Expr, err error) {
	share := cmp.Or(damage.Bonus, w.DB, usual)
	switch {
	case side.Has("DB") && cmp.Or(damage.Bonus, w.DB) != syntax.HalfBonus:
		return side.Get("DB").Dice, nil
	case side.Has("DB"):
		bonus = side.Get("DB").Dice
	case share == "":
		return nil, nil
	case share != syntax.FullBonus && share != syntax.HalfBonus:
		return dice.Parse(share)
	case damage.Bonus != "" && side.SheetOrStandby() == nil:
		return nil, errors.New("the damage bonus is not known; add it, as in DB 1d4, or name a sheet with AS")
	case side.Sheet == nil:
		return nil, nil
	default:
		if bonus, err = dice.Parse(side.Sheet.DamageBonus()); err != nil {
			return nil, err
		}
	}
	if share == syntax.HalfBonus {
		bonus = bonus.Half()
	}
	return bonus, nil
}
