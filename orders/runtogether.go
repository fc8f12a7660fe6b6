package orders

import "slices"

// longestOrder is the most tokens in one order, but for a convoy's route.
const longestOrder = 16

// apart cuts orders that have only spaces between them, as in "lon-nth edi-nwg".
// It gives nothing unless there is exactly one way to do so.
func (c clause) apart() []clause {
	tokens := c.tokens
	if slices.ContainsFunc(tokens, isUnknown) {
		return nil
	}
	// ways[i] counts the readings of the tokens from i on, up to two, and first[i] is how one of them starts.
	ways, first := make([]int, len(tokens)+1), make([]clause, len(tokens))
	ways[len(tokens)] = 1
	for start := len(tokens) - 1; start >= 0; start-- {
		if start > 0 && !endsOrder(tokens[start-1].class) && !tokens[start-1].class.isVerb() {
			continue
		}
		verbs := 0 // but for moves, of which a route has several
		for end := start + 1; end <= min(start+longestOrder, len(tokens)) && verbs <= 2; end++ {
			if last := tokens[end-1].class; last.isVerb() && last != tMove {
				verbs++
			}
			from, to := tokens[start].start, tokens[end-1].end
			if ways[end] == 0 || from >= to || verbs > 2 {
				continue
			}
			one := clause{tokens: tokens[start:end], text: c.line[from:to], line: c.line}
			if order, _, err := one.parse(); err == nil && order.Verb != Setup {
				ways[start], first[start] = min(ways[start]+ways[end], 2), one
			}
		}
	}
	if ways[0] != 1 {
		return nil
	}
	var clauses []clause
	for at := 0; at < len(tokens); at += len(first[at].tokens) {
		clauses = append(clauses, first[at])
	}
	return clauses
}
