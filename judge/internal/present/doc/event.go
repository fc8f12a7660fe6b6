package doc

import (
	"fmt"
	"strings"

	"cthulhoid/judge/internal/wording"
)

// An Event is one thing that happened in a campaign.
type Event struct {
	Heading  string
	Passages []Passage
}

// A Voice says whose words a passage holds.
type Voice uint8

// The voices. Each has a look of its own, so that nobody can pass off their words as the judge's dice.
const (
	Notice Voice = iota
	Story
	Roll // its first line is a caption
)

// A Passage is some lines in one voice.
type Passage struct {
	Voice Voice
	Text  string
	// Sheet stands in the HTML for all of Text but a roll's caption.
	Sheet *Sheet
	// Picture is the Content-ID of a picture that the HTML shows above Text.
	Picture string
}

// A Sheet is a character or a creature.
type Sheet struct {
	Name, About string
	Parts       []SheetPart
}

// A SheetPart holds names with their values, or sentences with no name.
type SheetPart struct {
	Title string
	Items [][2]string
}

// labelMark starts the line of a roll that holds its roller's own words.
const labelMark = "  # "

func printableLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(wording.Printable(line), " "))
	}
	return lines
}

func (e Event) text(p *textPrinter) {
	p.gap()
	p.WriteString(wording.Wrap(wording.Printable(e.Heading)))
	for _, passage := range e.Passages {
		for _, line := range printableLines(passage.Text) {
			switch label, labelled := strings.CutPrefix(line, labelMark); {
			case passage.Voice == Story:
				p.WriteString(wording.WrapBehind("| ", "| ", line+"\n"))
			case labelled:
				p.WriteString(wording.Flow(labelMark, labelMark, label))
			default:
				p.WriteString(wording.Wrap(line + "\n"))
			}
		}
	}
}

func (e Event) html(p *htmlPrinter) {
	if e.Heading != "" {
		p.element(`<p style="margin:20px 0 0;font-size:14px;font-weight:bold;opacity:.75">`, e.Heading, "</p>\n")
	}
	for _, passage := range e.Passages {
		passage.html(p)
	}
}

func (a Passage) html(p *htmlPrinter) {
	lines := printableLines(a.Text)
	if a.Picture != "" {
		fmt.Fprintf(p, `<img src="cid:%s" alt="%s" style="display:block;max-width:100%%;height:auto;margin:12px 0 0;border-radius:6px">`+"\n",
			escape(a.Picture), escape(a.Text))
	}
	switch {
	case len(lines) == 0:
	case a.Voice == Story:
		p.lines(`<p style="margin:6px 0 12px;max-width:38em;font-size:18px;line-height:1.5;white-space:pre-wrap;`+serif+`">`, unwrapped(lines), "</p>\n")
	case a.Voice == Roll:
		p.WriteString(`<div style="margin:12px 0;max-width:42em;padding:8px 10px;border-radius:6px;font-size:15px;border-left:4px solid ` + accent + ";" + tint + `">`)
		p.element(`<div style="font-weight:bold">`, lines[0], "</div>")
		if a.Sheet != nil {
			a.Sheet.html(p)
		} else {
			p.indented(lines[1:], len("  "))
		}
		p.WriteString("</div>\n")
	case a.Sheet != nil:
		a.Sheet.html(p)
	default:
		p.WriteString(`<div style="margin:10px 0">`)
		p.indented(lines, 0)
		p.WriteString("</div>\n")
	}
}

func (p *htmlPrinter) lines(open string, lines []string, end string) {
	p.WriteString(open)
	for i, line := range lines {
		if i > 0 {
			p.WriteString("<br>")
		}
		p.element("", line, "")
	}
	p.WriteString(end)
}

// indented writes lines that keep their indent, less the common one, when a narrow screen wraps them.
func (p *htmlPrinter) indented(lines []string, common int) {
	for _, line := range lines {
		words := strings.TrimLeft(line, " ")
		indent := min(max(0, len(line)-len(words)-common), 8)
		style := fmt.Sprintf("min-height:.6em;margin-left:%dpx", 7*indent)
		if strings.HasPrefix(line, labelMark) {
			style += ";font-style:italic;" + serif
		}
		p.element(`<div style="`+style+`">`, words, "</div>\n")
	}
}

// unwrapped joins the lines that a mail program has broken, so that prose fills any screen. Verse keeps its lines.
func unwrapped(lines []string) (joined []string) {
	const narrowest, widest = 60, 80
	for i, line := range lines {
		word, _, _ := strings.Cut(line, " ")
		if i > 0 && word != "" && !strings.ContainsAny(word[:1], ">-*") && width(lines[i-1]) <= widest && width(lines[i-1]+" "+word) > narrowest {
			joined[len(joined)-1] += " " + line
		} else {
			joined = append(joined, line)
		}
	}
	return joined
}

// The values are inline blocks, which make as many columns as fit with no style sheet.
func (s *Sheet) html(p *htmlPrinter) {
	p.element(`<div style="max-width:42em"><h2 style="margin:10px 0 0;font-size:22px;`+serif+`">`, s.Name, "</h2>")
	p.element(`<div style="font-size:14px;opacity:.75">`, s.About, "</div>\n")
	for _, part := range s.Parts {
		p.element(`<h3 style="margin:14px 0 4px;font-size:13px;letter-spacing:.06em;text-transform:uppercase;border-bottom:`+rule+`">`, part.Title, "</h3>\n")
		longest := 0
		for _, item := range part.Items {
			longest = max(longest, width(item[0]+item[1]))
		}
		cell := 152
		if longest < 9 {
			cell = 98
		}
		for _, item := range part.Items {
			if item[0] == "" {
				p.element(`<div style="margin:3px 0;font-size:15px">`, item[1], "</div>\n")
				continue
			}
			p.element(fmt.Sprintf(`<span style="display:inline-block;vertical-align:top;width:%dpx;margin:2px 8px 2px 0;font-size:15px">`, cell), item[0], "&nbsp;")
			p.element("<b>", item[1], "</b></span>")
		}
	}
	p.WriteString("</div>\n")
}
