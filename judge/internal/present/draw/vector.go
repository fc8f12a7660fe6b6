package draw

import (
	"fmt"
	"math"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// A Ground is the empty map as SVG. The shape of province N has the ID "provinceN".
type Ground struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Wrap   bool    `json:"wrap"`
	Markup string  `json:"markup"`
	// Provinces are in the order in which they are drawn, so the last to hold a point is the one seen there.
	Provinces []Spot `json:"provinces"`
}

// A Spot is a point in a province: where its unit would stand, or where one does.
type Spot struct {
	At    mapdata.ID `json:"at"`
	Label string     `json:"label,omitempty"`
	X     float64    `json:"x"`
	Y     float64    `json:"y"`
}

func spotAt(id mapdata.ID, label string, at point) Spot {
	return Spot{id, label, math.Round(at.X), math.Round(at.Y)}
}

// GroundOf draws the map that every Overlay lies on.
func GroundOf(m *mapdata.Map) Ground {
	g, s := geographyOf(m), newSVG("ground")
	ground := Ground{Width: tenths(g.size.X) / 10, Height: tenths(g.size.Y) / 10, Wrap: g.wrap}
	s.Fill(g.backdrop(), poly(-1, 0, g.size.X+1, 0, g.size.X+1, g.size.Y, -1, g.size.Y))
	g.paintBackground(s.pen(), func(water bool) {
		ground.Markup += s.layer(g)
		for _, id := range g.IDs() {
			if g.water(id) != water {
				continue
			}
			province := g.Province(id)
			w, rough := terrainWash(province)
			if !rough {
				w = flat(0, groundOf(province))
			}
			fmt.Fprintf(&s.defs, `<path id="%s" d="%s"/>`, provinceID(id), closedPathData(g.regions[id].rings))
			fmt.Fprintf(&s.body, `<use href="#%s" fill="%s"/>`, provinceID(id), s.paintOf(w))
			ground.Provinces = append(ground.Provinces, spotAt(id, province.Name, g.crowded().spots[id]))
		}
		ground.Markup += s.layer(g)
	})
	ground.Markup += s.layer(g)
	return ground
}

func closedPathData(rings []line) (data string) {
	for _, ring := range rings {
		data += pathData([]line{ring}) + "z"
	}
	return data
}

// An Overlay is a scene as SVG, in two layers, between which a page may light up provinces.
type Overlay struct {
	Under string `json:"under"`
	Over  string `json:"over"`
	// Units are labelled as orders name them.
	Units []Spot `json:"units"`
	// Home is the viewer's own part of the map: its centre, width and height.
	Home [4]float64 `json:"home"`
	Key  []KeyEntry `json:"key"`
}

// A KeyEntry explains a sample, which is drawn about the origin.
type KeyEntry struct {
	Markup  string `json:"markup"`
	Meaning string `json:"meaning"`
}

// OverlayOf draws a scene of a board just as Paint does, but as SVG.
func OverlayOf(m *mapdata.Map, scene Scene) Overlay {
	lay, s := geographyOf(m).layout(scene), newSVG("scene")
	// Every copy of a line that runs off the edge is drawn, so the window holds everything.
	p := painter{layout: lay, window: box{lay.size.Mul(0.5), 3 * lay.size.X, 3 * lay.size.Y}, pen: s.pen(), dye: s.wash,
		shown: map[any]bool{}, grounds: make([]raster.Colour, len(lay.regions))}
	home := lay.closeCrop().window
	o := Overlay{Home: [4]float64{math.Round(home.centre.X), math.Round(home.centre.Y), math.Round(home.width), math.Round(home.height)}}
	p.paintAreas()
	o.Under = s.layer(lay.geography)
	p.paintMarks()
	o.Over = s.layer(lay.geography)
	o.Units = lay.unitSpots()
	entries := p.keyEntries()
	if scene.Continents {
		entries = slices.Concat(p.sideEntries(), entries)
	}
	for i, e := range entries {
		o.Key = append(o.Key, e.keyEntry(fmt.Sprintf("key%d-", i)))
	}
	return o
}

func (lay *layout) unitSpots() []Spot {
	spots := []Spot{}
	for _, u := range lay.units {
		label := u.kind.String() + " " + lay.Province(u.province).Code
		if u.note != "" && u.note[0] == '#' {
			label = u.kind.String() + u.note + " " + lay.Province(u.province).Code
		}
		if u.power != board.Humans && !u.marks.has(lost) {
			spots = append(spots, spotAt(u.province, label, u.at))
		}
	}
	return spots
}

func (e entry) keyEntry(prefix string) KeyEntry {
	s := newSVG(prefix)
	if e.swatch != (wash{}) {
		fmt.Fprintf(&s.body, `<rect x="-16" y="-11" width="32" height="22" rx="3" fill="%s" stroke="%s"/>`, s.paintOf(e.swatch), css(landLine))
	}
	if e.glyph != nil {
		s.body.WriteString(markupOf(scaledGlyph{e.glyph, e.size}))
	}
	return KeyEntry{Markup: s.defs.String() + s.body.String(), Meaning: e.words.text}
}
