package dice

import (
	"errors"
	"reflect"
)

// The bounds on counting odds: how many outcomes may be told apart at once, and how
// many steps of work there may be. A step is one run of the simplest rule.
const (
	maxStates = 1_000_000
	maxSteps  = maxStates + maxStates/4
)

// What other work costs, so that a refusal comes as quickly whichever kind runs out.
const (
	productsPerStep   = 400
	productsPerSlot   = 10
	stateBytesPerStep = 40
	stepsPerFork      = 4
)

var errTooLarge = errors.New("exact odds would need over a million states; try fewer or smaller dice")

type chance[T any] struct {
	value T
	p     float64
}

// A walk visits every outcome of a rule by running it again and again, each
// time taking the next branch at the last fork that has one left.
type walk struct {
	forks []fork
	depth int
	p     float64
}

type fork struct {
	branches     any // []chance[T]
	taken, count int
}

func (w *walk) advance() bool {
	for len(w.forks) > 0 {
		last := &w.forks[len(w.forks)-1]
		last.taken++
		if last.taken < last.count {
			return true
		}
		w.forks = w.forks[:len(w.forks)-1]
	}
	return false
}

// choose stands in for a draw. The branches are worked out on the first visit only.
func choose[T any](r *Roller, branches func() []chance[T]) (value T) {
	w := r.walk
	if w.depth == len(w.forks) {
		all := branches()
		if len(all) == 0 {
			return value // the count has been abandoned
		}
		w.forks = append(w.forks, fork{branches: all, count: len(all)})
	}
	at := w.forks[w.depth]
	branch := at.branches.([]chance[T])[at.taken]
	w.depth, w.p = w.depth+1, w.p*branch.p
	return branch.value
}

// afford charges for work, and reports whether counting may go on.
func (r *Roller) afford(steps, states int) bool {
	r.steps += steps
	if r.steps > maxSteps || states > maxStates {
		r.err = errTooLarge
	}
	if r.err == nil && r.Charge != nil {
		r.err = r.Charge(steps)
	}
	return r.err == nil
}

// Count visits every outcome of rule with its probability.
func Count[T any](r *Roller, rule func() T, visit func(outcome T, p float64)) error {
	outer, w := r.walk, &walk{}
	r.walk = w
	for states := 1; r.afford(1+stepsPerFork*max(0, len(w.forks)-1), states); states++ {
		w.depth, w.p = 0, 1
		outcome := rule()
		visit(outcome, w.p)
		if !w.advance() {
			break
		}
	}
	r.walk = outer
	return r.err
}

// A tally merges equal outcomes, in a fixed order so that sums round alike every time.
type tally[T comparable] struct {
	at      map[T]int
	chances []chance[T]
}

func (t *tally[T]) add(value T, p float64) {
	if t.at == nil {
		t.at = map[T]int{}
	}
	i, seen := t.at[value]
	if !seen {
		i = len(t.chances)
		t.at[value], t.chances = i, append(t.chances, chance[T]{value: value})
	}
	t.chances[i].p += p
}

// Loop repeats step until it reports that it is done. All that later rounds
// depend on must be in the state, since odds merge the paths to equal states.
func Loop[S comparable](r *Roller, state S, step func(S) (next S, done bool)) S {
	if r.Live() {
		for done := false; !done; {
			state, done = step(state)
		}
		return state
	}
	return choose(r, func() []chance[S] {
		var ended tally[S]
		weight := int(reflect.TypeFor[S]().Size()) / stateBytesPerStep
		for open := []chance[S]{{state, 1}}; len(open) > 0; {
			var next tally[S]
			for _, from := range open {
				into := &next
				err := Count(r, func() S {
					to, done := step(from.value)
					into = &next
					if done {
						into = &ended
					}
					return to
				}, func(to S, p float64) {
					into.add(to, from.p*p)
					r.afford(weight, 0) // Count stops at a refusal
				})
				if err != nil || !r.afford(0, len(next.chances)+len(ended.chances)) {
					return nil
				}
			}
			open = next.chances
		}
		return ended.chances
	})
}

// Total adds up n draws, none of which depends on another.
func (r *Roller) Total(n int, draw func(i int) int) (total int) {
	if r.Live() {
		for i := range n {
			total += draw(i)
		}
		return total
	}
	return choose(r, func() []chance[int] {
		sum := []chance[int]{{0, 1}}
		for i := range n {
			var one tally[int]
			if Count(r, func() int { return draw(i) }, one.add) != nil {
				return nil
			}
			sum = r.combine(sum, '+', one.chances)
		}
		return sum
	})
}
