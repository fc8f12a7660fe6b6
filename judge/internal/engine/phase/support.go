package phase

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/mapdata"
)

func (m *movement) prepareSupport(i int) {
	r := &m.Results[i]
	m.match(i)
	passes := m.pass(i, cmp.Or(r.Order.To.Province, r.Order.Other.At.Province))
	if passes && slices.Contains(m.cursed, m.pieces[i].At) {
		r.Verdict = board.Cursed
	} else if passes {
		m.pieces[i].Supports = r.Helps
	}
}

// match finds the unit whose order unit i supports or convoys (R7.6).
func (m *movement) match(i int) {
	r, side := &m.Results[i], m.pieces[i].Side
	first, end := m.before.Span(r.Order.Other.At.Province)
	crowded := end-first > 1 || m.Map.Province(r.Order.Other.At.Province).Terrain == mapdata.HighSea
	rivals := false
	for o := first; o < end; o++ {
		switch {
		case !m.fits(i, o, crowded):
		case m.pieces[o].Side == side:
			r.Helps = o
			return
		case r.Helps == state.None:
			r.Helps = o
		case m.pieces[o].Side != m.pieces[r.Helps].Side:
			rivals = true
		}
	}
	switch {
	case rivals:
		r.Helps, r.Verdict = state.None, board.Ambiguous
	case r.Helps == state.None:
		r.Verdict = board.Void
	}
}

// fits reports whether unit o and its order are as unit i's order describes them.
// A wrong unit letter matters only where it could mean another unit (DATC 4.C.2).
func (m *movement) fits(i, o int, crowded bool) bool {
	help, other := &m.Results[i].Order, &m.Results[o].Order
	wanted := help.Other
	switch {
	case o == i, m.pieces[o].To != help.To.Province,
		help.To.Coast != 0 && other.To.Coast != 0 && help.To.Coast != other.To.Coast,
		wanted.Power != board.Nobody && wanted.Power != other.Unit.Power,
		crowded && wanted.Kind != 0 && wanted.Kind != other.Unit.Kind:
		return false
	case wanted.Number == 0:
		return true
	}
	// An unseen ally can be named only by its own power's number for it.
	wanted.Power = other.Unit.Power
	viewer := help.Unit.Power
	if !m.before.Seers(&m.before.Units[o]).Has(viewer) && named(m.before, viewer, wanted) == state.None {
		viewer = wanted.Power
	}
	return named(m.before, viewer, wanted) == o
}
