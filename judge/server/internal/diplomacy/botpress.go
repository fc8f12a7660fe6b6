package diplomacy

import (
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
)

const talkSeed = "bots' talk"

// confer has the bots speak as a phase opens, and keeps their memories. What they say to a person is logged as
// press, but goes at the head of the report: as a later mail, it would draw the reply that was meant to give orders.
func (p *phases) confer(memories bot.Memories, notes powerNotes) error {
	rules := p.state.Settings.Press
	people := p.members.powersWhere(func(s *seat) bool { return s.Address != "" && !s.Out })
	memories, said := memories.Confer(p.archive.position.ViewFor(board.Observer), p.state.seedFor(talkSeed), !rules.NoWhite && !rules.NoPartial, people)
	for _, s := range said {
		heading := fmt.Sprintf("Press from %s to %s", p.state.name(s.From), p.state.name(s.To))
		d := dispatch{from: party{Power: s.From}, to: audience{Named: []party{{Power: s.To}}}, text: s.Text}
		if err := (pressLog{p.call, p.state}).add(d, heading, d.to.Named); err != nil {
			return err
		}
		note := heading + ": " + s.Text
		if rules.Copy {
			notes[board.GM] = append(notes[board.GM], note)
		}
		if s.Proposes {
			note += fmt.Sprintf(" (To accept, send three lines: PRESS TO %s, then Yes, then ENDPRESS.)", p.state.name(s.From))
		}
		notes[s.To] = append(notes[s.To], note)
	}
	return p.archive.bots().keep(memories)
}

// A hearing is what one bot is to read of some press.
type hearing struct {
	power board.Power
	text  string
}

// hearings lists the bots that will answer press. Of a broadcast, each reads only the lines that begin with its name.
func (p press) hearings(d dispatch) (hearings []hearing) {
	// A GM who speaks for a bot makes no deals, which that bot would know nothing of.
	if writer := p.members.Seats[d.from.Power]; p.state.Stage != playing || writer != nil && writer.Bot {
		return nil
	}
	parties := p.partiesOf(d.to)
	for _, power := range p.members.powersWhere(func(s *seat) bool { return s.Bot && !s.Out }) {
		text, who := d.text, party{Power: power}
		if d.to.Everyone {
			text = bot.AddressedTo(p.state.roster(), power, text)
		}
		// An answer from a bot among the hidden would show who had written in grey before it took the seat.
		if text != "" && slices.Contains(parties, who) && (d.to.Everyone || slices.Contains(d.to.Named, who)) {
			hearings = append(hearings, hearing{power, text})
		}
	}
	return hearings
}

// answerAsBots sends each bot's answer to press that has just been sent. No bot is told who wrote in grey.
func (p press) answerAsBots(d dispatch, hearings []hearing) error {
	if hearings == nil {
		return nil
	}
	memories, err := p.archive.bots().recall()
	if err != nil {
		return err
	}
	rules, writer := p.state.Settings.Press, d.from.Power
	answer := dispatch{grey: rules.NoWhite && d.from != theGM, to: pressNote{From: d.from, Grey: d.grey}.sender()}
	if d.grey {
		writer = board.Nobody
	}
	if rules.NoPartial && d.from != theGM {
		answer.to = audience{Everyone: true}
	}
	for _, h := range hearings {
		answer.from = party{Power: h.power}
		memories[h.power], answer.text = memories[h.power].Hear(p.archive.position.ViewFor(board.Observer), p.state.seedFor(talkSeed), writer, h.text)
		if err := p.send(answer, ""); err != nil {
			return err
		}
	}
	return p.archive.bots().keep(memories)
}
