package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Columns is the width of a mail's text.
const Columns = 72

// Flow breaks one line at its spaces, so that it fits in Columns with first
// before it and later before each part that is carried over. A longer word, such
// as a link or a hash, stays whole. It ends with a line break.
func Flow(first, later, line string) string {
	var out strings.Builder
	for lead := first; ; lead = later {
		cut := breakIn(line, Columns-utf8.RuneCountInString(lead))
		out.WriteString(strings.TrimRight(lead+line[:cut], " ") + "\n")
		line = strings.TrimLeft(line[cut:], " ")
		if line == "" {
			return out.String()
		}
	}
}

// breakIn is the end of the last word that fits in room, or else of the first.
func breakIn(line string, room int) int {
	fits := Clip(line, room+1)
	if utf8.RuneCountInString(fits) <= room {
		return len(line)
	}
	if cut := strings.LastIndexByte(fits, ' '); cut > 0 {
		return cut
	}
	if cut := strings.IndexByte(line, ' '); cut > 0 {
		return cut
	}
	return len(line)
}

// Wrap flows each line of text, and keeps its indent.
func Wrap(text string) string { return WrapBehind("", "", text) }

// WrapBehind is Wrap with first before each line, and later before what is carried over.
func WrapBehind(first, later, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		words := strings.TrimLeft(line, " ")
		indent := line[:min(len(line)-len(words), Columns/2)]
		out.WriteString(Flow(first+indent, later+indent, strings.TrimRight(words, " \r\n")))
	}
	return out.String()
}

// Clip keeps the first so many characters of text.
func Clip(text string, most int) string {
	for i := range text {
		if most <= 0 {
			return text[:i]
		}
		most--
	}
	return text
}

// Printable puts a space for each character that could drive a terminal, start
// a line of its own or turn the text around.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}
