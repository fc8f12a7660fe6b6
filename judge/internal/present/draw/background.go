package draw

import (
	"image"
	"math"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// A background is the empty map at one scale, which every picture starts from a copy of.
type background struct {
	raster.Canvas
	scale float64
	masks []*raster.Mask // by ID
}

type backgroundKey struct {
	*geography
	width int
}

// A map is painted at up to five scales. Only the largest maps' close-ups have large backgrounds.
var (
	backgrounds      = newCache[backgroundKey, *background](10)
	largeBackgrounds = newCache[backgroundKey, *background](1)
)

const largePixels, mostPixels = 5_000_000, 10_000_000

// background rounds the scale so that the map is a whole number of pixels wide, and wraps without a join.
func (g *geography) background(scale float64) *background {
	area, kept := g.size.X*g.size.Y, backgrounds
	if area*scale*scale > largePixels {
		scale, kept = min(scale, math.Sqrt(mostPixels/area)), largeBackgrounds
	}
	width := int(math.Ceil(g.size.X * scale))
	return kept.get(backgroundKey{g, width}, func() *background {
		p := &background{scale: float64(width) / g.size.X, masks: make([]*raster.Mask, len(g.regions))}
		p.Reset(g.palette, width)
		p.paint(g)
		return p
	})
}

func groundOf(p *mapdata.Province) raster.Colour {
	switch {
	case p.Terrain == mapdata.HighSea:
		return highSea
	case p.Terrain == mapdata.Sea:
		return sea
	case p.Centre:
		return town
	}
	return land
}

// terrainWash marks land that is hard to cross.
func terrainWash(p *mapdata.Province) (w wash, ok bool) {
	switch {
	case p.Terrain == mapdata.Impassable:
		w = rockWash
	case p.Desert:
		w = desertWash
	default:
		return w, false
	}
	w.ground = groundOf(p)
	return w, true
}

func (g *geography) backdrop() raster.Colour {
	if g.diagram {
		return void
	}
	return sea
}

func (p *background) paint(g *geography) {
	pen := pen{surface: &p.Canvas, scale: p.scale}
	p.Grow(int(g.size.Y*p.scale), g.backdrop())
	if g.wrap {
		p.Period = p.Size().X
	}
	for _, id := range g.IDs() {
		rings := pen.pixels(g.regions[id].rings)
		p.masks[id] = raster.Shape(raster.Bounds(rings...), rings...)
	}
	g.paintBackground(pen, func(water bool) { p.fillProvinces(g, water) })
}

// paintBackground draws the map's lines, and calls fill when the seas, and then the lands, are due.
func (g *geography) paintBackground(pen pen, fill func(water bool)) {
	var offshore, shores, inland []line
	for _, b := range g.borders {
		switch {
		case g.water(b.left) && g.water(b.right):
			offshore = append(offshore, b.line)
		case g.water(b.left) || g.water(b.right) || b.left == 0 || b.right == 0:
			shores = append(shores, b.line)
		default:
			inland = append(inland, b.line)
		}
	}
	// One line at a time, since the rasteriser's work goes by the area that bounds what it is given.
	strokeEach := func(c raster.Colour, width float64, lines []line) {
		for _, l := range lines {
			pen.stroke(c, width, l)
		}
	}
	fill(true)
	strokeEach(seaLine, 1.6, offshore)
	pen.fill(rock, g.scenery...)
	fill(false)
	strokeEach(landLine, 1.2, inland)
	strokeEach(landLine, 1.7, shores)
}

func (p *background) fillProvinces(g *geography, water bool) {
	for _, id := range g.IDs() {
		if g.water(id) != water {
			continue
		}
		if water && g.wrap {
			// An ocean that circles the world would show a seam where it meets itself.
			p.Stamp(p.masks[id], image.Pt(1, 0), groundOf(g.Province(id)))
		}
		p.Stamp(p.masks[id], image.Point{}, groundOf(g.Province(id)))
		if w, ok := terrainWash(g.Province(id)); ok {
			p.Dye(p.masks[id], image.Point{}, w.dye(g.palette, p.scale))
		}
	}
}

func drawCanal(p pen, l line) {
	p.stroke(alarm, 8, l)
	p.stroke(white, 3, l)
}

func drawStrait(p pen, l line) {
	p.stroke(landLine, 6.5, l)
	p.stroke(surf, 3.8, l)
}
