package reply

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
)

const mostFaults = 50 // shown in one reply

// A summary opens a reply: the verdict, then the lines understood, the warnings and the errors.
type summary struct {
	verdict  string
	sections []section
}

type section struct {
	title string
	items []item
}

type item struct{ text, cause string }

func (s *summary) add(title string, items []item) {
	if len(items) > 0 {
		s.sections = append(s.sections, section{title, items})
	}
}

func itemsOf(lines []string) (items []item) {
	for _, line := range lines {
		items = append(items, item{text: line})
	}
	return items
}

func (d *Draft) summary(redact func(hosted.Fault) hosted.Fault) summary {
	var verdicts []string
	for _, v := range d.verdicts {
		verdicts = append(verdicts, v.text)
	}
	s, faults := summary{verdict: strings.TrimSpace(strings.Join(verdicts, "\n\n"))}, faultItems(d.Faults, redact)
	switch result := d.Result(); {
	case result == hosted.Refused && s.verdict == "" && len(faults) == 1 && faults[0].cause == "":
		s.verdict, faults = "Nothing was done. "+faults[0].text, nil
	case result == hosted.Refused:
		s.verdict = strings.TrimSpace("Nothing was done. " + s.verdict)
	case s.verdict == "" && result == hosted.Errors:
		s.verdict = "Some of your message could not be done."
	case s.verdict == "" && len(d.Parts) == 0 && len(d.Understood) == 0 && !d.Changed:
		s.verdict = "I found nothing to do in this message. HELP lists the commands."
	case s.verdict == "" && len(d.Parts) == 0:
		s.verdict = "Done."
	}
	s.add("Understood:", itemsOf(d.Understood))
	s.add("Warnings:", itemsOf(d.Warnings))
	s.add("Errors:", faults)
	return s
}

func faultItems(faults []hosted.Fault, redact func(hosted.Fault) hosted.Fault) (items []item) {
	slices.SortStableFunc(faults, func(a, b hosted.Fault) int { return a.Line.Number - b.Line.Number })
	for _, fault := range faults[:min(len(faults), mostFaults)] {
		fault = redact(fault)
		if fault.Line == (hosted.Line{}) {
			items = append(items, item{text: wording.Sentence(fault.Cause)})
			continue
		}
		line := fmt.Sprintf("Line %d: %s", fault.Line.Number, wording.Clip(strings.TrimSpace(fault.Line.Text), 200))
		items = append(items, item{line, fault.Cause})
	}
	if len(faults) > mostFaults {
		items = append(items, item{text: fmt.Sprintf("... and %d more.", len(faults)-mostFaults)})
	}
	return items
}

func (s summary) text() string {
	var text strings.Builder
	text.WriteString(wording.Wrap(s.verdict))
	for _, section := range s.sections {
		text.WriteString("\n" + section.title + "\n")
		for _, item := range section.items {
			text.WriteString(wording.WrapBehind("  ", "    ", item.text) + wording.WrapBehind("    ", "      ", item.cause))
		}
	}
	return strings.TrimLeft(text.String(), "\n")
}

// html leaves the wrapping to the reader's screen.
func (s summary) html() string {
	lines := func(text string) string {
		return strings.ReplaceAll(html.EscapeString(strings.TrimSpace(text)), "\n", "<br>\n")
	}
	var out strings.Builder
	out.WriteString(`<div style="padding:0 12px;max-width:1000px;margin:auto;overflow-wrap:anywhere;font:16px/1.45 sans-serif">` + "\n")
	if s.verdict != "" {
		fmt.Fprintf(&out, "<p>%s</p>\n", lines(s.verdict))
	}
	for _, section := range s.sections {
		fmt.Fprintf(&out, `<p style="margin-bottom:0"><b>%s</b></p><ul style="margin-top:0;padding-left:24px">`+"\n", section.title)
		for _, item := range section.items {
			fmt.Fprintf(&out, "<li>%s</li>\n", lines(item.text+"\n"+item.cause))
		}
		out.WriteString("</ul>\n")
	}
	return out.String() + "</div>\n"
}
