package visit

import (
	"slices"

	"cthulhoid/judge/server/internal/hosted"
)

func (v *visit) answersPress() bool {
	steps := v.message.steps
	first := slices.IndexFunc(steps, isWritten)
	if v.message.Thread.Kind != hosted.KindPress || first < 0 {
		return false
	}
	return steps[first].verb != verbSignOn || steps[first].isProse(v.dir)
}

// pressBack treats the whole message as an answer to the press that it replies to.
func (v *visit) pressBack() error {
	proof := slices.IndexFunc(v.message.steps, v.signsOnToThread)
	if err := v.sitToAnswer(proof); hosted.IsMistake(err) {
		v.reply.fail(hosted.Line{}, err.Error())
		return nil
	} else if err != nil {
		return err
	}
	m := &v.seating.seat.message
	m.PressBack = true
	for i, s := range freeText(v.message.lines) {
		if proof < 0 || i != proof && readStep(s.line).verb != verbSignOff {
			m.Lines = append(m.Lines, v.secrets.cleanLine(s))
		}
	}
	return v.seating.leave()
}

func (v *visit) signsOnToThread(s step) bool {
	if s.verb != verbSignOn || !s.wellFormed() {
		return false
	}
	name, _ := v.dir.Resolve(s.name())
	return name == v.message.Thread.Table
}

// sitToAnswer signs on the writer of an answer, by the SIGNON at proof if there is one.
func (v *visit) sitToAnswer(proof int) error {
	switch m := v.message; {
	case m.Thread.To != m.From:
	case proof >= 0 && slices.ContainsFunc(m.steps[proof+1:], m.looksLikeCommand):
		return hosted.Refuse("this reply to press was neither sent nor read for orders, since it could be meant as either. " +
			"To give orders, make SIGNON its first line; to answer the press, make SIGNON its last")
	case proof >= 0:
		return v.seating.signOn(m.steps[proof])
	default:
		if err := v.seating.imply(); err != nil || v.seating.seat != nil {
			return err
		}
	}
	return hosted.Refuse("a reply to press goes back to its sender, but I could not tell that this one is from you, so it was not sent. "+
		"Reply to the press again, with \"SIGNON %s password\" as your last line", v.message.Thread.Table)
}

func (m *Message) looksLikeCommand(s step) bool {
	return s.verb != verbSignOff && (m.reader.IsCommand(s.line.Text) || isOrder(s.line.Text))
}
