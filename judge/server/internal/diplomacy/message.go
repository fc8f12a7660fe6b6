package diplomacy

import (
	"cmp"
	"fmt"
	"slices"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
)

// A session is the handling of one message under one sign-on.
type session struct {
	game    *game
	sender  *sender
	entry   *orderEntry
	written bool           // the message has a line for this game
	given   map[string]int // how often it has given each command
}

func (s *session) orderEntry() *orderEntry { return s.entry }

// Limits on the work and the mail that one message can cause.
const (
	usualMost  = 30
	mostErrors = 200
	mostLines  = 2000 // understood, however many share a line
)

func (s *session) run() error {
	reply := s.sender.reply
	s.entry.barHalfTrial()
	for st := range s.entry.reader().Read(s.sender.message.Lines) {
		if len(reply.Faults) >= mostErrors || len(reply.Understood) >= mostLines || s.entry.triedBytes > mostTried {
			s.giveUp(st.Line)
			return nil
		}
		s.written = s.written || !st.Line.Footer
		if err := s.take(st); err != nil {
			return err
		}
	}
	if len(reply.Understood)+len(reply.Faults) > 0 {
		return nil
	}
	if s.written && s.sender.message.Thread.Kind == hosted.KindPress {
		reply.Fail(hosted.Line{}, "no press was sent, since a reply that starts with SIGNON is read for orders, and I found none. "+
			"To answer its sender, reply to the press again, with SIGNON as your last line")
	} else if order := s.entry.editedInQuote(); order != "" {
		reply.Fail(hosted.Line{}, fmt.Sprintf("%q stands in the mail that you quote, and is not on file. Quoted lines never count: "+
			"write your orders above the quote, with no mark in front of them", order))
	}
	return nil
}

// take carries out one statement, and notes what it means for the orders below it.
func (s *session) take(st prose.Statement) error {
	e, name := s.entry, st.Meant
	if st.Spec != nil {
		name = st.Spec.Name
	}
	if name == "PHASE" && st.Implied() {
		e.takeHeading(st.Args)
		return nil
	}
	outcome, err := st.Settle(s.sender.reply, func() error {
		if st.Spec == nil {
			return e.takeOrders(st)
		}
		return s.obey(st)
	})
	switch {
	case outcome == prose.Done && st.Spec != nil:
		e.acted = true
	case outcome == prose.Asked && st.Fit != prose.None:
		e.noteError()
	case outcome == prose.Asked && (name == "PHASE" || name == "BECOME"):
		e.bar(hosted.Mistake("not taken, since the " + name + " above it failed"))
	}
	if st.Disowns && (outcome != prose.Done || st.Fit == prose.Botched) {
		e.bar(hosted.Refuse("not taken, since line %d (%q) seems to set a condition on it, or to take it back. If you mean it, send it without that line. "+
			"To make orders depend on the board, put them between IF and ENDIF, as HELP IF shows", st.Line.Number, wording.Clip(st.Line.Text, 60)))
	}
	s.sender.identify()
	if name == "BECOME" && outcome == prose.Done && e.heading != "" {
		e.takeHeading(e.heading)
	}
	return err
}

// giveUp stops reading an endless message. It says so first, since a reply shows only its first errors.
func (s *session) giveUp(line hosted.Line) {
	s.entry.erred = true
	s.sender.reply.Faults = slices.Insert(s.sender.reply.Faults, 0, hosted.Fault{Cause: fmt.Sprintf(
		"nothing from line %d on was read; the limit for one message is %d orders and commands, %d errors, or some hundred pages of remarks", line.Number, mostLines, mostErrors)})
}

func (s *session) obey(st syntax.Statement) error {
	name := st.Spec.Name
	if st.Spec.Service {
		return hosted.Refuse("write %s on a line of its own, outside any press", st.Spec.Usage())
	}
	if err := s.sender.permit(st.Spec); err != nil {
		return err
	}
	s.given[name]++
	if most := cmp.Or(st.Spec.Most, usualMost); s.given[name] > most {
		return hosted.Refuse("one message may have %s at most %d times", name, most)
	}
	if len(s.entry.filing.branches) > 0 && !namesGame(st.Spec) && !slices.Contains([]string{"IF", "ELSE", "ENDIF", "PHASE"}, name) {
		s.sender.reply.Warn("IF governs only orders, not " + name + ".")
	}
	return s.withinBudget(st)
}

// finish does what the message as a whole has brought about, and words the verdict.
func (s *session) finish() error {
	ordered := s.entry.filing.touched
	s.entry.leaveSeat()
	if faults := len(s.sender.reply.Faults); faults > 0 {
		s.sender.done = append(s.sender.done, wording.Count(faults, "line")+" refused")
	}
	s.sender.flushLog()
	if s.game.phases.edited && s.game.state.Stage == playing {
		if err := s.game.phases.showEdits(); err != nil {
			return err
		}
	}
	if s.game.state.Stage == recruiting && s.game.members.full() && !s.game.state.Settings.Manual {
		if err := s.game.phases.start(); err != nil {
			return err
		}
	}
	s.game.clock.settle()
	s.game.mailer.sendNews(s.sender.message.From)
	s.sender.identify()
	s.conclude(ordered)
	s.game.members.forgetLeavers()
	return nil
}
