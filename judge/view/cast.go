package view

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// checkCast refuses a cast that the map or the caster's nature rules out (R13.1, R13.2).
func (s *Sheet) checkCast(u *Unit, o *board.Order) (warning string, err error) {
	v, lore := s.view, o.Spell.Lore()
	switch {
	case !v.ruleset().Spells:
		return "", errors.New("standard Diplomacy has no spells")
	case !slices.Contains(v.Account(v.Viewer).Spells, o.Spell):
		return "", s.noSpell(o.Spell)
	case lore.NotByUnseen && u.Owner.Nature().Unseen:
		return "", fmt.Errorf("no unit of %s's can cast %s", u.Owner, o.Spell)
	case lore.NotByFliers && u.Kind.Flies():
		return "", fmt.Errorf("%s flies already", v.Name(u.Ref))
	case lore.Aim != board.AtProvince && v.Map.Province(u.At.Province).Terrain == mapdata.HighSea:
		return "", fmt.Errorf("%s cannot be cast from a High Sea", o.Spell)
	}
	if err := s.checkTarget(u, o, lore); err != nil {
		return "", err
	}
	for _, old := range s.orders {
		if old.Verb == orders.Cast && old != *o {
			warning = "a power casts one spell a season, so this replaces " + v.Format(old)
		}
	}
	return warning, nil
}

func (s *Sheet) noSpell(spell board.Spell) error {
	left := s.view.Account(s.view.Viewer).Spells
	if len(left) == 0 {
		return errors.New("you have no spells left")
	}
	return fmt.Errorf("you do not have %s. Your spells: %s", spell, spellCodes(left))
}

func (s *Sheet) checkTarget(u *Unit, o *board.Order, lore board.Lore) error {
	v, here, target := s.view, u.At.Province, o.To.Province
	switch {
	case lore.Aim == board.AtSelf && (target == 0 || target == here):
		o.To = mapdata.Place{}
		return nil
	case lore.Aim == board.AtSelf:
		return fmt.Errorf("%s takes no target; write %s casts %s", o.Spell, v.Name(u.Ref), o.Spell)
	case target == 0:
		return fmt.Errorf("%s needs a province after it", o.Spell)
	}
	terrain, distance := v.Map.Province(target).Terrain, v.Map.Distance(here, target)
	switch {
	case terrain == mapdata.HighSea, lore.SeaOnly && terrain != mapdata.Sea, lore.PassableOnly && terrain == mapdata.Impassable:
		return fmt.Errorf("%s cannot be cast on %s, which is %s", o.Spell, v.code(target), notation.Terrain(v.Map, target))
	case distance == 0 && lore.Near > 0:
		return fmt.Errorf("%s cannot be cast on the caster's own province", o.Spell)
	case distance < lore.Near:
		return fmt.Errorf("%s is too near for %s: it must be at least %d borders away", v.code(target), o.Spell, lore.Near)
	case lore.Far > 0 && distance > lore.Far:
		return fmt.Errorf("%s is out of range: %s reaches %d from %s", v.code(target), o.Spell, lore.Far, v.code(here))
	}
	return nil
}
