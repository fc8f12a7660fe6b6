package diplomacy

import (
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

const (
	// pictureOutput is what a picture counts for, with the HTML around it.
	pictureOutput = 16 << 10
	// newMapSteps is the work of checking a byte of a GM's map. mapSteps is that
	// of loading it again, shared among the messages that find it loaded.
	newMapSteps, mapSteps = 20, 4
)

// withinBudget carries out a command, and counts what it writes. Once the
// message's budget is spent, orders and settings are still taken, but nothing costly.
func (s *session) withinBudget(st syntax.Statement) error {
	c := s.game.call
	if st.Spec.Costly {
		if err := c.Budget.Overdrawn(); err != nil {
			return err
		}
	}
	if len(st.Body) > 0 {
		return s.sendWithinBudget(st)
	}
	letters, parts := len(c.Letters), len(c.Reply.Parts)
	err := handlers[st.Spec.Name](s, st)
	for _, letter := range c.Letters[letters:] {
		c.Budget.Wrote(outputOf(letter.Body))
	}
	for _, part := range c.Reply.Parts[parts:] {
		c.Budget.Wrote(outputOf(part))
	}
	return err
}

// sendWithinBudget counts free text beforehand, since one broadcast may make hundreds of copies.
func (s *session) sendWithinBudget(st syntax.Statement) error {
	size, copies := 0, len(s.game.members.Seats)
	for _, line := range st.Body {
		size += len(line.Text)
	}
	if st.Spec.Name == "BROADCAST" {
		copies = len(s.game.members.readers())
	}
	if err := s.game.call.Budget.Output(size * copies); err != nil {
		return err
	}
	return handlers[st.Spec.Name](s, st)
}

func outputOf(body hosted.Body) int {
	size := len(body.Text) + pictureOutput*len(body.Pictures)
	for _, file := range body.Files {
		size += len(file.Data)
	}
	return size
}
