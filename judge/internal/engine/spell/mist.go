package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
)

func init() {
	behaviours[board.Mist] = behaviour{step: rest, aim: func(c *state.Change, cast Cast) func() {
		if c.Unit(cast.Caster.ID) == nil {
			return nil
		}
		return func() { cast.enforce(c, state.Effect{Unit: cast.Caster.ID}) }
	}}
}
