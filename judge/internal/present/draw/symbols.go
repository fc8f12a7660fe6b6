package draw

import (
	"slices"
	"strconv"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw/raster"
)

// A symbol is a unit as it is drawn. Its outline gives the kind, and its initials and colour the power.
type symbol struct {
	power, owner board.Power
	identity     identity // of its power
	kind         board.Kind
	marks        markSet
	note         string // its number in a stack, or its coast
	// duty is a cast or a convoy, which is shown on the unit itself.
	duty  style
	spell board.Spell
}

// A figure is the outline of a kind of unit.
type figure struct {
	body     line
	trim     []line // in white, behind the body
	initials point
	radius   float64 // how near an arrow comes
}

var (
	shield = mirrored(slices.Concat(poly(0, -15.5, 7, -13, 13.5, -13), raster.Curve(pt(13.5, 0), pt(13, 11), pt(0, 17))))
	hull   = mirrored(slices.Concat(poly(0, -4.5, 11, -4.5, 20.5, -7), raster.Curve(pt(18.5, 1), pt(16, 14), pt(9, 14))))
	sails  = []line{poly(1.5, -19, 13, -6, 1.5, -6), poly(-1.5, -16, -1.5, -6, -11, -6)}
	wings  = mirrored(slices.Concat(
		poly(0, -10.5, 6, -10.5, 9, -8, 22, -16),
		raster.Curve(pt(23, -8), pt(23, -2), pt(21, 4)),
		raster.Curve(pt(21, 4), pt(16, 1), pt(14, 9)),
		raster.Curve(pt(14, 9), pt(7, 7), pt(0, 16))))
	// kraken is a head above four tentacles.
	kraken = mirrored(slices.Concat(
		raster.Arc(pt(0, -4), 15.5, -1.57, 0.45),
		raster.Curve(pt(14, 5), pt(15, 12), pt(22, 11)),
		raster.Curve(pt(22, 11), pt(15, 22), pt(8, 10)),
		raster.Curve(pt(8, 10), pt(7, 17), pt(11, 21)),
		raster.Curve(pt(11, 21), pt(1, 22), pt(0, 11))))
	crown = mirrored(poly(0, -12, 4.5, -5, 11, -9.5, 9, 2))

	figures = [...]figure{
		board.Army:         {body: shield, initials: pt(0, -0.5), radius: 17},
		board.Fleet:        {body: hull, trim: sails, initials: pt(0, 4.7), radius: 19},
		board.Byakhee:      {body: wings, radius: 18},
		board.DoubleArmy:   {body: shield.Placed(1.1, pt(-2.5, 1.5)), trim: []line{shield.Placed(1.1, pt(4, -2.5))}, initials: pt(-2.5, 1), radius: 21},
		board.OldOne:       {body: kraken, initials: pt(0, -3), radius: 22},
		board.FlyingOldOne: {body: wings.Placed(1.2, pt(0, 2)), initials: pt(0, 2), radius: 22},
		board.OuterGod:     {body: star(9, 25, 15), radius: 24},
	}
)

const humanRadius = 11

func (s symbol) figure() figure { return figures[max(s.kind, board.Army)] }

func (s symbol) radius() float64 {
	switch {
	case s.power == board.Humans && s.marks == 0:
		return humanRadius
	case s.marks.has(lost):
		return s.figure().radius * lostScale
	case s.marks.has(dislodged), s.marks.has(sealed), s.duty.kind == convoy:
		return s.figure().radius + 3
	}
	return s.figure().radius
}

const lostScale = 0.8

func (s symbol) draw(p pen) {
	if s.marks.has(lost) {
		p = p.scaled(lostScale)
	}
	s.drawMarksBehind(p)
	if s.power == board.Humans {
		drawHuman(p)
	} else {
		s.drawFigure(p)
	}
	s.drawMarks(p)
}

// drawHuman is small and grey, since a game opens with dozens of them.
func drawHuman(p pen) {
	shoulders := raster.Arc(pt(0, 10), 9, -3.1416, 0)
	head := raster.Circle(pt(0, -4.5), 4.8)
	p.outline(white, 4.6, shoulders, head)
	p.solid(stone, landLine, 1.1, shoulders)
	p.solid(stone, landLine, 1.1, head)
}

func (s symbol) drawFigure(p pen) {
	f, id := s.figure(), s.identity.orGrey()
	body, letter := id.body, id.letter
	ghostly := s.marks.has(unseen) || s.marks.has(glimpsed)
	if s.marks.has(lost) {
		body, letter = id.tint, ink
	}
	p.outline(white, 6.4, append([]line{f.body}, f.trim...)...)
	if s.kind.Great() {
		p.at(pt(0, -14-f.radius/6+f.initials.Y+3)).solid(yellow.body, ink, 1.3, crown)
	}
	p.solid(white, ink, 1.3, f.trim...)
	if ghostly {
		p.outline(white, 8, f.body)
		p.stroke(ink, 4.6, f.body.Closed().Dashes(1.6, 7)...)
		p.fill(body, f.body)
	} else {
		p.solid(body, ink, 1.5, f.body)
	}
	bold(id.initials, 20, letter).within(21.5).draw(p.at(f.initials))
	if n := s.kind.Strength(); n > 1 {
		corner := p.at(pt(-17, 12))
		corner.solid(ink, white, 1.3, disc(7.6))
		bold(strconv.Itoa(n), 14.5, white).draw(corner)
	}
}

// A badge is a power's initials on a disc.
type badge identity

func (b badge) draw(p pen) {
	id := identity(b)
	p.outline(white, 5.6, disc(13))
	p.solid(id.body, ink, 1.4, disc(13))
	bold(id.initials, 18, id.letter).within(20).draw(p)
}

// A tag is a word on a small plate.
type tag struct {
	text   string
	colour raster.Colour
	size   float64
}

func spellTag(s board.Spell, failed bool) tag {
	if failed {
		return tag{string(s), stone, 13.5}
	}
	return tag{string(s), magic, 13.5}
}

func (t tag) box(at point) box {
	return box{at, bold(t.text, t.size, white).width() + t.size*0.6, t.size * 1.2}
}

func (t tag) draw(p pen) {
	b := t.box(point{})
	p.solid(t.colour, white, 1.3, raster.RoundedBox(point{}, b.width, b.height, t.size*0.35))
	bold(t.text, t.size, white).draw(p.at(pt(0, -t.size*0.04)))
}
