package script

import (
	"fmt"
	"maps"
	"slices"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
)

// Step is what came of one TURN of a script.
type Step struct {
	Phase board.Phase
	// Turn is nil if nothing was played: the phase was skipped, or the game was over.
	Turn     *judge.Turn
	Position *judge.Position // afterwards

	refused []refusal
}

type refusal struct {
	power board.Power
	text  string
}

// Variant is the game that the script plays.
func (s *Script) Variant() board.Variant { return s.start.Rules().Variant }

// Roster lists and names the script's powers.
func (s *Script) Roster() board.Roster { return s.start.Roster() }

// Play plays the script, and returns each TURN's step and the last position.
// An illegal order is no error, but a GM line that cannot be carried out is.
func (s *Script) Play() ([]Step, *judge.Position, error) {
	position, steps := s.start, make([]Step, len(s.turns))
	for i := range s.turns {
		t := &s.turns[i]
		for !position.Phase().IsZero() && position.Phase().Compare(t.phase) < 0 {
			position = position.Play().After()
		}
		for _, l := range t.gm {
			var err error
			if position, _, err = position.Amend(l.text); err != nil {
				return nil, nil, l.fault(err)
			}
		}
		steps[i] = t.play(position)
		position = steps[i].Position
	}
	return steps, position, nil
}

func (t *turn) play(position *judge.Position) Step {
	step := Step{Phase: t.phase, Position: position}
	if t.stop || position.Phase() != t.phase {
		step.refuseAll(t)
		return step
	}
	var sheets []*view.Sheet
	for _, power := range t.speakers() {
		sheet := position.ViewFor(power).NewSheet()
		for _, l := range t.orders[power] {
			for _, receipt := range sheet.Read(l.text) {
				if receipt.Err != nil {
					step.refuse(power, receipt.Text, receipt.Err.Error())
				}
			}
		}
		sheets = append(sheets, sheet)
	}
	step.Turn = position.Play(sheets...)
	step.Position = step.Turn.After()
	return step
}

func (t *turn) speakers() []board.Power { return slices.Sorted(maps.Keys(t.orders)) }

func (s *Step) refuse(power board.Power, order, cause string) {
	s.refused = append(s.refused, refusal{power, fmt.Sprintf("%s: %s: %s", s.Position.Roster().Name(power), order, cause)})
}

// refuseAll refuses the orders of a turn that is not played.
func (s *Step) refuseAll(t *turn) {
	cause := fmt.Sprintf("%s was skipped, since there was nothing to order", t.phase)
	if s.Position.Phase().IsZero() {
		cause = "the game is over"
	}
	reader := s.Position.ViewFor(board.Observer).Reader()
	for _, power := range t.speakers() {
		for _, l := range t.orders[power] {
			for _, item := range reader.Line(l.text) {
				s.refuse(power, item.Text, cause)
			}
		}
	}
}

// Replay returns the position that a script ends in. It may have no map file but one written into it.
func Replay(text []byte) (*judge.Position, error) {
	s, err := Parse(text, nil)
	if err != nil {
		return nil, err
	}
	_, position, err := s.Play()
	return position, err
}
