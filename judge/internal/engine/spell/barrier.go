package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
)

// breakout is the years that a barrier holds a Great Old One.
const breakout = 2

func init() {
	behaviours[board.Barrier] = behaviour{step: sealing, aim: func(c *state.Change, cast Cast) func() {
		return forEach(touchable(c, cast.Target), func(id state.UnitID) {
			u, seal := c.Unit(id), state.Effect{Unit: id, At: cast.Target}
			if c.Under(u, board.Barrier) {
				return // by a rival, in this same step
			}
			if u.Kind.Great() {
				seal.Until = lasting(c, breakout)
			}
			cast.enforce(c, seal)
			c.Appear(u)
			c.Tell(state.Everyone, view.Event{What: view.Sealed, Power: cast.Caster.Power, Unit: u.Ref()})
		})
	}}
}
