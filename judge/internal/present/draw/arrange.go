package draw

import (
	"math"
	"math/rand/v2"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// linkLength is the distance that the cards of two neighbours aim for.
const linkLength = 215

// arrange places a map's provinces, by ID, so that distances on the page follow
// distances on the board. Of several tries, it keeps the one whose links cross least.
func arrange(m *mapdata.Map) (best line) {
	random := rand.New(rand.NewPCG(1, 2))
	const budget = 60_000_000
	least, tries := math.Inf(1), min(max(6000/(m.Len()*m.Len()), 1), 4)
	for range tries {
		at := relax(m, random)
		level(at)
		separate(at)
		if tangle := newWeb(m, at).untangle(random, budget/tries); tangle < least {
			best, least = at, tangle
		}
	}
	return best
}

// relax lowers the layout's stress by stochastic gradient descent, a pair of provinces at a time.
func relax(m *mapdata.Map, random *rand.Rand) line {
	const rounds, lastRate = 30, 0.05
	at := make(line, m.Len()+1)
	var pairs [][2]mapdata.ID
	widest := 1
	for _, a := range m.IDs() {
		at[a] = pt(random.Float64(), random.Float64()).Mul(linkLength)
		for b := mapdata.ID(1); b < a; b++ {
			pairs = append(pairs, [2]mapdata.ID{a, b})
			if d := m.Distance(a, b); d <= m.Len() {
				widest = max(widest, d)
			}
		}
	}
	widest++ // the distance between parts that nothing joins
	// Far pairs are drawn closer than their due, so that a long chain curls and leaves the page to the crowded parts.
	spans := make([]float64, widest+1)
	for steps := range spans {
		spans[steps] = linkLength * math.Pow(float64(steps), 0.72)
	}
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	for round := range rounds {
		firstRate := float64(widest * widest)
		rate := firstRate * math.Pow(lastRate/firstRate, float64(round)/(rounds-1))
		for _, pair := range pairs {
			a, b := &at[pair[0]], &at[pair[1]]
			steps := float64(min(m.Distance(pair[0], pair[1]), widest))
			pull := b.Sub(*a).Unit().Mul((a.To(*b) - spans[int(steps)]) / 2 * min(1, rate/(steps*steps)))
			*a, *b = a.Add(pull), b.Sub(pull)
		}
	}
	return at
}

// level turns the layout so that it is longest from side to side.
func level(at line) {
	var mean point
	for _, p := range at[1:] {
		mean = mean.Add(p.Mul(1 / float64(len(at)-1)))
	}
	var spread, skew float64
	for _, p := range at[1:] {
		d := p.Sub(mean)
		spread, skew = spread+d.X*d.X-d.Y*d.Y, skew+2*d.X*d.Y
	}
	axis := raster.Polar(1, math.Atan2(skew, spread)/2)
	for i, p := range at {
		at[i] = pt(p.Dot(axis), p.Dot(axis.Right()))
	}
}

// cardGap is the room between two cards in which a link can be seen.
const cardGap = 46

// nearness is less than 1 for cards that are too close.
func nearness(a, b point) float64 {
	return max(math.Abs(a.X-b.X)/(cardWidth+cardGap), math.Abs(a.Y-b.Y)/(cardHeight+cardGap))
}

// separate pushes apart the cards that are too close.
func separate(at line) {
	const rounds = 200
	for round, moved := 0, true; moved && round < rounds; round++ {
		moved = false
		for a := 1; a < len(at); a++ {
			for b := 1; b < a; b++ {
				if n := nearness(at[a], at[b]); n < 0.98 {
					push := at[b].Sub(at[a]).Unit().Mul((1 - n) * (cardHeight + cardGap) / 2)
					at[a], at[b], moved = at[a].Sub(push), at[b].Add(push), true
				}
			}
		}
	}
}

// A web is a layout that is being untangled.
type web struct {
	at    line
	links [][2]mapdata.ID
}

func newWeb(m *mapdata.Map, at line) web {
	w := web{at: at}
	for _, a := range m.IDs() {
		for _, b := range m.Neighbours(a) {
			if a < b {
				w.links = append(w.links, [2]mapdata.ID{a, b})
			}
		}
	}
	return w
}

// untangle tries each card in other places nearby, for as long as its budget of comparisons lasts.
func (w web) untangle(random *rand.Rand, budget int) (tangle float64) {
	cards := len(w.at) - 1
	perTry := (1 + 2*len(w.links)/cards) * (len(w.links) + cards)
	tries := min(budget/perTry/2, 300*cards)
	for try := range tries {
		id := mapdata.ID(1 + try%cards)
		old, before := w.at[id], w.tangle(id)
		reach := linkLength * (1.6 - 1.4*float64(try)/float64(tries)) * random.Float64()
		w.at[id] = old.Add(raster.Polar(reach, 2*math.Pi*random.Float64()))
		if w.tangle(id) >= before {
			w.at[id] = old
		}
	}
	for id := range min(cards, tries) {
		tangle += w.tangle(mapdata.ID(id + 1))
	}
	return tangle
}

// tangle is how much one card and its links are in the way: crossed, hidden, crowded or stretched.
func (w web) tangle(id mapdata.ID) (cost float64) {
	const crossed, hidden, crowded = 1, 4, 100
	here := w.at[id]
	for other := mapdata.ID(1); int(other) < len(w.at); other++ {
		if other != id && nearness(here, w.at[other]) < 0.98 {
			cost += crowded
		}
	}
	for _, l := range w.links {
		a, b := w.at[l[0]], w.at[l[1]]
		if l[0] != id && l[1] != id {
			cost += hidden * hides(here, a, b)
			continue
		}
		cost += a.Sub(b).Dot(a.Sub(b)) / (linkLength * linkLength) * 0.7
		for _, other := range w.links {
			if c, d := w.at[other[0]], w.at[other[1]]; straddles(a, b, c, d) && straddles(c, d, a, b) {
				cost += crossed
			}
		}
		for _, p := range w.at[1:] {
			if p != a && p != b {
				cost += hidden * hides(p, a, b)
			}
		}
	}
	return cost
}

// straddles reports whether c and d lie on either side of the line through a and b.
func straddles(a, b, c, d point) bool {
	normal := b.Sub(a).Right()
	return normal.Dot(c.Sub(a))*normal.Dot(d.Sub(a)) < -1
}

// hides is 1 if a card at p comes close to the link from a to b.
func hides(p, a, b point) float64 {
	if card(p, 16).holds(p.Foot(a, b)) {
		return 1
	}
	return 0
}
