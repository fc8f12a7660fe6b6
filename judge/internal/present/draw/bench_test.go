package draw

import (
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

func BenchmarkPaint(b *testing.B) {
	run := func(name string, m *mapdata.Map, scene Scene) {
		b.Run(name, func(b *testing.B) {
			png, err := Paint(m, scene)
			for b.Loop() && err == nil {
				png, err = Paint(m, scene)
			}
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(len(png))/1000, "KB")
		})
	}
	for variant, viewer := range viewers {
		r := lastMovement(botGame(b, variant, 28)).ReportFor(viewer)
		run(string(variant)+"/board", r.After.Map, Moves(r))
		run(string(variant)+"/close-up", r.After.Map, closeUp(b, Moves(r)))
	}
	run("every-symbol", builtin("world"), showcase(board.GM))
}
