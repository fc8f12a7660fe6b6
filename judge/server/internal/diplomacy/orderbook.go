package diplomacy

import (
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/view"
)

// An orderBook holds the orders on file against the position.
type orderBook struct {
	state   *state
	members *members
	archive *archive
}

// sheetOf gives a power's orders on file, ready for its next message.
func (b *orderBook) sheetOf(power board.Power) *view.Sheet {
	sheet := b.archive.position.ViewFor(power).NewSheet()
	overlay(sheet, b.members.Seats[power].Turn.Orders)
	return sheet
}

// review checks a seat's orders against the position afresh, and gives those that no longer stand.
func (b *orderBook) review(power board.Power) (dropped []string) {
	s, v := b.members.Seats[power], b.archive.position.ViewFor(power)
	sheet := v.NewSheet()
	s.Turn.Due = len(sheet.Missing()) > 0
	s.Out = v.Phase.Step != board.Placement && v.Centres(power) == 0 && len(v.Mine()) == 0 && !s.Turn.Due
	dropped = overlay(sheet, s.Turn.Orders)
	s.Turn.file(sheet)
	s.Turn.Erred = s.Turn.Erred || dropped != nil
	return dropped
}

// ordersText lists all that the judge holds for a power.
func (b *orderBook) ordersText(power board.Power) string {
	s := b.members.Seats[power]
	lines := slices.Clone(s.Turn.Orders)
	if len(lines) == 0 {
		lines = []string{choose(s.Bot, "(a bot's are made when the phase is played)", "(none)")}
	}
	if s.Turn.Wait {
		lines = append(lines, "SET WAIT")
	}
	if s.Turn.Draw != nil {
		lines = append(lines, "SET DRAW "+b.state.named(s.Turn.Draw))
	}
	if s.Turn.Concede != board.Nobody {
		lines = append(lines, "SET CONCEDE "+b.state.name(s.Turn.Concede))
	}
	return indented(fmt.Sprintf("%s's orders for %s:", b.state.name(power), b.state.Phase), lines) + advanceText(s.Advance)
}

// applyAdvance files the orders that were kept for the phase now opening, and gives notes for their writer.
func (b *orderBook) applyAdvance(power board.Power) (notes []string) {
	s := b.members.Seats[power]
	if len(s.Advance) == 0 {
		return nil
	}
	sheet := b.sheetOf(power)
	var messages [][]string
	var later []futureOrder
	for _, o := range s.Advance {
		switch order := o.Phase.Compare(b.state.Phase); {
		case order > 0:
			later = append(later, o)
		case order < 0:
			notes = append(notes, fmt.Sprintf("%s was skipped, so your orders for it were dropped.", o.Phase))
		default:
			if o.Opens || messages == nil {
				messages = append(messages, nil)
			}
			if met(o.When, sheet.View()) {
				messages[len(messages)-1] = append(messages[len(messages)-1], o.Text)
			}
		}
	}
	for _, lines := range messages {
		for _, refused := range overlay(sheet, lines) {
			notes = append(notes, "An order that you sent in advance was refused: "+refused+".")
			s.Turn.Erred = true
		}
	}
	s.Advance = later
	s.Turn.file(sheet)
	for _, warning := range sheet.Warnings() {
		notes = append(notes, warning+".")
	}
	if len(s.Turn.Orders) > 0 {
		notes = append(notes, "The orders that you sent in advance are on file. "+b.standingWith(power, func(missing []string) string { return " " + series(missing) }))
	}
	return slices.Compact(notes)
}

// openlyDue reports whether the public may know that a power has orders to give.
// In Cthulhoid, a retreat or a build can be all that betrays an unseen unit.
func (b *orderBook) openlyDue(power board.Power) bool {
	switch {
	case !ruleset.Of(b.state.Rules).Secrets:
		return true
	case b.state.Phase.Step == board.Retreat:
		return slices.ContainsFunc(b.archive.position.ViewFor(board.Observer).Dislodged, func(d view.Dislodged) bool { return d.Power == power })
	}
	return b.state.Phase.Step != board.Adjustment
}

// late lists the powers that are not ready, as far as the viewer may know.
func (b *orderBook) late(viewer board.Power) []board.Power {
	return slices.DeleteFunc(b.members.unready(), func(power board.Power) bool {
		return viewer != board.GM && viewer != power && !b.openlyDue(power)
	})
}

// sheets gives every power's orders. A bot's are made now, under any that the GM has given for it.
func (b *orderBook) sheets(memories bot.Memories) (sheets []*view.Sheet) {
	for power, s := range b.members.seats() {
		v := b.archive.position.ViewFor(power)
		sheet := v.NewSheet()
		if s.Bot {
			sheet = memories[power].Orders(v, b.state.seedFor(b.state.name(power)+b.state.Phase.String()))
			sheet.NextMessage()
			b.archive.call.Budget.Worked(botOrderSteps * len(sheet.Orders()))
		}
		overlay(sheet, s.Turn.Orders)
		sheets = append(sheets, sheet)
	}
	return sheets
}

// standing tells a power's player whether it is ready.
func (b *orderBook) standing(power board.Power) string { return b.standingWith(power, packed) }

// standingWith is standing, with a function that lays out what is missing.
func (b *orderBook) standingWith(power board.Power, list func([]string) string) string {
	turn := b.members.Seats[power].Turn
	switch {
	case b.members.Seats[power].Out:
		return fmt.Sprintf("%s is out of the game.", b.state.name(power))
	case !turn.Due:
		return fmt.Sprintf("Nothing is due from %s in %s.", b.state.name(power), b.state.Phase)
	case turn.Missing:
		return fmt.Sprintf("%s is not ready for %s. Still missing:%s.", b.state.name(power), b.state.Phase, list(b.sheetOf(power).Missing()))
	case turn.Erred:
		return fmt.Sprintf("%s is not ready for %s: no order is missing, but there was an error. "+
			"Mend it, or send ORDERS to let your orders stand.", b.state.name(power), b.state.Phase)
	}
	return fmt.Sprintf("All orders are in: %s is ready for %s.%s", b.state.name(power), b.state.Phase, choose(turn.Wait, " You have asked to wait for the deadline.", ""))
}

// recheck drops the orders that the GM's changes have made illegal, and gives each power's notes.
func (b *orderBook) recheck() powerNotes {
	notes := powerNotes{}
	for power := range b.members.seats() {
		for _, dropped := range b.review(power) {
			notes[power] = append(notes[power], "This order of yours no longer stands: "+dropped+".")
		}
	}
	return notes
}
