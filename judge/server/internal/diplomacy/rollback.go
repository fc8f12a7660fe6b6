package diplomacy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
	var shown []string
	if h.state.Stage == over {
		shown = []string{"The game had ended, so everyone has seen everything."}
	}
	undone, err := h.goBack(target, "The GM has rolled")
	if err != nil {
		return err
	}
	for i, past := range undone {
		if past.turn != nil {
			shown = append(shown, disclosures(past.turn.ReportFor(board.Observer))...)
		}
		if i > 0 && past.Amendments != nil {
			h.sender.reply.Warn(fmt.Sprintf("Your changes in %s are undone too: %s.", past.Phase, series(past.Amendments)))
		}
	}
	h.sender.accept("ROLLBACK %s", h.state.Phase)
	h.sender.reply.Show(plain(indented("What had been shown, and cannot be unseen:", shown)))
	return nil
}

// goBack reopens a phase and tells everyone. It gives the turns that it undid, and last the phase that was in hand.
func (h rulingHandlers) goBack(target int, whoRolled string) (undone []pastTurn, err error) {
	h.entry.leaveSeat()
	if h.state.cutShort() {
		if err := h.phases.unend(); err != nil {
			return nil, err
		}
	}
	notes := powerNotes{}
	if target <= h.state.Turns {
		undone, err = h.undo(target)
		if err != nil {
			return nil, err
		}
		for power := range h.members.seats() {
			notes[power] = withdrawn(undone, power)
		}
		if err := h.restore(target, undone[0]); err != nil {
			return nil, err
		}
	}
	h.state.Stage, h.state.Ending, h.phases.edited = playing, "", false
	h.members.noteReferees()
	for power, dropped := range h.book.recheck() {
		notes[power] = append(notes[power], dropped...)
	}
	h.clock.startClock()
	h.clock.Rewound = true
	h.mailer.announce("", "%s the game back to %s. Its orders are on file again, and may be changed. "+
		"It will not be played before its new deadline, unless the GM says so.", whoRolled, h.state.Phase)
	return undone, h.mailer.sendPositions("rolled back to "+h.state.Phase.String(), notes)
}

// undo keeps the turns from one on, and the phase in hand, among those that were rolled back.
func (h rulingHandlers) undo(target int) (undone []pastTurn, err error) {
	for n := target; n <= h.state.Turns; n++ {
		past, err := h.archive.turn(n)
		if err != nil {
			return nil, err
		}
		undone = append(undone, past)
	}
	undone = append(undone, h.archive.snapshot())
	for _, past := range undone {
		if err := h.archive.appendTo(undoneSeries, &h.archive.Undone, past); err != nil {
			return nil, err
		}
	}
	return undone, nil
}

// restore goes back to just before a turn was played.
func (h rulingHandlers) restore(target int, first pastTurn) error {
	h.state.Turns, h.state.Phase, h.state.Serial, h.state.Amendments = target-1, first.Phase, first.Serial, first.Amendments
	for power, seat := range h.members.seats() {
		then := first.Seats[power]
		seat.Turn, seat.Overtaken, seat.Advance = then.Turn, false, nil
		if then.Address == seat.Address {
			seat.Advance, seat.Missed = then.Advance, then.Missed
		}
	}
	return h.archive.setPosition(first.turn.Before())
}

// withdrawn tells a player which of their orders a rollback takes away.
func withdrawn(undone []pastTurn, power board.Power) (notes []string) {
	then, now := undone[0].Seats[power], undone[len(undone)-1].Seats[power]
	var all []futureOrder
	for _, past := range undone[1:] {
		for _, text := range past.Seats[power].Turn.Orders {
			all = append(all, futureOrder{Phase: past.Phase, Text: text})
		}
	}
	lost := map[board.Phase][]string{}
	for _, o := range append(all, now.Advance...) {
		restored := then.Address == now.Address && slices.ContainsFunc(then.Advance, func(kept futureOrder) bool { return kept.Phase == o.Phase && kept.Text == o.Text })
		// A game that was won has no phase in hand, and its seats still hold the last turn's orders.
		if !restored && !o.Phase.IsZero() {
			lost[o.Phase] = append(lost[o.Phase], o.Text)
		}
	}
	for _, phase := range slices.SortedFunc(maps.Keys(lost), board.Phase.Compare) {
		notes = append(notes, fmt.Sprintf("These orders of yours for %s are withdrawn: %s.", phase, strings.Join(lost[phase], "; ")))
	}
	return notes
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
