package deal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// A word is one word of a sentence, or a name of several.
type word struct {
	text     string // folded; a comma or a dash is a word too
	written  string
	power    board.Power
	province mapdata.ID
	// doubtful marks a province's code that may be an ordinary word, as in "can" or "war".
	doubtful bool
}

// A phrase is a sentence, or a clause of one.
type phrase []word

var (
	wrappedLine = regexp.MustCompile(`(?m)^(.{50,}[^.!?\n])\n`)
	saint       = regexp.MustCompile(`(?i)\b(st)\.`)
	sentenceEnd = regexp.MustCompile(`[.!?;\n]+`)
	coastName   = regexp.MustCompile(`(?i)[/(][nsew]c\b\)?`)
	wordPattern = regexp.MustCompile(`[\pL\pN\pM]+(['’]\pL+)?|,|[-–—>→]+`)
)

// fold drops case, accents and all but letters and digits.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text))
}

// glossary holds the names of a game's provinces and powers, folded.
type glossary map[string]word

func newGlossary(v *view.View) glossary {
	g := glossary{}
	for _, name := range v.Map.Names() {
		if p, err := v.Map.Find(name); err == nil {
			g[fold(name)] = word{province: p}
		}
	}
	for _, p := range v.Roster().Powers() {
		for _, name := range v.Roster().Names(p) {
			for _, form := range []string{fold(name), fold(name) + "s"} {
				g[form] = word{power: p, province: g[form].province}
			}
		}
	}
	return g
}

func (g glossary) sentences(text string) (sentences []phrase) {
	text = wrappedLine.ReplaceAllString(text, "$1 ")
	text = coastName.ReplaceAllString(saint.ReplaceAllString(text, "$1 "), " ")
	for _, sentence := range sentenceEnd.Split(text, -1) {
		if p := g.phrase(sentence); len(p) > 0 {
			sentences = append(sentences, p)
		}
	}
	return sentences
}

func (g glossary) phrase(sentence string) (p phrase) {
	shouted := sentence == strings.ToUpper(sentence)
	for rest := wordPattern.FindAllString(sentence, -1); len(rest) > 0; {
		w, used := g.first(rest)
		capitalised := w.written != strings.ToLower(w.written) && len(p) > 0 && !shouted
		w.doubtful = w.province != 0 && len(w.text) <= 3 && !capitalised
		p, rest = append(p, w), rest[used:]
	}
	return p
}

// first reads the longest name that some words begin with, or else one word.
func (g glossary) first(words []string) (w word, used int) {
	const longestName = 6
	switch {
	case words[0] == ",":
		return word{text: ","}, 1
	case fold(words[0]) == "":
		return word{text: "-"}, 1
	}
	for used = min(len(words), longestName); ; used-- {
		written := strings.Join(words[:used], " ")
		w, known := g[fold(written)]
		if used == 1 || known && fold(words[used-1]) != "" && !slices.Contains(words[:used], ",") {
			w.text, w.written = fold(written), written
			return w, used
		}
	}
}

// find gives where the first of some expressions stands, or -1. They are parted by bars, and their words by spaces.
func (p phrase) find(expressions string) int {
	for i := range p {
		if p[i:].opens(expressions) {
			return i
		}
	}
	return -1
}

func (p phrase) has(expressions string) bool { return p.find(expressions) >= 0 }

func (p phrase) opens(expressions string) bool {
	for expression := range strings.SplitSeq(expressions, "|") {
		rest, fits := p, true
		for text := range strings.SplitSeq(expression, " ") {
			fits = len(rest) > 0 && rest[0].text == text
			if !fits {
				break
			}
			rest = rest[1:]
		}
		if fits {
			return true
		}
	}
	return false
}

// follows reports whether word i comes just after one of some words, with at most "the" between.
func (p phrase) follows(i int, words string) bool {
	if i > 0 && p[i-1].text == "the" {
		i--
	}
	return i > 0 && p[i-1:i].opens(words)
}

// provinces gives where provinces are named. A doubtful code counts only beside a word that calls for a province.
func (p phrase) provinces(before, after string) (found []int) {
	for i, w := range p {
		listed := len(found) > 0 && i-found[len(found)-1] <= 2 && (i-1 == found[len(found)-1] || p.follows(i, ",|and|or"))
		if w.province != 0 && (!w.doubtful || listed && p[i+1:].endsList() || p.follows(i, before) || p[i+1:].opens(after)) {
			found = append(found, i)
		}
	}
	return found
}

func (p phrase) endsList() bool {
	return len(p) == 0 || p[0].province != 0 || p.opens(",|and|or|please|empty")
}
