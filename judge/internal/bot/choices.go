package bot

import (
	"cmp"
	"errors"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/setup"
	"cthulhoid/mapdata"
)

// choose sends set-ups on three continents taken at random, each the best of a few tries, and spells.
func (s *survey) choose(sheet *draft) {
	const tries = 12
	setups, _ := setup.Fill(s.Map, s.Viewer, [3][]board.Ref{}, s.rng) // a game starts only on a map with room
	for range tries {
		others, _ := setup.Fill(s.Map, s.Viewer, [3][]board.Ref{}, s.rng)
		for _, other := range others {
			rank := slices.IndexFunc(setups[:], func(units []board.Ref) bool {
				return units != nil && other != nil && setup.Continent(s.Map, units) == setup.Continent(s.Map, other)
			})
			if rank >= 0 && s.promise(other) > s.promise(setups[rank]) {
				setups[rank] = other
			}
		}
	}
	submit(sheet, setups, s.spellList())
}

// submit leaves whatever the sheet refuses for the judge to draw (R3.3).
func submit(sheet *draft, setups [3][]board.Ref, spells []board.Spell) {
	for i, units := range setups {
		sheet.refused = errors.Join(sheet.refused, sheet.PutSetup(i+1, units))
	}
	sheet.refused = errors.Join(sheet.refused, sheet.PutSpells(spells))
}

// promise sums the centres around a set-up, by how soon it could bring a strength of 2 against each.
func (s *survey) promise(units []board.Ref) (worth float64) {
	for _, centre := range s.Map.Centres() {
		var arrivals []int
		for _, u := range units {
			moves := s.atlas.around(gaitOf(u.Kind, false), u.At).to(mapdata.Place{Province: centre})
			if u.Kind.Great() {
				worth += soon(moves)
				moves = far
			}
			arrivals = append(arrivals, moves)
		}
		slices.Sort(arrivals)
		if arrivals[0] > 0 {
			worth += soon(arrivals[1])
		}
	}
	return worth
}

func (s *survey) spellList() []board.Spell {
	var spells []board.Spell
	nature, lot := s.Viewer.Nature(), map[board.Spell]float64{}
	for _, lore := range board.Grimoire() {
		useless := lore.NotByUnseen && nature.Unseen || lore.NotByFliers && nature.Leader.Flies() ||
			lore.Spell == board.Winds && nature.Leader.Flies() || lore.Area > 0 && nature.Unseen
		if use, known := spellUses[lore.Spell]; known && !useless {
			spells, lot[lore.Spell] = append(spells, lore.Spell), s.rng.ExpFloat64()/use.liking
		}
	}
	slices.SortStableFunc(spells, func(a, b board.Spell) int { return cmp.Compare(lot[a], lot[b]) })
	return spells[:nature.Spells]
}
