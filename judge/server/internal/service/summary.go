package service

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
)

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

func (v *visit) summary() summary {
	r := &v.reply
	s, faults := summary{verdict: r.Verdict}, v.faultItems()
	switch result := r.Result(); {
	case result == hosted.Refused && s.verdict == "" && len(faults) == 1 && faults[0].cause == "":
		s.verdict, faults = "Nothing was done. "+faults[0].text, nil
	case result == hosted.Refused:
		s.verdict = strings.TrimSpace("Nothing was done. " + s.verdict)
	case s.verdict == "" && result == hosted.Errors:
		s.verdict = "Some of your message could not be done."
	case s.verdict == "" && len(r.Parts) == 0:
		s.verdict = "Done."
	}
	s.add("Understood:", itemsOf(r.Understood))
	s.add("Warnings:", itemsOf(r.Warnings))
	s.add("Errors:", faults)
	return s
}

func (v *visit) faultItems() (items []item) {
	faults := v.reply.Faults
	slices.SortStableFunc(faults, func(a, b hosted.Fault) int { return a.Line.Number - b.Line.Number })
	for _, fault := range faults[:min(len(faults), mostFaults)] {
		if fault = v.cleanFault(fault); fault.Line == (hosted.Line{}) {
			items = append(items, item{text: sentence(fault.Cause)})
			continue
		}
		line := fmt.Sprintf("Line %d: %s", fault.Line.Number, clip(strings.TrimSpace(fault.Line.Text), 200))
		items = append(items, item{line, strings.ReplaceAll(fault.Cause, "?.", "?")})
	}
	if len(faults) > mostFaults {
		items = append(items, item{text: fmt.Sprintf("... and %d more.", len(faults)-mostFaults)})
	}
	return items
}

func (s summary) text() string {
	var text strings.Builder
	text.WriteString(wrap(s.verdict))
	for _, section := range s.sections {
		text.WriteString("\n" + section.title + "\n")
		for _, item := range section.items {
			text.WriteString(hang("  ", item.text) + hang("    ", item.cause))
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
	out.WriteString(`<div style="padding:0 12px;max-width:1000px;margin:auto;font:16px/1.45 sans-serif">` + "\n")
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
