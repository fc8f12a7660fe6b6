package spell

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
)

// A gate and an Elder Sign each mark a link, which the route package opens or closes.
func init() {
	link := behaviour{step: rest, aim: func(c *state.Change, cast Cast) func() {
		return func() { cast.enforce(c, state.Effect{At: cast.Caster.At.Province, To: cast.Target}) }
	}}
	behaviours[board.Gate], behaviours[board.Sign] = link, link
}
