package visibility

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// force is one side of mover's battle, counting only the units whose orders are told.
func (rep *reporter) force(mover int, side resolve.Force) view.Force {
	if !rep.told(side.Unit) {
		return view.Force{}
	}
	force := view.Force{Unit: rep.refs[side.Unit], Own: side.Own}
	for s := range rep.results {
		support := &rep.results[s]
		if support.Order.Verb != orders.Support || !rep.told(s) || !rep.told(support.Helps) || !rep.backs(support.Helps, side.Unit, mover) {
			continue
		}
		lost := view.LostSupport{Supporter: rep.refs[s], Why: support.Verdict}
		switch {
		case support.Verdict == board.Cut:
			lost.CutBy = rep.ref(support.Cause)
		case support.Verdict != board.Supported:
		case side.Support < rep.given(side.Unit) && rep.againstItself(s, side.Unit):
			lost.Why = board.OwnUnit
		default:
			force.Support += support.Order.Unit.Kind.Strength()
			continue
		}
		force.Lost = append(force.Lost, lost)
	}
	force.Support = min(force.Support, side.Support)
	return force
}

// backs reports whether support for unit helped counts for the side that leader heads in mover's battle.
func (rep *reporter) backs(helped, leader, mover int) bool {
	attack, order := &rep.results[mover].Order, &rep.results[helped].Order
	defends := rep.results[leader].Order.Unit.At.Province == attack.To.Province
	if order.Verb != orders.Move {
		return defends && order.Unit.At.Province == attack.To.Province && rep.results[mover].Verdict != board.Opposed
	}
	headToHead := order.To.Province == attack.Unit.At.Province && rep.results[mover].Verdict != board.Repelled
	return helped == leader && (!defends || headToHead)
}

// given is the strength of the supports that were given to a unit, whether or not they counted.
func (rep *reporter) given(unit int) (strength int) {
	for _, r := range rep.results {
		if r.Helps == unit && r.Verdict == board.Supported {
			strength += r.Order.Unit.Kind.Strength()
		}
	}
	return strength
}

// againstItself reports whether a support is for a move against a unit of the supporter's own power.
func (rep *reporter) againstItself(support, mover int) bool {
	power, to := rep.results[support].Order.Unit.Power, rep.results[mover].Order.To.Province
	return slices.ContainsFunc(rep.results, func(r state.Result) bool {
		return r.Order.Unit.At.Province == to && r.Order.Unit.Power == power && r.Told.Has(rep.viewer)
	})
}
