package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

func init() {
	behaviours[board.Call] = behaviour{step: summoning, rivals: true, aim: call,
		end: func(c *state.Change, e state.Effect) { c.Remove(e.Unit) },
	}
}

func call(c *state.Change, cast Cast) func() {
	if occupants := c.In(cast.Target); len(occupants) > 0 {
		// In a mist the god would have come unseen, so news of its failure would betray the occupant.
		unborn := state.Unit{At: mapdata.Place{Province: cast.Target}, Kind: board.OuterGod, Owner: cast.Caster.Power, Power: cast.Caster.Power, ID: c.LastID + 1}
		told := c.Watchers(&unborn) | c.Seers(&occupants[0])
		return func() { c.Tell(told, cast.event(view.Fizzled)) }
	}
	return func() {
		god := c.Add(board.Ref{Power: cast.Caster.Power, Kind: board.OuterGod})
		c.Put(god, mapdata.Place{Province: cast.Target})
		cast.enforce(c, state.Effect{Unit: god.ID})
		c.Tell(c.Watchers(god), view.Event{What: view.Summoned, Power: god.Power, Unit: god.Ref()})
	}
}
