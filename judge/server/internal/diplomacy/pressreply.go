package diplomacy

import (
	"encoding/json"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
)

// answered is the note of the press that the message replies to.
func (p press) answered() (note pressNote, err error) {
	if p.sender.message.Thread.Kind != hosted.KindPress {
		return note, hosted.Mistake("THREAD works only in a reply to press; name the readers instead")
	}
	if json.Unmarshal([]byte(p.sender.message.Thread.Note), &note) != nil {
		return note, hosted.Mistake("that press was not sent to you, so you cannot answer it with a reply")
	}
	return note, nil
}

// answering keeps a reply from showing more of its writer than the press that it answers did.
func (p press) answering(d *dispatch, note pressNote) {
	if note.ToGM && p.sender.who.Has(command.GM) {
		d.from = theGM // which keeps a gunboat organiser's power unknown
	}
	d.grey = d.grey || note.Masked && d.from != theGM
}

// answerPress sends a whole message to the sender of the press that it answers, or to its thread.
func (p press) answerPress() error {
	note, err := p.answered()
	if err != nil {
		return err
	}
	lines := p.sender.message.Lines
	if first := slices.IndexFunc(lines, func(l hosted.Line) bool { return strings.TrimSpace(l.Text) != "" }); first >= 0 {
		if st, n := p.entry.reader().Block(lines[first:]); n > 0 && slices.Equal(st.Spec.End, pressEnds) {
			return p.answerUnder(st, note, lines[first+n:])
		}
	}
	if p.entry.mostlyOrders(lines) {
		return hosted.Refuse("this reply to press is mostly orders for your own units, so it went to nobody, and filed nothing. "+
			"To give them as orders, send it again with \"SIGNON %s %s\" as its first line. "+
			"To send them as press, reply to the press again, with \"PRESS TO %s\" above them and ENDPRESS below",
			p.state.Name, hosted.PasswordHere, p.answerTo(note))
	}
	ends := p.entry.commands.Named("PRESS")
	lines = slices.DeleteFunc(slices.Clone(lines), func(l hosted.Line) bool {
		_, found := ends.CutEnd(l.Text, false)
		return found
	})
	d := dispatch{from: p.speaker(), to: note.sender(), text: syntax.PressText(prose.Statement{Body: lines})}
	p.answering(&d, note)
	return p.post(d, false)
}

// answerTo is what follows PRESS TO in an answer. It names no grey sender.
func (p press) answerTo(note pressNote) string {
	if note.Grey || note.From.Power == board.Nobody {
		return "THREAD"
	}
	return p.state.name(note.From.Power)
}

// answerUnder sends a reply that opens with PRESS, if it is addressed as an answer.
func (p press) answerUnder(st prose.Statement, note pressNote, below []hosted.Line) error {
	e, err := syntax.ReadEnvelope(p.state.roster(), st)
	toSender := !note.Grey && !e.Everyone && slices.Equal(audienceOf(e).Named, []party{note.From})
	if st.Err != nil || err != nil || !e.Thread && !toSender {
		return hosted.Refuse("a reply to press goes back to its sender, and this one is addressed otherwise, so it went to nobody. "+
			"To send it as it is addressed, put \"SIGNON %s %s\" above it", p.state.Name, hosted.PasswordHere)
	}
	if slices.ContainsFunc(below, p.wouldAct) {
		p.sender.reply.Warn("Nothing below ENDPRESS was read, since this reply to press does not start with SIGNON.")
	}
	if e.Thread {
		return p.press(st)
	}
	if err := p.overruns(st); err != nil {
		return err
	}
	d := dispatch{from: p.speaker(), grey: e.Grey, to: note.sender(), text: syntax.PressText(st)}
	p.answering(&d, note)
	return p.post(d, e.White)
}
