package draw

import (
	"math"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/draw/raster"
)

// A markStyle says how a mark is explained, and which icon it pins on a unit, if any.
type markStyle struct {
	mark    mark
	meaning string
	pin     icon
}

var markStyles = []markStyle{
	{unseen, "Unseen by others", shutEyeIcon},
	{glimpsed, "Unseen, but glimpsed", eyeIcon},
	{dislodged, "Dislodged", noIcon},
	{levitating, "Levitating", wingIcon},
	{sealed, "Sealed", noIcon},
	{waiting, "Must wait a season", glassIcon},
	{built, "Built", plusIcon},
	{changed, "Changes form", changeIcon},
	{lost, "Lost or disbanded", noIcon},
	{unordered, "No order yet", queryIcon},
}

// A markSet has a bit for each of markStyles.
type markSet uint16

func setOf(marks ...mark) (set markSet) {
	for i, style := range markStyles {
		if slices.Contains(marks, style.mark) {
			set |= 1 << i
		}
	}
	return set
}

func (s markSet) has(m mark) bool { return s != 0 && s&setOf(m) != 0 }

// drawSetting draws the marks that lie behind a unit.
func (s symbol) drawSetting(p pen) {
	radius := s.figure().radius + 3
	if s.power == board.Humans {
		radius = humanRadius + 4
	}
	if s.duty.kind == convoy {
		drawSwell(p)
	}
	if s.marks.has(sealed) {
		hexagon := star(3, radius+3, radius+3)
		p.outline(white, 8, hexagon)
		p.solid(rose.pale(), magic, 2.8, hexagon)
	}
	if s.marks.has(dislodged) && !s.marks.has(lost) {
		p.solid(alarm, white, 1.3, star(12, radius+6, radius-1))
	}
}

// drawMarks draws the marks that lie on a unit.
func (s symbol) drawMarks(p pen) {
	radius := s.figure().radius
	if s.marks.has(lost) {
		reach := min(radius, s.radius()+4) * 0.85
		cross := []line{poly(-reach, -reach, reach, reach), poly(-reach, reach, reach, -reach)}
		// The middle is left open, so that the initials can still be read.
		var arms []line
		for _, l := range cross {
			arms = append(arms, l.Cut(0, l.Len()*0.3), l.Cut(l.Len()*0.7, l.Len()))
		}
		if s.power == board.Humans {
			arms = cross
		}
		p.stroke(white, 7.5, arms...)
		p.stroke(alarm, 4.6, arms...)
	}
	pins := 0
	pin := func() pen {
		angles := []float64{-0.72, -2.42, 0.5, -1.57}
		pins++
		return p.at(raster.Polar(radius+2, angles[(pins-1)%len(angles)]))
	}
	for _, style := range markStyles {
		if style.pin != noIcon && s.marks.has(style.mark) {
			style.pin.draw(pin())
		}
	}
	if s.owner != board.Nobody {
		at := pin()
		at.solid(magic, white, 1, disc(10.5))
		badge(s.owner).draw(at.scaled(0.54))
	}
	if s.duty.kind == convoy && s.duty.failed {
		crossIcon.draw(pin())
	}
	if s.spell != "" {
		spellTag(s.spell, s.duty.failed).draw(p.at(pt(0, -radius-4)))
	}
	if s.note != "" {
		tag{s.note, ink, 11.5}.draw(p.at(pt(2, radius+2)))
	}
}

// An icon is a small fixed drawing.
type icon uint8

const (
	noIcon icon = iota
	centreIcon
	highSeaIcon
	canalIcon
	eyeIcon
	shutEyeIcon
	wingIcon
	glassIcon
	plusIcon
	changeIcon
	queryIcon
	crossIcon
	gateIcon
	secretGateIcon
	signIcon
	curseIcon
)

func (i icon) draw(p pen) {
	switch i {
	case centreIcon:
		p.solid(ink, white, 1.3, disc(4.2))
	case highSeaIcon:
		p.fill(seaInk, star(4, 10, 3.2))
	case canalIcon:
		drawCanal(p, poly(-4, 8, 4, -8))
	case crossIcon:
		cross := []line{poly(-5, -5, 5, 5), poly(-5, 5, 5, -5)}
		p.stroke(white, 6.4, cross...)
		p.stroke(alarm, 3.4, cross...)
	case gateIcon, secretGateIcon:
		drawGate(p, i == secretGateIcon)
	case signIcon:
		p.solid(magic, white, 1.6, disc(12))
		p.fill(white, star(5, 10.5, 4.4))
		p.fill(magic, disc(2))
	case curseIcon:
		p.solid(ink, white, 1.6, star(8, 16, 10.5))
		var spiral line
		for turn := 0.0; turn < 13; turn += 0.4 {
			spiral = append(spiral, raster.Polar(turn*0.62, turn))
		}
		p.stroke(rose.body, 1.8, spiral)
	default:
		i.drawPin(p)
	}
}

func drawGate(p pen, secret bool) {
	arch := append(raster.Arc(pt(0, -3), 10, -math.Pi, 0), pt(10, 12), pt(-10, 12))
	p.solid(magic, white, 1.6, arch)
	if secret {
		p.fill(white, raster.Circle(pt(0, -2.5), 3.8))
		p.fill(white, poly(0, -4, 3.6, 8, -3.6, 8))
	} else {
		p.fill(white, arch.Placed(0.55, pt(0, 3.2)))
	}
}

// drawPin draws an icon that is pinned to a unit.
func (i icon) drawPin(p pen) {
	grounds := map[icon]raster.Colour{wingIcon: magic, glassIcon: landLine, plusIcon: growth, changeIcon: growth, queryIcon: alarm}
	ground, ok := grounds[i]
	if !ok {
		ground = night
	}
	p.solid(ground, white, 1.2, disc(8))
	switch i {
	case eyeIcon, shutEyeIcon:
		p.fill(white, slices.Concat(raster.Curve(pt(-6.8, 0), pt(0, -8), pt(6.8, 0)), raster.Curve(pt(6.8, 0), pt(0, 8), pt(-6.8, 0))))
		p.fill(ground, disc(2.4))
		if i == shutEyeIcon {
			p.stroke(ground, 3.6, poly(-4, 4, 4, -4))
			p.stroke(white, 1.5, poly(-5, 5, 5, -5))
		}
	case wingIcon:
		p.stroke(white, 2, poly(-4, 0, 0, -4, 4, 0), poly(-4, 4.5, 0, 0.5, 4, 4.5))
	case glassIcon:
		p.fill(white, mirrored(poly(0, -5.2, 4.2, -5.2, 0.7, 0, 4.2, 5.2)))
	case plusIcon:
		p.stroke(white, 2.6, poly(-4.2, 0, 4.2, 0), poly(0, -4.2, 0, 4.2))
	case changeIcon:
		p.stroke(white, 1.7, poly(-4.5, -2, 4.5, -2, 2, -4.5), poly(4.5, 2, -4.5, 2, -2, 4.5))
	case queryIcon:
		bold("?", 14.5, white).draw(p)
	}
}
