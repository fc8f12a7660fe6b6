package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
)

func init() {
	behaviours[board.Dominate] = behaviour{step: domination, rivals: true, aim: dominate,
		end: func(c *state.Change, e state.Effect) {
			u := c.Unit(e.Unit)
			u.Power = u.Owner
		},
	}
}

func dominate(c *state.Change, cast Cast) func() {
	victims, master := touchable(c, cast.Target), cast.Caster.Power
	if len(victims) != 1 || len(c.In(cast.Target)) != 1 {
		return nil
	}
	if u := victims[0]; !u.Owner.Plays() || u.Owner == master || u.Power != u.Owner || u.Kind.Great() || u.Kind == board.OuterGod {
		return nil
	}
	return forEach(victims, func(id state.UnitID) {
		u := c.Unit(id)
		c.Appear(u)
		c.Tell(state.Everyone, view.Event{What: view.Dominated, Power: master, Other: u.Owner, Unit: u.Ref()})
		u.Power = master
		cast.enforce(c, state.Effect{Unit: id})
	})
}
