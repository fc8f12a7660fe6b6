package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
)

func init() { behaviours[board.Powder] = behaviour{step: rest, aim: powder} }

// powder never fizzles, since that would say whether a mist holds anything.
func powder(c *state.Change, cast Cast) func() {
	var marked []state.UnitID
	for i := range c.Units {
		u := &c.Units[i]
		unseen := c.Stealthy(u) || c.Misted(u, board.GM)
		if unseen && u.Power != cast.Caster.Power && !c.Under(u, board.Barrier) && c.Covers(cast.Spell, cast.Caster.At.Province, u.At.Province) {
			marked = append(marked, u.ID)
		}
	}
	return func() {
		for _, id := range marked {
			cast.enforce(c, state.Effect{Unit: id})
			u := c.Unit(id)
			c.Tell(c.Seers(u), view.Event{What: view.Exposed, Power: cast.Caster.Power, Unit: u.Ref()})
		}
	}
}
