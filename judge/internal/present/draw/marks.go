package draw

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw/raster"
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

// drawMarksBehind draws the marks that lie behind a unit.
func (s symbol) drawMarksBehind(p pen) {
	radius := s.figure().radius + 3
	if s.power == board.Humans {
		radius = humanRadius + 4
	}
	if s.duty.kind == convoy {
		drawWaves(p)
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
		badge(usualColouring().identity(s.owner)).draw(at.scaled(0.54))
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
