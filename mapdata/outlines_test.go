package mapdata_test

import (
	"math"
	"slices"
	"testing"

	"cthulhoid/mapdata"
)

// These tests read only what is drawn, and share no geometry with the generator.
func eachPicture(t *testing.T, test func(*testing.T, *mapdata.Map, *mapdata.Outlines)) {
	for _, m := range []*mapdata.Map{builtin("standard"), builtin("world"), load(t, islands)} {
		t.Run(m.Name(), func(t *testing.T) { test(t, m, m.Outlines()) })
	}
}

// row fills the rings along one line of the picture, as a painter would. It
// returns the province in each pixel, and the number of regions that cover it.
func row(o *mapdata.Outlines, y float32) (owners []mapdata.ID, layers []int) {
	width := int(o.Width)
	owners, layers = make([]mapdata.ID, width), make([]int, width)
	for id, shape := range o.Shapes {
		if id == 0 {
			shape.Rings = o.Scenery
		}
		var crossings []float64
		for _, ring := range shape.Rings {
			for i, a := range ring {
				if b := ring[(i+1)%len(ring)]; (a.Y > y) != (b.Y > y) {
					crossings = append(crossings, float64(a.X)+float64(y-a.Y)*float64(b.X-a.X)/float64(b.Y-a.Y))
				}
			}
		}
		slices.Sort(crossings)
		for span := range slices.Chunk(crossings, 2) {
			const within = 0.4873 // where in its pixel a point is tried, clear of any rounded coordinate
			for x := int(math.Ceil(span[0] - within)); float64(x)+within < span[1]; x++ {
				owners[(x+width)%width] = mapdata.ID(id)
				layers[(x+width)%width]++
			}
		}
	}
	return owners, layers
}

func owner(o *mapdata.Outlines, p mapdata.Point) mapdata.ID {
	owners, _ := row(o, p.Y)
	return owners[int(p.X+o.Width)%len(owners)]
}

// checkTouching sees that the provinces that touch are exactly the graph's neighbours, canals aside.
func checkTouching(t *testing.T, m *mapdata.Map, touching map[[2]mapdata.ID]bool) {
	t.Helper()
	for _, a := range m.IDs() {
		for _, b := range m.IDs()[a:] {
			_, canal := m.CanalBetween(a, b)
			if drawn := touching[[2]mapdata.ID{a, b}] || touching[[2]mapdata.ID{b, a}]; drawn != (m.Adjacent(a, b) && !canal) {
				t.Errorf("%s and %s: touching in the picture is %v, against the graph", m.Province(a).Code, m.Province(b).Code, drawn)
			}
		}
	}
}

func TestFilledShapesTileThePictureAndTouchAsTheGraphSays(t *testing.T) {
	eachPicture(t, func(t *testing.T, m *mapdata.Map, o *mapdata.Outlines) {
		touching := map[[2]mapdata.ID]bool{}
		var above []mapdata.ID
		for y := float32(0.53); y < o.Height; y++ {
			owners, layers := row(o, y)
			if x := slices.IndexFunc(layers, func(n int) bool { return n != 1 }); x >= 0 {
				t.Fatalf("%d regions cover %d, %.0f", layers[x], x, y)
			}
			for x, id := range owners {
				if east := owners[(x+1)%len(owners)]; east != id && (o.Wrap || x+1 < len(owners)) {
					touching[[2]mapdata.ID{id, east}] = true
				}
				if above != nil && above[x] != id {
					touching[[2]mapdata.ID{id, above[x]}] = true
				}
			}
			above = owners
		}
		checkTouching(t, m, touching)
	})
}

func TestBorderLinesAreTheGraphsBorders(t *testing.T) {
	eachPicture(t, func(t *testing.T, m *mapdata.Map, o *mapdata.Outlines) {
		touching := map[[2]mapdata.ID]bool{}
		for _, b := range o.Borders {
			touching[[2]mapdata.ID{b.Left, b.Right}] = true
			dry := m.Province(b.Left).Terrain == mapdata.Land && m.Province(b.Right).Terrain == mapdata.Land
			if b.Left != 0 && b.Right != 0 && dry != slices.Contains(m.Army(b.Left), b.Right) {
				t.Errorf("armies cross %s-%s against the picture", m.Province(b.Left).Code, m.Province(b.Right).Code)
			}
		}
		checkTouching(t, m, touching)
	})
}

func TestFleetsPassBetweenLandsWhoseBorderReachesTheSea(t *testing.T) {
	for _, m := range []*mapdata.Map{builtin("standard"), builtin("world")} {
		o := m.Outlines()
		ends := func(b mapdata.Border) []mapdata.Point {
			both := []mapdata.Point{b.Points[0], b.Points[len(b.Points)-1]}
			for i := range both {
				both[i].X = float32(int(both[i].X+o.Width) % int(o.Width))
			}
			return both
		}
		wet := map[mapdata.Point]bool{}
		for _, b := range o.Borders {
			if m.Province(b.Left).Terrain.Water() || m.Province(b.Right).Terrain.Water() {
				wet[ends(b)[0]], wet[ends(b)[1]] = true, true
			}
		}
		for _, b := range o.Borders {
			sails := slices.ContainsFunc(m.Fleet(mapdata.Place{Province: b.Left}), func(p mapdata.Place) bool { return p.Province == b.Right })
			if slices.Contains(m.Army(b.Left), b.Right) && sails != (wet[ends(b)[0]] || wet[ends(b)[1]]) {
				t.Errorf("fleets cross %s-%s against the picture", m.Province(b.Left).Code, m.Province(b.Right).Code)
			}
		}
	}
}

func TestAnchorsLieInTheirProvinces(t *testing.T) {
	eachPicture(t, func(t *testing.T, m *mapdata.Map, o *mapdata.Outlines) {
		for _, id := range m.IDs() {
			shape, p := o.Shapes[id], m.Province(id)
			if len(shape.Anchors) == 0 || len(shape.Coasts) != len(p.Coasts) {
				t.Errorf("%s has anchors %v and coasts %v", p.Code, shape.Anchors, shape.Coasts)
			}
			for _, anchor := range slices.Concat(shape.Anchors, shape.Coasts) {
				if in := owner(o, anchor); in != id {
					t.Errorf("%s has an anchor at %v, in %s", p.Code, anchor, m.Province(in).Code)
				}
			}
		}
		for i, canal := range m.Canals() {
			if len(o.Canals[i]) < 2 {
				t.Errorf("%s is not drawn", canal.Name)
			}
		}
	})
}

func TestACoastsAnchorIsNearestToItsOwnSeas(t *testing.T) {
	eachPicture(t, func(t *testing.T, m *mapdata.Map, o *mapdata.Outlines) {
		for _, id := range m.IDs() {
			for i, anchor := range o.Shapes[id].Coasts {
				coast, sea := places(m, id)[i], nearestSea(m, id, anchor)
				if !slices.Contains(m.Fleet(coast), mapdata.Place{Province: sea}) {
					t.Errorf("%s is drawn beside %s", m.Label(coast), m.Province(sea).Code)
				}
			}
		}
	})
}

func nearestSea(m *mapdata.Map, land mapdata.ID, from mapdata.Point) (sea mapdata.ID) {
	least := math.Inf(1)
	for _, b := range m.Outlines().Borders {
		other := b.Left + b.Right - land
		if b.Left != land && b.Right != land || !m.Province(other).Terrain.Water() {
			continue
		}
		for _, p := range b.Points {
			if d := math.Hypot(float64(p.X-from.X), float64(p.Y-from.Y)); d < least {
				sea, least = other, d
			}
		}
	}
	return sea
}
