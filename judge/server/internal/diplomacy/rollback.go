package diplomacy

import (
	"errors"
	"fmt"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/view"
)

// cutShort reports whether a vote or the GM ended the game, in a phase that was never played.
func (g *game) cutShort() bool { return g.Stage == over && !g.Phase.IsZero() }

// rollbackTarget gives the number of the turn to be played again. One past the last undoes only an ending.
func (s *session) rollbackTarget(text string) (int, error) {
	if s.position == nil {
		return 0, errors.New("the game never started")
	}
	if text == "" {
		switch _, outdated := s.thread(); {
		case s.cutShort():
			return s.Turns + 1, nil
		case s.Turns == 0:
			return 0, errors.New("no phase has been played yet")
		case outdated && s.Serial == s.arrival:
			return 0, errors.New("you replied to a mail that is no longer current, so name the phase to go back to")
		}
		return s.Turns, nil
	}
	phase, err := board.ParsePhase(text)
	if err != nil {
		return 0, err
	}
	if s.cutShort() && phase == s.Phase {
		return s.Turns + 1, nil
	}
	return s.findTurn(phase)
}

func (s *session) rollBack(st command.Statement) error {
	target, err := s.rollbackTarget(st.Args)
	if err != nil {
		return err
	}
	s.leaveSeat()
	var shown []string
	if s.Stage == over {
		shown = []string{"The game had ended, so everyone has seen everything."}
	}
	if s.cutShort() {
		if err := s.unend(); err != nil {
			return err
		}
	}
	if target <= s.Turns {
		more, err := s.rewind(target)
		if err != nil {
			return err
		}
		shown = append(shown, more...)
	}
	s.Stage, s.Ending, s.edited = playing, "", false
	s.noteReferees()
	notes := s.recheck()
	s.startClock()
	s.Clock.Rewound = true
	s.accept("ROLLBACK %s", s.Phase)
	s.reply.Show(plain(indented("What had been shown, and cannot be unseen:", shown)))
	s.announce("", "The GM has rolled the game back to %s. Its orders are on file again, and may be changed. "+
		"Any that you have sent since it was played are withdrawn. "+
		"It will not be played before its new deadline, unless the GM says so.", s.Phase)
	return s.sendPositions("rolled back to "+s.Phase.String(), notes)
}

// unend takes back the END amendment, and the votes that led to it.
func (g *game) unend() error {
	position, err := judge.DecodePosition(g.atlas, g.call.Records.Get(unendedKey))
	if err != nil {
		return fault{err}
	}
	g.Amendments = g.Amendments[:len(g.Amendments)-1]
	for _, s := range g.seats() {
		s.Turn.Draw, s.Turn.Concede = nil, board.Nobody
	}
	return g.setPosition(position)
}

// rewind goes back to just before a turn was played. What it undoes is kept, and it gives the secrets that those turns showed.
func (s *session) rewind(target int) (shown []string, err error) {
	var undone []pastTurn
	for n := target; n <= s.Turns; n++ {
		past, err := s.turn(n)
		if err != nil {
			return nil, err
		}
		undone, shown = append(undone, past), append(shown, disclosures(past.turn.ReportFor(board.Observer))...)
	}
	for i, past := range append(undone, s.snapshot()) {
		if err := s.appendTo(undoneSeries, &s.Undone, past); err != nil {
			return nil, err
		}
		if i > 0 && past.Amendments != nil {
			s.reply.Warn(fmt.Sprintf("Your changes in %s are undone too: %s.", past.Phase, series(past.Amendments)))
		}
	}
	first := undone[0]
	s.Turns, s.Phase, s.Serial, s.Amendments = target-1, first.Phase, first.Serial, first.Amendments
	for power, seat := range s.seats() {
		then := first.Seats[power]
		seat.Turn, seat.Overtaken, seat.Advance = then.Turn, false, nil
		if then.Address == seat.Address {
			seat.Advance, seat.Missed = then.Advance, then.Missed
		}
	}
	return shown, s.setPosition(first.turn.Before())
}

// disclosures lists what a public report gave away.
func disclosures(r *view.Report) []string {
	v := r.After
	shown := []string{fmt.Sprintf("%s: %s.", r.Played, choose(r.Played.Step == board.Placement, "where each power that can be seen starts", "the orders of every unit that can be seen"))}
	for _, result := range r.Results {
		if result.Unseen {
			shown = append(shown, fmt.Sprintf("  %s's unseen unit: %s", result.Order.Unit.Power, v.Format(result.Order)))
		}
	}
	for _, e := range r.Events {
		switch e.What {
		case view.Cast, view.GateSensed, view.GateShown:
			shown = append(shown, fmt.Sprintf("  %s's spell: %s", e.Power, choose(e.What == view.Cast, e.Spell, board.Gate).Lore().Name))
		case view.Exposed:
			shown = append(shown, fmt.Sprintf("  %s's unseen unit: %s", e.Unit.Power, v.Name(e.Unit)))
		case view.Discovered:
			shown = append(shown, fmt.Sprintf("  %s's centre: %s", e.Power, v.Map.Province(e.At).Code))
		}
	}
	return shown
}
