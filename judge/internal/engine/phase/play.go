// Package phase takes a state and the powers' checked orders to the next state.
// It turns the variant into facts for the resolver, and the resolver's outcomes into changes.
package phase

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
)

// Orders are what the powers sent for one phase. Each has passed its sender's Sheet.
type Orders struct {
	Given   [][]board.Order // by power, as a state's standings are
	Choices map[board.Power]board.Choices
}

// Phase plays the phase that is due, and then any that has nothing to order (R1.4).
func Phase(before *state.State, orders *Orders) *state.Change {
	c := before.Change()
	for u := range c.All {
		u.Glimpse = 0
	}
	switch before.Phase.Step {
	case board.Placement:
		place(c, orders.Choices)
	case board.Movement:
		move(before, c, orders)
	case board.Retreat:
		retreat(before, c, orders)
	case board.Adjustment:
		adjust(before, c, orders)
	default:
		return c
	}
	c.Settle()
	advance(c)
	if c.Ruleset().Secrets {
		c.Settle() // spells have ended, and centres been taken unseen
	}
	openGates(before, c)
	return c
}

func advance(c *state.Change) {
	if c.Phase.Step == board.Movement && len(c.Dislodged) == 0 {
		c.Phase = c.Phase.Next()
	}
	if c.Phase.Step == board.Retreat {
		endSeason(c)
		if c.Winner != board.Nobody {
			c.Phase = board.Phase{}
			return
		}
	}
	c.Phase = c.Phase.Next()
	if c.Phase.Step == board.Adjustment && !winterDue(c) {
		c.Phase = c.Phase.Next()
	}
}

// named finds the unit that a viewer's order names, by the numbers that the viewer was shown (R7.5).
// It is state.None if there is none.
func named(s *state.State, viewer board.Power, ref board.Ref) int {
	skip := max(ref.Number, 1) - 1
	for i, end := s.Span(ref.At.Province); i < end; i++ {
		if u := &s.Units[i]; u.Power == ref.Power && (u.Power == viewer || s.Seers(u).Has(viewer)) {
			if skip == 0 {
				return i
			}
			skip--
		}
	}
	return state.None
}

// inOrder sorts a power's orders, so that nothing depends on the order in which they came.
func inOrder(given []board.Order) []board.Order {
	return slices.SortedFunc(slices.Values(given), func(a, b board.Order) int {
		return cmp.Or(cmp.Compare(a.Unit.At.Province, b.Unit.At.Province), cmp.Compare(a.Unit.Number, b.Unit.Number),
			cmp.Compare(a.Other.Power, b.Other.Power), cmp.Compare(a.Canal, b.Canal))
	})
}
