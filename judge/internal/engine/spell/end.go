package spell

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
)

// Expire ends the spells whose last season this was (R13.4).
func Expire(c *state.Change) {
	season := state.Season(c.Phase)
	End(c, func(e state.Effect) bool { return e.Until != 0 && e.Until <= season })
}

// End ends the chosen effects. The report shows a unit that is seen either before or after (R11.3).
// An unseen captive is neither, so its master loses sight of it.
func End(c *state.Change, chosen func(state.Effect) bool) {
	if !slices.ContainsFunc(c.Effects, chosen) {
		return
	}
	for u := range c.All {
		if !c.Hidden(u) {
			u.Glimpse = state.Everyone
		}
	}
	for i := slices.IndexFunc(c.Effects, chosen); i >= 0; i = slices.IndexFunc(c.Effects, chosen) {
		e := c.Effects[i]
		c.Effects = slices.Delete(c.Effects, i, i+1)
		tellEnd(c, e)
		if end := behaviours[e.Spell].end; end != nil {
			end(c, e)
		}
	}
}

func tellEnd(c *state.Change, e state.Effect) {
	ended := view.Event{What: view.Ended, Power: e.Power, Spell: e.Spell, At: e.At, To: e.To}
	switch u := c.Unit(e.Unit); {
	case e.Spell == board.Mist && u == nil:
		c.Tell(state.Everyone&^state.Private(e.Power), ended) // its own power heard when the caster was lost
	case e.Spell == board.Mist:
		c.Tell(state.Everyone, ended)
	case u != nil:
		ended.Unit = u.Ref()
		c.Tell(c.Seers(u), ended)
	case e.Spell.Lore().Secret && !e.Open:
		c.Tell(state.Private(e.Power), ended)
	default:
		c.Tell(state.Everyone, ended)
	}
}
