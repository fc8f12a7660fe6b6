package main

import (
	"container/heap"
	"math"
)

// grow gives each pixel to the nearest site that can reach it without changing element.
func (s *survey) grow(land grid[bool]) {
	s.owners = newGrid[int16](s.frame)
	// Measuring between displaced points makes land borders wander as real ones do.
	position := func(p point) point {
		if land.at(p.cell()) {
			return p.plus(noise(p))
		}
		return p
	}
	var queue claims
	for number, r := range s.regions {
		for _, site := range r.sites {
			heap.Push(&queue, claim{0, s.wrapped(site.cell()), position(site), int16(number)})
		}
	}
	for len(queue) > 0 {
		c := heap.Pop(&queue).(claim)
		if s.owners.at(c.cell) != 0 {
			continue
		}
		s.owners.set(c.cell, c.owner)
		for _, step := range steps {
			next := s.wrapped(c.cell.plus(step))
			if s.holds(next) && s.owners.at(next) == 0 && land.at(next) == land.at(c.cell) {
				heap.Push(&queue, claim{s.distance(position(next.centre()), c.site), next, c.site, c.owner})
			}
		}
	}
}

type claim struct {
	distance float64
	cell     cell
	site     point
	owner    int16
}

// claims is a heap, nearest first.
type claims []claim

func (q claims) Len() int           { return len(q) }
func (q claims) Less(i, j int) bool { return q[i].distance < q[j].distance }
func (q claims) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *claims) Push(c any)        { *q = append(*q, c.(claim)) }

func (q *claims) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// noise is a displacement of up to 13.5 pixels each way. The sites were placed
// to suit exactly these numbers: others would change some borders.
func noise(p point) (n point) {
	for _, octave := range []struct{ size, amplitude float64 }{{48, 8}, {20, 4}, {8, 1.5}} {
		q := p.times(1 / octave.size)
		n = n.plus(point{valueNoise(q, 1), valueNoise(q, 2)}.times(octave.amplitude))
	}
	return n
}

func valueNoise(p point, seed uint32) float64 {
	c := p.cell()
	lattice := func(dx, dy int) float64 {
		h := uint32(c.x+dx)*374761393 + uint32(c.y+dy)*668265263 + seed*1442695041
		h = (h ^ h>>13) * 1274126177
		return float64(h^h>>16)/(1<<31) - 1
	}
	blend := func(a, b, at float64) float64 {
		t := at - math.Floor(at)
		return a + (b-a)*t*t*(3-2*t)
	}
	return blend(blend(lattice(0, 0), lattice(1, 0), p.x), blend(lattice(0, 1), lattice(1, 1), p.x), p.y)
}
