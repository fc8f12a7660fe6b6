package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

func init() {
	rites[board.Call] = rite{step: summoning, rivals: true, aim: call,
		end: func(c *state.Change, e state.Effect) { c.Remove(e.Unit) },
	}
}

func call(c *state.Change, cast Cast) func() {
	if len(c.In(cast.Target)) > 0 {
		return nil
	}
	return func() {
		god := c.Add(board.Ref{Power: cast.Caster.Power, Kind: board.OuterGod})
		c.Put(god, mapdata.Place{Province: cast.Target})
		cast.enforce(c, state.Effect{Unit: god.ID})
		c.Tell(c.Watchers(god), view.Event{What: view.Summoned, Power: god.Power, Unit: god.Ref()})
	}
}
