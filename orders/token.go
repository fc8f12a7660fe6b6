package orders

import "slices"

// token is a name, a keyword or a mark.
type token struct {
	class      class
	value      string
	start, end int
	known      bool // a name that is on its list
	origin     bool // it follows "from"
}

func classAt(tokens []token, i int) class {
	if i < 0 || i >= len(tokens) {
		return 0
	}
	return tokens[i].class
}

func index(tokens []token, c class) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.class == c })
}

func has(tokens []token, c class) bool { return index(tokens, c) >= 0 }
