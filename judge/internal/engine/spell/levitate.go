package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
)

func init() { behaviours[board.Levitate] = behaviour{step: rest, aim: levitate, end: land} }

func levitate(c *state.Change, cast Cast) func() {
	if cast.self(c) == nil {
		return nil
	}
	return func() {
		c.Unit(cast.Caster.ID).At.Coast = 0
		cast.enforce(c, state.Effect{Unit: cast.Caster.ID})
	}
}

func land(c *state.Change, e state.Effect) {
	u := c.Unit(e.Unit)
	if places := c.Mover(u).Landings(c.Map, u.At.Province).Places(u.At.Province, nil); len(places) > 0 {
		u.At = places[0]
		return
	}
	c.Slay(u.ID, view.Stranded, e.Spell)
}
