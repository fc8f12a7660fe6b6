// Package setup checks, draws and chooses the starting positions of Pre-1930 (R3).
package setup

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/mapdata"
)

// Continent is where a checked set-up lies.
func Continent(m *mapdata.Map, units []board.Ref) string {
	return m.Province(units[0].At.Province).Continent
}

// Check returns the set-up as power p's, Great Old One first, or says what is wrong with it (R3.1).
func Check(m *mapdata.Map, p board.Power, written []board.Ref) ([]board.Ref, error) {
	var units []board.Ref
	for _, ref := range withLeader(p, written) {
		if ref.IsZero() {
			return nil, fmt.Errorf("%s starts with %s, each in a supply centre", p, Forces(p))
		}
		ref, err := notation.Standing(m, board.Ref{At: ref.At, Kind: ref.Kind, Power: p})
		province := m.Province(ref.At.Province)
		switch {
		case !province.Centre:
			return nil, fmt.Errorf("%s is not a supply centre", province.Code)
		case err != nil:
			return nil, err
		case uses(units, ref.At.Province):
			return nil, fmt.Errorf("%s is used twice; each unit needs a centre of its own", province.Code)
		case len(units) > 0 && !strings.EqualFold(province.Continent, Continent(m, units)):
			return nil, fmt.Errorf("a set-up lies on one continent, but %s is in %s and %s in %s",
				m.Province(units[0].At.Province).Code, Continent(m, units), province.Code, province.Continent)
		}
		units = append(units, ref)
	}
	if leader := slices.IndexFunc(units, func(u board.Ref) bool { return u.Kind.Great() }); leader > 0 {
		units = slices.Concat(units[leader:leader+1], units[:leader], units[leader+1:])
	}
	if !fitsNature(p.Nature(), units) {
		return nil, fmt.Errorf("%s starts with %s", p, Forces(p))
	}
	return units, nil
}

// withLeader takes the one unit of a set-up that has no letter for its missing Great Old One.
func withLeader(p board.Power, written []board.Ref) []board.Ref {
	unlettered := func(u board.Ref) bool { return u.Kind == 0 }
	i := slices.IndexFunc(written, unlettered)
	if i < 0 || slices.ContainsFunc(written[i+1:], unlettered) || slices.ContainsFunc(written, func(u board.Ref) bool { return u.Kind.Great() }) {
		return written
	}
	written = slices.Clone(written)
	written[i].Kind = p.Nature().Leader
	return written
}

func uses(units []board.Ref, p mapdata.ID) bool {
	return slices.ContainsFunc(units, func(u board.Ref) bool { return u.At.Province == p })
}

func fitsNature(nature *board.Nature, units []board.Ref) bool {
	if len(units) != 1+nature.Servants || units[0].Kind != nature.Leader {
		return false
	}
	kinds := map[board.Kind]bool{}
	for _, servant := range units[1:] {
		if !slices.Contains(nature.Starts, servant.Kind) {
			return false
		}
		kinds[servant.Kind] = true
	}
	return !nature.Mixed || len(kinds) == len(nature.Starts)
}

// Forces describes a power's starting units.
func Forces(p board.Power) string {
	nature := p.Nature()
	var kinds []string
	for _, kind := range nature.Starts {
		kinds = append(kinds, kind.String())
	}
	text := fmt.Sprintf("a %s and %d more units, each %s", nature.Leader, nature.Servants, strings.Join(kinds, " or "))
	if nature.Mixed {
		text += ", with at least one of each"
	}
	return text
}

// Fill draws each missing set-up, on a continent that the others do not use (R3.3).
// It reports false if the map has no room for three.
func Fill(m *mapdata.Map, p board.Power, setups [3][]board.Ref, rng *rand.Rand) ([3][]board.Ref, bool) {
	centres := slices.Clone(m.Centres())
	rng.Shuffle(len(centres), func(i, j int) { centres[i], centres[j] = centres[j], centres[i] })
	for _, origin := range centres {
		missing := slices.IndexFunc(setups[:], func(units []board.Ref) bool { return units == nil })
		continent := m.Province(origin).Continent
		taken := slices.ContainsFunc(setups[:], func(units []board.Ref) bool {
			return units != nil && strings.EqualFold(Continent(m, units), continent)
		})
		if missing >= 0 && !taken && continent != "" {
			setups[missing] = around(m, p, origin, centres, rng)
		}
	}
	return setups, setups[0] != nil && setups[1] != nil && setups[2] != nil
}

// around puts the Great Old One in origin and its servants as near as they can stand, or returns nil.
func around(m *mapdata.Map, p board.Power, origin mapdata.ID, centres []mapdata.ID, rng *rand.Rand) []board.Ref {
	near := slices.DeleteFunc(slices.Clone(centres), func(c mapdata.ID) bool {
		return !strings.EqualFold(m.Province(c).Continent, m.Province(origin).Continent)
	})
	slices.SortStableFunc(near, func(a, b mapdata.ID) int { return cmp.Compare(m.Distance(origin, a), m.Distance(origin, b)) })

	nature := p.Nature()
	units := []board.Ref{{Power: p, Kind: nature.Leader, At: mapdata.Place{Province: origin}}}
	for n := range nature.Servants {
		kinds := slices.Clone(nature.Starts)
		rng.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		if nature.Mixed && n < len(kinds) {
			kinds = []board.Kind{nature.Starts[len(kinds)-1-n]} // fleets first, since they have less choice
		}
		servant, ok := nearestFit(m, kinds, near, units, true)
		if !ok {
			servant, ok = nearestFit(m, kinds, near, units, false)
		}
		if !ok {
			return nil
		}
		servant.Power = p
		units = append(units, servant)
	}
	return units
}

// nearestFit finds the first unused centre in which one of the kinds can stand. If it must be able to
// roam, an army keeps off islands.
func nearestFit(m *mapdata.Map, kinds []board.Kind, centres []mapdata.ID, used []board.Ref, roam bool) (board.Ref, bool) {
	for _, centre := range centres {
		for _, kind := range kinds {
			places := route.Mover{Kind: kind}.Landings(m, centre).Places(centre, nil)
			onIsland := kind == board.Army && len(m.Army(centre)) == 0
			if len(places) > 0 && !uses(used, centre) && (!roam || !onIsland) {
				return board.Ref{Kind: kind, At: places[0]}, true
			}
		}
	}
	return board.Ref{}, false
}

// Spells draws a power's spell list.
func Spells(p board.Power, rng *rand.Rand) []board.Spell {
	grimoire := board.Grimoire()
	var spells []board.Spell
	for _, i := range rng.Perm(len(grimoire))[:p.Nature().Spells] {
		spells = append(spells, grimoire[i].Spell)
	}
	return spells
}
