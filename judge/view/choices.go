package view

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/setup"
)

func (s *Sheet) choosing() error {
	if err := s.open(); err != nil {
		return err
	}
	advice := map[board.Step]string{
		board.Movement:   "give each unit an order, such as H to hold",
		board.Retreat:    "say where each dislodged unit goes, or write \"disband\" after it",
		board.Adjustment: "write Build or Remove before each unit",
	}
	if phase := s.view.Phase; phase.Step != board.Placement {
		return fmt.Errorf("%s takes no set-up or spell list; %s", phase, advice[phase.Step])
	}
	return nil
}

// PutSetup takes the set-up of rank 1, 2 or 3, if it is legal (R3.1).
func (s *Sheet) PutSetup(rank int, units []board.Ref) error {
	if err := s.choosing(); err != nil {
		return err
	}
	if slices.ContainsFunc(units, func(u board.Ref) bool { return !s.holds(u) }) {
		return errors.New("the set-up names a place or kind of unit that does not exist")
	}
	_, err := s.putSetup(rank, units)
	return err
}

func (s *Sheet) putSetup(rank int, units []board.Ref) (warning string, err error) {
	m, setups := s.view.Map, &s.choices.Setups
	if rank < 1 || rank > len(setups) {
		return "", fmt.Errorf("a power sends three set-ups, so there is no set-up %d", rank)
	}
	if units, err = setup.Check(m, s.view.Viewer, units); err != nil {
		return "", err
	}
	continent := setup.Continent(m, units)
	for i, other := range setups {
		if i == rank-1 || other == nil || !strings.EqualFold(setup.Continent(m, other), continent) {
			continue
		}
		if s.fresh[i] {
			return "", fmt.Errorf("set-up %d is in %s already; each needs a different continent", i+1, continent)
		}
		setups[i] = nil
		warning = fmt.Sprintf("your earlier set-up %d was in %s too, and is withdrawn", i+1, continent)
	}
	setups[rank-1], s.fresh[rank-1] = units, true
	return warning, nil
}

// PutSpells takes the power's spell list, whole or not at all (R3.3, R12.2).
func (s *Sheet) PutSpells(spells []board.Spell) error {
	if err := s.choosing(); err != nil {
		return err
	}
	for i, spell := range spells {
		if spell.Lore().Spell == "" {
			return fmt.Errorf("no spell %s", spell)
		}
		if slices.Contains(spells[:i], spell) {
			return fmt.Errorf("%s is listed twice; your spells must all differ", spell)
		}
	}
	if power := s.view.Viewer; len(spells) != power.Nature().Spells {
		return fmt.Errorf("%s chooses %d spells, not %d", power, power.Nature().Spells, len(spells))
	}
	s.choices.Spells = slices.Clone(spells)
	return nil
}

func (s *Sheet) missingChoices() (missing []string) {
	for i, units := range s.choices.Setups {
		if units == nil {
			missing = append(missing, fmt.Sprintf("set-up %d", i+1))
		}
	}
	if s.choices.Spells == nil {
		missing = append(missing, "spells")
	}
	return missing
}
