package raster

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/vector"
)

// Mask is how much of each pixel a shape covers, as runs along the rows that it touches.
type Mask struct {
	bounds image.Rectangle
	runs   []run
	levels []uint8
}

// A run is n pixels. They are wholly covered if levels is negative, and otherwise
// their levels of coverage start at that index.
type run struct{ x, y, n, levels int32 }

type workspace struct {
	vector.Rasterizer
	alpha []uint8
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Shape is the mask of the rings, within a rectangle. A hole winds against the ring around it.
func Shape(within image.Rectangle, rings ...Line) *Mask {
	box := Bounds(rings...).Intersect(within)
	m := &Mask{bounds: box}
	if box.Empty() {
		return m
	}
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	w.Reset(box.Dx(), box.Dy())
	w.DrawOp = draw.Src
	for _, ring := range rings {
		w.trace(ring, box)
	}
	w.alpha = slices.Grow(w.alpha[:0], box.Dx()*box.Dy())[:box.Dx()*box.Dy()]
	coverage := &image.Alpha{Pix: w.alpha, Stride: box.Dx(), Rect: w.Bounds()}
	w.Draw(coverage, coverage.Rect, image.Opaque, image.Point{})
	for y := range box.Dy() {
		m.addRow(w.alpha[y*box.Dx():][:box.Dx()], box.Min.X, box.Min.Y+y)
	}
	return m
}

// trace adds a ring in short steps held just outside the box, since the
// rasteriser's fixed-point sums overflow on points that are far beyond it.
func (w *workspace) trace(ring Line, box image.Rectangle) {
	if len(ring) < 3 {
		return
	}
	const step = 16
	local := func(p Point) (x, y float32) {
		return float32(min(max(p.X-float64(box.Min.X), -step), float64(box.Dx()+step))),
			float32(min(max(p.Y-float64(box.Min.Y), -step), float64(box.Dy()+step)))
	}
	from := ring[len(ring)-1]
	w.MoveTo(local(from))
	for _, to := range ring {
		for i, n := 1.0, math.Ceil(from.To(to)/step); i < n; i++ {
			w.LineTo(local(from.Mix(to, i/n)))
		}
		w.LineTo(local(to))
		from = to
	}
	w.ClosePath()
}

// The least alpha that shows at all, and the least that counts as whole.
const faintest, whole = 255/opaque/2 + 1, 255 - 255/opaque/2

func (m *Mask) addRow(row []uint8, left, y int) {
	for x := 0; x < len(row); {
		start, levels := x, len(m.levels)
		switch {
		case len(row)-x >= 8 && [8]uint8(row[x:]) == [8]uint8{}:
			x += 8
			continue
		case row[x] < faintest:
			x++
			continue
		case isSolid(row[x:]):
			levels = -1
			for x < len(row) && row[x] >= whole {
				x++
			}
		default:
			for ; x < len(row) && row[x] >= faintest && !isSolid(row[x:]); x++ {
				m.levels = append(m.levels, uint8((int(row[x])*opaque+127)/255))
			}
		}
		m.runs = append(m.runs, run{int32(left + start), int32(y), int32(x - start), int32(levels)})
	}
}

// isSolid reports whether the row starts with enough whole pixels to be worth a run of their own.
func isSolid(row []uint8) bool {
	const enough = 12
	return len(row) >= enough && row[0] >= whole && row[enough-1] >= whole && slices.Min(row[:enough]) >= whole
}

// Each visits the pixels that the mask mostly covers.
func (m *Mask) Each(visit func(x, y int)) {
	for _, r := range m.runs {
		for i := range r.n {
			if r.levels < 0 || m.levels[r.levels+i] > opaque/2 {
				visit(int(r.x+i), int(r.y))
			}
		}
	}
}

// Bounds is the smallest rectangle of pixels that holds the lines.
func Bounds(lines ...Line) image.Rectangle {
	low, high := Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, line := range lines {
		for _, p := range line {
			low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
		}
	}
	if low.X > high.X {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(low.X)), int(math.Floor(low.Y)), int(math.Ceil(high.X)), int(math.Ceil(high.Y)))
}

// Stroke gives the rings around lines of a width, with round ends and joins.
func Stroke(width float64, lines ...Line) []Line {
	rings := make([]Line, 0, len(lines))
	for _, line := range lines {
		line = slices.CompactFunc(slices.Clone(line), func(a, b Point) bool { return a.To(b) < 1e-6 })
		if len(line) == 1 {
			line = append(line, line[0].Add(Point{0.01, 0}))
		}
		if len(line) > 1 {
			ring := strokeSide(make(Line, 0, 5*len(line)+16), line, width/2)
			slices.Reverse(line)
			rings = append(rings, strokeSide(ring, line, width/2))
		}
	}
	return rings
}

// strokeSide adds one side of a stroke to a ring, and the cap at its far end.
func strokeSide(ring, line Line, radius float64) Line {
	for i := 1; i < len(line); i++ {
		along := line[i].Sub(line[i-1]).Unit()
		out := along.Right().Mul(-radius)
		ring = append(ring, line[i-1].Add(out), line[i].Add(out))
		turn := math.Pi
		if i+1 < len(line) {
			next := line[i+1].Sub(line[i])
			turn = math.Atan2(along.Right().Dot(next), along.Dot(next))
		}
		if turn < 0 {
			ring = append(ring, line[i])
		} else if turn*radius > 1 {
			from := math.Atan2(out.Y, out.X)
			ring = append(ring, Arc(line[i], radius, from, from+turn)...)
		}
	}
	return ring
}
