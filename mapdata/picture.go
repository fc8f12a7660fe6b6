package mapdata

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	leastExtent, mostExtent = 10, 100_000
	mostAspect              = 4
	maxPoints               = 50_000
)

var (
	pictureKeys = []string{"width", "height", "wrap"}
	pictures    = []string{"standard", "world"}
	shapeKeys   = []string{"outline", "anchor", "coast-anchors"}
)

// readPicture reads the optional outlines: a built-in map's, or the file's own.
func (l *loader) readPicture(top fields) {
	v := top.table.get("picture")
	if v != nil && v.kind == unstable.Table {
		l.readOwnPicture(fields{&l.faults, v, "picture: "})
		return
	}
	for _, e := range l.entries[1:] {
		for _, key := range shapeKeys {
			if shape := e.table.get(key); shape != nil {
				e.fail(shape, "%s needs a [picture] table, with width and height", key)
				return
			}
		}
	}
	if top.is(v, unstable.String, `"standard", "world", or a table with width and height`) {
		if i := top.choice(v, pictures); i >= 0 && len(l.list) == 0 {
			l.borrowPicture(top, v, pictures[i])
		}
	}
}

// borrowPicture lets a variant of a built-in map keep its outlines, as long as they are still true.
func (l *loader) borrowPicture(top fields, v *value, name string) {
	m := l.Map
	lender := map[string]*builtin{"standard": &standard, "world": &world}[name].get()
	if difference := m.firstDifference(lender); difference != "" {
		top.fail(v, "the %s picture does not fit: %s; remove this line, and the map is drawn as a diagram", name, difference)
		return
	}
	m.outlines = lender.outlines
}

func (m *Map) firstDifference(other *Map) string {
	if m.Len() != other.Len() {
		return "it has " + strconv.Itoa(other.Len()) + " provinces"
	}
	for _, id := range m.ids {
		ours, theirs := &m.provinces[id], &other.provinces[id]
		switch {
		case ours.Terrain.Water() != theirs.Terrain.Water(), !slices.Equal(ours.Coasts, theirs.Coasts):
			return ours.Code + " is unlike " + theirs.Code + ", which has its place in the file"
		case !slices.Equal(m.Neighbours(id), other.Neighbours(id)):
			return ours.Code + " has other neighbours there"
		}
	}
	if !slices.EqualFunc(m.canals, other.canals, func(a, b Canal) bool { return a.Seas == b.Seas }) {
		return "it has other canals"
	}
	return ""
}

// outlineReader reads a file's own outlines.
type outlineReader struct {
	*Outlines
	points int
}

func (l *loader) readOwnPicture(f fields) {
	f.allow(pictureKeys)
	width, widthOK := f.whole(f.need("width", "1600"), leastExtent, mostExtent)
	height, heightOK := f.whole(f.need("height", "1200"), leastExtent, mostExtent)
	if !widthOK || !heightOK {
		return
	}
	if max(width, height) > mostAspect*min(width, height) {
		f.fail(f.table, "one side is more than %d times the other", mostAspect)
	}
	s := outlineReader{Outlines: &Outlines{
		Width: float32(width), Height: float32(height), Wrap: f.flag("wrap"),
		Shapes: make([]Shape, len(l.provinces)), Canals: make([][]Point, len(l.canals)),
	}}
	for _, id := range l.ids {
		s.Shapes[id] = s.shape(l.entries[id].fields, &l.provinces[id])
	}
	m, o := l.Map, s.Outlines
	m.outlines = sync.OnceValue(func() *Outlines {
		o.complete(m)
		return o
	})
}

func (s *outlineReader) shape(f fields, p *Province) (shape Shape) {
	const example = "[[0, 0], [90, 0], [40, 70]]"
	if v := f.need("outline", example); f.is(v, unstable.Array, "a list of points, like "+example) {
		rings := []*value{v}
		if len(v.items) > 0 && len(v.items[0].items) > 0 && v.items[0].items[0].kind == unstable.Array {
			rings = v.items
		}
		if len(rings) > maxList {
			f.fail(v, "outline has more than %d rings", maxList)
			return shape
		}
		for _, ring := range rings {
			shape.Rings = append(shape.Rings, s.ring(f, ring))
		}
	}
	if v := f.table.get("anchor"); v != nil {
		shape.Anchors = []Point{s.point(f, v)}
	}
	if v := f.table.get("coast-anchors"); f.is(v, unstable.Table, "a table, like { nc = [40, 5], sc = [40, 60] }") {
		shape.Coasts = make([]Point, len(p.Coasts))
		given := make([]string, len(v.items))
		for i, item := range v.items {
			given[i] = coastName(item.key)
			if coast := slices.Index(p.Coasts, given[i]); coast >= 0 {
				shape.Coasts[coast] = s.point(f, item)
			}
		}
		slices.Sort(given)
		if !slices.Equal(given, slices.Sorted(slices.Values(p.Coasts))) {
			f.fail(v, "coast-anchors needs one point for each name under coasts")
		}
	}
	return shape
}

func (s *outlineReader) ring(f fields, v *value) (ring []Point) {
	s.points += len(v.items)
	if s.points > maxPoints {
		f.fail(v, "the outlines have more than %d points", maxPoints)
		return nil
	}
	for _, item := range v.items {
		ring = append(ring, s.point(f, item))
	}
	if last := len(ring) - 1; last > 0 && ring[0] == ring[last] {
		ring = ring[:last]
	}
	if len(ring) < 3 {
		f.fail(v, "an outline needs at least three points")
	}
	return ring
}

func (s *outlineReader) point(f fields, v *value) Point {
	var overhang float32
	if s.Wrap {
		overhang = s.Width
	}
	return f.point(v, Point{-overhang, 0}, Point{s.Width + overhang, s.Height})
}

func (f fields) point(v *value, least, most Point) Point {
	if v.kind != unstable.Array || len(v.items) != 2 {
		f.fail(v, "a point of %s is two numbers, like [40, 70]", shown(v.key))
		return Point{}
	}
	return Point{f.coordinate(v.items[0], least.X, most.X), f.coordinate(v.items[1], least.Y, most.Y)}
}

func (f fields) coordinate(v *value, least, most float32) float32 {
	n, err := strconv.ParseFloat(strings.ReplaceAll(v.text, "_", ""), 32)
	switch {
	case v.kind != unstable.Integer && v.kind != unstable.Float || err != nil || math.IsNaN(n):
		f.fail(v, "%s in %s is not a number", shown(v.text), shown(v.key))
	case float32(n) < least || float32(n) > most:
		f.fail(v, "%s in %s is outside the picture", shown(v.text), shown(v.key))
	default:
		return float32(n)
	}
	return 0
}

// readPositions reads where each province roughly lies, for a diagram to start from.
func (l *loader) readPositions() {
	placed := slices.IndexFunc(l.entries, func(e entry) bool { return e.table.get("position") != nil })
	if placed < 0 {
		return
	}
	l.positions = make([]Point, len(l.entries))
	for _, id := range l.ids {
		e := l.entries[id]
		if v := e.table.get("position"); v != nil {
			l.positions[id] = e.point(v, Point{-mostExtent, -mostExtent}, Point{mostExtent, mostExtent})
		} else {
			e.fail(e.table, "position is missing; %s has one, so every province needs one", l.provinces[placed].Code)
		}
	}
}
