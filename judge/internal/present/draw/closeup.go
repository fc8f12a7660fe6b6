package draw

import (
	"fmt"
	"math"
	"slices"
)

// closeWidth is the width of a close-up in pixels: twice a phone's.
const closeWidth = 720

// closeSpans are the widths of map that a close-up may show. The widest is the
// most whose codes can be read on a phone, and there are few so that their backgrounds can be kept.
var closeSpans = []float64{600, 780, 980}

// continentSpan is wider still, since a continent that was asked for should be whole.
const continentSpan = 1300

// A landmark is something that a close-up should show.
type landmark struct {
	at     point
	weight float64
}

const unitWeight = 3

// closeCrop is the closest crop that holds all the viewer's units and centres, or else the one that holds most.
func (lay *layout) closeCrop() crop {
	const margin, tallest, shortest = 75, 1.25, 0.8
	marks := lay.landmarks()
	if len(marks) == 0 {
		return lay.wholeBoard()
	}
	var (
		held   []landmark
		window box
	)
	spans := closeSpans
	if lay.scene.Focus != nil {
		spans = append(slices.Clip(spans), continentSpan)
	}
	for _, span := range spans {
		window = box{width: min(span, lay.size.X), height: min(span*tallest, lay.size.Y)}
		held = lay.densest(marks, window.inset(margin))
		if len(held) == len(marks) {
			break
		}
	}
	low, high := held[0].at, held[0].at
	for _, m := range held {
		low, high = pt(min(low.X, m.at.X), min(low.Y, m.at.Y)), pt(max(high.X, m.at.X), max(high.Y, m.at.Y))
	}
	window.centre = low.Mix(high, 0.5)
	window.height = min(window.height, max(high.Y-low.Y+3*margin, window.width*shortest))
	window.centre.Y = min(max(window.centre.Y, window.height/2), lay.size.Y-window.height/2)
	if !lay.wrap {
		window.centre.X = min(max(window.centre.X, window.width/2), lay.size.X-window.width/2)
	}
	return crop{window, min(closeWidth/window.width, 2), lay.remark(window)}
}

func (lay *layout) landmarks() (marks []landmark) {
	for _, id := range lay.scene.Focus {
		marks = append(marks, landmark{lay.plan.spots[id], 1})
	}
	if marks != nil {
		marks[0].weight = float64(len(marks))
		return marks
	}
	for _, u := range lay.units {
		if u.power == lay.scene.Viewer {
			marks = append(marks, landmark{u.at, unitWeight})
		}
	}
	for _, s := range lay.strokes {
		if s.power == lay.scene.Viewer && s.kind != gateway {
			marks = append(marks, landmark{s.path[0], 0.5}, landmark{s.path[len(s.path)-1], 0.5})
		}
	}
	if own := lay.scene.side(lay.scene.Viewer); own != nil {
		for _, id := range own.Centres {
			marks = append(marks, landmark{lay.plan.spots[id], 1})
		}
	}
	return marks
}

// densest gives the weightiest landmarks that a frame can hold, all on one side of the seam.
func (lay *layout) densest(marks []landmark, frame box) (best []landmark) {
	most := math.Inf(-1)
	var column, held []landmark
	for _, left := range marks {
		column = column[:0]
		for _, m := range marks {
			m.at = lay.near(m.at, left.at.Add(pt(frame.width/2, 0)))
			if m.at.X >= left.at.X && m.at.X <= left.at.X+frame.width {
				column = append(column, m)
			}
		}
		for _, top := range column {
			weight := 0.0
			held = held[:0]
			for _, m := range column {
				if m.at.Y >= top.at.Y && m.at.Y <= top.at.Y+frame.height {
					held, weight = append(held, m), weight+m.weight
				}
			}
			if weight > most {
				best, most = append(best[:0], held...), weight
			}
		}
	}
	return best
}

// remark warns of the viewer's units that the window leaves out.
func (lay *layout) remark(window box) string {
	outside := 0
	for _, u := range lay.units {
		if u.power == lay.scene.Viewer && !u.marks.has(lost) && !window.holds(lay.near(u.at, window.centre)) {
			outside++
		}
	}
	switch {
	case outside == 0 || lay.scene.Focus != nil:
		return ""
	case outside == 1:
		return "1 of your units is off this map"
	}
	return fmt.Sprintf("%d of your units are off this map", outside)
}
