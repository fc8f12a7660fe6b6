package typed

import (
	"slices"
	"strings"
)

// Nearest returns the candidates that word is most likely a slip for, in the
// order given and at most three, or none if nothing is close. Case is ignored.
func Nearest(word string, candidates []string) []string {
	const most = 3
	typed := []rune(strings.ToLower(word))
	best := 2*min(1+len(typed)/5, 3) + 1
	var nearest []string
	for _, candidate := range candidates {
		letters := []rune(strings.ToLower(candidate))
		if gap := len(letters) - len(typed); 2*max(gap, -gap) > best {
			continue
		}
		switch cost := slips(typed, letters); {
		case cost < best:
			best, nearest = cost, []string{candidate}
		case cost == best && len(nearest) < most && !slices.ContainsFunc(nearest, func(n string) bool { return strings.EqualFold(n, candidate) }):
			nearest = append(nearest, candidate)
		}
	}
	return nearest
}

// slips is an edit distance in which a wrong, missing or extra letter costs 2
// and a swap, the commonest slip, costs 1.
func slips(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = 2 * j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = 2 * (i + 1)
		for j := range b {
			cost := previous[j]
			if a[i] != b[j] {
				cost += 2
			}
			cost = min(cost, previous[j+1]+2, row[j]+2)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, older[j-1]+1)
			}
			row[j+1] = cost
		}
	}
	return row[len(b)]
}
