package phase

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/mapdata"
)

// prepareConvoy finds the chains of fleets that carry unit i, if it goes by convoy (R1.1, R1.2).
func (m *movement) prepareConvoy(i int, ground route.Ground, convoyers []int) {
	piece := &m.pieces[i]
	// Fleets in one sea stand or fall together, so one stands for them all.
	var seas []mapdata.ID
	var fleets []int
	intended := m.Results[i].Order.ByConvoy
	for _, f := range convoyers {
		if m.Results[f].Helps != i {
			continue
		}
		intended = intended || m.pieces[f].Side == piece.Side
		if !slices.Contains(seas, m.pieces[f].At) {
			seas, fleets = append(seas, m.pieces[f].At), append(fleets, f)
		}
	}
	if m.Rules.Rulebook == 1971 {
		intended = m.opposed(i)
	} else if intended {
		piece.Direct = false
	}
	if seas == nil || piece.Direct && !intended {
		return
	}
	open := m.closeCanals(ground, m.Units[i].Power)
	voyage := route.Voyage{Ground: &open, From: piece.At, To: piece.To, Seas: seas}
	addRoute := func(chain []mapdata.ID) bool {
		carriers := make([]int, len(chain))
		for n, sea := range chain {
			carriers[n] = fleets[slices.Index(seas, sea)]
		}
		piece.Routes = append(piece.Routes, carriers)
		return true
	}
	voyage.Chains(addRoute)
	if m.Rules.Rulebook == 1971 && piece.Routes != nil {
		// A way round that a shorter chain makes needless is still an ordered route, and its loss is fatal.
		for n, fleet := range fleets {
			if slices.ContainsFunc(piece.Routes, func(carriers []int) bool { return slices.Contains(carriers, fleet) }) {
				continue
			}
			if chain := voyage.Detour(seas[n]); chain != nil {
				addRoute(chain)
			}
		}
	}
	if piece.Routes == nil && !piece.Direct {
		voyage.Ground = &ground
		m.barConvoy(i, &voyage)
	}
}

// opposed reports whether a unit in i's destination moves the opposite way.
func (m *movement) opposed(i int) bool {
	first, end := m.before.Span(m.pieces[i].To)
	return slices.ContainsFunc(m.pieces[first:end], func(o resolve.Unit) bool { return o.To == m.pieces[i].At })
}

// closeCanals severs the canals that are barred to a power.
func (m *movement) closeCanals(ground route.Ground, user board.Power) route.Ground {
	ground.Severed = slices.Clip(ground.Severed)
	for n, canal := range m.Map.Canals() {
		if m.withholders(n, user) != nil {
			ground.Severed = append(ground.Severed, canal.Seas)
		}
	}
	return ground
}

// barConvoy blames the canals, if the voyage would have had a chain with them open.
func (m *movement) barConvoy(i int, voyage *route.Voyage) {
	var culprits []int
	voyage.Chains(func(chain []mapdata.ID) bool {
		for n := range chain[1:] {
			if canal, ok := m.Map.CanalBetween(chain[n], chain[n+1]); ok {
				culprits = append(culprits, m.withholders(canal, m.Units[i].Power)...)
			}
		}
		return true
	})
	if culprits != nil {
		m.stop(i, board.Barred, culprits)
	}
}

// judgeConvoy gives a convoying fleet its verdict, which is mostly its passenger's.
func (m *movement) judgeConvoy(f int) {
	r := &m.Results[f]
	if r.Helps == state.None {
		return
	}
	passenger, piece := &m.Results[r.Helps], &m.pieces[r.Helps]
	onRoute := slices.ContainsFunc(piece.Routes, func(chain []int) bool {
		return slices.ContainsFunc(chain, func(other int) bool { return m.pieces[other].At == m.pieces[f].At })
	})
	switch {
	case r.DislodgedBy != state.None:
		r.Verdict, r.Cause = board.Disrupted, f
	case passenger.Verdict == board.Barred || onRoute && (passenger.Verdict == board.Disrupted || passenger.Verdict == board.Paradox):
		r.Verdict, r.Cause = passenger.Verdict, passenger.Cause
	case m.outcomes[r.Helps].Afloat:
		r.Verdict = board.Convoyed
	case piece.Direct:
		r.Verdict = board.Unneeded
	case onRoute:
		r.Verdict = board.Disrupted
	default:
		r.Verdict = board.NoRoute
	}
}
