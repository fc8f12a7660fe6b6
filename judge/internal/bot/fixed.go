package bot

import "math/rand/v2"

// fixed is a worth or a chance, in ten-thousandths. Floating point would round
// differently from one processor to another, and so give different orders.
type fixed int64

const (
	one     fixed = 10_000
	percent fixed = one / 100
)

func whole(n int) fixed { return fixed(n) * one }

func ratio(a, b int) fixed { return whole(a) / fixed(b) }

func (f fixed) times(g fixed) fixed { return f * g / one }

func (f fixed) over(g fixed) fixed { return f * one / g }

// upTo draws a number from 0 to just under a limit.
func upTo(rng *rand.Rand, limit fixed) fixed { return fixed(rng.Uint64()>>32) * limit >> 32 }

// odds holds the chance that a strength is at most 0, 1, 2 and so on.
type odds [10]fixed

var nothing = odds{one, one, one, one, one, one, one, one, one, one}

// add gives a strength some of the chance that 0 had.
func (o *odds) add(strength int, chance fixed) {
	for n := range min(strength, len(o)) {
		o[n] -= chance
	}
}

// atMost takes a fraction for a strength that is itself uncertain.
func (o *odds) atMost(strength fixed) fixed {
	n := int(strength / one)
	if n >= len(o)-1 {
		return o[len(o)-1]
	}
	return o[n] + (strength % one).times(o[n+1]-o[n])
}
