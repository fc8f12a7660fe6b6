package resolve

import "slices"

// loop returns open decisions that wait on each other and on nothing else.
func (r *resolver) loop() []int {
	waitsOn := make([][]int, len(r.nodes))
	r.tracing = true
	for i := range r.nodes {
		if r.nodes[i].value == maybe {
			r.asked = nil
			r.decide(i)
			waitsOn[i] = r.asked
		}
	}
	r.tracing, r.asked = false, nil

	// The smallest set that any decision leads to has no way out, so it is such a loop.
	var smallest []int
	for i := range r.nodes {
		if r.nodes[i].value != maybe {
			continue
		}
		if reach := reachable(waitsOn, i); smallest == nil || len(reach) < len(smallest) {
			smallest = reach
		}
	}
	return smallest
}

func reachable(edges [][]int, from int) []int {
	seen := make([]bool, len(edges))
	seen[from] = true
	reach := []int{from}
	for at := 0; at < len(reach); at++ {
		for _, next := range edges[reach[at]] {
			if !seen[next] {
				seen[next] = true
				reach = append(reach, next)
			}
		}
	}
	return reach
}

// settle gives a loop its one consistent outcome, or else overrules it (R9.5):
// by Szykman if it has a convoy, then by cutting a stack's supports, then as a ring of moves.
func (r *resolver) settle(loop []int) {
	if outcomes := r.consistent(loop, nil); len(outcomes) == 1 {
		r.assume(loop, outcomes[0])
		return
	}
	if r.overrule(func(i int) bool { return r.nodes[i].convoys && slices.Contains(loop, i) }) {
		return
	}
	inStackOfLoop := func(i int) bool {
		return r.units[i].Supports != None && slices.ContainsFunc(loop, func(s int) bool {
			return r.units[s].Supports != None && r.units[s].At == r.units[i].At
		})
	}
	if r.overrule(inStackOfLoop) {
		return
	}
	for _, i := range loop {
		r.nodes[i].value = yes
	}
}

// overrule fails the chosen open decisions, and reports whether there were any.
func (r *resolver) overrule(chosen func(int) bool) (found bool) {
	for i := range r.nodes {
		if r.nodes[i].value == maybe && chosen(i) {
			r.nodes[i].value, r.nodes[i].overruled, found = no, true, true
		}
	}
	return found
}

// consistent adds to found the loop's outcomes that agree with the guesses made so far, stopping at two.
func (r *resolver) consistent(loop []int, found [][]truth) [][]truth {
	defer r.assume(loop, r.values(loop))
	for progress := true; progress; {
		progress = false
		for _, i := range loop {
			switch guessed, value := r.nodes[i].value, r.decide(i); {
			case value == maybe || value == guessed:
			case guessed == maybe:
				r.nodes[i].value, progress = value, true
			default:
				return found
			}
		}
	}
	open := slices.IndexFunc(loop, func(i int) bool { return r.nodes[i].value == maybe })
	if open < 0 {
		return append(found, r.values(loop))
	}
	for _, guess := range []truth{yes, no} {
		if len(found) < 2 {
			r.nodes[loop[open]].value = guess
			found = r.consistent(loop, found)
		}
	}
	return found
}

func (r *resolver) values(loop []int) []truth {
	values := make([]truth, len(loop))
	for n, i := range loop {
		values[n] = r.nodes[i].value
	}
	return values
}

func (r *resolver) assume(loop []int, values []truth) {
	for n, i := range loop {
		r.nodes[i].value = values[n]
	}
}
