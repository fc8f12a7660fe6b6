package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// mask says which pixels are land. Every piece of land or water in it has a site.
func (s *survey) mask(shores [][]point) (grid[bool], error) {
	land := newGrid[bool](s.frame)
	for _, ring := range shores {
		invert(land, s.projectRing(ring))
	}
	square := slices.Concat(steps, []cell{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}})
	land = spread(spread(land, true, square), false, square) // closes fjords
	for _, r := range s.regions {
		for _, fill := range r.fills {
			paint(land, fill, true)
		}
	}
	for _, r := range s.regions {
		for _, cut := range r.cuts {
			paint(land, cut, false)
		}
	}
	land = spread(spread(land, false, steps), true, steps) // drops spits
	for mendCheckerboards(land) > 0 {
		continue
	}
	var misplaced []error
	for _, r := range s.regions {
		for i, site := range r.sites {
			if !land.holds(site.cell()) || land.at(site.cell()) == r.wet() {
				misplaced = append(misplaced, fmt.Errorf("%s: site %d is in the wrong element, or off the map", r.code, i+1))
			}
		}
	}
	s.dropUnsettled(land, true)
	s.dropUnsettled(land, false)
	return land, errors.Join(misplaced...)
}

// invert flips the pixels whose centres are inside ring, so that a ring within a ring is a hole.
func invert(land grid[bool], ring []point) {
	crossings := map[int][]float64{}
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		first, end := int(math.Ceil(min(a.y, b.y)-0.5)), int(math.Ceil(max(a.y, b.y)-0.5))
		for y := max(first, 0); y < min(end, land.height); y++ {
			crossings[y] = append(crossings[y], a.x+(float64(y)+0.5-a.y)*(b.x-a.x)/(b.y-a.y))
		}
	}
	for y, xs := range crossings {
		slices.Sort(xs)
		for span := range slices.Chunk(xs, 2) {
			for x := int(math.Ceil(span[0] - 0.5)); float64(x)+0.5 < span[1]; x++ {
				land.set(cell{x, y}, !land.at(cell{x, y}))
			}
		}
	}
}

// spread gives value to every pixel that has it at one of the offsets.
func spread(land grid[bool], value bool, offsets []cell) grid[bool] {
	wider := grid[bool]{land.frame, slices.Clone(land.values)}
	for c := range land.cells {
		if land.at(c) == value {
			for _, offset := range offsets {
				wider.set(c.plus(offset), value)
			}
		}
	}
	return wider
}

// paint draws a round-ended stroke. A wide one of land is roughened, to pass for a shore.
func paint(land grid[bool], s stroke, value bool) {
	const roughWidth, margin = 20, 12
	for i, a := range s.line {
		b := s.line[min(i+1, len(s.line)-1)]
		reach := s.width/2 + margin
		for y := int(min(a.y, b.y) - reach); y <= int(max(a.y, b.y)+reach); y++ {
			for x := int(min(a.x, b.x) - reach); x <= int(max(a.x, b.x)+reach); x++ {
				p := cell{x, y}.centre()
				if value && s.width >= roughWidth {
					p = p.plus(noise(p.times(2)).times(0.7))
				}
				if p.fromSegment(a, b) <= s.width/2 {
					land.set(cell{x, y}, value)
				}
			}
		}
	}
}

// mendCheckerboards joins land that touches only at a corner, and counts the places.
func mendCheckerboards(land grid[bool]) (mended int) {
	for c := range land.cells {
		east, south, across := c.plus(cell{1, 0}), c.plus(cell{0, 1}), c.plus(cell{1, 1})
		if here := land.at(c); here != land.at(east) && here != land.at(south) && here == land.at(across) && land.holds(across) {
			for _, corner := range []cell{c, east, south, across} {
				land.set(corner, true)
			}
			mended++
		}
	}
	return mended
}

// dropUnsettled turns land (or water) that no site can reach into the other.
func (s *survey) dropUnsettled(land grid[bool], element bool) {
	reached := newGrid[bool](s.frame)
	var stack []cell
	for _, r := range s.regions {
		for _, site := range r.sites {
			stack = append(stack, site.cell())
		}
	}
	for len(stack) > 0 {
		c := land.wrapped(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		if land.holds(c) && land.at(c) == element && !reached.at(c) {
			reached.set(c, true)
			for _, step := range steps {
				stack = append(stack, c.plus(step))
			}
		}
	}
	for i := range land.values {
		if !reached.values[i] {
			land.values[i] = !element
		}
	}
}
