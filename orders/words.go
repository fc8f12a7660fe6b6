package orders

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// clean undoes what keyboards and mail programs do to spaces, dashes and arrows.
func clean(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		text = norm.NFKC.String(strings.Map(plainRune, text))
	}
	if strings.Contains(text, "  ") {
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.TrimSpace(text)
}

func plainRune(r rune) rune {
	switch {
	case unicode.IsSpace(r), unicode.IsControl(r):
		return ' '
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case unicode.Is(unicode.Pd, r), strings.ContainsRune("−─→⇒⇨⇾⟶⟹↦➔➙➜➝➞➟➠➡➢➤⮕⭢▶►", r):
		return '-'
	case strings.ContainsRune("‘’ʼ´", r):
		return '\''
	}
	return r
}

var listMarker = regexp.MustCompile(`(?i)^(?:[-*+•◦▪●○■·‣⁃ ]|e\.?g[.:, ]+)*` +
	`(?:\(?(\d{1,2}|[ivx]{1,4}) ?[.):][-) ]*|(\d{1,2}) [- ]*([^\d ])|\(?[a-z][.)] ((?:[23]?[afb]|army|fleet)\b))?`)

// unlist takes off a bullet or a list number, and returns the number.
func unlist(text string) (body string, number int) {
	if len(text) > 2 && text[1] == ' ' && unicode.IsLetter(rune(text[0])) && text[2] >= 'A' {
		return text, 0 // the usual case, "A Par", spared the pattern
	}
	parts := listMarker.FindStringSubmatch(text)
	label := strings.ToLower(parts[1] + parts[2])
	number, err := strconv.Atoi(label)
	if err != nil {
		number = slices.Index([]string{"i", "ii", "iii", "iv", "v"}, label) + 1
	}
	return text[len(parts[0])-len(parts[3])-len(parts[4]):], number
}

// word is a run of letters and digits, or one mark.
type word struct {
	key         string // in lower case, without accents or apostrophes; "-" for any dash or arrow
	start, end  int
	notProvince bool // in the reading being tried
}

func (w word) isMark() bool {
	first, _ := utf8.DecodeRuneInString(w.key)
	return !inWord(first)
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// split cuts a cleaned line into words, up to any comment.
func split(text string) []word {
	words := make([]word, 0, 12)
	for start, end := 0, 0; start < len(text); start = end {
		r, size := utf8.DecodeRuneInString(text[start:])
		end = start + size
		key := text[start:end]
		switch {
		case inWord(r):
			end = runEnd(text, start, func(r rune) bool { return inWord(r) || r == '\'' })
			key = fold(text[start:end])
		case r == '-', r == '>', strings.HasPrefix(text[start:], "=>"), strings.HasPrefix(text[start:], "==>"):
			end = runEnd(text, start, func(r rune) bool { return r == '-' || r == '=' || r == '>' })
			key = "-"
		case opensComment(text[start:]):
			return words
		case strings.ContainsRune(" '\"“”*_`!|", r), r != utf8.RuneError && unicode.Is(unicode.So, r):
			continue
		}
		if key != "" {
			words = append(words, word{key: key, start: start, end: end})
		}
	}
	return words
}

func opensComment(text string) bool {
	if rest, ok := strings.CutPrefix(text, "#"); ok {
		return !isDigits(strings.TrimSpace(rest + "x")[:1])
	}
	return strings.HasPrefix(text, "//")
}

func runEnd(text string, start int, within func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text[start:], within))
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\'' || r >= utf8.RuneSelf && unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// keysOf gives the words by which a name is recognised.
func keysOf(name string) []string {
	var keys []string
	for _, w := range split(clean(name)) {
		if w.key != "-" && w.key != "." {
			keys = append(keys, w.key)
		}
	}
	return keys
}
