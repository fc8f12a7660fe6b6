package draw

import (
	"cmp"
	"slices"
	"strconv"

	"cthulhoid/judge/internal/present/draw/raster"
)

// A chart plots each side's centres by year.
type chart struct {
	pen
	Scene
	*colouring
	left, right, top, bottom float64
	most                     int // centres at the top edge
}

const chartHeight, rowHeight = 430, 28

func paintChart(canvas *raster.Canvas, s Scene, colours *colouring, victory int) {
	page := newPage(canvas, colours.palette, 1120, true)
	page.heading(s.Title, s.Subtitle)
	height := max(chartHeight, 70+rowHeight*float64(len(s.Sides)))
	c := chart{pen: page.band(height, paper), Scene: s, colouring: colours, left: 46, right: page.width - 175, top: 26, bottom: height - 42, most: 5}
	for _, side := range s.Sides {
		c.right = min(c.right, page.width-85-medium(c.identity(side.Power).name, 16.5, ink).width())
		c.most = max(c.most, slices.Max(side.Counts))
	}
	// The mark to reach is left out if it would squash every line.
	if 2*c.most >= victory {
		c.most = max(c.most, victory)
	}
	c.drawAxes()
	if victory <= c.most {
		y := c.y(victory)
		c.stroke(alarm, 1.6, poly(c.left, y, c.right, y).Dashes(6, 6)...)
		c.write(bold(strconv.Itoa(victory)+" to win", 16, alarm), pt(c.left+6, y-12))
	}
	c.drawSides()
}

func (c chart) x(year int) float64 {
	if len(c.Years) == 1 {
		return (c.left + c.right) / 2
	}
	return c.left + (c.right-c.left)*float64(year)/float64(len(c.Years)-1)
}

func (c chart) y(centres int) float64 {
	return c.bottom - (c.bottom-c.top)*float64(centres)/float64(c.most)
}

// roundStep is the least round number that divides a span into at most so many parts.
func roundStep(span, parts int) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if span <= step*parts {
				return step
			}
		}
	}
}

func (c chart) drawAxes() {
	for n := 0; n <= c.most; n += roundStep(c.most, 9) {
		c.stroke(faintLine, 1, poly(c.left, c.y(n), c.right, c.y(n)))
		number := medium(strconv.Itoa(n), 17, landLine)
		c.write(number, pt(c.left-12-number.width(), c.y(n)))
	}
	c.stroke(landLine, 1.4, poly(c.left, c.bottom, c.right, c.bottom))
	for i, year := range c.Years {
		c.stroke(landLine, 1.2, poly(c.x(i), c.bottom, c.x(i), c.bottom+5))
		if year != 0 && i%roundStep(len(c.Years), 8) == 0 {
			c.place(medium(strconv.Itoa(year), 17, landLine), pt(c.x(i), c.bottom+21), paper)
		}
	}
}

// drawSides draws each line with its power's initials on it, and names it at its end.
func (c chart) drawSides() {
	last := len(c.Years) - 1
	sides := slices.Clone(c.Sides)
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(a.Counts[last], b.Counts[last]) })
	paths := make([]line, len(sides))
	floor := c.bottom + rowHeight
	for rank, s := range sides {
		// Lines are a hair apart, so that level powers can all be seen.
		apart := (float64(len(sides)-1)/2 - float64(rank)) * min(1.1, 11/float64(len(sides)))
		for i, n := range s.Counts {
			paths[rank] = append(paths[rank], pt(c.x(i), c.y(n)+apart))
		}
		floor = max(min(c.y(s.Counts[last]), floor-rowHeight), c.top+rowHeight*float64(len(sides)-1-rank))
		label := pt(c.right+36, floor)
		c.stroke(stone, 1, line{paths[rank][last], label.Sub(pt(13, 0)), label})
		c.stroke(ink, 4.4, paths[rank])
		c.stroke(c.identity(s.Power).body, 3, paths[rank])
		c.at(label).scaled(0.86).place(badge(c.identity(s.Power)), point{}, paper)
		width := c.write(medium(c.identity(s.Power).name, 16.5, ink), label.Add(pt(17, 0)))
		c.write(bold(strconv.Itoa(s.Counts[last]), 17, ink), label.Add(pt(22+width, 0)))
	}
	var badges []point
	for i := last - 1; i > 0; i-- {
		for rank, path := range slices.Backward(paths) {
			if (i+rank)%3 == 0 && !slices.ContainsFunc(badges, func(p point) bool { return p.To(path[i]) < 20 }) {
				badges = append(badges, path[i])
				c.at(path[i]).scaled(0.62).place(badge(c.identity(sides[rank].Power)), point{}, paper)
			}
		}
	}
}
