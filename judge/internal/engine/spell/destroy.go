package spell

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
)

// The Shambler and the Wave differ only in where they may be aimed; the Winds spare whatever does not fly.
func init() {
	everything := func(*state.Change, *state.Unit) bool { return true }
	behaviours[board.Shambler] = destroying(everything)
	behaviours[board.Wave] = destroying(everything)
	behaviours[board.Winds] = destroying(func(c *state.Change, u *state.Unit) bool { return c.Mover(u).Flies })
}

func destroying(kills func(*state.Change, *state.Unit) bool) behaviour {
	return behaviour{step: destruction, aim: func(c *state.Change, cast Cast) func() {
		victims := slices.DeleteFunc(touchable(c, cast.Target), func(u state.Unit) bool { return !kills(c, &u) })
		return forEach(victims, func(id state.UnitID) { c.Slay(id, view.Destroyed, cast.Spell) })
	}}
}
