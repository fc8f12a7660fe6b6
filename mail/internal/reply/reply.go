// Package reply finds what a sender wrote, among the quotes, forwarded mail and
// signatures that mail programs put around it.
package reply

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// The limits on what a sender wrote, and the looser ones on that with its quotes.
const (
	maxBytes = 256 << 10
	maxLines = 2000

	// MaxSource is the most text, in bytes and with its quotes, that is worth adding.
	MaxSource      = 2 << 20
	maxSourceLines = 20_000
)

// The ways in which a text is refused, worded for its sender.
var (
	ErrLong      = errors.New("the message's text is too long; the limit is 256 KB and 2,000 lines")
	ErrEncrypted = errors.New("the message is encrypted, so it cannot be read; send it again without encryption")
)

// A line is a line of a body, with what its markup said about it.
type line struct {
	text   string
	quoted bool
	// cited marks a mail program's own attribution, whose quote is sure to be marked.
	cited bool
	// rigid says that the sender ended the line, and no program wrapped it.
	rigid bool
	// history marks the start of an older mail, by its markup.
	history bool
	// free marks free text, which stays as it was typed.
	free bool
}

func (l line) blank() bool { return !l.quoted && strings.TrimSpace(l.text) == "" }

// A Language is what the program that gets the mail knows of its lines. mail.Reader explains the fields.
type Language struct {
	IsCommand func(line string) bool
	Ends      func(line string) func(last string) bool
	IsOwn     func(line string) bool
}

// OrNone fills each nil field with a function that knows nothing.
func (l Language) OrNone() Language {
	no := func(string) bool { return false }
	if l.IsCommand == nil {
		l.IsCommand = no
	}
	if l.IsOwn == nil {
		l.IsOwn = no
	}
	if l.Ends == nil {
		l.Ends = func(string) func(string) bool { return nil }
	}
	return l
}

// A Body gathers the text parts of one message, in order.
type Body struct {
	Language
	lines []line
	// Pictures says of each picture that AddHTML met, by Content-ID, whether it stands outside quotes and signatures.
	Pictures map[string]bool
}

// Written is what the sender wrote.
type Written struct {
	Lines []string
	// Footer is a farewell or legal notice, and all below it.
	Footer []string
	// Quoted and Forwarded say that such text was left out.
	Quoted, Forwarded bool
	// Quote is that text, and Echo says that some of it was known only as the program's own.
	Quote []string
	Echo  bool
}

// WithinLimits reports whether Lines, once added to, are still few and short enough.
func (w Written) WithinLimits() bool {
	return len(w.Lines) <= maxLines && len(strings.Join(w.Lines, "\n")) <= maxBytes
}

// Len counts the lines so far that hold anything, quoted or not.
func (b *Body) Len() int {
	n := 0
	for _, l := range b.lines {
		if !l.blank() {
			n++
		}
	}
	return n
}

// SameWords reports whether two bodies differ only in their spaces and line breaks.
func (b *Body) SameWords(other *Body) bool { return slices.Equal(b.words(), other.words()) }

func (b *Body) words() []string {
	var words []string
	for _, l := range b.lines {
		words = slices.AppendSeq(words, strings.FieldsSeq(l.text))
	}
	return words
}

// Add appends the lines of another body.
func (b *Body) Add(other *Body) { b.lines = append(b.lines, other.lines...) }

// Written strips from the body all that the sender did not write.
func (b *Body) Written() (Written, error) {
	if len(b.lines) > maxSourceLines {
		return Written{}, ErrLong
	}
	var w Written
	lines, err := b.withoutHistory(b.lines, &w)
	if err != nil || !withinLimits(lines) {
		return w, ErrLong
	}
	if lines, err = withoutArmour(lines); err != nil {
		return w, err
	}
	lines = b.unwrap(b.withoutSignatures(lines))
	at := b.footerStart(lines)
	w.Lines, w.Footer = textsOf(lines[:at]), textsOf(lines[at:])
	w.Quoted = w.Quoted || len(w.Quote) > 0 && !w.Forwarded
	return w, nil
}

// textsOf leaves out taglines, and the empty lines at either end.
func textsOf(lines []line) (texts []string) {
	for _, l := range lines {
		if l.free || !isTagline(l.text) {
			texts = append(texts, l.text)
		}
	}
	return trimBlank(texts)
}

func withinLimits(lines []line) bool {
	size, count, blanks := 0, 0, 0
	for _, l := range lines {
		switch {
		case l.quoted:
		case l.blank():
			blanks++
		default:
			size, count, blanks = size+blanks+len(l.text)+1, count+blanks+1, 0
		}
	}
	return size <= maxBytes+1 && count <= maxLines
}

func trimBlank(texts []string) []string {
	start := slices.IndexFunc(texts, func(text string) bool { return text != "" })
	if start < 0 {
		return nil
	}
	for texts[len(texts)-1] == "" {
		texts = texts[:len(texts)-1]
	}
	return texts[start:]
}

// visible makes every kind of space a plain one, and drops what cannot be seen.
func visible(text string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		before := last
		last = r
		switch {
		case r >= ' ' && r < 0x7f:
			return r
		case unicode.IsSpace(r):
			return ' '
		case (r == '\u200c' || r == '\u200d') && before > 0x5ff:
			return r // joiners are spelling in Persian, Indic scripts and emoji
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r), r == '\ufffc':
			return -1
		case r >= '！' && r <= '～' && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '－' || r == '／'):
			return r - '！' + '!'
		}
		return r
	}, text)
}
