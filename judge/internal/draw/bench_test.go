package draw

import (
	"testing"

	"cthulhoid/judge/board"
)

func BenchmarkPaint(b *testing.B) {
	world := builtin("world")
	near, _ := showcase(board.Nyogtha).CloseUp()
	for _, c := range []struct {
		name  string
		scene Scene
	}{{"board", showcase(board.Nyogtha)}, {"close-up", near}} {
		b.Run(c.name, func(b *testing.B) {
			png, err := Paint(world, c.scene)
			for b.Loop() && err == nil {
				png, err = Paint(world, c.scene)
			}
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(len(png))/1000, "KB")
		})
	}
}
