package visibility

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// withholders lists the units that barred order i at a canal (R6.2). The log keeps
// only the first, but all of them appear (R11.2 b), so naming the rest tells no secret.
func (rep *reporter) withholders(i int) (units []board.Ref) {
	if r := &rep.results[i]; r.Order.Verb == orders.Convoy && r.Helps != state.None {
		i = r.Helps // it is the passenger that needs the permit
	}
	user, first := rep.results[i].Order.Unit.Power, rep.results[rep.results[i].Cause].Order.Unit
	for n, canal := range rep.Map.Canals() {
		onTheWay := slices.Contains(canal.Banks[:], first.At.Province) || rep.ferried(i, canal.Seas[0]) && rep.ferried(i, canal.Seas[1])
		keepers := []int{rep.standingIn(canal.Banks[0]), rep.standingIn(canal.Banks[1])}
		open := slices.ContainsFunc(keepers, func(k int) bool {
			return k == state.None || rep.results[k].Order.Unit.Power == user || rep.results[k].Order.Unit.Power == board.Humans
		})
		if !onTheWay || open {
			continue
		}
		for _, k := range keepers {
			if rep.told(k) && !rep.permits(rep.refs[k].Power, user, n) {
				units = append(units, rep.refs[k])
			}
		}
	}
	return units
}

func (rep *reporter) standingIn(p mapdata.ID) int {
	if i := slices.IndexFunc(rep.results, func(r state.Result) bool { return r.Order.Unit.At.Province == p }); i >= 0 {
		return i
	}
	return state.None
}

func (rep *reporter) ferried(passenger int, sea mapdata.ID) bool {
	return slices.ContainsFunc(rep.results, func(r state.Result) bool {
		return r.Order.Verb == orders.Convoy && r.Helps == passenger && r.Order.Unit.At.Province == sea
	})
}

func (rep *reporter) permits(keeper, user board.Power, canal int) bool {
	return slices.ContainsFunc(rep.results, func(r state.Result) bool {
		o := r.Order
		return o.Verb == orders.Permit && o.Unit.Power == keeper && o.Other.Power == user && int(o.Canal) == canal
	})
}
