package diplomacy

import (
	"fmt"
	"time"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/hosted"
)

// phases starts the game, plays each phase and ends it.
type phases struct {
	edited bool // the GM has changed the board, and nobody has been shown it yet

	call    *hosted.Call
	state   *state
	members *members
	archive *archive
	logbook *logbook
	clock   *clock
	mailer  *mailer
	book    *orderBook
	seating *seating
}

// play plays the phase in hand, opens the next, and mails the reports.
func (p *phases) play() error {
	memories, err := p.archive.bots().recall()
	if err != nil {
		return err
	}
	turn, past := p.archive.position.Play(p.book.sheets(memories)...), p.archive.snapshot()
	if past.Turn, err = turn.Encode(); err != nil {
		return fmt.Errorf("store %s: %w", p.state.Phase, err)
	}
	if err := p.archive.appendTo(turnSeries, &p.state.Turns, past); err != nil {
		return err
	}
	p.countMisses()
	if p.state.Consulted != nil {
		p.mailer.announce("", "During %s the GM used %s.", p.state.Phase, series(p.state.Consulted))
	}
	if err := p.archive.setPosition(turn.After()); err != nil {
		return err
	}
	p.state.Phase, p.state.Amendments, p.state.Consulted = p.archive.position.Phase(), nil, nil
	if p.state.Phase.IsZero() {
		return p.finishGame(turn.Played(), fmt.Sprintf("%s has won.", p.state.name(p.archive.position.Winner())), false)
	}
	notes := p.openPhase()
	if err := p.confer(observe(memories, turn), notes); err != nil {
		return err
	}
	for power, s := range p.members.seats() {
		if s.Missed > missesAllowed {
			p.seating.offer(power)
		}
	}
	return p.mailer.sendReports(turn.Played(), notes, func(c report.Context, viewer board.Power) report.Body {
		return report.Season(c, turn.ReportFor(viewer))
	})
}

// openPhase readies the seats and the clock for a new phase, and gives each power's notes.
func (p *phases) openPhase() powerNotes {
	notes := powerNotes{}
	p.state.Serials++
	p.state.Serial = p.state.Serials
	for power, s := range p.members.seats() {
		s.Turn = turnState{}
		p.book.review(power)
		notes[power] = p.book.applyAdvance(power)
	}
	p.clock.startClock()
	p.clock.settle()
	return notes
}

// amend makes one of the changes that a script's GM line can, and keeps it for the export.
func (a *archive) amend(line string) (plainest, public string, err error) {
	position, amendment, err := a.position.Amend(line)
	if err != nil {
		return "", "", hosted.Blame(err)
	}
	a.state.Amendments = append(a.state.Amendments, amendment.Line)
	return amendment.Line, amendment.Public, a.setPosition(position)
}

// end stops the game in the phase in hand, by a vote or at the GM's word.
func (p *phases) end(winner board.Power, ending string) error {
	if err := p.archive.storePosition(unendedKey, p.archive.position); err != nil {
		return err
	}
	if _, _, err := p.archive.amend("END" + choose(winner == board.Nobody, "", " "+p.state.name(winner))); err != nil {
		return fmt.Errorf("end the game: %s", err.Error())
	}
	return p.finishGame(p.state.Phase, ending, true)
}

// finishGame mails everyone the whole story. Unless the game was cut short, the report says how it was won.
func (p *phases) finishGame(last board.Phase, ending string, cutShort bool) error {
	p.state.Stage, p.state.Ending = over, ending
	p.logbook.log(theJudge, ending)
	p.logbook.logPublic(ending)
	p.seating.turnAwayAll("The game is over.")
	story, err := p.archive.story(board.GM, 1, p.state.Turns)
	if err != nil {
		return err
	}
	return p.mailer.sendReports(last, nil, func(c report.Context, viewer board.Power) report.Body {
		return report.Final(c, p.archive.position.ViewFor(viewer), story, choose(cutShort, ending, ""))
	})
}

// unend takes back the END amendment, and the votes that led to it.
func (p *phases) unend() error {
	position, err := judge.DecodePosition(p.state.atlas, p.call.Records.Get(unendedKey))
	if err != nil {
		return err
	}
	p.state.Amendments = p.state.Amendments[:len(p.state.Amendments)-1]
	for _, s := range p.members.seats() {
		s.Turn.Draw, s.Turn.Concede = nil, board.Nobody
	}
	return p.archive.setPosition(position)
}

func (p *phases) start() error {
	position, err := p.state.firstPosition()
	if err != nil {
		return err
	}
	if err := p.archive.setPosition(position); err != nil {
		return err
	}
	p.seating.turnAwayAll("The game has started without you.")
	p.members.Seats = p.members.deal()
	p.state.Stage, p.state.Phase, p.members.Veterans, p.members.Entrants = playing, position.Phase(), p.members.Entrants, nil
	p.members.noteReferees()
	notes := p.openPhase()
	memories, err := p.archive.bots().recall()
	if err != nil {
		return err
	}
	if err := p.confer(memories, notes); err != nil {
		return err
	}
	p.logbook.log(theJudge, "the game starts")
	p.logbook.logPublic("The game starts.")
	return p.mailer.sendReports(p.state.Phase, notes, func(c report.Context, viewer board.Power) report.Body {
		return report.Opening(c, position.ViewFor(viewer))
	})
}

// countMisses notes who has let the phase in hand be played without them.
func (p *phases) countMisses() {
	for power, s := range p.members.seats() {
		s.Overtaken = !s.ready() && !p.clock.Deadline.After(p.call.Now)
		switch {
		case !s.Turn.Due || !p.book.openlyDue(power):
		case !s.silent():
			s.Missed = 0
		case s.Overtaken: // a phase that the GM cut short is nobody's fault
			s.Missed++
		}
	}
}

// showEdits mails everyone the board as they now see it. It waits for the end of
// the message, so that an order survives an edit that is made in two steps.
func (p *phases) showEdits() error {
	p.clock.Ready = time.Time{}
	return p.mailer.sendPositions("the GM has changed the game", p.book.recheck())
}
