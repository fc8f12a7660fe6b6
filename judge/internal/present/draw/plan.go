package draw

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// A plan says where each province's words go, and where its unit stands. It is
// the same in every picture of a map, so that a reader learns where to look.
type plan struct {
	cellGrid
	spots  []point // by ID
	away   []point // by ID: the direction from the code to the spot
	labels []label
}

type label struct {
	province mapdata.ID
	glyph    glyph
	box
	// yields is set on a full name, which is left out if a symbol would cover it.
	yields bool
}

const (
	unitSide   = 32
	codeSize   = 19
	nameSize   = 12
	nameHeight = 12.5
	anyLabel   = byCode | byName | bySpot
)

func unitBox(at point) box { return box{at, unitSide, unitSide} }

func (g *geography) plan(withUnits bool) *plan {
	p := &plan{cellGrid: g.terrain.fork(), spots: make([]point, len(g.regions)), away: make([]point, len(g.regions))}
	// The smallest provinces have the least choice, so they choose first.
	ids := slices.Clone(g.IDs())
	slices.SortStableFunc(ids, func(a, b mapdata.ID) int { return cmp.Compare(g.regions[a].cells, g.regions[b].cells) })
	for _, canal := range g.canals {
		for _, at := range canal {
			p.take(box{at, 8, 8}, byCode)
		}
	}
	for _, id := range ids {
		for i, anchor := range g.regions[id].anchors {
			p.addCode(id, g.Province(id), anchor, withUnits && i == 0)
		}
	}
	codes := len(p.labels)
	for _, id := range ids {
		for i, at := range g.regions[id].coasts {
			c := coastCaption(g.Province(id).Coasts[i])
			b := box{at, c.width(), 9}
			b.centre = p.settle(id, b, anyLabel, byName)
			p.labels = append(p.labels, label{id, c, b, true})
		}
	}
	for _, code := range p.labels[:codes] {
		p.addUnshown(g, code)
	}
	for _, code := range p.labels[:codes] {
		p.addName(code, g.Province(code.province), withUnits)
	}
	return p
}

func coastCaption(coast string) caption {
	return caption{text: coast, font: raster.Font{Face: raster.BoldItalic, Size: 13}, colour: alarm, halo: 1.5}
}

// addCode places a province's code, and beside it the spot for a unit.
func (p *plan) addCode(id mapdata.ID, province *mapdata.Province, anchor point, withUnit bool) {
	c := codeOf(province)
	code := box{width: c.width(), height: c.font.Size * 0.8}
	name := box{pt(0, code.height/2+nameHeight/2+2), min(70, nameOf(province).width()), nameHeight - 4}
	down, across := (unitSide+code.height)/2+3, (unitSide+code.width)/2+4
	sides := []point{pt(0, -down), pt(0, down), pt(across, 0), pt(-across, 0)}
	if !withUnit {
		sides = []point{{}}
	}
	var spot point
	least := math.Inf(1)
	for rank, side := range sides {
		start := anchor.Sub(side.Mul(0.45))
		here := box{start, code.width, code.height}
		step, cost := search(0.008, func(step point) float64 {
			at := start.Add(step)
			cost := p.cost(id, here.moved(step), anyLabel) + 0.12*min(3, p.cost(id, name.moved(at), anyLabel))
			if withUnit {
				return cost + 1.2*p.cost(id, unitBox(at.Add(side)), anyLabel) + p.astray(id, at.Add(side))
			}
			return cost + p.astray(id, at)
		})
		cost += 0.1 * float64(min(rank, 2))
		if cost < least {
			least, code.centre, spot = cost, start.Add(step), start.Add(step).Add(side)
		}
	}
	if p.spots[id] == (point{}) {
		p.spots[id], p.away[id] = spot, spot.Sub(code.centre).Unit()
	}
	if withUnit {
		p.take(unitBox(spot), bySpot)
	}
	p.take(code, byCode)
	p.labels = append(p.labels, label{province: id, glyph: c, box: code})
}

// addName puts the full name under or over the code, on one line or two, if there is room.
func (p *plan) addName(code label, province *mapdata.Province, withUnits bool) {
	least := 1.6
	if withUnits {
		least = 0.75
	}
	if strings.EqualFold(province.Name, province.Code) {
		return
	}
	var best label
	for _, n := range nameOf(province).forms() {
		b := box{code.centre, n.width(), n.height() - 5}
		drop := code.height/2 + n.height()/2 + 3
		for i, step := range []point{pt(0, drop), pt(-8, drop), pt(8, drop), pt(0, -drop)} {
			cost := p.cost(code.province, b.moved(step), anyLabel) + 0.06*float64(i) + n.height()/200 + (nameSize-n.first.font.Size)/8
			if cost < least && !p.holds(b.moved(step).inset(2), anyLabel) {
				least, best = cost, label{code.province, n, b.moved(step), true}
			}
		}
	}
	if best.glyph != nil {
		p.take(best.box, byName)
		p.labels = append(p.labels, best)
	}
}

// A code is a province's short name, after a dot if it is a centre or a star if it is a High Sea.
type code struct {
	caption
	centre, high bool
}

func codeOf(p *mapdata.Province) code {
	c := code{bold(p.Code, codeSize, ink), p.Centre, p.Terrain == mapdata.HighSea}
	c.halo = 2
	if p.Terrain.Water() {
		c.colour, c.font.Face = seaInk, raster.BoldItalic
	}
	if c.high {
		c.font.Size = 24
	}
	c.caption = c.within(80)
	return c
}

func (c code) lead() float64 {
	switch {
	case c.high:
		return 21
	case c.centre:
		return 12
	}
	return 0
}

func (c code) width() float64 { return c.caption.width() + c.lead() }

func (c code) draw(p pen) {
	c.caption.draw(p.at(pt(c.lead()/2, 0)))
	switch left := -c.width() / 2; {
	case c.high:
		highSeaIcon.draw(p.at(pt(left+8, 0)))
	case c.centre:
		centreIcon.draw(p.at(pt(left+4.5, 0.5)))
	}
}

// A name is a province's full name, on one line or two.
type name struct{ first, second caption }

func nameOf(p *mapdata.Province) name {
	c := medium(p.Name, nameSize, landLine)
	c.halo = 1.6
	if p.Terrain.Water() {
		c.colour, c.font = seaInk, raster.Font{Face: raster.Italic, Size: nameSize + 0.5}
	}
	return name{first: c}
}

// forms lists the ways to set the name: as it is, smaller, and broken at its middlemost space.
func (n name) forms() []name {
	small := n
	small.first.font.Size -= 1.5
	forms := []name{n, small}
	text := n.first.text
	for away := range len(text) / 2 {
		for _, i := range []int{len(text)/2 - away, len(text)/2 + away} {
			if text[i] == ' ' {
				n.second = n.first
				n.first.text, n.second.text = text[:i], text[i+1:]
				return append(forms, n)
			}
		}
	}
	return forms
}

func (n name) width() float64 { return max(n.first.width(), n.second.width()) }

func (n name) height() float64 {
	if n.second.text != "" {
		return 2 * nameHeight
	}
	return nameHeight
}

func (n name) draw(p pen) {
	top := (nameHeight - n.height()) / 2
	if n.second.text != "" {
		n.second.draw(p.at(pt(0, top+nameHeight)))
	}
	n.first.draw(p.at(pt(0, top)))
}
