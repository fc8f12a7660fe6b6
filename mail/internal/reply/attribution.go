package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// wholeDate has a day, a month and a year of our own time, which "Spring 1901" has not.
	wholeDate = regexp.MustCompile(`\b2\d{3}[./年-]\d\d?[./月-]\d\d?|\b\d\d?[./-]\d\d?[./-](2\d)?\d\d\b|` +
		`\b\d\d?(st|nd|rd|th|\.)?[ -]\pL{3,10}\.?,?[ -]2\d{3}\b|\pL{3,10}\.? \d\d?(st|nd|rd|th)?,? 2\d{3}\b`)
	wholeAddress = regexp.MustCompile(`(mailto:)?[\pL\pN._%+-]+@[\pL\pN.-]+|mailto:`)
)

// namesAndDates gives how many of the lines are an attribution by their shape: nothing
// but a name or an address, with a date or "wrote". A name may stand on the line above.
func (b *Body) namesAndDates(above, lines []line) (n int) {
	const longest = 4 // lines
	text := lines[0].text
	if !strings.ContainsAny(text, "@0123456789") && !hasWritingVerb(text) || b.IsCommand(text) {
		return 0
	}
	var name string
	if last := len(above) - 1; last >= 0 && !above[last].quoted && isName(above[last].text) && !b.IsCommand(above[last].text) {
		name = above[last].text
	}
	for i := 1; ; i++ {
		if isNameAndDate(text) || name != "" && isNameAndDate(name+" "+text) {
			n = i
		}
		if i == min(longest, len(lines)) || lines[i].blank() || len(lines[i].text) > longestMarker || b.IsCommand(lines[i].text) {
			return n
		}
		// A line that starts with ">" may only be closing an address.
		if n > 0 && strings.HasSuffix(text, ":") || lines[i].quoted && strings.Count(text, "<") <= strings.Count(text, ">") {
			return n
		}
		text += " " + strings.TrimSpace(lines[i].text)
	}
}

func isNameAndDate(text string) bool {
	const mostWords = 8
	const mostOthers = 2 // such as a month and a verb
	others := 0
	for word := range strings.FieldsSeq(text) {
		if word[0] >= 'a' && word[0] <= 'z' && !strings.ContainsAny(word, "@:") && !dateWords[word] {
			others++
		}
	}
	if others > mostOthers || !strings.ContainsAny(text, "/.-年") && !strings.Contains(text, " 2") && !hasWritingVerb(text) {
		return false
	}
	rest := wholeAddress.ReplaceAllString(wholeDate.ReplaceAllString(text, " "), " ")
	words := strings.FieldsFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	wrote := len(words) > 0 && hasWritingVerb(words[len(words)-1])
	if wrote {
		words = words[:len(words)-1]
	}
	words = slices.DeleteFunc(words, func(word string) bool { return dateWords[strings.ToLower(word)] })
	switch {
	case !wrote && !wholeDate.MatchString(text), len(words) > mostWords:
		return false
	case len(words) == 0:
		return address.MatchString(text)
	}
	return isName(strings.Join(words, " ")) || wrote && len(words) == 1 && !notNames[strings.ToLower(words[0])]
}

// isName reports whether a text is only words that start with a capital, or in a script that has none.
func isName(text string) bool {
	words := strings.Fields(text)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(word, `"(`))
		return !unicode.IsLetter(first) || unicode.IsLower(first) || notNames[strings.ToLower(word)]
	})
}

func hasWritingVerb(text string) bool { return countIn(strings.ToLower(text), writingVerbs) > 0 }

// attribution reports whether text ends a line such as "On Monday, X wrote:",
// and how many earlier lines belong to it.
func (b *Body) attribution(above []line, text string, marked bool) (earlier int, found bool) {
	if !strings.ContainsAny(text, ":：@") {
		return 0, false
	}
	found = isAttribution(text, marked)
	for n := 1; n <= min(2, len(above)); n++ {
		l := above[len(above)-n]
		if found && year.MatchString(text) || l.quoted || l.blank() || len(l.text) > longestMarker || b.IsCommand(l.text) {
			break
		}
		text = l.text + " " + text
		if year.MatchString(l.text) && isAttribution(text, marked) {
			return n, true
		}
	}
	return 0, found
}

// isAttribution asks for less evidence above a marked quote, where a mistake costs only this line.
func isAttribution(text string, marked bool) bool {
	colon := strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
	if !colon && !strings.Contains(text, "@") {
		return false
	}
	lower := strings.ToLower(text)
	verb := hasWritingVerb(text)
	named, dated, timed := address.MatchString(text), year.MatchString(text), clockTime.MatchString(text)
	switch {
	case !colon:
		return named && dated && timed && (verb || strings.HasSuffix(text, ">"))
	case marked:
		return verb || named || dated && timed
	case named:
		return verb || dated || timed
	}
	return verb && (dated && timed || (dated || timed) && strings.HasPrefix(lower, "on "))
}

// commandBefore saves a command that shares its line with an attribution.
func (b *Body) commandBefore(text string) string {
	if at := joint.FindStringIndex(text); at != nil && b.IsCommand(text[:at[0]]) {
		return text[:at[0]]
	}
	return ""
}
