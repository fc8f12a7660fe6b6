package campaign

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/server/internal/hosted"
)

const (
	longestLog     = 100_000 // bytes in a reply
	stepsPerRecord = 1000
)

// history is what a member may read, from a roll on. With a limit, it is the latest that fits.
func (k *campaign) history(c *hosted.Call, reader *member, from, limit int) (story doc.Document, whole bool, err error) {
	date, size := "", 0
	whole = true
	for n := k.Events; n > 0; n-- {
		e, err := loadRecord[event](c, "event", n)
		if err != nil {
			return nil, false, err
		}
		c.Budget.Worked(stepsPerRecord)
		if e.Rolls < from {
			break
		}
		read := e.recalledBy(reader)
		if len(read.Passages) == 0 {
			continue
		}
		for _, p := range read.Passages {
			size += len(p.Text)
		}
		if limit > 0 && size > limit && len(story) > 0 {
			whole = false
			break
		}
		earlier := k.Roster.dateFor(reader, e.At)
		if date != "" && earlier != date {
			story.Add(doc.Heading(date))
		}
		story, date = append(story, read), earlier
	}
	if date != "" {
		story.Add(doc.Heading(date))
	}
	slices.Reverse(story)
	return story, whole, nil
}

// once refuses a second long answer of one kind, and else stores the events so far, to be part of it.
func (s *session) once(it item) error {
	if slices.Contains(s.sent, it.verb) {
		return hosted.Refuse("one mail gets one %s", it.verb)
	}
	// A long campaign may cost more than a whole budget, so only the next such answer is refused.
	if err := s.call.Budget.Work(1); err != nil {
		return err
	}
	s.sent = append(s.sent, it.verb)
	return s.news.store()
}

func (s *session) sendLog(it item) (err error) {
	from := 0
	if word, rest := cutWord(it.rest); word == "FROM" {
		it.rest = rest
	}
	if it.rest != "" {
		if from, err = s.rollNumber(it); err != nil {
			return err
		}
	}
	if err := s.once(it); err != nil {
		return err
	}
	story, whole, err := s.camp.history(s.call, s.sender, from, longestLog)
	if !whole {
		s.show("This is the latest part. EXPORT attaches the whole.")
	}
	if len(story) == 0 {
		s.show("There is nothing for you to read from that roll on.")
	}
	s.news.reply.Add(story...)
	return err
}

// files are the campaign as one member may have it.
func (k *campaign) files(c *hosted.Call, reader *member) ([]hosted.File, error) {
	table := k.table
	if reader.Role != keeps {
		table = table.SeenBy(reader.Characters)
	}
	sheets, err := table.Encode()
	if err != nil {
		return nil, err
	}
	dice, err := k.diceLog(c, reader, k.publishedMarks())
	if err != nil {
		return nil, err
	}
	story, _, err := k.history(c, reader, 0, 0)
	return []hosted.File{
		{Name: k.Name + ".toml", Type: "text/plain", Data: sheets},
		{Name: k.Name + ".log", Type: "text/plain", Data: dice},
		{Name: k.Name + ".txt", Type: "text/plain", Data: []byte(story.Text())},
	}, err
}

func (s *session) export(it item) error {
	if err := s.once(it); err != nil {
		return err
	}
	files, err := s.camp.files(s.call, s.sender)
	text := fmt.Sprintf("Attached, as far as you may see them:\n  %s.toml, the sheets, for \"cthulhoid rpg --table\"\n"+
		"  %[1]s.log, the dice, for \"cthulhoid rpg verify\"\n  %[1]s.txt, the story", s.camp.Name)
	s.show(text)
	s.news.attached = append(s.news.attached, files...)
	return err
}

// Export is a table file, with the story and the dice log after it as comments.
func (k *campaign) Export(c *hosted.Call) (string, error) {
	files, err := k.files(c, k.Roster.keeper())
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.Write(files[0].Data)
	for _, file := range files[1:] {
		text.WriteString("\n## " + file.Name + "\n")
		for line := range strings.Lines(string(file.Data)) {
			text.WriteString("# " + line)
		}
	}
	return text.String(), nil
}
