package draw

import (
	"math"
	"math/rand/v2"

	"cthulhoid/judge/internal/draw/raster"
	"cthulhoid/mapdata"
)

// linkLength is the distance that the cards of two neighbours aim for.
const linkLength = 165

// arrange places a map's provinces, by ID, so that distances on the page follow
// distances on the board. Of several tries, it keeps the one whose links cross least.
func arrange(m *mapdata.Map) (best line) {
	random := rand.New(rand.NewPCG(1, 2))
	fewest := math.MaxInt
	for range min(max(60_000/(m.Len()*m.Len()), 1), 24) {
		at := relax(m, random)
		level(at)
		separate(at)
		if n := crossings(m, at); n < fewest {
			best, fewest = at, n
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
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	for round := range rounds {
		firstRate := float64(widest * widest)
		rate := firstRate * math.Pow(lastRate/firstRate, float64(round)/(rounds-1))
		for _, pair := range pairs {
			a, b := &at[pair[0]], &at[pair[1]]
			steps := float64(min(m.Distance(pair[0], pair[1]), widest))
			pull := b.Sub(*a).Unit().Mul((a.To(*b) - steps*linkLength) / 2 * min(1, rate/(steps*steps)))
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

// separate pushes cards apart until a link can be seen between any two.
func separate(at line) {
	const gap, rounds = 38, 200
	for round, moved := 0, true; moved && round < rounds; round++ {
		moved = false
		for a := 1; a < len(at); a++ {
			for b := 1; b < a; b++ {
				d := at[b].Sub(at[a])
				if nearness := max(math.Abs(d.X)/(cardWidth+gap), math.Abs(d.Y)/(cardHeight+gap)); nearness < 0.98 {
					push := d.Unit().Mul((1 - nearness) * (cardHeight + gap) / 2)
					at[a], at[b], moved = at[a].Sub(push), at[b].Add(push), true
				}
			}
		}
	}
}

// crossings counts the links that cross, and counts for more those that run behind a card.
func crossings(m *mapdata.Map, at line) (n int) {
	var links [][2]point
	for _, a := range m.IDs() {
		for _, b := range m.Neighbours(a) {
			if a < b {
				links = append(links, [2]point{at[a], at[b]})
			}
		}
	}
	straddles := func(l, other [2]point) bool {
		normal := l[1].Sub(l[0]).Right()
		return normal.Dot(other[0].Sub(l[0]))*normal.Dot(other[1].Sub(l[0])) < -1
	}
	for i, l := range links {
		for _, other := range links[:i] {
			if straddles(l, other) && straddles(other, l) {
				n++
			}
		}
		for _, p := range at[1:] {
			if p != l[0] && p != l[1] && card(p, 0).holds(p.Foot(l[0], l[1])) {
				n += 2
			}
		}
	}
	return n
}
