package mapdata

import (
	"math"
	"slices"
)

// complete works out what a map file's own outlines leave unsaid.
func (o *Outlines) complete(m *Map) {
	for _, id := range m.ids {
		shape := &o.Shapes[id]
		shape.orient()
		if shape.Anchors == nil {
			shape.Anchors = []Point{shape.deepest()}
		}
	}
	o.findBorders()
	for _, id := range m.ids {
		if shape := &o.Shapes[id]; len(shape.Coasts) == 0 {
			for i := range m.provinces[id].Coasts {
				shape.Coasts = append(shape.Coasts, o.coastAnchor(m, Place{id, Coast(i + 1)}))
			}
		}
	}
	for i, canal := range m.canals {
		for _, b := range o.Borders {
			if slices.Contains(canal.Banks[:], b.Left) && slices.Contains(canal.Banks[:], b.Right) && len(b.Points) > len(o.Canals[i]) {
				o.Canals[i] = b.Points
			}
		}
	}
}

// orient turns each ring so that the province is on its left.
func (s *Shape) orient() {
	for i, ring := range s.Rings {
		// Rings may share corners, so the test is of a point on a side.
		side, hole := between(ring[0], ring[1], 0.5), false
		for j, other := range s.Rings {
			hole = hole != (i != j && encloses(other, side))
		}
		if clockwise(ring) != hole {
			slices.Reverse(ring)
		}
	}
}

// deepest tries a grid of points for the one furthest inside.
func (s *Shape) deepest() Point {
	const tries = 24
	corners := slices.Concat(s.Rings...)
	low, high := corners[0], corners[0]
	for _, p := range corners {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	middle := between(low, high, 0.5)
	best, most := middle, math.Inf(-1)
	for i := range tries * tries {
		p := Point{between(low, high, float32(i%tries)/tries).X, between(low, high, float32(i/tries)/tries).Y}
		if depth := s.depth(p); depth > 0 && depth-distance(p, middle)/20 > most {
			best, most = p, depth-distance(p, middle)/20
		}
	}
	return best
}

// depth is the distance from p to the outline, and is negative outside it.
func (s *Shape) depth(p Point) float64 {
	nearest, sign := math.Inf(1), -1.0
	for _, ring := range s.Rings {
		if encloses(ring, p) {
			sign = -sign
		}
		for i, a := range ring {
			nearest = min(nearest, distance(p, nearestOn(a, ring[(i+1)%len(ring)], p)))
		}
	}
	return sign * nearest
}

// side is one straight stretch of an outline.
type side struct{ from, to Point }

// sideOf gives the same side on either hand of the seam.
func (o *Outlines) sideOf(from, to Point) side {
	if o.Wrap {
		shift := o.Width * float32(math.Floor(float64(min(from.X, to.X)/o.Width)))
		from.X, to.X = from.X-shift, to.X-shift
	}
	return side{from, to}
}

// findBorders pairs the sides that two outlines share. Any other side has nothing on its right.
func (o *Outlines) findBorders() {
	owners := map[side]ID{}
	for id, shape := range o.Shapes {
		for _, ring := range shape.Rings {
			for i, from := range ring {
				owners[o.sideOf(from, ring[(i+1)%len(ring)])] = ID(id)
			}
		}
	}
	for id, shape := range o.Shapes {
		for _, ring := range shape.Rings {
			for _, b := range o.divide(ID(id), ring, owners) {
				if b.Right < b.Left { // the province opposite has the same line
					o.Borders = append(o.Borders, b)
				}
			}
		}
	}
}

// divide cuts a ring wherever the province beside it changes.
func (o *Outlines) divide(id ID, ring []Point, owners map[side]ID) (parts []Border) {
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		if beside := owners[o.sideOf(to, from)]; i == 0 || beside != parts[len(parts)-1].Right {
			parts = append(parts, Border{id, beside, []Point{from}})
		}
		last := &parts[len(parts)-1]
		last.Points = append(last.Points, to)
	}
	if last := &parts[len(parts)-1]; len(parts) > 1 && last.Right == parts[0].Right {
		last.Points = append(last.Points, parts[0].Points[1:]...)
		return parts[1:]
	}
	return parts
}

// coastAnchor is most of the way from a province's anchor to its edge, towards what the coast borders.
func (o *Outlines) coastAnchor(m *Map, coast Place) Point {
	shape := &o.Shapes[coast.Province]
	var sum Point
	for _, next := range m.Fleet(coast) {
		anchor := o.Shapes[next.Province].Anchors[0]
		sum = Point{sum.X + anchor.X, sum.Y + anchor.Y}
	}
	towards := between(Point{}, sum, 1/float32(len(m.Fleet(coast))))
	edge := shape.Rings[0][0]
	for _, ring := range shape.Rings {
		for i, a := range ring {
			if p := nearestOn(a, ring[(i+1)%len(ring)], towards); distance(p, towards) < distance(edge, towards) {
				edge = p
			}
		}
	}
	return between(shape.Anchors[0], edge, 0.7)
}

func between(a, b Point, t float32) Point { return Point{a.X + (b.X-a.X)*t, a.Y + (b.Y-a.Y)*t} }

func distance(a, b Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

// nearestOn returns the point between a and b that is nearest to p.
func nearestOn(a, b, p Point) Point {
	dx, dy := b.X-a.X, b.Y-a.Y
	square := dx*dx + dy*dy
	if square == 0 {
		return a
	}
	return between(a, b, min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/square, 0), 1))
}

func encloses(ring []Point, p Point) (inside bool) {
	a := ring[len(ring)-1]
	for _, b := range ring {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// clockwise is as the picture is seen, with Y running down.
func clockwise(ring []Point) bool {
	var area float64
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		area += float64(a.X)*float64(b.Y) - float64(b.X)*float64(a.Y)
	}
	return area > 0
}
