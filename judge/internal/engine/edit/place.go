package edit

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/rules/notation"
)

// PlaceAll puts new units on the board, if the variant has such units and there is room for them.
func PlaceAll(s *state.State, units []board.Ref) error {
	s.Units = slices.Grow(s.Units, len(units))
	rules, roster := s.Ruleset(), s.Roster()
	for _, ref := range units {
		switch {
		case ref.IsZero() || int(ref.At.Province) > s.Map.Len() || ref.Kind > board.OuterGod:
			return errors.New("a unit has a place or kind that does not exist")
		case !roster.Has(ref.Power) && (ref.Power != board.Humans || !notation.HasNeutrals(s.Rules.Variant, s.Map)):
			return errors.New("a unit belongs to no power of this variant")
		case !rules.Monsters && ref.Kind > board.Fleet:
			return fmt.Errorf("standard Diplomacy has only A and F, not %s", ref.Kind)
		case rules.Humans && ref.Power == board.Humans && ref.Kind > board.Army:
			return fmt.Errorf("the Humans have only armies, not %s", ref.Kind)
		}
		ref, err := notation.Standing(s.Map, ref)
		if err != nil {
			return err
		}
		s.Add(ref)
	}
	s.Sort()
	for i := 1; i < len(s.Units); i++ {
		if a, b := &s.Units[i-1], &s.Units[i]; a.At.Province == b.At.Province && !s.Share(a, b, a.At.Province) {
			return fmt.Errorf("%s already holds a unit", s.Map.Province(a.At.Province).Code)
		}
	}
	return nil
}

// Teach adds a spell to a power's list.
func Teach(s *state.State, p board.Power, spell board.Spell) error {
	switch {
	case !s.Ruleset().Spells:
		return errors.New("standard Diplomacy has no spells")
	case spell.Lore().Spell == "":
		return fmt.Errorf("no spell %s", spell)
	case slices.Contains(s.Standings[p].Spells, spell):
		return fmt.Errorf("%s already has %s", s.Roster().Name(p), spell)
	}
	s.Standings[p].Spells = append(slices.Clip(s.Standings[p].Spells), spell)
	return nil
}
