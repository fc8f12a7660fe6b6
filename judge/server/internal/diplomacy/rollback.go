package diplomacy

import (
	"fmt"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
)

// rollbackTarget gives the number of the turn to be played again. One past the last undoes only an ending.
func (h rulingHandlers) rollbackTarget(text string) (int, error) {
	if h.archive.position == nil {
		return 0, hosted.Mistake("the game never started")
	}
	if text == "" {
		switch _, outdated := h.sender.thread(); {
		case h.state.cutShort():
			return h.state.Turns + 1, nil
		case h.state.Turns == 0:
			return 0, hosted.Mistake("no phase has been played yet")
		case outdated && h.state.Serial == h.sender.arrival:
			return 0, hosted.Mistake("you replied to a mail that is no longer current, so name the phase to go back to")
		}
		return h.state.Turns, nil
	}
	phase, err := parsePhase(text)
	if err != nil {
		return 0, err
	}
	if h.state.cutShort() && phase == h.state.Phase {
		return h.state.Turns + 1, nil
	}
	return h.archive.findTurn(phase)
}

func (h rulingHandlers) rollBack(st syntax.Statement) error {
	target, err := h.rollbackTarget(st.Args)
	if err != nil {
		return err
	}
	h.entry.leaveSeat()
	var shown []string
	if h.state.Stage == over {
		shown = []string{"The game had ended, so everyone has seen everything."}
	}
	if h.state.cutShort() {
		if err := h.phases.unend(); err != nil {
			return err
		}
	}
	if target <= h.state.Turns {
		more, err := h.rewind(target)
		if err != nil {
			return err
		}
		shown = append(shown, more...)
	}
	h.state.Stage, h.state.Ending, h.phases.edited = playing, "", false
	h.members.noteReferees()
	notes := h.book.recheck()
	h.clock.startClock()
	h.clock.Rewound = true
	h.sender.accept("ROLLBACK %s", h.state.Phase)
	h.sender.reply.Show(plain(indented("What had been shown, and cannot be unseen:", shown)))
	h.mailer.announce("", "The GM has rolled the game back to %s. Its orders are on file again, and may be changed. "+
		"Any that you have sent since it was played are withdrawn. "+
		"It will not be played before its new deadline, unless the GM says so.", h.state.Phase)
	return h.mailer.sendPositions("rolled back to "+h.state.Phase.String(), notes)
}

// rewind goes back to just before a turn was played. What it undoes is kept, and it gives the secrets that those turns showed.
func (h rulingHandlers) rewind(target int) (shown []string, err error) {
	var undone []pastTurn
	for n := target; n <= h.state.Turns; n++ {
		past, err := h.archive.turn(n)
		if err != nil {
			return nil, err
		}
		undone, shown = append(undone, past), append(shown, disclosures(past.turn.ReportFor(board.Observer))...)
	}
	for i, past := range append(undone, h.archive.snapshot()) {
		if err := h.archive.appendTo(undoneSeries, &h.archive.Undone, past); err != nil {
			return nil, err
		}
		if i > 0 && past.Amendments != nil {
			h.sender.reply.Warn(fmt.Sprintf("Your changes in %s are undone too: %s.", past.Phase, series(past.Amendments)))
		}
	}
	first := undone[0]
	h.state.Turns, h.state.Phase, h.state.Serial, h.state.Amendments = target-1, first.Phase, first.Serial, first.Amendments
	for power, seat := range h.members.seats() {
		then := first.Seats[power]
		seat.Turn, seat.Overtaken, seat.Advance = then.Turn, false, nil
		if then.Address == seat.Address {
			seat.Advance, seat.Missed = then.Advance, then.Missed
		}
	}
	return shown, h.archive.setPosition(first.turn.Before())
}

// disclosures lists what a public report gave away.
func disclosures(r *view.Report) []string {
	v, name := r.After, r.After.Roster().Name
	shown := []string{fmt.Sprintf("%s: %s.", r.Played, choose(r.Played.Step == board.Placement, "where each power that can be seen starts", "the orders of every unit that can be seen"))}
	for _, result := range r.Results {
		if result.Unseen {
			shown = append(shown, fmt.Sprintf("  %s's unseen unit: %s", name(result.Order.Unit.Power), v.Format(result.Order)))
		}
	}
	for _, e := range r.Events {
		switch e.What {
		case view.Cast:
			shown = append(shown, fmt.Sprintf("  %s's spell: %s", name(e.Power), e.Spell.Lore().Name))
		case view.GateSensed, view.GateShown:
			shown = append(shown, fmt.Sprintf("  %s's spell: %s", name(e.Power), board.Gate.Lore().Name))
		case view.Exposed:
			shown = append(shown, fmt.Sprintf("  %s's unseen unit: %s", name(e.Unit.Power), v.Name(e.Unit)))
		case view.Discovered:
			shown = append(shown, fmt.Sprintf("  %s's centre: %s", name(e.Power), v.Map.Province(e.At).Code))
		}
	}
	return shown
}
