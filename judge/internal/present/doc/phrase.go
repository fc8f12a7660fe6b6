package doc

import (
	"iter"
	"slices"
	"strings"
)

const noBreak = "\u00a0"

var unitLetters = []string{"A", "F", "B", "2A", "2B", "2A/F", "3A/F"}

// phrases splits text where a line may break: at its spaces, but not within
// "F Lag", "Holland (Hol)", "2 against 1", "18:00 UTC" or a quoted order.
func phrases(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		words := strings.Fields(text)
		for start, end := 0, 1; end <= len(words); end++ {
			if end < len(words) && (end-start < 3 && bound(words[end-1], words[end]) || quoting(words[start:end])) {
				continue
			}
			if !yield(strings.Join(words[start:end], " ")) {
				return
			}
			start = end
		}
	}
}

// quoting reports whether words open a quotation that has not closed, and is still short enough for a phone.
func quoting(words []string) bool {
	if words[0][0] != '"' {
		return false
	}
	quotation := strings.Join(words, " ")
	return strings.Count(quotation, `"`) == 1 && len(quotation) < 28
}

func bound(word, next string) bool {
	kind, _, _ := strings.Cut(strings.TrimLeft(word, `("`), "#")
	switch {
	case slices.Contains(unitLetters, kind):
		return capital(next)
	case len(next) <= len("(Hol).") && next[0] == '(':
		return true
	case len(word) == len("18:00") && word[2] == ':':
		return numeral(word) && capital(next)
	}
	return numeral(word) && next == "against" || word == "against" && numeral(next)
}

func capital(word string) bool { return 'A' <= word[0] && word[0] <= 'Z' }

func numeral(word string) bool { return '0' <= word[0] && word[0] <= '9' }

// unbroken is text with a no-break space within each phrase.
func unbroken(text string) string {
	var parts []string
	for phrase := range phrases(text) {
		parts = append(parts, strings.ReplaceAll(phrase, " ", noBreak))
	}
	return strings.Join(parts, " ")
}
