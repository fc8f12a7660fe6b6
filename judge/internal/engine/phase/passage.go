package phase

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// prepareMove works out how unit i travels, and what stops it before it meets anyone.
func (m *movement) prepareMove(i int, convoyers []int) {
	u, r, piece := &m.Units[i], &m.Results[i], &m.pieces[i]
	mover, ground := m.Mover(u), m.Ground(u.Power)
	piece.Direct = r.Order.Over == 0 && ground.Step(mover, piece.To) != 0
	switch {
	case mover.Flies && !piece.Direct:
		m.prepareFlight(i, ground.Overs(piece.At, piece.To))
	case mover.Rides() && (convoyers != nil || r.Order.ByConvoy):
		m.prepareConvoy(i, ground, convoyers)
	}
	if piece.Direct {
		piece.Direct = m.pass(i, piece.To)
	}
	if slices.Contains(m.cursed, piece.To) && r.Verdict == board.Held {
		piece.Halted, r.Verdict = true, board.Cursed
	}
}

// pass notes the gate or canal by which unit i moves or supports into a province, and reports whether it may.
func (m *movement) pass(i int, to mapdata.ID) bool {
	u, r := &m.Units[i], &m.Results[i]
	if !m.Map.Adjacent(u.At.Province, to) {
		r.Route = view.ByGate
		return true
	}
	canal, ok := m.Map.CanalBetween(u.At.Province, to)
	if !ok || m.Mover(u).Flies {
		return true
	}
	r.Route = view.ByCanal
	withholders := m.withholders(canal, u.Power)
	if withholders != nil {
		m.stop(i, board.Barred, withholders)
	}
	return withholders == nil
}

// withholders lists the units that keep a canal closed to a power (R6.2).
func (m *movement) withholders(canal int, user board.Power) (units []int) {
	for _, bank := range m.Map.Canals()[canal].Banks {
		i, end := m.before.Span(bank)
		if i == end {
			return nil
		}
		keeper := m.before.Units[i].Power
		if keeper == user || keeper == board.Humans {
			return nil
		}
		permits := func(o board.Order) bool {
			return o.Unit.Power == keeper && o.Other.Power == user && int(o.Canal) == canal
		}
		if !slices.ContainsFunc(m.permits, permits) {
			units = append(units, i)
		}
	}
	return units
}

// stop fails unit i's order. If other sides' units are to blame, it appears and so do they (R11.2 b).
func (m *movement) stop(i int, verdict board.Verdict, culprits []int) {
	r := &m.Results[i]
	r.Verdict, r.Cause = verdict, state.None
	for _, culprit := range slices.Backward(culprits) {
		foreign := m.pieces[culprit].Side != m.pieces[i].Side
		if foreign || r.Cause == state.None {
			r.Cause = culprit
		}
		if foreign {
			m.appearing = append(m.appearing, i, culprit)
		}
	}
}

// prepareFlight looks for an empty province to fly over (R10.2).
func (m *movement) prepareFlight(i int, overs []mapdata.ID) {
	r := &m.Results[i]
	r.Route = view.ByAir
	var blockers []int
	for _, over := range overs {
		switch first, end := m.before.Span(over); {
		case r.Order.Over != 0 && r.Order.Over != over:
		case first < end:
			for ; first < end; first++ {
				blockers = append(blockers, first)
			}
		case !slices.Contains(m.cursed, over):
			m.pieces[i].Aloft = true
			return
		}
	}
	if blockers == nil {
		r.Verdict = board.Cursed
		return
	}
	m.stop(i, board.Blocked, blockers)
}
