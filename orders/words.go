package orders

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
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

// listMarker captures a label, and where it had to look past the label, the text to give back.
var listMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:[-*+•◦▪●○■·‣⁃ ]|e\.?g[.:, ]+)*(?:` + strings.Join([]string{
		`(?P<back>[23] a[/\\]?f)`, // a Great Old One's strength is no label
		`\(?(?P<label>\d{1,2}|[ivx]{1,4}) ?[.):][-) ]*`,
		`(?:my )?(?P<label>1st|2nd|3rd|first|second|third)(?: (?:choice|option|preference|set-? ?up)(?: is)?[-:., ]+|[:.)][- ]*)`,
		`(?P<label>\d{1,2}) [- ]*(?P<back>[^\d ])`,
		`\(?[a-z][.)] (?P<back>(?:[23]?[afb]|army|fleet)\b)`,
	}, "|") + `)?`)
})

var ordinals = map[string]int{"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "1st": 1, "2nd": 2, "3rd": 3, "first": 1, "second": 2, "third": 3}

// unlist takes off a bullet or a list number, and returns the number.
func unlist(text string) (body string, number int) {
	if len(text) > 2 && text[1] == ' ' && unicode.IsLetter(rune(text[0])) && text[2] >= 'A' {
		return text, 0 // the usual case, "A Par", spared the pattern
	}
	parts := listMarker().FindStringSubmatch(text)
	captured := map[string]string{}
	for i, name := range listMarker().SubexpNames() {
		captured[name] += parts[i]
	}
	number, err := strconv.Atoi(captured["label"])
	if err != nil {
		number = ordinals[strings.ToLower(captured["label"])]
	}
	return text[len(parts[0])-len(captured["back"]):], number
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
		case r == '\\':
			key = "/"
		case opensComment(text[start:]), strings.HasPrefix(text[start:], "//") && (start == 0 || !inWord(rune(text[start-1]))):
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
	rest, ok := strings.CutPrefix(text, "#")
	return ok && !isDigits(strings.TrimSpace(rest + "x")[:1])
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
