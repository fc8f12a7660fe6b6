package judge

import (
	"fmt"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/edit"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/mapdata"
)

// Layout is a board that is set out by hand. Its centres are public and count
// as the first count, and its units have already waited in any desert.
type Layout struct {
	Phase   board.Phase
	Units   []board.Ref // in the order in which they were built
	Centres map[board.Power][]mapdata.ID
	Spells  map[board.Power][]board.Spell
}

// Arrange returns a position that holds only what the layout lists.
func Arrange(rules board.Rules, m *mapdata.Map, seed uint64, layout Layout) (*Position, error) {
	if err := checkRules(rules, m); err != nil {
		return nil, err
	}
	if step := layout.Phase.Step; step != board.Movement && step != board.Retreat && step != board.Adjustment {
		return nil, fmt.Errorf("a board with units on it cannot start in phase %q", layout.Phase)
	}
	s := state.Empty(rules, m, seed, layout.Phase)
	if err := edit.PlaceAll(s, layout.Units); err != nil {
		return nil, err
	}
	for _, p := range s.Roster().Powers() {
		for _, centre := range layout.Centres[p] {
			if int(centre) > m.Len() || !m.Province(centre).Centre {
				return nil, fmt.Errorf("%s is given a province that is not a supply centre", s.Roster().Name(p))
			}
			if s.Owners[centre] != board.Nobody {
				return nil, fmt.Errorf("%s is already %s's", m.Province(centre).Code, s.Roster().Name(s.Owners[centre]))
			}
			s.Owners[centre] = p
		}
		for _, spell := range layout.Spells[p] {
			if err := edit.Teach(s, p, spell); err != nil {
				return nil, err
			}
		}
	}
	s.Tally()
	s.Count()
	return &Position{state: s}, nil
}
