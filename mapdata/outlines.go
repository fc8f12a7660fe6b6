package mapdata

import (
	"encoding/json"
	"slices"

	"cthulhoid/mapdata/internal/outline"
)

// Point is a position in a map's picture. Y runs down.
type Point struct{ X, Y float32 }

// Outlines is the geometry from which a map is drawn.
type Outlines struct {
	Width, Height float32
	// Wrap is set if the left and right edges meet. Lines may then run past
	// either edge, and are to be drawn at X, X-Width and X+Width.
	Wrap    bool
	Shapes  []Shape   // by ID
	Borders []Border  // every line between two regions, once
	Scenery [][]Point // rings of land that belongs to no province
	Canals  [][]Point // a line for each of Map.Canals; it may be empty
	Straits [][]Point // lines of water across a land province
	Unshown [][2]ID   // in a [Map.Diagram], the provinces that border and do not touch
}

// Shape is one province's part of the picture.
type Shape struct {
	Rings   [][]Point // each closes itself; a hole winds the other way
	Anchors []Point   // the first is where its units and code go; a wide sea has more, for its code
	Coasts  []Point   // where a fleet stands on each of Province.Coasts
}

// Border is a line with one province on each side. Zero stands for scenery, or for nothing.
type Border struct {
	Left, Right ID
	Points      []Point
}

// Outlines returns the map's geometry, or nil if it has none.
func (m *Map) Outlines() *Outlines {
	if m.outlines == nil {
		return nil
	}
	return m.outlines()
}

// decodeOutlines reads the generator's file for m.
func (m *Map) decodeOutlines(data []byte) *Outlines {
	var file outline.File
	if err := json.Unmarshal(data, &file); err != nil {
		panic("mapdata: built-in outlines are faulty: " + err.Error())
	}
	o := &Outlines{Width: file.Width, Height: file.Height, Wrap: file.Wrap, Shapes: make([]Shape, len(m.provinces))}
	edges := map[string][][]Point{} // by code, each line running with that region on its left
	for _, arc := range file.Arcs {
		line, back := points(arc.Points), points(arc.Points)
		slices.Reverse(back)
		edges[arc.Left], edges[arc.Right] = append(edges[arc.Left], line), append(edges[arc.Right], back)
		o.Borders = append(o.Borders, Border{m.index.exact(arc.Left), m.index.exact(arc.Right), line})
	}
	o.Scenery = o.rings(edges[outline.Scenery])
	for _, id := range m.ids {
		p, shape := &m.provinces[id], &o.Shapes[id]
		shape.Rings, shape.Anchors = o.rings(edges[p.Code]), points(file.Anchors[p.Code])
		for _, coast := range p.Coasts {
			shape.Coasts = append(shape.Coasts, points(file.Anchors[p.Code+"/"+coast])...)
		}
	}
	for _, canal := range m.canals {
		o.Canals = append(o.Canals, points(file.Canals[canal.Name]))
	}
	for _, strait := range file.Straits {
		o.Straits = append(o.Straits, points(strait))
	}
	return o
}

func points(stored []outline.Point) []Point {
	line := make([]Point, len(stored))
	for i, p := range stored {
		line[i] = Point{p[0], p[1]}
	}
	return line
}

// rings joins one region's lines end to end.
func (o *Outlines) rings(lines [][]Point) (rings [][]Point) {
	for len(lines) > 0 {
		ring := slices.Clone(lines[0])
		lines = lines[1:]
		for {
			end := ring[len(ring)-1]
			i := slices.IndexFunc(lines, func(line []Point) bool { return o.same(line[0], end) })
			if i < 0 || o.same(ring[0], end) {
				break
			}
			for _, p := range lines[i][1:] {
				ring = append(ring, Point{p.X + (end.X - lines[i][0].X), p.Y})
			}
			lines = slices.Delete(lines, i, i+1)
		}
		// A ring that circles the globe is closed along the bottom edge, and so that edge is no ring itself.
		switch first, last := ring[0], ring[len(ring)-1]; {
		case first == last:
			rings = append(rings, ring[:len(ring)-1])
		case first.Y != o.Height:
			rings = append(rings, append(ring, Point{last.X, o.Height}, Point{first.X, o.Height}))
		}
	}
	return rings
}

// same compares two junctions, which lie on whole pixels.
func (o *Outlines) same(a, b Point) bool {
	return a == b || o.Wrap && a.Y == b.Y && int(a.X-b.X)%int(o.Width) == 0
}
