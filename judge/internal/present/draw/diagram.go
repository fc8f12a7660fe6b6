package draw

import (
	"math"
	"slices"
	"strings"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// A diagram draws each province as a card, and each border as a link between two cards.
const cardWidth, cardHeight = 92, 80

// A way is who may cross a link. As a glyph, it is a short sample for the legend.
type way uint8

const (
	byLand way = iota
	bySea
	byBoth
	byAir
	byCanal
)

var wayNames = []string{byLand: "Armies cross", bySea: "Fleets cross", byBoth: "Both cross", byAir: "Only fliers cross", byCanal: "Canal"}

type link struct {
	border
	way way
	// coasts names the coast, if there is a choice of them, at the left and right ends.
	coasts [2]string
}

func (w way) draw(p pen) { link{border: border{line: poly(-16, 0, 16, 0)}, way: w}.draw(p) }

func (l link) draw(p pen) {
	p.stroke(white, 8, l.line)
	switch l.way {
	case byLand:
		p.stroke(landLine, 2.2, l.line)
	case bySea:
		p.stroke(seaLine, 2.4, l.line.Dashes(7, 6)...)
	case byBoth:
		p.stroke(sea, 8, l.line)
		p.stroke(landLine, 2.2, l.line)
	case byAir:
		p.stroke(stone, 2.6, l.line.Dashes(0, 7)...)
	case byCanal:
		drawCanal(p, l.line)
	}
}

func (l link) drawCoasts(p pen) {
	for i, coast := range l.coasts {
		if coast != "" {
			at, _ := l.line.At(math.Abs(float64(i)*l.line.Len() - 30))
			tag{coast, seaInk, 12}.draw(p.at(at))
		}
	}
}

func (g *geography) layOutDiagram() {
	const margin, leastWidth = 85, 700
	at := arrange(g.Map)
	bounds := raster.Bounds(at[1:])
	g.diagram, g.size = true, pt(max(float64(bounds.Dx()+2*margin), leastWidth), float64(bounds.Dy()+2*margin))
	at = at.Placed(1, g.size.Sub(pt(float64(bounds.Min.X+bounds.Max.X), float64(bounds.Min.Y+bounds.Max.Y))).Mul(0.5))
	for _, id := range g.IDs() {
		corner := 7.0
		if g.water(id) {
			corner = 30
		}
		card := raster.RoundedBox(at[id], cardWidth, cardHeight, corner)
		g.regions[id] = region{rings: []line{card}, anchors: []point{at[id]}}
		g.borders = append(g.borders, border{left: id, line: card})
		for _, other := range g.Neighbours(id) {
			if other > id {
				l := link{border: border{id, other, linkPath(at, id, other)}, way: g.wayBetween(id, other)}
				l.coasts = [2]string{g.coastFacing(id, other), g.coastFacing(other, id)}
				g.links = append(g.links, l)
			}
		}
	}
}

func (g *geography) sails(from mapdata.Place, to mapdata.ID) bool {
	return slices.ContainsFunc(g.Fleet(from), func(p mapdata.Place) bool { return p.Province == to })
}

func (g *geography) wayBetween(a, b mapdata.ID) way {
	_, canal := g.CanalBetween(a, b)
	switch army, fleet := slices.Contains(g.Army(a), b), g.sails(mapdata.Place{Province: a}, b); {
	case canal:
		return byCanal
	case army && fleet:
		return byBoth
	case army:
		return byLand
	case fleet:
		return bySea
	}
	return byAir
}

// coastFacing names those of a province's coasts from which a fleet reaches another.
func (g *geography) coastFacing(id, other mapdata.ID) string {
	var names []string
	for i, coast := range g.Province(id).Coasts {
		if g.sails(mapdata.Place{Province: id, Coast: mapdata.Coast(i + 1)}, other) {
			names = append(names, coast)
		}
	}
	return strings.Join(names, ", ")
}

// linkPath is the least bent line between two cards that passes behind fewest others.
func linkPath(at line, a, b mapdata.ID) (best line) {
	const samples = 32
	fewest := math.MaxInt
	for _, bend := range []float64{0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5, 0.7, -0.7} {
		control := at[a].Mix(at[b], 0.5).Add(at[b].Sub(at[a]).Right().Mul(bend))
		var path line
		hidden := 0
		for i := range samples + 1 {
			t := float64(i) / samples
			p := at[a].Mix(control, t).Mix(control.Mix(at[b], t), t)
			if card(at[a], -12).holds(p) {
				path = path[:0]
			}
			path = append(path, p)
			if card(at[b], -12).holds(p) {
				break
			}
			for id, other := range at[1:] {
				if id := mapdata.ID(id + 1); id != a && id != b && card(other, 8).holds(p) {
					hidden++
				}
			}
		}
		if hidden < fewest {
			best, fewest = path, hidden
		}
		if fewest == 0 {
			break
		}
	}
	return best
}

func card(at point, spare float64) box { return box{at, cardWidth, cardHeight}.inset(-spare) }
