package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
)

func hunt(c *state.Change, cast Cast) func() {
	if cast.self(c) == nil {
		return nil
	}
	return func() { cast.enforce(c, state.Effect{Unit: cast.Caster.ID, At: cast.Caster.At.Province}) }
}

// Arrive negates each other power's Spectral Hunter that was cast where a Great Old One has just ended a move or retreat.
func Arrive(c *state.Change, u state.Unit) {
	if u.Kind.Great() {
		End(c, func(e state.Effect) bool {
			return e.Spell == board.Hunter && e.At == u.At.Province && e.Power != u.Power
		})
	}
}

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

func mist(c *state.Change, cast Cast) func() {
	if c.Unit(cast.Caster.ID) == nil {
		return nil
	}
	return func() { cast.enforce(c, state.Effect{Unit: cast.Caster.ID}) }
}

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
