package syntax

import (
	"strings"

	"cthulhoid/orders/typed"
)

// Match returns the name that text spells, or else all that it begins.
func Match(text string, names []string) (matches []string) {
	want := Fold(text)
	if want == "" {
		return nil
	}
	for _, name := range names {
		switch folded := Fold(name); {
		case folded == want:
			return []string{name}
		case strings.HasPrefix(folded, want):
			matches = append(matches, name)
		}
	}
	return matches
}

// Suggest offers the names that word may be a slip for, or else the fallback.
func Suggest(word string, names []string, fallback string) string {
	if near := typed.Nearest(word, names); len(near) > 0 {
		return "did you mean " + List(near, "or") + "?"
	}
	return fallback
}

// List writes "a, b and c", with the given conjunction.
func List(names []string, conjunction string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}
