// Package state is the true position, secrets and all, and the log of how one
// position became the next. Nothing that words or draws a mail may import it.
package state

import (
	"cmp"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/mapdata"
)

// State is a game between phases. Only a Change alters one, and only its own copy.
type State struct {
	Rules  board.Rules
	Map    *mapdata.Map
	Seed   uint64
	Phase  board.Phase // zero once the game is over
	Winner board.Power

	Units     []Unit // by province, then power, then number (R7.5)
	Dislodged []Dislodged
	LastID    UnitID
	Owners    []board.Power // by province; shared between states until a centre changes hands
	Secrets   []Secret
	Effects   []Effect
	Standings []Standing // by power
}

// Standing is what a power has besides its units.
type Standing struct {
	Spells  []board.Spell // unspent; shared between states
	Returns uint16        // the year from which its banished Great Old One may be built, or 0
	Centres uint16
	Rank    uint8 // how many powers it trailed at the last count, earlier counts breaking ties (R5.4)
	Pick    uint8 // the set-up that the GM chose for it, or 0
}

// Secret is a centre that still looks neutral to some (R11.4).
type Secret struct {
	At      mapdata.ID
	Phantom bool // it seems to keep its human army
	Known   Audience
}

// Empty returns a board with nothing on it.
func Empty(rules board.Rules, m *mapdata.Map, seed uint64, phase board.Phase) *State {
	s := &State{Rules: rules, Map: m, Seed: seed, Phase: phase, Owners: make([]board.Power, m.Len()+1)}
	s.Standings = make([]Standing, slices.Max(s.Roster().Powers())+1)
	return s
}

// Roster lists and names the game's powers.
func (s *State) Roster() board.Roster { return s.Rules.Variant.Roster(s.Map) }

// Ruleset says which rules the game is played by.
func (s *State) Ruleset() ruleset.Set { return ruleset.Of(s.Rules) }

// Season numbers the seasons in order. Winter counts with the Autumn before it.
func Season(phase board.Phase) int {
	if phase.Season == board.Spring {
		return 2 * phase.Year
	}
	return 2*phase.Year + 1
}

// MovementOf is the movement phase of a season that Season numbered.
func MovementOf(season int) board.Phase {
	return board.Phase{Year: season / 2, Season: [2]board.Season{board.Spring, board.Autumn}[season%2], Step: board.Movement}
}

// Lots returns the game's own random numbers. Each purpose has its own, so that no draw depends on another.
func (s *State) Lots(purpose uint64) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], s.Seed)
	binary.LittleEndian.PutUint64(key[8:], purpose)
	return rand.New(rand.NewChaCha8(key))
}

// Ground is the map as spells have altered it, with the gates that power p may use.
func (s *State) Ground(p board.Power) route.Ground {
	g := route.Ground{Map: s.Map}
	for i := range s.Effects {
		e := &s.Effects[i]
		g.Alter(e.Spell, e.At, e.To, e.Open || e.Power == p)
	}
	return g
}

// Balance is a power's centres less those that its units need.
func (s *State) Balance(p board.Power) int {
	balance := int(s.Standings[p].Centres)
	for i := range s.Units {
		if s.Units[i].Owner == p {
			balance -= s.Units[i].Kind.Upkeep()
		}
	}
	for i := range s.Dislodged {
		if s.Dislodged[i].Owner == p {
			balance -= s.Dislodged[i].Kind.Upkeep()
		}
	}
	return balance
}

// Tally brings each power's number of centres up to date.
func (s *State) Tally() {
	for p := range s.Standings {
		s.Standings[p].Centres = 0
	}
	for _, centre := range s.Map.Centres() {
		if owner := s.Owners[centre]; owner != board.Nobody {
			s.Standings[owner].Centres++
		}
	}
}

// Count ranks the powers by their centres, and level ones as the count before did (R5.4).
func (s *State) Count() {
	powers := s.Roster().Powers()
	scores := make([]int, len(powers))
	for i, p := range powers {
		scores[i] = len(powers)*int(s.Standings[p].Centres) - int(s.Standings[p].Rank)
	}
	for i, p := range powers {
		var ahead uint8
		for _, other := range scores {
			if other > scores[i] {
				ahead++
			}
		}
		s.Standings[p].Rank = ahead
	}
}

// Sort puts the units in their order.
func (s *State) Sort() {
	// Sorting keys that end in the unit's index makes a phase a tenth cheaper than slices.SortFunc does.
	units, keys := s.Units, make([]uint64, 0, 40)
	for i := range units {
		keys = append(keys, units[i].rank()<<16|uint64(i))
	}
	slices.Sort(keys)
	s.Units = make([]Unit, len(units))
	for i, key := range keys {
		s.Units[i] = units[uint16(key)]
	}
	slices.SortFunc(s.Dislodged, func(a, b Dislodged) int { return cmp.Compare(a.rank(), b.rank()) })
}
