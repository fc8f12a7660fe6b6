package phase

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// openGates makes public each secret gate that a shown order went through, and hints at one that an unseen order did.
func openGates(before *state.State, c *state.Change) {
	for _, gate := range before.Effects {
		// A unit that could have used a public gate says nothing of a secret one beside it.
		public := func(e state.Effect) bool { return e.Open && route.Link{e.At, e.To}.Joins(gate.At, gate.To) }
		if gate.Spell != board.Gate || slices.ContainsFunc(before.Effects, public) {
			continue
		}
		used, shown := gateUse(c.Results, gate)
		switch {
		case shown:
			c.Tell(state.Everyone, view.Event{What: view.GateShown, Power: gate.Power, At: gate.At, To: gate.To})
		case used && !gate.Sensed:
			c.Tell(state.Everyone, view.Event{What: view.GateSensed, Power: gate.Power})
		}
		for i := range c.Effects {
			if e := &c.Effects[i]; e.Spell == board.Gate && e.Power == gate.Power && e.Until == gate.Until {
				e.Open, e.Sensed = shown, e.Sensed || used
			}
		}
	}
}

func gateUse(results []state.Result, gate state.Effect) (used, shown bool) {
	for i := range results {
		r := &results[i]
		to := r.Order.To.Province
		if to == 0 && r.Order.Verb == orders.Support {
			to = r.Order.Other.At.Province
		}
		if r.Route == view.ByGate && r.Order.Unit.Power == gate.Power && (route.Link{gate.At, gate.To}).Joins(r.Order.Unit.At.Province, to) {
			used, shown = true, shown || r.Told == state.Everyone
		}
	}
	return used, shown
}
