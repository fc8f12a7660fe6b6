package campaign

import (
	"slices"

	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/server/internal/hosted"
)

// mostEventsShown bounds the work of a page, which is asked for often.
const mostEventsShown = 200

// Page gives a member the latest of the story, and anyone else only the listing.
func (k *campaign) Page(c *hosted.Call, r hosted.Reader, _ hosted.Query) (hosted.Page, error) {
	page := hosted.Page{Status: k.Name + " is " + k.summary() + "."}
	reader := k.Roster.member(r.Address)
	if reader == nil || !r.Roles.Has(reader.Role.asHosted()) {
		page.Status += " Only its members read the story."
		return page, nil
	}
	page.Seat = reader.name()
	var date string
	var events [][]hosted.Passage
	for n := k.Events; n > 0; n-- {
		if len(events) == mostEventsShown {
			page.Status += " This is the latest part of the story; EXPORT gives the whole."
			break
		}
		e, err := loadRecord[event](c, "event", n)
		if err != nil {
			return page, err
		}
		if passages := e.passagesFor(reader); passages != nil {
			events = append(events, slices.Insert(passages, 0, hosted.Passage{Date: k.Roster.dateFor(reader, e.At)}))
		}
	}
	for _, passages := range slices.Backward(events) {
		if passages[0].Date == date {
			passages = passages[1:]
		} else {
			date = passages[0].Date
		}
		page.Story = append(page.Story, passages...)
	}
	return page, nil
}

func (e event) passagesFor(m *member) (passages []hosted.Passage) {
	read := e.recalledBy(m)
	if read.Heading != "" && len(read.Passages) > 0 {
		passages = append(passages, hosted.Passage{Note: read.Heading})
	}
	for _, p := range read.Passages {
		if p.Voice == doc.Story {
			passages = append(passages, hosted.Passage{Words: p.Text})
		} else {
			passages = append(passages, hosted.Passage{Note: p.Text})
		}
	}
	return passages
}
