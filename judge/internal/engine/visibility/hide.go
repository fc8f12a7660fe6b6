package visibility

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// hideUnseenConvoy keeps quiet about a convoy to a neighbour that only unseen fleets gave.
func (rep *reporter) hideUnseenConvoy(i int, result *view.Result) {
	o := &result.Order
	if result.Route != view.ByConvoy || !rep.Map.Adjacent(o.Unit.At.Province, o.To.Province) {
		return
	}
	seenFleet := func(r state.Result) bool {
		return r.Helps == i && r.Order.Verb == orders.Convoy && r.Told.Has(rep.viewer)
	}
	if !slices.ContainsFunc(rep.results, seenFleet) {
		result.Route = ""
	}
}

// hideUnseenObstacle retells a move that an unseen unit of its own power stopped, which makes
// no conflict (R11.2 a). It blames a seen unit that would have stopped it too, or else nobody.
func (rep *reporter) hideUnseenObstacle(i int, result *view.Result) {
	r := &rep.results[i]
	obstacle := r.Against.Unit
	if r.Verdict == board.OwnUnit {
		obstacle = r.Cause
	}
	if obstacle == state.None || rep.told(obstacle) {
		return
	}
	side := func(unit int) view.Force {
		return rep.force(i, resolve.Force{Unit: unit, Own: rep.results[unit].Order.Unit.Kind.Strength(), Support: rep.given(unit)})
	}
	result.Verdict, result.Ours, result.Against = board.Bounced, side(i), view.Force{}
	for o := range rep.results {
		switch other := &rep.results[o]; {
		case o == i || !rep.told(o) || other.Verdict == board.Moved:
		case other.Order.Unit.At.Province == r.Order.To.Province:
			result.Verdict, result.Cause, result.Ours, result.Against = board.OwnUnit, rep.refs[o], view.Force{}, view.Force{}
			return
		case other.Order.Verb == orders.Move && other.Order.To.Province == r.Order.To.Province && side(o).Strength() > result.Against.Strength():
			result.Against = side(o)
		}
	}
}

// hideUnseenHelped withholds a verdict that would say whether an unseen unit had the order that was helped (R11.3).
func (rep *reporter) hideUnseenHelped(i int, result *view.Result) {
	r, other := &rep.results[i], &result.Order.Other
	if helped := rep.seenHelped(r); rep.told(helped) && !rep.mayBeShared(r, helped) {
		if other.Number != 0 {
			other.Number = rep.refs[helped].Number
		}
		return
	}
	if rep.viewer == board.GM || !rep.Ruleset().Secrets {
		return
	}
	if !rep.privy(r.Order.Unit.Power) {
		// The sender's sheet may have filled these in from what it saw.
		other.Kind, other.Number, other.At.Coast, result.Order.To.Coast = 0, 0, 0, 0
	}
	ownFault := r.Order.Verb == orders.Support && (r.Verdict == board.Barred || r.Verdict == board.Cursed)
	if !ownFault && (r.Helps != state.None || !rep.plainlyVoid(r)) {
		result.Verdict, result.Cause = board.Untold, board.Ref{}
	}
}

// seenHelped is the unit that was helped or, if that is unseen, a seen one of its power that the order fits as well.
func (rep *reporter) seenHelped(r *state.Result) int {
	if r.Helps == state.None || rep.told(r.Helps) || r.Order.Other.Number != 0 {
		return r.Helps
	}
	unseen := rep.results[r.Helps].Order.Unit
	for o := range rep.results {
		seen := &rep.results[o].Order
		if rep.told(o) && seen.Unit.Power == unseen.Power && seen.Unit.At.Province == unseen.At.Province && resembles(seen, &r.Order) {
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
func (rep *reporter) mayBeShared(r *state.Result, helped int) bool {
	highSea := func(p mapdata.Place) bool { return rep.Map.Province(p.Province).Terrain == mapdata.HighSea }
	h := &rep.results[helped]
	if rep.viewer == board.GM || r.Order.Other.Power != board.Nobody || h.Order.Unit.Power == r.Order.Unit.Power || !highSea(h.Order.Unit.At) {
		return false
	}
	return h.Against.Unit == state.None && (h.Verdict != board.Moved || highSea(h.Order.To))
}

// plainlyVoid reports whether the viewer can tell, from the orders told, that a support or convoy helped nobody.
func (rep *reporter) plainlyVoid(r *state.Result) bool {
	other := r.Order.Other
	var fitting board.Power
	for o := range rep.results {
		seen := &rep.results[o].Order
		if !rep.told(o) || seen.Unit.At.Province != other.At.Province {
			continue
		}
		terrain := rep.Map.Province(other.At.Province).Terrain
		if terrain != mapdata.HighSea && (terrain != mapdata.Sea || !seen.Unit.Power.Nature().Stacks || rep.privy(seen.Unit.Power)) {
			return true // nothing unseen can have stood beside it
		}
		if r.Verdict == board.Ambiguous && rep.privy(r.Order.Unit.Power) && resembles(seen, &r.Order) {
			if fitting != board.Nobody && fitting != seen.Unit.Power {
				return true
			}
			fitting = seen.Unit.Power
		}
	}
	return other.Power == rep.viewer
}
