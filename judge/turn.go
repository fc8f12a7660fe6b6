package judge

import (
	"bytes"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/codec"
	"cthulhoid/judge/internal/engine/phase"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/engine/visibility"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Revision numbers the rules. It rises whenever a correction would change the result of a stored turn.
const Revision = 1

// Turn is a phase that has been played. It never changes, and is safe for concurrent use.
type Turn struct {
	revision int
	before   *Position
	after    Position
	log      *state.Log

	// A turn has the orders that it was played with, or else the lines that it was stored with.
	orders phase.Orders
	lines  map[board.Power][]string
}

// Play plays the phase that is due, and then any in which there is nothing to order.
//
// It takes one sheet from each power that has sent orders, made from that
// power's view of this position. Any other sheet is ignored.
func (p *Position) Play(sheets ...*view.Sheet) *Turn {
	t := &Turn{revision: Revision, before: p}
	t.orders.Given = make([][]board.Order, len(p.state.Standings))
	if p.Phase().Step == board.Placement {
		t.orders.Choices = map[board.Power]board.Choices{}
	}
	for _, sheet := range sheets {
		if !p.takes(sheet) {
			continue
		}
		power := sheet.View().Viewer
		t.orders.Given[power] = sheet.Orders()
		if t.orders.Choices != nil {
			t.orders.Choices[power] = sheet.Choices()
		}
	}
	c := phase.Phase(p.state, &t.orders)
	t.after.state, t.log = &c.State, &c.Log
	return t
}

func (p *Position) takes(sheet *view.Sheet) bool {
	return sheet != nil && p.Roster().Has(sheet.View().Viewer) && sheet.View().Phase == p.Phase() && sheet.View().Map.Len() == p.Map().Len()
}

// Played is the phase that was played.
func (t *Turn) Played() board.Phase { return t.before.Phase() }

// Before is the position that the orders were given in.
func (t *Turn) Before() *Position { return t.before }

// After is the position at the next phase that has something to order, or at the game's end.
func (t *Turn) After() *Position { return &t.after }

// Orders gives a power's orders as they were played, one to a line.
func (t *Turn) Orders(power board.Power) []string {
	if t.orders.Given == nil {
		return slices.Clone(t.lines[power])
	}
	if !t.before.Roster().Has(power) {
		return nil
	}
	v := view.View{Rules: t.before.Rules(), Map: t.before.Map()}
	return v.Lines(t.orders.Choices[power], t.orders.Given[power])
}

// ReportFor returns what a power, [board.Observer] or [board.GM] is told of the turn.
func (t *Turn) ReportFor(viewer board.Power) *view.Report {
	return visibility.Report(t.before.state, t.after.state, t.log, viewer)
}

// Verify plays the turn again, and names what differs. Stored history is the
// authority, so a turn that was played under another [Revision] is taken as it stands.
func (t *Turn) Verify() error {
	if t.revision != Revision {
		return nil
	}
	var sheets []*view.Sheet
	for _, power := range t.before.Roster().Powers() {
		sheet := t.before.ViewFor(power).NewSheet()
		for _, line := range t.Orders(power) {
			for _, receipt := range sheet.Read(line) {
				if receipt.Err != nil {
					return fmt.Errorf("%s: %s's stored order %q is refused: %w", t.Played(), t.before.Roster().Name(power), line, receipt.Err)
				}
			}
		}
		sheets = append(sheets, sheet)
	}
	again := t.before.Play(sheets...)
	stored, err := t.after.Encode()
	if err != nil {
		return err
	}
	switch replayed, err := again.after.Encode(); {
	case err != nil:
		return err
	case !bytes.Equal(stored, replayed):
		return fmt.Errorf("%s: its orders do not lead to the stored position", t.Played())
	case !slices.Equal(t.log.Results, again.log.Results) || !slices.Equal(t.log.Events, again.log.Events):
		return fmt.Errorf("%s: its orders do not give the stored results", t.Played())
	}
	return nil
}

// Encode gives the turn as versioned JSON: both positions, the orders, the results and the [Revision].
func (t *Turn) Encode() ([]byte, error) {
	lines := map[board.Power][]string{}
	for _, power := range t.before.Roster().Powers() {
		if given := t.Orders(power); len(given) > 0 {
			lines[power] = given
		}
	}
	return codec.EncodeTurn(codec.Turn{Revision: t.revision, Before: t.before.state, After: t.after.state, Orders: lines, Log: t.log})
}

// DecodeTurn reads what [Turn.Encode] gave, in this or an earlier release, for the same map.
func DecodeTurn(m *mapdata.Map, data []byte) (*Turn, error) {
	stored, err := codec.DecodeTurn(m, data)
	if err != nil {
		return nil, fmt.Errorf("stored turn: %w", err)
	}
	return &Turn{revision: stored.Revision, before: &Position{state: stored.Before}, after: Position{state: stored.After}, log: stored.Log, lines: stored.Orders}, nil
}
