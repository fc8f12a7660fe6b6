package phase

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/mapdata"
)

// conceal decides who is told each order, once the units have moved (R11.2).
func (m *movement) conceal() {
	for i := range m.pieces {
		m.Results[i].Told &= m.Watchers(m.Unit(m.Results[i].Unit))
	}
	fighting := make([]bool, len(m.pieces))
	for i := range m.pieces {
		if m.outcomes[i].Arrived {
			m.contest(i, fighting)
		}
	}
	for i := range m.pieces {
		r := &m.Results[i]
		helping := r.Helps != state.None && fighting[r.Helps] && r.Verdict != board.Barred && r.Verdict != board.Unneeded
		if fighting[i] || helping || slices.Contains(m.appearing, i) {
			show(m.Change, i)
		} else if r.Order.Unit.Power == board.Humans {
			// A human army at peace must look no different from the guise of a secret centre.
			r.Told = state.Private(board.Humans)
		}
	}
}

// show makes the unit of result i appear, with its order.
func show(c *state.Change, i int) {
	r := &c.Results[i]
	r.Told = state.Everyone
	if u := c.Unit(r.Unit); u != nil {
		c.Appear(u)
	}
	// A unit cannot be seen to have come from where a human army still seems to stand.
	from := r.Order.Unit.At.Province
	if slices.ContainsFunc(c.Secrets, func(s state.Secret) bool { return s.At == from && s.Phantom }) {
		c.Reveal(from, state.Everyone)
	}
}

// contest marks the units in the conflict for mover i's destination, if its move makes one (R11.2 a).
func (m *movement) contest(i int, fighting []bool) {
	mover := &m.pieces[i]
	var met []int
	contested := false
	for o := range m.pieces {
		foreign := m.pieces[o].Side != mover.Side
		switch {
		case mover.There == resolve.Everyone:
			if foreign && m.headToHead(i, o) {
				fighting[i], fighting[o] = true, true
			}
		case m.contends(o, mover.To):
			met = append(met, o)
			contested = contested || foreign && (m.pieces[o].At != mover.To || m.Results[o].Verdict != board.Moved || m.headToHead(i, o))
		}
	}
	if contested {
		for _, o := range met {
			fighting[o] = true
		}
		m.Reveal(mover.To, state.Everyone)
	}
}

// contends reports whether unit o moves to province p, stays in it, or leaves it head to head with a mover.
func (m *movement) contends(o int, p mapdata.ID) bool {
	switch piece := &m.pieces[o]; {
	case piece.To == p:
		return m.outcomes[o].Arrived
	case piece.At != p:
		return false
	case m.Results[o].Verdict != board.Moved:
		return true
	}
	for i, end := m.before.Span(m.pieces[o].To); i < end; i++ {
		if m.outcomes[i].Arrived && m.headToHead(i, o) {
			return true
		}
	}
	return false
}

func (m *movement) headToHead(i, o int) bool {
	a, b := &m.pieces[i], &m.pieces[o]
	return a.To == b.At && b.To == a.At && a.Direct && b.Direct && !m.outcomes[i].Afloat && !m.outcomes[o].Afloat
}
