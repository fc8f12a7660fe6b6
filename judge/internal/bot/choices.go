package bot

import (
	"cmp"
	"errors"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/setup"
	"cthulhoid/mapdata"
)

const (
	setupTries = 24
	setupWhim  = 30 * percent // by how much a continent's promise is varied
)

// choose sends the best set-up that it finds on each of the three most promising continents, and spells.
func (s *survey) choose(sheet *draft) {
	type candidate struct {
		units   []board.Ref
		promise fixed
	}
	var best []candidate // one for each continent
	for range setupTries {
		drawn, _ := setup.Fill(s.Map, s.Viewer, [3][]board.Ref{}, s.rng) // a game starts only on a map with room
		for _, units := range drawn {
			if units == nil {
				continue
			}
			c := candidate{units, s.promise(units)}
			switch i := slices.IndexFunc(best, func(b candidate) bool { return setup.Continent(s.Map, b.units) == setup.Continent(s.Map, units) }); {
			case i < 0:
				best = append(best, c)
			case c.promise > best[i].promise:
				best[i] = c
			}
		}
	}
	for i := range best {
		best[i].promise = best[i].promise.times(one + upTo(s.rng, setupWhim))
	}
	slices.SortStableFunc(best, func(a, b candidate) int { return cmp.Compare(b.promise, a.promise) })
	var setups [3][]board.Ref
	for i := range min(len(best), len(setups)) {
		setups[i] = best[i].units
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
func (s *survey) promise(units []board.Ref) (worth fixed) {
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
	nature, lot := s.Viewer.Nature(), map[board.Spell]fixed{}
	for _, lore := range board.Grimoire() {
		useless := lore.NotByUnseen && nature.Unseen || lore.NotByFliers && nature.Leader.Flies() ||
			lore.Spell == board.Winds && nature.Leader.Flies() || lore.Area > 0 && nature.Unseen
		if use, known := spellUses[lore.Spell]; known && !useless {
			spells, lot[lore.Spell] = append(spells, lore.Spell), upTo(s.rng, one)/fixed(use.liking)
		}
	}
	slices.SortStableFunc(spells, func(a, b board.Spell) int { return cmp.Compare(lot[a], lot[b]) })
	return spells[:nature.Spells]
}
