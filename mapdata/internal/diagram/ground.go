package diagram

import (
	"image"
	"maps"
	"math"
	"slices"
)

const (
	nobody = -1
	// margin is how far a province spreads from its links, if nothing is in its way.
	margin = 58
)

// ground is a grid that says whose each cell is.
type ground struct {
	image.Rectangle
	origin    complex128
	cell      float64
	owners    []int
	provinces int
}

func (g *ground) owner(c image.Point) int {
	if !c.In(g.Rectangle) {
		return nobody
	}
	return g.owners[c.Y*g.Dx()+c.X]
}

func (g *ground) cellAt(p complex128) image.Point {
	p = times(p-g.origin, 1/g.cell)
	return image.Pt(int(real(p)), int(imag(p)))
}

func newGround(at []complex128) *ground {
	const mostCells, mostSide, edge = 600_000, 4000, complex(margin+12, margin+12)
	low, high := at[0], at[0]
	for _, p := range at {
		low = complex(min(real(low), real(p)), min(imag(low), imag(p)))
		high = complex(max(real(high), real(p)), max(imag(high), imag(p)))
	}
	extent := high - low + 2*edge
	g := &ground{origin: low - edge, provinces: len(at)}
	g.cell = max(4, math.Sqrt(real(extent)*imag(extent)/mostCells), size(extent)/mostSide)
	g.Max = g.cellAt(high + edge).Add(image.Pt(1, 1))
	g.owners = slices.Repeat([]int{nobody}, g.Dx()*g.Dy())
	return g
}

// divide gives each cell to the province whose share of a link is nearest.
func divide(w *web, neighbours [][]int) *ground {
	g := newGround(w.at)
	nearest := slices.Repeat([]float64{math.Inf(1)}, len(g.owners))
	claim := func(p int, end complex128) {
		reach := int(margin/g.cell) + 1
		area := image.Rectangle{g.cellAt(w.at[p]), g.cellAt(end)}.Canon().Inset(-reach - 1).Intersect(g.Rectangle)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				here, i := g.origin+times(complex(float64(x)+0.5, float64(y)+0.5), g.cell), y*g.Dx()+x
				off := fromLine(here, w.at[p], end)
				// Counting the way to the province's middle as well makes it rounder.
				score := off + 0.35*(distance(here, w.at[p])-w.radius[p])
				if off < margin && score < nearest[i] {
					g.owners[i], nearest[i] = p, score
				}
			}
		}
	}
	for p, own := range w.linksByProvince() {
		claim(p, w.at[p])
		for _, l := range own {
			claim(p, w.at[p]+times(w.at[l.b]-w.at[p], 0.1+w.radius[p]/w.length(l)))
		}
	}
	g.part(neighbours)
	return g
}

// part leaves a gap between any two provinces that have met and do not border.
func (g *ground) part(neighbours [][]int) {
	owners := slices.Clone(g.owners)
	for i, owner := range g.owners {
		for _, step := range steps {
			other := g.owner(image.Pt(i%g.Dx(), i/g.Dx()).Add(step))
			if owner != nobody && other != nobody && other != owner && !slices.Contains(neighbours[owner], other) {
				owners[i] = nobody
			}
		}
	}
	g.owners = owners
}

var (
	// steps are east, south, west and north.
	steps = []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	// around holds the cells at a corner, so that step i has around[i] on its left and around[i+1] on its right.
	around = []image.Point{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}, {0, -1}}
)

// An edge is the side of a cell that leaves a corner by one of the steps.
type edge struct {
	from image.Point
	step int
}

func (g *ground) sides(e edge) (left, right int) {
	return g.owner(e.from.Add(around[e.step])), g.owner(e.from.Add(around[e.step+1]))
}

// trace follows the edge of each province's cells, and smooths it.
func (g *ground) trace() Picture {
	var edges []edge
	beside := map[image.Point][]image.Point{} // the corners that a line leads to from each
	for y := range g.Dy() + 1 {
		for x := range g.Dx() + 1 {
			for step := range steps {
				e := edge{image.Pt(x, y), step}
				if left, right := g.sides(e); left != right {
					edges, beside[e.from] = append(edges, e), append(beside[e.from], e.from.Add(steps[step]))
				}
			}
		}
	}
	places := smooth(beside)
	picture := Picture{Size: times(complex(float64(g.Dx()), float64(g.Dy())), g.cell), Rings: make([][][]complex128, g.provinces)}
	walked := map[edge]bool{}
	for _, e := range edges {
		owner, _ := g.sides(e)
		var ring []complex128
		for ; owner != nobody && !walked[e]; e = g.next(e, owner) {
			walked[e] = true
			// Every third corner is enough for a smooth line, and a neighbour keeps the same ones.
			if len(beside[e.from]) > 2 || (e.from.X+e.from.Y)%3 == 0 {
				ring = append(ring, times(places[e.from], g.cell))
			}
		}
		if len(ring) >= 3 {
			picture.Rings[owner] = append(picture.Rings[owner], ring)
		}
	}
	return picture
}

// next is the edge after e that keeps the owner on its left.
func (g *ground) next(e edge, owner int) edge {
	after := edge{from: e.from.Add(steps[e.step])}
	for _, turn := range []int{3, 0, 1} {
		after.step = (e.step + turn) % len(steps)
		if left, right := g.sides(after); left == owner && right != owner {
			break
		}
	}
	return after
}

// smooth moves each corner towards the two beside it. Those where three lines meet stay put.
func smooth(beside map[image.Point][]image.Point) map[image.Point]complex128 {
	const passes = 8
	places := make(map[image.Point]complex128, len(beside))
	for corner := range beside {
		places[corner] = complex(float64(corner.X), float64(corner.Y))
	}
	for range passes {
		before := maps.Clone(places)
		for corner, others := range beside {
			if len(others) == 2 {
				places[corner] = times(before[others[0]]+before[corner]+before[others[1]], 1.0/3)
			}
		}
	}
	return places
}
