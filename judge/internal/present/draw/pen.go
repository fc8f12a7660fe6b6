package draw

import (
	"math"
	"slices"

	"cthulhoid/judge/internal/present/draw/raster"
)

type (
	point = raster.Point
	line  = raster.Line
)

func pt(x, y float64) point { return point{X: x, Y: y} }

// poly makes a line from pairs of coordinates.
func poly(xy ...float64) line {
	l := make(line, len(xy)/2)
	for i := range l {
		l[i] = pt(xy[2*i], xy[2*i+1])
	}
	return l
}

// mirrored completes the right half of an outline, given from top to bottom.
func mirrored(half line) line {
	for _, p := range slices.Backward(half) {
		half = append(half, pt(-p.X, p.Y))
	}
	return half
}

// star has its first point straight up.
func star(points int, outer, inner float64) line {
	l := make(line, 2*points)
	for i := range l {
		l[i] = raster.Polar([]float64{outer, inner}[i%2], float64(i)*math.Pi/float64(points)-math.Pi/2)
	}
	return l
}

func disc(radius float64) line { return raster.Circle(point{}, radius) }

// A pen draws in a picture's own measure, in which a unit's symbol is about 32 across.
type pen struct {
	surface raster.Surface
	scale   float64
	origin  point // in pixels
}

// at moves the pen's origin.
func (p pen) at(offset point) pen {
	p.origin = p.pixel(offset)
	return p
}

func (p pen) scaled(by float64) pen {
	p.scale *= by
	return p
}

func (p pen) pixel(at point) point { return at.Mul(p.scale).Add(p.origin) }

func (p pen) pixels(lines []line) []line {
	placed := make([]line, len(lines))
	for i, l := range lines {
		placed[i] = l.Placed(p.scale, p.origin)
	}
	return placed
}

func (p pen) fill(c raster.Colour, rings ...line) { p.surface.Fill(c, p.pixels(rings)...) }

func (p pen) stroke(c raster.Colour, width float64, lines ...line) {
	if s, vector := p.surface.(*svg); vector {
		s.stroke(c, width*p.scale, p.pixels(lines))
		return
	}
	p.surface.Fill(c, raster.Stroke(width*p.scale, p.pixels(lines)...)...)
}

// outline strokes rings.
func (p pen) outline(c raster.Colour, width float64, rings ...line) {
	closed := make([]line, len(rings))
	for i, ring := range rings {
		closed[i] = ring.Closed()
	}
	p.stroke(c, width, closed...)
}

// solid fills rings, and gives them an edge that lies outside them.
func (p pen) solid(body, edge raster.Colour, width float64, rings ...line) {
	p.outline(edge, 2*width, rings...)
	p.fill(body, rings...)
}

// A glyph is a small drawing about the origin. It is comparable, so that its sprite can be kept.
type glyph interface{ draw(pen) }

type scaledGlyph struct {
	glyph
	scale float64
}

var sprites = newCache[scaledGlyph, *raster.Sprite](5000)

// place stamps a glyph on the pen's canvas. Ground is the colour of its halo, if it has one.
func (p pen) place(g glyph, at point, ground raster.Colour) {
	if s, vector := p.surface.(*svg); vector {
		s.place(scaledGlyph{g, p.scale}, p.pixel(at), ground)
		return
	}
	sprite := sprites.get(scaledGlyph{g, p.scale}, func() *raster.Sprite {
		s := new(raster.Sprite)
		g.draw(pen{surface: s, scale: p.scale})
		return s
	})
	p.surface.(*raster.Canvas).Place(sprite, p.pixel(at), ground)
}

// A caption is one line of text.
type caption struct {
	text   string
	font   raster.Font
	colour raster.Colour
	halo   float64
}

func bold(text string, size float64, c raster.Colour) caption {
	return caption{text: text, font: raster.Font{Face: raster.Bold, Size: size}, colour: c}
}

func medium(text string, size float64, c raster.Colour) caption {
	return caption{text: text, font: raster.Font{Face: raster.Medium, Size: size}, colour: c}
}

func (c caption) width() float64 { return c.font.Width(c.text) }

// within shrinks the caption, if it must, to fit a width.
func (c caption) within(width float64) caption {
	if w := c.width(); w > width {
		c.font.Size *= width / w
	}
	return c
}

func (c caption) draw(p pen) {
	if s, vector := p.surface.(*svg); vector {
		s.text(c, p)
		return
	}
	rings := raster.Font{Face: c.font.Face, Size: c.font.Size * p.scale}.Text(c.text, p.origin)
	exact := pen{surface: p.surface, scale: 1}
	if c.halo > 0 {
		exact.outline(raster.Ground, 2*c.halo*p.scale, rings...)
	}
	exact.fill(c.colour, rings...)
}

// write places a caption that starts at a point, and returns its width.
func (p pen) write(c caption, start point) float64 {
	width := c.width()
	p.place(c, start.Add(pt(width/2, 0)), paper)
	return width
}
