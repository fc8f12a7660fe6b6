package campaign

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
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

func (a audience) and(b audience) audience {
	if a.Everyone || b.Everyone {
		return everyone
	}
	return audience{Readers: slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Readers, b.Readers))))}
}

// A passage is text with its readers.
type passage struct {
	audience
	// Text is what the audience reads, and the Keeper too unless there is a Full.
	Text string `json:"text,omitempty"`
	Full string `json:"full,omitempty"`
	// Own stands in for Text, for those of the audience who may read a secret sheet that it draws on.
	Own map[memberID]string `json:"own,omitempty"`
	// Story marks a member's own words, which run on into the next such passage. Roll marks the working of a command.
	Story bool `json:"story,omitempty"`
	Roll  bool `json:"roll,omitempty"`
	// Sheet and File go to whoever gets any text.
	Sheet *rpg.Sheet `json:"sheet,omitempty"`
	File  *file      `json:"file,omitempty"`

	// sheets are those that it may name, and so introduce to its readers.
	sheets []string
}

func (p passage) textFor(m *member) string {
	switch {
	case m.Role == keeps:
		return cmp.Or(p.Full, p.Text)
	case p.holds(m):
		return cmp.Or(p.Own[m.ID], p.Text)
	}
	return ""
}

var gaps = regexp.MustCompile(`\n\s*\n`)

// readBy is the event as one member reads it, and the files that go with it. It may have no passages.
func (e event) readBy(m *member) (read doc.Event, files []file) {
	var story strings.Builder
	endStory := func() {
		if text := strings.TrimSpace(story.String()); text != "" {
			read.Passages = append(read.Passages, doc.Passage{Voice: doc.Story, Text: gaps.ReplaceAllString(text, "\n\n")})
		}
		story.Reset()
	}
	for _, p := range e.Passages {
		text := p.textFor(m)
		if p.Story || text == "" {
			story.WriteString(text)
			continue
		}
		endStory()
		shown := doc.Passage{Text: text, Sheet: layOut(p.Sheet)}
		if p.Roll {
			shown.Voice = doc.Roll
		}
		if p.File != nil {
			shown.Picture, files = p.File.pictureID(), append(files, *p.File)
		}
		read.Passages = append(read.Passages, shown)
	}
	endStory()
	read.Heading = e.Heading
	return read, files
}

// recalledBy is readBy for a mail that does not carry the files.
func (e event) recalledBy(m *member) doc.Event {
	read, _ := e.readBy(m)
	for i := range read.Passages {
		read.Passages[i].Picture = ""
	}
	return read
}

func layOut(s *rpg.Sheet) *doc.Sheet {
	if s == nil {
		return nil
	}
	sheet := &doc.Sheet{Name: s.Name, About: s.About}
	for _, part := range s.Parts {
		sheet.Parts = append(sheet.Parts, doc.SheetPart(part))
	}
	return sheet
}

func notice(text string) doc.Event { return doc.Event{Passages: []doc.Passage{{Text: text}}} }

func bodyOf(d doc.Document) hosted.Body {
	body := hosted.Body{Text: d.Text()}
	body.HTML, _ = d.HTML(body.Text)
	return body
}
