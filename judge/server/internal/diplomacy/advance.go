package diplomacy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

const (
	mostInAdvance  = 200 // orders for one seat
	yearsInAdvance = 3
	mostConditions = 10 // over one order
	longestClause  = 200
)

// A futureOrder waits for its phase, and counts then if all its conditions are met.
type futureOrder struct {
	Phase board.Phase `json:"phase"`
	Text  string      `json:"text"`
	When  []condition `json:"when,omitempty"`
	Opens bool        `json:"opens,omitempty"` // it is the first of its message
}

type condition struct {
	If  string `json:"if"`
	Not bool   `json:"not,omitempty"`
}

// A branch is an open IF: the conditions of its earlier arms negated, and then its own.
type branch struct {
	when   []condition
	last   bool // a plain ELSE
	broken bool
}

func (p *pad) conditions() (all []condition) {
	for _, b := range p.branches {
		all = append(all, b.when...)
	}
	return all
}

func (p *pad) holds(v *view.View) bool { return met(p.conditions(), v) }

func met(conditions []condition, v *view.View) bool {
	return !slices.ContainsFunc(conditions, func(c condition) bool {
		holds, err := command.Holds(c.If, v)
		return err != nil || holds == c.Not
	})
}

// comingPhase reads a phase that can still be ordered.
func (g *game) comingPhase(text string) (board.Phase, error) {
	phase, err := board.ParsePhase(strings.TrimRight(text, ":"))
	switch {
	case err != nil:
		return phase, err
	case phase.Compare(g.Phase) < 0:
		return phase, fmt.Errorf("%s has passed; it is now %s", phase, g.Phase)
	case phase.Year > g.Phase.Next().Year+yearsInAdvance:
		return phase, fmt.Errorf("%s is more than %d years ahead; it is now %s", phase, yearsInAdvance, g.Phase)
	}
	return phase, nil
}

func (s *session) setPhase(st command.Statement) error {
	s.closeBranches()
	phase, err := s.comingPhase(st.Args)
	if err != nil {
		return err
	}
	s.pad.phase, s.pad.barred, s.pad.kept = phase, nil, false
	s.accept("PHASE %s%s", phase, choose(phase == s.Phase, "", ": these orders are kept, and checked when it opens"))
	return nil
}

func (s *session) openIf(st command.Statement) error {
	if _, err := command.Holds(st.Args, s.sheet().View()); err != nil && s.isSentence(st) {
		return errProse
	}
	s.pad.branches = append(s.pad.branches, branch{})
	return s.addCondition("IF", st.Args)
}

// errProse says that a line only looked like a command.
var errProse = errors.New("prose")

// isSentence tells "If Russia attacks, so be it." from a botched IF.
func (s *session) isSentence(st command.Statement) bool {
	closed := slices.ContainsFunc(s.statements, func(below command.Statement) bool {
		return below.Line.Number > st.Line.Number && below.Spec != nil && (below.Spec.Name == "ENDIF" || below.Spec.Name == "ELSE")
	})
	text := st.Line.Text
	return !closed && !strings.HasPrefix(text, "IF") && strings.ContainsAny(text, ",.!?") && len(s.attempts(command.Statement{Line: st.Line})) == 0
}

func (s *session) addCondition(verb, text string) error {
	b := &s.pad.branches[len(s.pad.branches)-1]
	_, err := command.Holds(text, s.sheet().View())
	if len(s.pad.conditions()) >= mostConditions || len(text) > longestClause {
		err = fmt.Errorf("an order may depend on at most %d conditions, of %d characters each", mostConditions, longestClause)
	}
	if err != nil {
		b.broken = true
		return err
	}
	b.when = append(b.when, condition{If: text})
	s.accept("%s %s", verb, text)
	return nil
}

func (s *session) openElse(st command.Statement) error {
	if len(s.pad.branches) == 0 {
		s.pad.branches = []branch{{broken: true}}
		return errors.New("ELSE has no IF above it")
	}
	b := &s.pad.branches[len(s.pad.branches)-1]
	word, rest, _ := strings.Cut(strings.TrimRight(st.Args, ":"), " ")
	switch {
	case b.last:
		b.broken = true
		return errors.New("this IF has had its ELSE; end it with ENDIF")
	case word != "" && !strings.EqualFold(word, "IF"):
		b.broken = true
		return errors.New("write ELSE, or ELSE IF and a condition, and put the orders on the lines below")
	case b.broken:
		return nil
	}
	b.when[len(b.when)-1].Not = true
	if word != "" {
		return s.addCondition("ELSE IF", rest)
	}
	b.last = true
	s.accept("ELSE")
	return nil
}

func (s *session) closeIf(command.Statement) error {
	n := len(s.pad.branches)
	if n == 0 {
		return errors.New("ENDIF has no IF above it")
	}
	if !s.pad.branches[n-1].broken {
		s.accept("ENDIF")
	}
	s.pad.branches = s.pad.branches[:n-1]
	return nil
}

func (s *session) closeBranches() {
	if len(s.pad.branches) > 0 && !s.pad.branches[0].broken {
		s.reply.Warn("An IF had no ENDIF, so it governs all of that phase's orders below it.")
	}
	s.pad.branches = nil
}

// keepOrders stores orders for a later phase. Only their spelling can be checked before it opens.
func (s *session) keepOrders(st command.Statement, items []orders.Item) {
	seat := s.seat()
	for _, item := range items {
		err := item.Err
		if err == nil {
			err = s.checkPlaces(item.Order)
		}
		if err == nil && (len(seat.Advance) >= mostInAdvance || len(item.Text) > longestClause) {
			err = fmt.Errorf("at most %d orders are kept in advance, of %d characters each; CLEAR and a phase withdraws some", mostInAdvance, longestClause)
		}
		if err != nil {
			s.refuse(st, item.Text, err)
			continue
		}
		seat.Advance = append(seat.Advance, futureOrder{Phase: s.pad.phase, Text: item.Text, When: s.pad.conditions(), Opens: !s.pad.kept})
		s.acted, s.pad.kept = true, true
		s.change("%s (for %s)", item.Text, s.pad.phase)
	}
}

func (g *game) checkPlaces(o orders.Order) error {
	for _, place := range append([]orders.Place{o.Unit.At, o.Other.At, o.To, o.From}, o.Via...) {
		if place.Name == "" {
			continue
		}
		if _, err := g.atlas.Find(place.Name); err != nil {
			return err
		}
	}
	return nil
}

// applyAdvance files the orders that were kept for the phase now opening, and gives notes for their writer.
func (g *game) applyAdvance(power board.Power) (notes []string) {
	s := g.Seats[power]
	if len(s.Advance) == 0 {
		return nil
	}
	sheet := g.sheetOf(power)
	var messages [][]string
	var later []futureOrder
	for _, o := range s.Advance {
		switch order := o.Phase.Compare(g.Phase); {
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
	if s.Turn.file(sheet); len(s.Turn.Orders) > 0 {
		notes = append(notes, "The orders that you sent in advance are on file. "+strings.ReplaceAll(g.standing(power), "\n   ", ""))
	}
	return slices.Compact(notes)
}

func advanceText(advance []futureOrder) string {
	var text strings.Builder
	var phase board.Phase
	for _, o := range slices.SortedStableFunc(slices.Values(advance), func(a, b futureOrder) int { return a.Phase.Compare(b.Phase) }) {
		if o.Phase != phase {
			phase = o.Phase
			fmt.Fprintf(&text, "In advance, for %s:\n", phase)
		}
		text.WriteString("    " + o.Text)
		for _, c := range o.When {
			text.WriteString(choose(c.Not, ", unless ", ", if ") + c.If)
		}
		text.WriteString("\n")
	}
	return text.String()
}
