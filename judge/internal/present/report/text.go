package report

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	columns = 72
	// A longer term would leave too little of the line for what is said of it.
	widestTerm = 26
)

var textMarks = [...]string{neutral: "  ", good: "  ", bad: "! ", urgent: "* "}

type textPrinter struct {
	strings.Builder
	joined bool // the next block follows with no empty line
}

func (d document) text() string {
	var p textPrinter
	for _, b := range d {
		b.text(&p)
	}
	return p.String()
}

func (p *textPrinter) gap() {
	if p.Len() > 0 && !p.joined {
		p.WriteByte('\n')
	}
	p.joined = false
}

func (p *textPrinter) line(text string) {
	p.WriteString(text)
	p.WriteByte('\n')
}

// flow writes lead and then the words of text, with later lines indented.
func (p *textPrinter) flow(lead, text string, indent int) {
	p.WriteString(lead)
	used, fresh := width(lead), true
	for word := range phrases(printable(text)) {
		for word != "" {
			piece := fitting(word, columns-indent)
			word = word[len(piece):]
			switch {
			case !fresh && used+1+width(piece) > columns:
				p.WriteByte('\n')
				p.WriteString(spaces(indent))
				used = indent
			case !fresh:
				p.WriteByte(' ')
				used++
			}
			p.WriteString(piece)
			used, fresh = used+width(piece), false
		}
	}
	p.WriteByte('\n')
}

// fitting is as much of word as fits in room. A link stays whole, so that it still works.
func fitting(word string, room int) string {
	if len(word) <= room || width(word) <= room || strings.Contains(word, "://") {
		return word
	}
	return string([]rune(word)[:room])
}

func (p *textPrinter) underlined(text, rule string) {
	p.gap()
	p.flow("", text, 0)
	p.line(strings.Repeat(rule, min(width(text), columns)))
	p.joined = true
}

func (t title) text(p *textPrinter) {
	p.underlined(t.main, "=")
	if p.joined = false; t.sub != "" {
		p.flow("", t.sub, 0)
	}
}

func (h heading) text(p *textPrinter) { p.underlined(string(h), "-") }

func (h subheading) text(p *textPrinter) {
	p.gap()
	p.flow("", h.name, 0)
	p.joined = true
}

func (t paragraph) text(p *textPrinter) {
	p.gap()
	p.flow("", string(t), 0)
}

func (t aside) text(p *textPrinter) { paragraph(t).text(p) }

func (c copyable) text(p *textPrinter) {
	p.gap()
	for _, order := range c {
		p.line(printable(order))
	}
}

func (l panel) text(p *textPrinter) {
	p.gap()
	for _, it := range l {
		p.flow(textMarks[it.tone], it.term+" "+it.says, len(textMarks[it.tone])+2)
	}
}

func (l list) text(p *textPrinter) {
	p.gap()
	terms := 0
	for _, it := range l {
		if n := width(it.term); n <= widestTerm {
			terms = max(terms, n)
		}
	}
	for _, it := range l {
		mark := textMarks[it.tone]
		switch n := width(it.term); {
		case n == 0 || it.says == "":
			p.flow(mark, it.term+it.says, len(mark)+2)
		case n > terms:
			p.flow(mark, it.term, len(mark))
			p.flow(spaces(len(mark)+terms+2), it.says, len(mark)+terms+2)
		default:
			p.flow(mark+printable(it.term)+spaces(terms-n+2), it.says, len(mark)+terms+2)
		}
	}
}

func (t table) text(p *textPrinter) {
	p.gap()
	rows := append([]row{{cells: t.head}}, t.rows...)
	widths := make([]int, len(t.head))
	for _, r := range rows {
		for i, cell := range r.cells {
			widths[i] = max(widths[i], width(cell))
		}
	}
	for _, r := range rows {
		p.WriteString("  " + r.cells[0] + spaces(widths[0]-width(r.cells[0])))
		for i, cell := range r.cells[1:] {
			p.WriteString(spaces(widths[i+1]-width(cell)+3) + cell)
		}
		if r.mine {
			p.WriteString("   (you)")
		}
		p.WriteByte('\n')
	}
}

func (picture) text(*textPrinter) {}

// Wrap breaks the lines of text that are over 72 columns, and keeps their indents.
func Wrap(text string) string {
	var p textPrinter
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.TrimRight(printable(line), " ")
		if width(line) <= columns {
			p.line(line)
			continue
		}
		indent := min(len(line)-len(strings.TrimLeft(line, " ")), columns/2)
		p.flow(spaces(indent), line, indent)
	}
	return strings.TrimSuffix(p.String(), "\n")
}

// printable puts a space for each character that could drive a terminal, start
// a line of its own or turn the text around.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

func width(text string) int { return utf8.RuneCountInString(text) }

func spaces(n int) string { return strings.Repeat(" ", n) }
