package campaign

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders/typed"
)

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// cutWord gives a line's first word in upper case, without a colon after it, and the rest.
func cutWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	end := strings.IndexFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ':' })
	if end < 0 {
		return strings.ToUpper(line), ""
	}
	return strings.ToUpper(line[:end]), strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line[end:]), ":"))
}

// isShouted reports whether a line's first word is written in capitals.
func isShouted(line string) bool {
	word, _ := cutWord(line)
	return len(word) > 1 && word != strings.ToLower(word) && strings.HasPrefix(strings.TrimSpace(line), word)
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func isOneOf(word string, words ...string) bool { return slices.Contains(words, word) }

// plain is a name in lower case and without its accents.
func plain(name string) string {
	return string(slices.DeleteFunc([]rune(norm.NFD.String(strings.ToLower(name))), unicode.IsMark))
}

// pick gives the name that the text spells, or alone begins. What names the kind of thing sought.
func pick(text string, names []string, what string) (string, error) {
	text = squeeze(text)
	var begun []string
	for _, name := range names {
		if strings.EqualFold(name, text) {
			return name, nil
		}
		if strings.HasPrefix(plain(name), plain(text)) {
			begun = append(begun, name)
		}
	}
	switch near := typed.Nearest(text, names); {
	case len(begun) == 1:
		return begun[0], nil
	case len(names) == 0:
		return "", hosted.Refuse("there is no %s", what)
	case len(begun) > 1:
		return "", hosted.Refuse("say which %s: %s", what, wording.Series(begun, "or"))
	case len(near) > 0:
		return "", hosted.Refuse("%.60q is no %s; did you mean %s?", text, what, wording.Series(near, "or"))
	}
	return "", hosted.Refuse("%.60q is no %s; choose from %s", text, what, wording.Series(names, "and"))
}

// pickAll is pick for names between commas, or ALL.
func pickAll(text string, names []string, what string) (picked []string, err error) {
	if strings.EqualFold(strings.TrimSpace(text), "ALL") && len(names) > 0 {
		return names, nil
	}
	for part := range strings.SplitSeq(strings.TrimRight(text, ", "), ",") {
		name, err := pick(part, names, what)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(picked, name) {
			picked = append(picked, name)
		}
	}
	return picked, nil
}

// namesOf lists the names that some items have, each once.
func namesOf[T any](items []T, name func(T) string) (names []string) {
	for _, item := range items {
		if !slices.Contains(names, name(item)) {
			names = append(names, name(item))
		}
	}
	return names
}

// cutKeyword parts text at the last place where a word stands alone, in any case.
func cutKeyword(text, keyword string) (before, after string) {
	words := strings.Fields(text)
	for i, word := range slices.Backward(words) {
		if strings.EqualFold(word, keyword) {
			return strings.Join(words[:i], " "), strings.Join(words[i+1:], " ")
		}
	}
	return strings.Join(words, " "), ""
}
