package dice

import "math"

// sumSpread is the distribution of the sum of some dice.
func sumSpread(count, sides int) []chance[int] {
	odds := []float64{1}
	for range count {
		next := make([]float64, len(odds)+sides-1)
		// A sliding window is accurate only while it grows, so the falling half is mirrored.
		window := 0.0
		for i := range (len(next) + 1) / 2 {
			if i < len(odds) {
				window += odds[i]
			}
			if i >= sides {
				window -= odds[i-sides]
			}
			next[i] = window / float64(sides)
			next[len(next)-1-i] = next[i]
		}
		odds = next
	}
	return possible(odds, count)
}

func possible(odds []float64, first int) []chance[int] {
	spread := make([]chance[int], 0, len(odds))
	for i, p := range odds {
		if p > 0 {
			spread = append(spread, chance[int]{first + i, p})
		}
	}
	return spread
}

// binomial gives the chance of each number of hits in n tries.
func binomial(n int, p float64) []float64 {
	odds := make([]float64, n+1)
	ways := 1.0
	for hits := range odds {
		odds[hits] = ways * math.Pow(p, float64(hits)) * math.Pow(1-p, float64(n-hits))
		ways *= float64(n-hits) / float64(hits+1)
	}
	return odds
}

func (t term) spread() []chance[int] {
	switch {
	case t.counts:
		return t.countSpread()
	case t.keep < t.count:
		return t.keptSpread()
	}
	return sumSpread(t.count, t.sides)
}

func (t term) countSpread() []chance[int] {
	good := min(max(t.sides-t.least+1, 0), t.sides)
	odds := make([]float64, t.keep+1)
	for hits, p := range binomial(t.count, float64(good)/float64(t.sides)) {
		if t.lowest {
			hits -= t.count - t.keep
		}
		odds[min(max(hits, 0), t.keep)] += p
	}
	return possible(odds, 0)
}

// keptSpread deals out the faces from the best down, deciding how many of the
// dice still unplaced show each, until enough are placed.
func (t term) keptSpread() []chance[int] {
	sums := make([][]float64, t.keep+1) // by dice placed
	for placed := range sums {
		sums[placed] = make([]float64, placed*t.sides+1)
	}
	sums[0][0] = 1
	for left := t.sides; left > 0; left-- {
		face := left
		if t.lowest {
			face = t.sides + 1 - left
		}
		for placed := t.keep - 1; placed >= 0; placed-- {
			showing := binomial(t.count-placed, 1/float64(left))
			for sum, p := range sums[placed] {
				for n := 1; p > 0 && n < len(showing); n++ {
					kept := min(n, t.keep-placed)
					sums[placed+kept][sum+kept*face] += p * showing[n]
				}
				sums[placed][sum] *= showing[0]
			}
		}
	}
	return possible(sums[t.keep], 0)
}

// work is roughly how many products spread takes.
func (t term) work() int {
	if t.keep < t.count && !t.counts {
		return t.sides * t.sides * t.keep * t.keep * t.count / 4
	}
	return t.count * t.count * t.sides
}

// faintest stands for a chance too small for a float64, which is still a possibility.
const faintest = 1e-305

// combine is the distribution of a op b.
func (r *Roller) combine(a []chance[int], op byte, b []chance[int]) []chance[int] {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	low, high := bounds(extent(a), op, extent(b))
	if high-low >= 2*maxStates {
		return r.combineSparse(a, op, b)
	}
	if !r.afford(1+(len(a)*len(b)+productsPerSlot*int(high-low))/productsPerStep, 0) {
		return nil
	}
	if op == '+' && len(a) > len(b) {
		a, b = b, a // the inner loop is the cheap one
	}
	first := int(low)
	odds := make([]float64, int(high-low)+1)
	for _, x := range a {
		floor := faintest / x.p
		for _, y := range b {
			at := x.value + y.value
			if op != '+' {
				at = apply(x.value, op, y.value)
			}
			if y.p > floor {
				odds[at-first] += x.p * y.p
			} else {
				odds[at-first] += faintest
			}
		}
	}
	return possible(odds, first)
}

func (r *Roller) combineSparse(a []chance[int], op byte, b []chance[int]) []chance[int] {
	if !r.afford(len(a)*len(b), len(a)*len(b)) {
		return nil
	}
	var merged tally[int]
	for _, x := range a {
		for _, y := range b {
			merged.add(apply(x.value, op, y.value), x.p*y.p)
		}
	}
	return merged.chances
}

func extent(spread []chance[int]) [2]int {
	ends := [2]int{spread[0].value, spread[0].value}
	for _, c := range spread {
		ends = [2]int{min(ends[0], c.value), max(ends[1], c.value)}
	}
	return ends
}
