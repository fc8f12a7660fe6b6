package doc

import (
	"strings"
	"unicode/utf8"

	"cthulhoid/judge/internal/wording"
)

// A longer term would leave too little of the line for what is said of it.
const widestTerm = 26

var textMarks = [...]string{Neutral: "  ", Good: "  ", Bad: "! ", Urgent: "* "}

type textPrinter struct {
	strings.Builder
	joined bool // the next block follows with no empty line
}

// Text prints the document in 72 columns.
func (d Document) Text() string {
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
	lines := wording.Flow(lead, spaces(indent), chopped(unbroken(wording.Printable(text)), wording.Columns-indent))
	p.WriteString(strings.ReplaceAll(lines, noBreak, " "))
}

// chopped splits the words that are longer than room. A link stays whole, so that it still works.
func chopped(text string, room int) string {
	if len(text) <= room {
		return text
	}
	var pieces []string
	for word := range strings.SplitSeq(text, " ") {
		for len(word) > room && !strings.Contains(word, "://") {
			piece := wording.Clip(word, room)
			pieces, word = append(pieces, piece), word[len(piece):]
		}
		pieces = append(pieces, word)
	}
	return strings.Join(pieces, " ")
}

func (p *textPrinter) underlined(text, rule string) {
	p.gap()
	p.flow("", text, 0)
	p.line(strings.Repeat(rule, min(width(text), wording.Columns)))
	p.joined = true
}

func (t Title) text(p *textPrinter) {
	p.underlined(t.Main, "=")
	p.joined = false
	if t.Sub != "" {
		p.flow("", t.Sub, 0)
	}
}

func (h Heading) text(p *textPrinter) { p.underlined(string(h), "-") }

func (h Subheading) text(p *textPrinter) {
	p.gap()
	p.flow("", h.Name, 0)
	p.joined = true
}

func (t Paragraph) text(p *textPrinter) {
	p.gap()
	p.flow("", string(t), 0)
}

func (t Aside) text(p *textPrinter) { Paragraph(t).text(p) }

func (c Copyable) text(p *textPrinter) {
	p.gap()
	for _, order := range c {
		p.line(wording.Printable(order))
	}
}

func (l Panel) text(p *textPrinter) {
	p.gap()
	for _, it := range l {
		p.flow(textMarks[it.Tone], it.Term+" "+it.Says, len(textMarks[it.Tone])+2)
	}
}

func (l List) text(p *textPrinter) {
	p.gap()
	terms := 0
	for _, it := range l {
		if n := width(it.Term); n <= widestTerm {
			terms = max(terms, n)
		}
	}
	for _, it := range l {
		mark := textMarks[it.Tone]
		switch n := width(it.Term); {
		case n == 0 || it.Says == "":
			p.flow(mark, it.Term+it.Says, len(mark)+2)
		case n > terms:
			p.flow(mark, it.Term, len(mark))
			p.flow(spaces(len(mark)+terms+2), it.Says, len(mark)+terms+2)
		default:
			p.flow(mark+wording.Printable(it.Term)+spaces(terms-n+2), it.Says, len(mark)+terms+2)
		}
	}
}

func (t Table) text(p *textPrinter) {
	p.gap()
	rows := append([]Row{{Cells: t.Head}}, t.Rows...)
	widths := make([]int, len(t.Head))
	for _, r := range rows {
		for i, cell := range r.Cells {
			widths[i] = max(widths[i], width(cell))
		}
	}
	for _, r := range rows {
		p.WriteString("  " + r.Cells[0] + spaces(widths[0]-width(r.Cells[0])))
		for i, cell := range r.Cells[1:] {
			p.WriteString(spaces(widths[i+1]-width(cell)+3) + cell)
		}
		if r.Mine {
			p.WriteString("   (you)")
		}
		p.WriteByte('\n')
	}
}

func (b Buttons) text(p *textPrinter) {
	for _, button := range b {
		if strings.HasPrefix(button.URL, "http") {
			Paragraph(button.Label + ": " + button.URL).text(p)
		}
	}
}

func (Picture) text(*textPrinter) {}

func width(text string) int { return utf8.RuneCountInString(text) }

func spaces(n int) string { return strings.Repeat(" ", n) }
