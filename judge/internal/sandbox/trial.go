package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/phase"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/engine/visibility"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// A Trial collects orders for any power, and plays them on an imagined position.
type Trial struct {
	start    *view.View
	position *state.State
	sheets   map[board.Power]*view.Sheet
	// heading is the power that a line of its own has named, for the lines below it.
	heading board.Power
}

// A Receipt is what became of one order, and whose it was.
type Receipt struct {
	view.Receipt
	Power board.Power
}

// ErrNoOrder is the fault of a line that is prose.
var ErrNoOrder = errors.New(`that is no order; a trial takes your own orders, and others' as "Power: order"`)

// New starts a trial of the phase that is due.
func New(v *view.View) (*Trial, error) {
	position, err := Imagine(v)
	return &Trial{start: v, position: position, sheets: map[board.Power]*view.Sheet{}}, err
}

// Sheet holds a power's orders for the phase in hand.
func (t *Trial) Sheet(p board.Power) *view.Sheet {
	if t.sheets[p] == nil {
		t.sheets[p] = visibility.View(t.position, p).NewSheet()
	}
	return t.sheets[p]
}

// NextMessage lets the orders that follow replace those so far.
func (t *Trial) NextMessage() {
	for _, sheet := range t.sheets {
		sheet.NextMessage()
	}
}

// Read takes a line of "Power: order", or of the viewer's own orders. "Power:"
// alone stands for the lines below it, as far as an empty one.
func (t *Trial) Read(line string) []Receipt {
	if strings.TrimSpace(line) == "" {
		t.heading = board.Nobody
		return nil
	}
	power, text := t.whose(line)
	if strings.TrimSpace(text) == "" {
		t.heading = power
		return nil
	}
	roster := t.start.Roster()
	if !roster.Has(power) {
		err := fmt.Errorf("say whose order it is, as in \"%s: %s\"", notation.FirstPower(roster), strings.TrimSpace(line))
		return []Receipt{{Receipt: view.Receipt{Text: line, Err: err}}}
	}
	var receipts []Receipt
	for _, r := range t.Sheet(power).Read(text) {
		if errors.Is(r.Err, orders.ErrProse) {
			r.Err = ErrNoOrder
		}
		if name, _, found := strings.Cut(text, ":"); found && r.Err != nil {
			if near := notation.MatchPower(roster, strings.TrimSpace(name)).Near; len(near) > 0 {
				r.Err = fmt.Errorf("no power %s; did you mean %s?", strings.TrimSpace(name), strings.Join(near, " or "))
			}
		}
		receipts = append(receipts, Receipt{r, power})
	}
	return receipts
}

func (t *Trial) whose(line string) (power board.Power, text string) {
	if name, rest, found := strings.Cut(line, ":"); found {
		if named := notation.MatchPower(t.start.Roster(), strings.TrimSpace(name)).Power; named != board.Nobody {
			return named, rest
		}
	}
	if t.heading != board.Nobody {
		return t.heading, line
	}
	return t.start.Viewer, line
}

// Play plays the phase, and leaves the trial at the next one.
func (t *Trial) Play() *view.Report {
	given := phase.Orders{Given: make([][]board.Order, len(t.position.Standings)), Choices: map[board.Power]board.Choices{}}
	for p, sheet := range t.sheets {
		given.Given[p], given.Choices[p] = sheet.Orders(), sheet.Choices()
	}
	played := phase.Phase(t.position, &given)
	report := *visibility.Report(t.position, &played.State, &played.Log, board.GM)
	t.position, t.heading = &played.State, board.Nobody
	clear(t.sheets)
	report.After = t.View()
	return &report
}

// View is the whole imagined board, addressed to the viewer. It leaves out the spells that were guessed.
func (t *Trial) View() *view.View {
	v := *visibility.View(t.position, board.GM)
	v.Viewer = t.start.Viewer
	v.Accounts = slices.DeleteFunc(slices.Clone(v.Accounts), func(a view.Account) bool { return t.start.Account(a.Power) == nil })
	return &v
}

// Cost is the work of reading lines and playing their phase, in steps of about 10 ns.
func Cost(lines []string) int {
	const forPhase, forLine, forByte = 60_000, 500, 60
	steps := forPhase
	for _, line := range lines {
		steps += forLine + forByte*len(line)
	}
	return steps
}
