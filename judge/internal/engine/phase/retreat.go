package phase

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/spell"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// offerRetreats finds each dislodged unit's exits, and disbands one that has none (R1.4, R4.2, R12.3).
func (m *movement) offerRetreats() {
	for i := 0; i < len(m.Dislodged); {
		d, fate := &m.Dislodged[i], view.Routed
		if !d.Owner.Nature().NoRetreat || d.Kind != board.Army && d.Kind != board.Fleet {
			d.Exits, fate = m.exits(&d.Unit), view.Trapped
		}
		if slices.ContainsFunc(d.Exits, func(exit mapdata.Place) bool { return m.Room(&d.Unit, exit.Province) }) {
			i++
			continue
		}
		m.Tell(state.Everyone, view.Event{What: fate, Unit: d.Ref()})
		m.Remove(d.ID)
	}
}

func (m *movement) exits(u *state.Unit) []mapdata.Place {
	mover, ground := m.Mover(u), m.Ground(u.Power)
	ground.Gates = nil
	if !mover.Flies {
		ground = m.closeCanals(ground, u.Power)
	}
	closed := m.closed(u)
	return slices.DeleteFunc(ground.Steps(mover), func(exit mapdata.Place) bool { return slices.Contains(closed, exit.Province) })
}

// closed lists the provinces that the season's movement keeps u from retreating to (R7.4, R9.4).
func (m *movement) closed(u *state.Unit) []mapdata.ID {
	list := slices.Clone(m.cursed)
	for i := range m.pieces {
		piece, out := &m.pieces[i], &m.outcomes[i]
		switch {
		case piece.To == 0:
		case piece.To == u.At.Province && out.Verdict == board.Moved && piece.Direct && !out.Afloat:
			list = append(list, piece.At)
		case out.StoodOff && m.Map.Adjacent(u.At.Province, piece.To) && m.Map.Province(piece.To).Terrain != mapdata.HighSea:
			// A standoff closes only a vacant province: one that is held has room for a sharer or for nobody.
			if !slices.ContainsFunc(m.Units, func(held state.Unit) bool { return held.At.Province == piece.To }) {
				list = append(list, piece.To)
			}
		}
	}
	return list
}

// retreat plays a retreat phase. Its results are indexed as the dislodged units of before are.
func retreat(before *state.State, c *state.Change, given *Orders) {
	for i := range before.Dislodged {
		c.Results = append(c.Results, retreatOrder(before, i, given))
	}
	for i := range c.Results {
		clash(before, c, i)
	}
	var arrived []int
	for i := range c.Results {
		if r := &c.Results[i]; r.Verdict == board.Moved {
			u := *c.Unit(r.Unit)
			c.Put(&u, r.Order.To)
			c.Units, arrived = append(c.Units, u), append(arrived, i)
		} else {
			c.Remove(r.Unit)
		}
	}
	c.Dislodged = nil
	for _, i := range arrived {
		c.Results[i].Told &= c.Watchers(c.Unit(c.Results[i].Unit))
	}
	for _, i := range arrived {
		spell.Arrive(c, *c.Unit(c.Results[i].Unit))
	}
}

func retreatOrder(s *state.State, i int, given *Orders) state.Result {
	u, number := &s.Dislodged[i].Unit, uint8(1)
	for _, other := range s.Dislodged[:i] {
		if other.At.Province == u.At.Province && other.Power == u.Power {
			number++
		}
	}
	r := state.NewResult(board.Order{Verb: orders.Disband, Unit: u.Ref()}, u.ID, board.Disbanded, s.Watchers(u))
	r.Unordered = true
	for _, o := range given.Given[u.Power] {
		if o.Unit.At.Province == u.At.Province && max(o.Unit.Number, 1) == number {
			r.Order, r.Unordered = o, false
		}
	}
	if r.Order.Verb == orders.Move {
		r.Verdict = board.Moved
	}
	return r
}

// clash fails retreat i if it meets another. One that meets another power's appears (R11.2 b).
func clash(before *state.State, c *state.Change, i int) {
	r, u := &c.Results[i], &before.Dislodged[i].Unit
	to := r.Order.To.Province
	for o := range c.Results {
		other := &before.Dislodged[o].Unit
		if o == i || to == 0 || c.Results[o].Order.To.Province != to || c.Share(u, other, to) {
			continue
		}
		r.Verdict = board.Clashed
		if r.Cause == state.None || other.Power != u.Power {
			r.Cause = o
		}
		if other.Power != u.Power {
			r.Told, c.Unit(u.ID).Glimpse = state.Everyone, state.Everyone
		}
	}
}
