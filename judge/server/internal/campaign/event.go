package campaign

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
)

// An event is one thing that happened: a piece of story, a roll, a notice.
type event struct {
	At time.Time `json:"at"`
	// Rolls is the number of the campaign's last roll, once the event had happened.
	Rolls int `json:"rolls,omitempty"`
	// Heading is shown to whoever can read any of the passages.
	Heading  string    `json:"heading,omitempty"`
	Passages []passage `json:"passages"`
}

// An audience is who reads something besides the Keeper. The zero audience is nobody.
type audience struct {
	Everyone bool       `json:"everyone,omitempty"`
	Readers  []memberID `json:"readers,omitempty"`
}

var everyone = audience{Everyone: true}

// only is an audience of those members, of whom any may be nil.
func only(members ...*member) (a audience) {
	for _, m := range members {
		if m != nil {
			a.Readers = append(a.Readers, m.ID)
		}
	}
	return a
}

func (a audience) holds(m *member) bool { return a.Everyone || slices.Contains(a.Readers, m.ID) }

// A passage is text with its readers.
type passage struct {
	audience
	// Text is what the audience reads, and the Keeper too unless there is a Full.
	Text string `json:"text,omitempty"`
	Full string `json:"full,omitempty"`
	// Story marks a member's own words, which run on into the next such passage.
	Story bool `json:"story,omitempty"`
}

func (p passage) textFor(m *member) string {
	switch {
	case m.Role == keeps && p.Full != "":
		return p.Full
	case m.Role == keeps || p.holds(m):
		return p.Text
	}
	return ""
}

var gaps = regexp.MustCompile(`\n\s*\n`)

// textFor is the event as one member reads it, or "". A bar stands before every
// line of story, so that nobody can pass off their own words as the judge's dice.
func (e event) textFor(m *member) string {
	var out, story strings.Builder
	flush := func() {
		out.WriteString(wording.WrapBehind("| ", "| ", gaps.ReplaceAllString(strings.TrimSpace(story.String()), "\n\n")))
		story.Reset()
	}
	for _, p := range e.Passages {
		if text := p.textFor(m); p.Story {
			story.WriteString(text)
		} else if text != "" {
			flush()
			out.WriteString(wording.Wrap(text))
		}
	}
	flush()
	if out.Len() == 0 {
		return ""
	}
	return wording.Wrap(e.Heading) + out.String()
}
