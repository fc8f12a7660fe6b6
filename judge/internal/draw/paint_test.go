package draw

import (
	"testing"

	"cthulhoid/judge/board"
)

func TestShowcase(t *testing.T) {
	painted(t, builtin("world"), showcase(board.GM))
	for _, p := range board.Cthulhoid.Powers() {
		t.Run(p.String(), func(t *testing.T) {
			near, _ := showcase(p).CloseUp()
			painted(t, builtin("world"), near)
		})
	}
}
