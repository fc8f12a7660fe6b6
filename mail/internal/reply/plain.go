package reply

import (
	"strings"
	"unicode/utf8"
)

// A Flow says how a plain part's long lines were wrapped (RFC 3676).
type Flow int

// The flows.
const (
	Fixed        Flow = iota // perhaps wrapped, with nothing to show where
	Flowed                   // a space ends each wrapped line
	FlowedDelete             // the same, and that space is not part of the text
	Unwrapped                // a file, which no mail program has touched
)

var lineBreaks = strings.NewReplacer("\u2028", "\n", "\u2029", "\n", "\v", "\n", "\f", "\n")

// AddPlain appends plain text, whose lines end in LF.
func (b *Body) AddPlain(text string, flow Flow) error {
	if len(text) > MaxSource {
		return ErrLong
	}
	text = lineBreaks.Replace(text)
	if strings.Count(text, "\n") > maxSourceLines {
		return ErrLong
	}
	flowed := flow == Flowed || flow == FlowedDelete
	physical := strings.Split(text, "\n")
	for i := 0; i < len(physical); i++ {
		text := physical[i]
		if flowed && !isQuoted(text) {
			var pieces []string
			for ; i+1 < len(physical) && b.flowsInto(physical[i], physical[i+1]); i++ {
				piece := strings.TrimPrefix(physical[i], " ")
				if flow == FlowedDelete {
					piece = strings.TrimSuffix(piece, " ")
				}
				pieces = append(pieces, piece)
			}
			text = strings.Join(append(pieces, strings.TrimPrefix(physical[i], " ")), "")
		}
		text = visible(text)
		b.lines = append(b.lines, line{text: text, quoted: isQuoted(text), rigid: flow != Fixed})
	}
	return nil
}

func isQuoted(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " "))
	return first == '>' || first == '＞'
}

// flowsInto allows for programs that leave a typed space at the end of a short line.
func (b *Body) flowsInto(text, next string) bool {
	if !strings.HasSuffix(text, " ") || text == signatureMark || next == signatureMark || isQuoted(next) ||
		strings.TrimSpace(text) == "" || strings.TrimSpace(next) == "" {
		return false
	}
	return isFull(text, next, narrowestFlow) || !b.IsCommand(text) || !b.IsCommand(next)
}
