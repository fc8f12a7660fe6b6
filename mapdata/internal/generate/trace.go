package main

import "slices"

// arc is a line between two regions, from junction to junction or round an island.
type arc struct {
	left, right *region
	ends        [2]cell
	points      []point // x carries on past the seam
}

// across returns the region that faces r, or nil if r is on neither side.
func (a *arc) across(r *region) *region {
	switch r {
	case a.left:
		return a.right
	case a.right:
		return a.left
	}
	return nil
}

// span is the furthest that the arc gets from its start.
func (a *arc) span() (span float64) {
	for _, p := range a.points {
		span = max(span, p.distance(a.points[0]))
	}
	return span
}

// edge is the side of a pixel that leaves a corner by one of the steps.
type edge struct {
	from cell
	step int
}

// around holds the pixels at a corner, so that step i has around[i] on its left and around[i+1] on its right.
var around = []cell{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}, {0, -1}}

func (s *survey) sides(e edge) (left, right int16) {
	return s.owners.at(e.from.plus(around[e.step])), s.owners.at(e.from.plus(around[e.step+1]))
}

// exits returns the edges at a corner that divide two regions.
func (s *survey) exits(corner cell) (exits []edge) {
	for step := range steps {
		if left, right := s.sides(edge{corner, step}); left != right {
			exits = append(exits, edge{corner, step})
		}
	}
	return exits
}

// junction includes the corners of the frame, which must stay square.
func (s *survey) junction(c cell) bool {
	return len(s.exits(c)) > 2 || !s.wrap && c.x%s.width == 0 && c.y%s.height == 0
}

func (s *survey) trace() {
	walked := map[edge]bool{}
	for _, fromJunctions := range []bool{true, false} {
		for corner := range (frame{width: s.width + 1, height: s.height + 1}).cells {
			for _, e := range s.exits(s.wrapped(corner)) {
				if !walked[e] && (!fromJunctions || s.junction(e.from)) {
					s.arcs = append(s.arcs, s.follow(e, walked))
				}
			}
		}
	}
}

func (s *survey) follow(e edge, walked map[edge]bool) *arc {
	left, right := s.sides(e)
	a := &arc{left: s.regions[left], right: s.regions[right], ends: [2]cell{e.from}, points: []point{e.from.corner()}}
	for at := e.from; ; {
		at = at.plus(steps[e.step])
		a.points = append(a.points, at.corner())
		back := edge{s.wrapped(at), (e.step + 2) % len(steps)}
		walked[e], walked[back] = true, true
		a.ends[1] = back.from
		if a.ends[1] == a.ends[0] || s.junction(back.from) {
			break
		}
		e = slices.DeleteFunc(s.exits(back.from), func(exit edge) bool { return exit == back })[0]
	}
	passes := 3
	if a.left.wet() && a.right.wet() {
		passes = 500 // no feature lies under a line at sea, so it is drawn as a curve
	}
	a.points = simplify(smooth(a.points, passes), 0.3)
	return a
}

// smooth applies a 1-2-1 filter, leaving the ends where they are.
func smooth(line []point, passes int) []point {
	for range passes {
		before := line[0]
		for i := 1; i < len(line)-1; i++ {
			before, line[i] = line[i], before.plus(line[i].times(2)).plus(line[i+1]).times(0.25)
		}
	}
	return line
}

// simplify is the Douglas-Peucker algorithm.
func simplify(line []point, tolerance float64) []point {
	first, last := line[0], line[len(line)-1]
	furthest, distance := 0, tolerance
	for i, p := range line {
		if d := p.fromSegment(first, last); d > distance {
			furthest, distance = i, d
		}
	}
	if furthest == 0 {
		return []point{first, last}
	}
	return append(simplify(line[:furthest+1], tolerance), simplify(line[furthest:], tolerance)[1:]...)
}
