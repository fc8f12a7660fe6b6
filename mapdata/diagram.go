package mapdata

import (
	"slices"

	"cthulhoid/mapdata/internal/diagram"
)

// Diagram makes up outlines from the map's borders, to draw it by if it has none. Two provinces touch only if
// they border; a border that cannot be shown so is in [Outlines.Unshown]. The first call may take a second or so.
func (m *Map) Diagram() *Outlines { return m.diagram() }

func (m *Map) drawDiagram() *Outlines {
	board := diagram.Board{Neighbours: make([][]int, m.Len()), Landmarks: m.landmarks(), Faithful: m.positions != nil}
	for _, id := range m.ids {
		for _, next := range m.Neighbours(id) {
			board.Neighbours[id-1] = append(board.Neighbours[id-1], int(next-1))
		}
	}
	picture := diagram.Draw(board)
	o := &Outlines{
		Width: float32(real(picture.Size)), Height: float32(imag(picture.Size)),
		Shapes: make([]Shape, len(m.provinces)), Canals: make([][]Point, len(m.canals)),
	}
	for _, id := range m.ids {
		o.Shapes[id] = shapeOf(picture.Outlines[id-1])
	}
	o.complete(m)
	o.markBorders(m)
	return o
}

func (p Point) complex() complex128 { return complex(float64(p.X), float64(p.Y)) }

func shapeOf(outline []complex128) Shape {
	ring := make([]Point, len(outline))
	for i, p := range outline {
		ring[i] = Point{float32(real(p)), float32(imag(p))}
	}
	return Shape{Rings: [][]Point{ring}}
}

// landmarks gives the positions in the file, or else places the provinces that have a namesake on a built-in map, using the one that has more.
func (m *Map) landmarks() (best map[int]complex128) {
	if m.positions != nil {
		best = map[int]complex128{}
		for i, p := range m.positions[1:] {
			best[i] = p.complex()
		}
		return best
	}
	for _, other := range []*Map{standard.get(), world.get()} {
		found := map[int]complex128{}
		for _, id := range m.ids {
			if namesake := other.index.exact(m.provinces[id].Name); namesake != 0 {
				found[int(id-1)] = other.Outlines().Shapes[namesake].Anchors[0].complex()
			}
		}
		if len(found) > len(best) {
			best = found
		}
	}
	return best
}

// markBorders lists the borders that are too short to see, and draws the water that fleets follow between two lands.
func (o *Outlines) markBorders(m *Map) {
	const shortest = 8
	longest := map[[2]ID][]Point{}
	for _, b := range o.Borders {
		if pair := [2]ID{b.Right, b.Left}; len(b.Points) > len(longest[pair]) {
			longest[pair] = b.Points
		}
	}
	for _, a := range m.ids {
		for _, b := range m.Neighbours(a) {
			line := longest[[2]ID{a, b}]
			switch {
			case a > b:
			case line == nil || distance(line[0], line[len(line)/2])+distance(line[len(line)/2], line[len(line)-1]) < shortest:
				o.Unshown = append(o.Unshown, [2]ID{a, b})
			case !m.Coastal(a) || !m.Coastal(b) || !m.sails(a, b):
			case !slices.Contains(m.Army(a), b):
				o.Straits = append(o.Straits, line)
			case !m.shareSea(a, b):
				middle := line[len(line)/2]
				o.Straits = append(o.Straits, []Point{between(middle, o.Shapes[a].Anchors[0], 0.4), middle, between(middle, o.Shapes[b].Anchors[0], 0.4)})
			}
		}
	}
}

func (m *Map) sails(from, to ID) bool {
	return slices.ContainsFunc(m.Fleet(Place{Province: from}), func(p Place) bool { return p.Province == to })
}

func (m *Map) shareSea(a, b ID) bool {
	return slices.ContainsFunc(m.Fleet(Place{Province: a}), func(p Place) bool {
		return m.provinces[p.Province].Terrain.Water() && m.sails(b, p.Province)
	})
}
