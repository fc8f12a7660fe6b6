package draw

import (
	"crypto/sha256"
	"math"
	"slices"
	"sync"

	"cthulhoid/mapdata"
)

// A geography is a map's shapes in the pen's measure, and all that is worked out from them alone.
type geography struct {
	*mapdata.Map
	size    point
	wrap    bool
	regions []region // by ID
	borders []border

	scenery, canals, straits []line
	// A diagram's outlines are made up. It has gaps where no province is, and may leave borders unshown.
	diagram bool
	unshown [][2]mapdata.ID

	*colouring

	// refusal is what Check says of the map. If it is set, nothing else is.
	refusal error
	terrain cellGrid
	// A crowded plan leaves room for units, and a bare one gives it to names.
	crowded, bare func() *plan
}

type region struct {
	rings           []line
	anchors, coasts []point
	borders         []*border
	cells           int
}

type border struct {
	left, right mapdata.ID
	line        line
}

func (b *border) joins(p, q mapdata.ID) bool {
	return b.left == p && b.right == q || b.left == q && b.right == p
}

// Maps are known by their source, since a game's own map may be loaded many times.
var geographies = newCache[[sha256.Size]byte, *geography](8)

func geographyOf(m *mapdata.Map) *geography {
	return geographies.get(sha256.Sum256(m.Source()), func() *geography {
		if err := Check(m); err != nil {
			return &geography{refusal: err}
		}
		g := &geography{Map: m, regions: make([]region, m.Len()+1), diagram: m.Outlines() == nil, colouring: colouringOf(m)}
		g.trace(outlinesOf(m))
		for i, b := range g.borders {
			for _, id := range []mapdata.ID{b.left, b.right} {
				g.regions[id].borders = append(g.regions[id].borders, &g.borders[i])
			}
		}
		g.fillGrid()
		g.crowded = sync.OnceValue(func() *plan { return g.plan(true) })
		g.bare = sync.OnceValue(func() *plan { return g.plan(false) })
		return g
	})
}

func (g *geography) trace(o *mapdata.Outlines) {
	scale := measure(g.Map, o)
	convert := func(points []mapdata.Point) line {
		l := make(line, len(points))
		for i, p := range points {
			l[i] = pt(float64(p.X), float64(p.Y)).Mul(scale)
		}
		return l
	}
	convertAll := func(lines [][]mapdata.Point) (all []line) {
		for _, points := range lines {
			all = append(all, convert(points))
		}
		return all
	}
	g.size, g.wrap = pt(float64(o.Width), float64(o.Height)).Mul(scale), o.Wrap
	g.unshown = o.Unshown
	g.scenery, g.canals, g.straits = convertAll(o.Scenery), convertAll(o.Canals), convertAll(o.Straits)
	for _, id := range g.IDs() {
		s := o.Shapes[id]
		g.regions[id] = region{rings: convertAll(s.Rings), anchors: convert(s.Anchors), coasts: convert(s.Coasts)}
	}
	for _, b := range o.Borders {
		for _, part := range g.offFrame(convert(b.Points)) {
			g.borders = append(g.borders, border{b.Left, b.Right, part})
		}
	}
}

// measure finds the scale at which a typical province holds a unit and its code.
func measure(m *mapdata.Map, o *mapdata.Outlines) float64 {
	const least, most = 900, 4000
	spacing := 72.0
	if m.Outlines() == nil {
		spacing = 82 // a diagram's small provinces have no sea to spill into
	}
	var gaps []float64
	for _, a := range m.IDs() {
		gap, p := math.Inf(1), o.Shapes[a].Anchors[0]
		for _, b := range m.IDs() {
			if q := o.Shapes[b].Anchors[0]; a != b {
				gap = min(gap, math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y)))
			}
		}
		gaps = append(gaps, gap)
	}
	slices.Sort(gaps)
	side := float64(max(o.Width, o.Height))
	return min(max(spacing/gaps[len(gaps)/2], least/side), most/side)
}

// offFrame gives the parts of a line that do not run along the picture's edge.
func (g *geography) offFrame(l line) (parts []line) {
	along := func(a, b, far float64) bool { return max(a, b) < 0.1 || min(a, b) > far-0.1 }
	start := 0
	for i := 1; i <= len(l); i++ {
		if i == len(l) || along(l[i-1].Y, l[i].Y, g.size.Y) || !g.wrap && along(l[i-1].X, l[i].X, g.size.X) {
			if i-start > 1 {
				parts = append(parts, l[start:i])
			}
			start = i
		}
	}
	return parts
}

func (g *geography) water(id mapdata.ID) bool { return g.Province(id).Terrain.Water() }

// near is whichever copy of p, on a map that wraps, is nearest to another point.
func (g *geography) near(p, to point) point {
	if g.wrap {
		p.X -= g.size.X * math.Round((p.X-to.X)/g.size.X)
	}
	return p
}

// frontier lists the lines between two provinces.
func (g *geography) frontier(a, b mapdata.ID) (lines []line) {
	for _, border := range g.regions[a].borders {
		if border.joins(a, b) {
			lines = append(lines, border.line)
		}
	}
	return lines
}

// crossing is the middle of the longest line between two provinces.
func (g *geography) crossing(a, b mapdata.ID) (at point, ok bool) {
	longest := 0.0
	for _, l := range g.frontier(a, b) {
		if length := l.Len(); length > longest {
			at, _ = l.At(length / 2)
			longest = length
		}
	}
	return at, longest > 0
}
