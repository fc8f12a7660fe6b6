package main

import (
	"math"
	"slices"
)

// anchors returns where units stand, by province and by named coast.
func (s *survey) anchors() map[string][]point {
	depths := s.depths()
	pixels := make([][]cell, len(s.regions))
	for c := range s.cells {
		pixels[s.owners.at(c)] = append(pixels[s.owners.at(c)], c)
	}
	anchors := map[string][]point{}
	for number, r := range s.regions {
		if !r.province() {
			continue
		}
		anchors[r.code] = r.labels
		if r.labels == nil {
			anchors[r.code] = []point{deepest(pixels[number], depths)}
		}
		taken := []point{anchors[r.code][0]}
		for _, c := range r.coasts {
			if c.name != "" {
				at := coastAnchor(c, taken, pixels[number], depths)
				anchors[c.label()], taken = []point{at}, append(taken, at)
			}
		}
	}
	return anchors
}

// depths estimates each pixel's distance from a border, the frame or the seam, in two sweeps.
func (s *survey) depths() grid[float64] {
	depths := newGrid[float64](frame{width: s.width, height: s.height})
	var inner []cell
	for c := range s.cells {
		if !s.onBorder(c) {
			depths.set(c, math.Inf(1))
			inner = append(inner, c)
		}
	}
	behind := []cell{{-1, 0}, {0, -1}, {-1, -1}, {1, -1}, {-2, -1}, {2, -1}, {-1, -2}, {1, -2}}
	for _, sign := range []int{1, -1} {
		for _, c := range inner {
			for _, offset := range behind {
				other := c.plus(cell{sign * offset.x, sign * offset.y})
				depths.set(c, min(depths.at(c), depths.at(other)+offset.corner().length()))
			}
		}
		slices.Reverse(inner)
	}
	return depths
}

// deepest finds the most room, giving up a little of it to be nearer the middle.
func deepest(pixels []cell, depths grid[float64]) point {
	var sum point
	for _, c := range pixels {
		sum = sum.plus(c.centre())
	}
	middle := sum.times(1 / float64(len(pixels)))
	return best(pixels, func(c cell) float64 { return depths.at(c) - 0.08*c.centre().distance(middle) })
}

// coastAnchor finds a place on land near the middle of a coast, clear of the
// anchors already taken, and plainly nearer to that coast than to the other.
func coastAnchor(shore *coast, taken []point, pixels []cell, depths grid[float64]) point {
	const inland, clearance, reach = 18, 40, 100
	var ours, others []point
	for _, c := range shore.owner.coasts {
		for _, a := range c.arcs {
			if c == shore {
				ours = append(ours, a.points...)
			} else {
				others = append(others, a.points...)
			}
		}
	}
	middle := mean(ours).nearest(ours)
	return best(pixels, func(c cell) float64 {
		p := c.centre()
		if p.distance(middle) > reach || 2*p.distance(p.nearest(ours)) > p.distance(p.nearest(others)) {
			return math.Inf(-1)
		}
		return 2*min(depths.at(c), inland) + 2*min(p.distance(p.nearest(taken)), clearance) - p.distance(middle)
	})
}

func best(pixels []cell, score func(cell) float64) (at point) {
	most := math.Inf(-1)
	for _, c := range pixels {
		if value := score(c); value > most {
			at, most = c.centre(), value
		}
	}
	return at
}
