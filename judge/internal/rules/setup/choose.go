package setup

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// Offer is one power's three set-ups, and the rank that the GM picked, if any.
type Offer struct {
	Setups [3][]board.Ref
	Pick   int
}

// score ranks a combination of set-ups; less is better.
type score struct{ clashes, closeness, ranks int }

func (a score) compare(b score) int {
	return cmp.Or(cmp.Compare(a.clashes, b.clashes), cmp.Compare(a.closeness, b.closeness), cmp.Compare(a.ranks, b.ranks))
}

type chooser struct {
	m      *mapdata.Map
	offers []Offer
	used   []int // units in each province so far
	chosen []int
	best   score
	ties   [][]int
}

// Choose returns the index of each offer's set-up in the most balanced combination (R3.2).
func Choose(m *mapdata.Map, offers []Offer, rng *rand.Rand) []int {
	c := chooser{m: m, offers: offers, used: make([]int, m.Len()+1), best: score{clashes: math.MaxInt}}
	c.search(score{closeness: math.MinInt})
	return c.ties[rng.IntN(len(c.ties))]
}

func (c *chooser) search(sofar score) {
	// Adding a power never improves a combination, so one that is already worse is dropped.
	order := sofar.compare(c.best)
	if order > 0 {
		return
	}
	if len(c.chosen) == len(c.offers) {
		if order < 0 {
			c.best, c.ties = sofar, nil
		}
		c.ties = append(c.ties, slices.Clone(c.chosen))
		return
	}
	offer := c.offers[len(c.chosen)]
	for rank, units := range offer.Setups {
		if offer.Pick != 0 && offer.Pick != rank+1 {
			continue
		}
		next := c.with(sofar, units)
		next.ranks += rank
		c.count(units, 1)
		c.chosen = append(c.chosen, rank)
		c.search(next)
		c.chosen = c.chosen[:len(c.chosen)-1]
		c.count(units, -1)
	}
}

func (c *chooser) count(units []board.Ref, n int) {
	for _, u := range units {
		c.used[u.At.Province] += n
	}
}

func (c *chooser) with(sofar score, units []board.Ref) score {
	for _, u := range units {
		sofar.clashes += min(c.used[u.At.Province], 1)
		for power, rank := range c.chosen {
			for _, rival := range c.offers[power].Setups[rank] {
				sofar.closeness = max(sofar.closeness, -c.m.Distance(u.At.Province, rival.At.Province))
			}
		}
	}
	return sofar
}

// Separate moves every unit that shares its centre to the nearest free one that it can stand in.
// None of them keeps the centre while there is another, which would tell the rest who is there.
// A unit for which the map has no room is given no place.
func Separate(m *mapdata.Map, wanted []board.Ref, rng *rand.Rand) []board.Ref {
	claims := make([]int, m.Len()+1)
	for _, u := range wanted {
		claims[u.At.Province]++
	}
	var settled []board.Ref
	var clashing []int
	for _, i := range rng.Perm(len(wanted)) {
		if claims[wanted[i].At.Province] == 1 {
			settled = append(settled, wanted[i])
		} else {
			clashing = append(clashing, i)
		}
	}
	units := slices.Clone(wanted)
	for _, i := range clashing {
		from := wanted[i].At.Province
		centres := slices.Clone(m.Centres())
		slices.SortStableFunc(centres, func(a, b mapdata.ID) int {
			return cmp.Or(cmp.Compare(min(claims[a], 1), min(claims[b], 1)), cmp.Compare(m.Distance(from, a), m.Distance(from, b)))
		})
		fit, _ := nearestFit(m, []board.Kind{units[i].Kind}, centres, settled, false)
		units[i].At = fit.At
		settled = append(settled, units[i])
	}
	return units
}
