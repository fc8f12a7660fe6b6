package visibility

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// veilVoyage keeps quiet about a convoy to a neighbour that only unseen fleets gave.
func (t *teller) veilVoyage(i int, result *view.Result) {
	o := &result.Order
	if result.Route != view.ByConvoy || !t.Map.Adjacent(o.Unit.At.Province, o.To.Province) {
		return
	}
	for f := range t.results {
		if t.results[f].Helps == i && t.results[f].Order.Verb == orders.Convoy && t.told(f) {
			return
		}
	}
	result.Route = ""
}

// veilObstacle retells a move that an unseen unit of its own power stopped, which makes
// no conflict (R11.2 a). It blames a seen unit that would have stopped it too, or else nobody.
func (t *teller) veilObstacle(i int, result *view.Result) {
	r := &t.results[i]
	obstacle := r.Against.Unit
	if r.Verdict == board.OwnUnit {
		obstacle = r.Cause
	}
	if obstacle == state.None || t.told(obstacle) {
		return
	}
	side := func(unit int) view.Force {
		return t.force(i, resolve.Force{Unit: unit, Own: t.results[unit].Order.Unit.Kind.Strength(), Support: t.given(unit)})
	}
	result.Verdict, result.Ours, result.Against = board.Bounced, side(i), view.Force{}
	for o := range t.results {
		switch other := &t.results[o]; {
		case o == i || !t.told(o) || other.Verdict == board.Moved:
		case other.Order.Unit.At.Province == r.Order.To.Province:
			result.Verdict, result.Cause, result.Ours, result.Against = board.OwnUnit, t.refs[o], view.Force{}, view.Force{}
			return
		case other.Order.Verb == orders.Move && other.Order.To.Province == r.Order.To.Province && side(o).Strength() > result.Against.Strength():
			result.Against = side(o)
		}
	}
}

// veilHelp withholds a verdict that would say whether an unseen unit had the order that was helped (R11.3).
func (t *teller) veilHelp(i int, result *view.Result) {
	r, other := &t.results[i], &result.Order.Other
	if helped := t.seenHelped(r); t.told(helped) && !t.mayBeShared(r, helped) {
		other.Number = min(other.Number, 1) * t.refs[helped].Number
		return
	}
	if t.eyes == board.GM || !t.Ruleset().Secrets {
		return
	}
	if !t.privy(r.Order.Unit.Power) {
		// The sender's sheet may have filled these in from what it saw.
		other.Kind, other.Number, other.At.Coast, result.Order.To.Coast = 0, 0, 0, 0
	}
	ownFault := r.Order.Verb == orders.Support && (r.Verdict == board.Barred || r.Verdict == board.Cursed)
	if !ownFault && (r.Helps != state.None || !t.plainlyVoid(r)) {
		result.Verdict, result.Cause = board.Untold, board.Ref{}
	}
}

// seenHelped is the unit that was helped or, if that is unseen, a seen one of its power that the order fits as well.
func (t *teller) seenHelped(r *state.Result) int {
	if r.Helps == state.None || t.told(r.Helps) || r.Order.Other.Number != 0 {
		return r.Helps
	}
	unseen := t.results[r.Helps].Order.Unit
	for o := range t.results {
		seen := &t.results[o].Order
		if t.told(o) && seen.Unit.Power == unseen.Power && seen.Unit.At.Province == unseen.At.Province && resembles(seen, &r.Order) {
			return o
		}
	}
	return r.Helps
}

// resembles reports whether an order, and its unit's kind, are as a support describes them.
func resembles(o, support *board.Order) bool {
	var to mapdata.ID
	if o.Verb == orders.Move {
		to = o.To.Province
	}
	return to == support.To.Province && (support.Other.Kind == 0 || support.Other.Kind == o.Unit.Kind)
}

// mayBeShared reports whether a support could have fitted an unseen unit of another power
// too (R7.6) without making it appear. Such a support affects nothing, and its verdict would tell.
func (t *teller) mayBeShared(r *state.Result, helped int) bool {
	highSea := func(p mapdata.Place) bool { return t.Map.Province(p.Province).Terrain == mapdata.HighSea }
	h := &t.results[helped]
	if t.eyes == board.GM || r.Order.Other.Power != board.Nobody || h.Order.Unit.Power == r.Order.Unit.Power || !highSea(h.Order.Unit.At) {
		return false
	}
	return h.Against.Unit == state.None && (h.Verdict != board.Moved || highSea(h.Order.To))
}

// plainlyVoid reports whether the viewer can tell, from the orders told, that a support or convoy helped nobody.
func (t *teller) plainlyVoid(r *state.Result) bool {
	other := r.Order.Other
	var fitting board.Power
	for o := range t.results {
		seen := &t.results[o].Order
		if !t.told(o) || seen.Unit.At.Province != other.At.Province {
			continue
		}
		terrain := t.Map.Province(other.At.Province).Terrain
		if terrain != mapdata.HighSea && (terrain != mapdata.Sea || !seen.Unit.Power.Nature().Stacks || t.privy(seen.Unit.Power)) {
			return true // nothing unseen can have stood beside it
		}
		if r.Verdict == board.Ambiguous && t.privy(r.Order.Unit.Power) && resembles(seen, &r.Order) {
			if fitting != board.Nobody && fitting != seen.Unit.Power {
				return true
			}
			fitting = seen.Unit.Power
		}
	}
	return other.Power == t.eyes
}
