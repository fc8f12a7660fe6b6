package reply

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Mail programs wrap plain text somewhere between these columns.
const (
	narrowestWrap = 70
	widestWrap    = 80
)

var (
	keywordStart = regexp.MustCompile(`^[A-Z]{4,}\b`)
	listStart    = regexp.MustCompile(`^(\s|[-*•]\s+\S+\s|\d+[.)]\s)`)
)

// unwrap joins the lines that a mail program broke without saying so. Otherwise
// half an order could be read as a whole one, or the end of a sentence as an order.
func (b *Body) unwrap(lines []line) []string {
	var texts []string
	for i := 0; i < len(lines); i++ {
		pieces := []string{lines[i].text}
		for ; i+1 < len(lines) && b.runsOn(pieces[0], lines[i:]); i++ {
			pieces = append(pieces, lines[i+1].text)
		}
		texts = append(texts, strings.Join(pieces, " "))
	}
	return texts
}

// runsOn reports whether lines[1] is the rest of lines[0], in a run that began with first.
func (b *Body) runsOn(first string, lines []line) bool {
	text, next := lines[0].text, lines[1].text
	if lines[0].rigid || lines[1].rigid || next == "" || !isFull(text, next) ||
		utf8.RuneCountInString(text) > widestWrap || isFarewell(next) || isRule(text) || isRule(next) {
		return false
	}
	ended := strings.ContainsAny(text[len(text)-1:], ".!?:;")
	switch {
	case !b.IsCommand(next):
		if b.IsCommand(first) {
			return !ended && !keywordStart.MatchString(first)
		}
		return !listStart.MatchString(next)
	case ended, keywordStart.MatchString(next), listStart.MatchString(next), len(strings.Fields(next)) <= 2, b.IsCommand(text):
		return false
	case b.IsCommand(first + " " + next):
		return true
	}
	// A command after a full line of prose ends that sentence, unless it starts a list.
	return len(lines) == 2 || !b.IsCommand(lines[2].text)
}

// isFull reports whether the next line's first word would not have fitted on this one.
func isFull(text, next string) bool {
	word, _, _ := strings.Cut(next, " ")
	width := utf8.RuneCountInString(text)
	return width >= narrowestWrap-20 && width+1+utf8.RuneCountInString(word) > narrowestWrap
}
