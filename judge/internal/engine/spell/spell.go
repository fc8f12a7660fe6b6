// Package spell carries out the spells (R13). Each has a row in behaviours, which says
// what it does, and one in the board package's grimoire, which says how it is aimed.
package spell

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Cast is a spell that has been spent, as things stood before any spell acted.
type Cast struct {
	Spell  board.Spell
	Caster state.Unit
	Target mapdata.ID
}

// step orders the spells (R13.3). Those of one step act at once.
type step uint8

const (
	movement step = iota // it has already acted, whatever happened to its caster
	destruction
	sealing
	domination
	summoning
	rest
)

// behaviour is what a spell does.
type behaviour struct {
	step   step
	rivals bool // two on one province both fail
	// aim looks at the board as the step begins and changes nothing. It returns
	// the spell's act, or nil if there is no valid target.
	aim func(c *state.Change, cast Cast) (act func())
	// end, if set, undoes an effect that has run out, and is no longer among those in force.
	end func(c *state.Change, e state.Effect)
}

var behaviours = map[board.Spell]behaviour{
	board.Curse:    {step: movement},
	board.Shambler: {step: destruction, aim: destroy},
	board.Wave:     {step: destruction, aim: destroy},
	board.Winds:    {step: destruction, aim: destroy},
	board.Barrier:  {step: sealing, aim: seal},
	board.Dominate: {step: domination, rivals: true, aim: dominate, end: release},
	board.Call:     {step: summoning, rivals: true, aim: call, end: dismiss},
	board.Gate:     {step: rest, aim: link},
	board.Sign:     {step: rest, aim: link},
	board.Hunter:   {step: rest, aim: hunt},
	board.Levitate: {step: rest, aim: levitate, end: land},
	board.Mist:     {step: rest, aim: mist},
	board.Powder:   {step: rest, aim: powder},
}

// Act carries out a season's casts, after movement and before retreats.
func Act(c *state.Change, casts []Cast) {
	var live []Cast
	for _, cast := range casts {
		c.Spend(cast.Caster.Power, cast.Spell)
		cast.tell(c, view.Cast)
		dislodged := slices.ContainsFunc(c.Dislodged, func(d state.Dislodged) bool { return d.ID == cast.Caster.ID })
		if dislodged && behaviours[cast.Spell].step != movement {
			cast.tell(c, view.Smothered)
			continue
		}
		if cast.Spell.Lore().Aim == board.AtProvince {
			c.Reveal(cast.Target, state.Everyone)
		}
		live = append(live, cast)
	}
	for s := destruction; s <= rest; s++ {
		var acts []func()
		for _, cast := range live {
			if behaviours[cast.Spell].step == s {
				acts = append(acts, cast.aim(c, live))
			}
		}
		for _, act := range acts {
			act()
		}
	}
}

func (cast Cast) aim(c *state.Change, all []Cast) (act func()) {
	rival := func(other Cast) bool {
		return other.Spell == cast.Spell && other.Target == cast.Target && other.Caster.ID != cast.Caster.ID
	}
	if behaviours[cast.Spell].rivals && slices.ContainsFunc(all, rival) {
		return func() { cast.tell(c, view.Contested) }
	}
	if act = behaviours[cast.Spell].aim(c, cast); act == nil {
		return func() { cast.tell(c, view.Fizzled) }
	}
	return act
}

func (cast Cast) tell(c *state.Change, what view.Happening) {
	told := state.Everyone
	if cast.Spell.Lore().Secret {
		told = state.Private(cast.Caster.Power)
	}
	c.Tell(told, cast.event(what))
}

func (cast Cast) event(what view.Happening) view.Event {
	return view.Event{What: what, Power: cast.Caster.Power, Unit: cast.Caster.Ref(), Spell: cast.Spell, To: cast.Target}
}

// enforce puts the cast in force for as long as its spell lasts (R13.4).
func (cast Cast) enforce(c *state.Change, e state.Effect) {
	e.Spell, e.Power = cast.Spell, cast.Caster.Power
	if years := cast.Spell.Lore().Years; years > 0 {
		e.Until = lasting(c, years)
	}
	c.Effects = append(c.Effects, e)
}

func lasting(c *state.Change, years int) int { return state.Season(c.Phase) + 2*years }

// touchable lists the units in a province that a new spell can touch.
func touchable(c *state.Change, p mapdata.ID) []state.Unit {
	return slices.DeleteFunc(c.In(p), func(u state.Unit) bool { return c.Under(&u, board.Barrier) })
}

// self is the caster, or nil if it has been lost or sealed in an earlier step.
func (cast Cast) self(c *state.Change) *state.Unit {
	if u := c.Unit(cast.Caster.ID); u != nil && !c.Under(u, board.Barrier) {
		return u
	}
	return nil
}

// forEach is the act of doing one thing to each victim, or nil if there are none.
func forEach(victims []state.Unit, do func(state.UnitID)) func() {
	if len(victims) == 0 {
		return nil
	}
	return func() {
		for _, u := range victims {
			do(u.ID)
		}
	}
}
