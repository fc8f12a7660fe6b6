package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
)

func init() {
	behaviours[board.Hunter] = behaviour{step: rest, aim: func(c *state.Change, cast Cast) func() {
		if cast.self(c) == nil {
			return nil
		}
		return func() { cast.enforce(c, state.Effect{Unit: cast.Caster.ID, At: cast.Caster.At.Province}) }
	}}
}

// Arrive negates each other power's Spectral Hunter that was cast where a Great Old One has just ended a move or retreat.
func Arrive(c *state.Change, u state.Unit) {
	if u.Kind.Great() {
		End(c, func(e state.Effect) bool {
			return e.Spell == board.Hunter && e.At == u.At.Province && e.Power != u.Power
		})
	}
}
