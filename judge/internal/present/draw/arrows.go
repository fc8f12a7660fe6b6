package draw

import (
	"math"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw/raster"
)

// Lines that a layout has, besides a scene's own kinds of arrow.
const (
	guard    arrowKind = "guard"    // a support for holding
	expected arrowKind = "expected" // a move that was helped, and is not known to have been ordered
	gateway  arrowKind = "gateway"
)

// A style is how a line looks. As a glyph, it is a short sample for the legend.
type style struct {
	kind     arrowKind
	power    board.Power
	identity identity
	failed   bool
}

type stroke struct {
	style
	path line
}

func (s style) draw(p pen) { stroke{s, poly(-19, 0, 19, 0)}.draw(p) }

// colours gives a line's core and its edge. A failed order is hollow and red.
func (s style) colours() (core, edge raster.Colour) {
	if s.failed {
		return white, alarm
	}
	id := s.identity.orGrey()
	if id.scheme == umber {
		return id.body, white
	}
	return id.body, ink
}

func (s stroke) draw(p pen) {
	core, edge := s.colours()
	length := s.path.Len()
	tip, heading := s.path.At(length)
	switch s.kind {
	case support, guard:
		s.drawSupport(p)
	case convoy:
		edged(p, core, edge, 2.4, s.path.Wavy(3, 14))
	case cast:
		edged(p, magic, white, 3, s.path.Wavy(3.2, 11))
		p.at(tip).solid(magic, white, 1.3, star(6, 9.5, 4.5))
	case gateway:
		edged(p, magic, white, 4, s.path.Dashes(0, 11)...)
	case option, expected:
		colour := map[arrowKind]raster.Colour{option: alarm, expected: landLine}[s.kind]
		back, side := tip.Sub(heading.Mul(8)), heading.Right().Mul(6)
		edged(p, colour, white, 2.8, append(s.path.Cut(0, length-5).Dashes(0, 6.5), line{back.Add(side), tip, back.Sub(side)})...)
	default:
		s.drawMove(p)
	}
}

func edged(p pen, core, edge raster.Colour, width float64, lines ...line) {
	p.stroke(edge, width+2.6, lines...)
	p.stroke(core, width, lines...)
}

func (s stroke) drawMove(p pen) {
	core, edge := s.colours()
	length := s.path.Len()
	tip, _ := s.path.At(length)
	width, headLength := 5.4, min(15, length*0.7)
	if s.failed {
		width = 3.8
	}
	neck, _ := s.path.At(length - headLength)
	side := tip.Sub(neck).Unit().Right()
	head := line{neck.Sub(side.Mul(width + 3.2)), tip, neck.Add(side.Mul(width + 3.2))}
	shaft := []line{s.path.Cut(0, length-headLength)}
	switch s.kind {
	case retreat:
		shaft[0], width = shaft[0].Wavy(4, 17), 3.6
	case flight:
		shaft = shaft[0].Dashes(0.5, 9.5)
	case transit:
		edge = magic
		p.stroke(white, width+6, shaft...)
	}
	p.fill(edge, append(raster.Stroke(width+3.2, shaft...), raster.Stroke(3.2, head.Closed())...)...)
	p.fill(core, append(raster.Stroke(width, shaft...), head)...)
	if s.kind == voyage {
		dots := s.identity.orGrey().letter
		if s.failed {
			dots = alarm
		}
		p.stroke(dots, 2.8, shaft[0].Dashes(0, 8)...)
	}
	if s.failed {
		edged(p, alarm, white, 3.8, line{tip.Sub(side.Mul(9)), tip.Add(side.Mul(9))})
	}
}

// drawSupport ends in a ring on the move that it helps, or in a brace against the unit.
func (s stroke) drawSupport(p pen) {
	core, edge := s.colours()
	if s.failed {
		core, edge = alarm, white
	}
	length := s.path.Len()
	tip, heading := s.path.At(length)
	lines := s.path.Cut(0, length-5).Dashes(5, 6.5)
	if s.kind == guard {
		back := math.Atan2(-heading.Y, -heading.X)
		lines = append(lines, raster.Arc(tip.Add(heading.Mul(16)), 18, back-0.6, back+0.6))
	}
	edged(p, core, edge, 3, lines...)
	if s.kind == support {
		p.at(tip).solid(core, edge, 1.3, disc(5.4))
		p.at(tip).fill(white, disc(2.5))
	}
	if s.failed {
		at, _ := s.path.At(length * 0.45)
		crossIcon.draw(p.at(at))
	}
}

// drawWaves draws the ring of waves around a fleet that convoys.
func drawWaves(p pen) {
	var ring line
	for angle := 0.0; angle < 2*math.Pi; angle += math.Pi / 40 {
		ring = append(ring, raster.Polar(23+1.6*math.Sin(10*angle), angle))
	}
	p.solid(surf, seaInk, 2, ring)
}
