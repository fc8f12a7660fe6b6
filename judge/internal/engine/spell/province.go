package spell

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Cursed lists the provinces that the casts close during movement and retreats.
func Cursed(casts []Cast) (cursed []mapdata.ID) {
	for _, cast := range casts {
		if cast.Spell == board.Curse {
			cursed = append(cursed, cast.Target)
		}
	}
	return cursed
}

func destroy(c *state.Change, cast Cast) func() {
	spared := func(u state.Unit) bool { return cast.Spell == board.Winds && !c.Mover(&u).Flies }
	victims := slices.DeleteFunc(touchable(c, cast.Target), spared)
	return forEach(victims, func(id state.UnitID) { c.Slay(id, view.Destroyed, cast.Spell) })
}

func seal(c *state.Change, cast Cast) func() {
	const breakout = 2 // years that a barrier holds a Great Old One
	return forEach(touchable(c, cast.Target), func(id state.UnitID) {
		u, barrier := c.Unit(id), state.Effect{Unit: id, At: cast.Target}
		if c.Under(u, board.Barrier) {
			return // by a rival, in this same step
		}
		if u.Kind.Great() {
			barrier.Until = lasting(c, breakout)
		}
		cast.enforce(c, barrier)
		c.Appear(u)
		c.Tell(state.Everyone, view.Event{What: view.Sealed, Power: cast.Caster.Power, Unit: u.Ref()})
	})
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

func release(c *state.Change, e state.Effect) {
	u := c.Unit(e.Unit)
	u.Power = u.Owner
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

func dismiss(c *state.Change, e state.Effect) { c.Remove(e.Unit) }

// link marks a border or a gate, which the route package closes or opens.
func link(c *state.Change, cast Cast) func() {
	return func() { cast.enforce(c, state.Effect{At: cast.Caster.At.Province, To: cast.Target}) }
}
