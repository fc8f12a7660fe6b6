package diagram

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
)

// unfold places the provinces so that distances on the page follow distances on the board.
// Borders that go round the world would fold the page, so those that cross many others are cut first.
func (w *web) unfold(random *rand.Rand) {
	const mostRounds, many = 4, 4
	for range mostRounds {
		before := w.cuts
		w.relax(random)
		w.cutCrossings(many)
		if w.cuts == before {
			return
		}
	}
}

// distances gives the length of the shortest chain of links between each two provinces.
// Parts that nothing joins are taken to be a little further apart than any that are.
func (w *web) distances() (all [][]float64, furthest float64) {
	own := w.linksByProvince()
	for from := range w.at {
		row := slices.Repeat([]float64{math.Inf(1)}, len(w.at))
		row[from] = 0
		for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
			for _, l := range own[queue[0]] {
				if far := row[l.a] + w.length(l); far < row[l.b] {
					row[l.b], queue = far, append(queue, l.b)
				}
			}
		}
		for _, far := range row {
			if !math.IsInf(far, 1) {
				furthest = max(furthest, far)
			}
		}
		all = append(all, row)
	}
	return all, furthest + 100
}

// linksByProvince lists each province's links, each starting from it.
func (w *web) linksByProvince() [][]link {
	own := make([][]link, len(w.at))
	for _, l := range w.links {
		own[l.a], own[l.b] = append(own[l.a], l), append(own[l.b], link{l.b, l.a})
	}
	return own
}

// relax lowers the layout's stress by stochastic gradient descent, a pair of provinces at a time.
func (w *web) relax(random *rand.Rand) {
	const rounds, lastRate = 30, 400
	distances, furthest := w.distances()
	var pairs []link
	for a := range w.at {
		w.at[a] = complex(random.Float64(), random.Float64())
		for b := range a {
			pairs = append(pairs, link{a, b})
		}
	}
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	firstRate := furthest * furthest
	for round := range rounds {
		rate := firstRate * math.Pow(lastRate/firstRate, float64(round)/(rounds-1))
		for _, pair := range pairs {
			due, apart := min(distances[pair.a][pair.b], furthest), w.at[pair.b]-w.at[pair.a]
			pull := times(unit(apart), (size(apart)-due)/2*min(1, rate/(due*due)))
			w.at[pair.a] += pull
			w.at[pair.b] -= pull
		}
	}
}

// cutCrossings cuts the link that crosses most others, for as long as one crosses so many.
func (w *web) cutCrossings(least int) {
	crosses := func(l, other link) bool { return cross(w.at[l.a], w.at[l.b], w.at[other.a], w.at[other.b]) }
	// The length of a link breaks ties, so it is a fraction of its score.
	scores := make([]float64, len(w.links))
	for i, l := range w.links {
		scores[i] = 1 - 1/(2+distance(w.at[l.a], w.at[l.b]))
		for _, other := range w.links {
			if crosses(l, other) {
				scores[i]++
			}
		}
	}
	for len(scores) > 0 && slices.Max(scores) >= float64(least) {
		worst := slices.Index(scores, slices.Max(scores))
		for i, l := range w.links {
			if crosses(l, w.links[worst]) {
				scores[i]--
			}
		}
		w.links, scores = slices.Delete(w.links, worst, worst+1), slices.Delete(scores, worst, worst+1)
		w.cuts++
	}
}

// untangle moves provinces until few links cross, cuts those that still do, and then spaces the rest.
func (w *web) untangle(random *rand.Rand) {
	w.anneal(random, 60, 150, 0.8)
	w.cutCrossings(1)
	w.anneal(random, 25, 40, 0.05)
	w.cutCrossings(1)
}

// anneal tries each province in other places, ever nearer, and is ever less willing to take a worse one.
func (w *web) anneal(random *rand.Rand, rounds int, firstReach, firstHeat float64) {
	const tries = 5
	own, budget := w.linksByProvince(), 200_000_000 // comparisons, which only a map that is nothing like flat runs out of
	var near surroundings
	for round := range rounds {
		left := 1 - float64(round)/float64(rounds)
		reach := 6 + firstReach*left*left
		for p := 0; p < len(w.at) && budget > 0; p++ {
			near.gather(w, p, own[p], reach)
			budget -= (tries + 1) * len(own[p]) * len(near.links)
			from, cost := w.at[p], near.cost(w.at[p])
			for range tries {
				to := from + cmplx.Rect(reach*random.Float64(), 2*math.Pi*random.Float64())
				if other := near.cost(to); other < cost+firstHeat*left*left*random.ExpFloat64() {
					w.at[p], cost = to, other
				}
			}
		}
	}
}

// clearance is the room that a province keeps from a link that is not its own.
const clearance = 62

// surroundings are all that one province or its links could run into, in one move.
type surroundings struct {
	*web
	province   int
	own, links []link
	provinces  []int
}

func (s *surroundings) gather(w *web, p int, own []link, reach float64) {
	*s = surroundings{w, p, own, s.links[:0], s.provinces[:0]}
	far := 2 * w.radius[p]
	for _, l := range own {
		far = max(far, distance(w.at[p], w.at[l.b]))
	}
	far += reach
	inside := make([]bool, len(w.at))
	for other, at := range w.at {
		inside[other] = distance(at, w.at[p]) < far+clearance
		if inside[other] && other != p {
			s.provinces = append(s.provinces, other)
		}
	}
	for _, l := range w.links {
		if (inside[l.a] || inside[l.b]) && !l.has(p) {
			s.links = append(s.links, l)
		}
	}
}

// cost is how badly a place suits the province: its links would be crossed, crowded or stretched.
func (s *surroundings) cost(here complex128) (cost float64) {
	const crossed, crowded, stretched = 6, 3, 0.25
	shortfall := func(room, wanted float64) float64 {
		lack := max(0, 1-room/wanted)
		return lack * lack
	}
	for _, other := range s.provinces {
		cost += 4 * crowded * shortfall(distance(here, s.at[other]), 0.9*s.length(link{s.province, other}))
	}
	for _, l := range s.links {
		cost += crowded * shortfall(fromLine(here, s.at[l.a], s.at[l.b]), clearance)
	}
	for _, own := range s.own {
		end := s.at[own.b]
		excess := distance(here, end) / s.length(own)
		cost += stretched * excess * excess
		for _, l := range s.links {
			if cross(here, end, s.at[l.a], s.at[l.b]) {
				cost += crossed
			}
		}
		for _, other := range s.provinces {
			if other != own.b {
				cost += crowded * shortfall(fromLine(s.at[other], here, end), clearance)
			}
		}
	}
	return cost
}
