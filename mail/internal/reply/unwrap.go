package reply

import (
	"strings"
	"unicode/utf8"
)

// The least widths at which mail programs break lines, unmarked and as format=flowed.
const (
	narrowestWrap = 60
	narrowestFlow = 70
)

// unwrap joins two lines that a mail program broke without saying so, if they
// make a command and neither is one by itself.
func (b *Body) unwrap(lines []line) (whole []line) {
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		if i+1 < len(lines) && !l.rigid && !l.free && isFull(l.text, lines[i+1].text, narrowestWrap) {
			next := lines[i+1].text
			if b.IsCommand(l.text+" "+next) && !b.IsCommand(l.text) && !b.IsCommand(next) {
				l.text, i = l.text+" "+next, i+1
			}
		}
		whole = append(whole, l)
	}
	return whole
}

// isFull reports whether the next line's first word might not have fitted on this one.
func isFull(text, next string, width int) bool {
	word, _, _ := strings.Cut(next, " ")
	return word != "" && utf8.RuneCountInString(text+" "+word) > width
}
