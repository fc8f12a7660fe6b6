package diplomacy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// A session is the handling of one message under one sign-on.
type session struct {
	game   *game
	sender *sender
	entry  *orderEntry
	spent  map[string]int // of each command's ration
}

func (s *session) orderEntry() *orderEntry { return s.entry }

// Limits on the work and the mail that one message can cause.
const (
	usualRation = 30
	mostErrors  = 200
	mostLines   = 2000 // understood, however many share a line
)

func (s *session) run() error {
	var echo *hosted.Line
	s.entry.statements, echo = cutEcho(syntax.Read(s.game.commands, s.sender.message.Lines))
	for _, st := range s.entry.statements {
		if len(s.sender.reply.Faults) >= mostErrors || len(s.sender.reply.Understood) >= mostLines {
			s.giveUp(st.Line)
			return nil
		}
		if st.Spec == nil {
			if err := s.entry.takeOrders(st); err != nil {
				return err
			}
			continue
		}
		switch err := s.obey(st); {
		case err == nil:
			s.entry.acted = true
		case !hosted.IsMistake(err):
			return err
		case !st.Doubtful && !st.Aside && !errors.Is(err, errProse):
			s.entry.erred = s.entry.erred || st.Spec.Who&command.Player != 0
			s.sender.reply.Fail(st.Line, err.Error())
			s.entry.barAfter(st.Spec.Name)
		}
		s.sender.identify()
	}
	if s.sender.message.Thread.Kind == hosted.KindPress && len(s.entry.statements) > 0 && len(s.sender.reply.Understood)+len(s.sender.reply.Faults) == 0 {
		s.sender.reply.Fail(hosted.Line{}, "no press was sent, since a reply that starts with SIGNON is read for orders, and I found none. "+
			"To answer its sender, reply to the press again, with SIGNON as your last line")
	}
	switch {
	case echo == nil:
	case s.entry.acted:
		s.sender.reply.Warn(fmt.Sprintf("From line %d on, your message is a copy of a report, and was not read.", echo.Number))
	default:
		s.sender.reply.Fail(*echo, "from here on, your message is a copy of a report, and was not read; write your orders above it")
	}
	return nil
}

// giveUp stops reading an endless message. It says so first, since a reply shows only its first errors.
func (s *session) giveUp(line hosted.Line) {
	s.entry.erred = true
	s.sender.reply.Faults = slices.Insert(s.sender.reply.Faults, 0, hosted.Fault{Cause: fmt.Sprintf(
		"nothing from line %d on was read; the limit for one message is %d orders and commands, or %d errors", line.Number, mostLines, mostErrors)})
}

// cutEcho drops a pasted report, whose lines would read as orders, and gives its first line.
func cutEcho(all []syntax.Statement) ([]syntax.Statement, *hosted.Line) {
	texts := make([]string, len(all))
	for i, st := range all {
		texts[i] = st.Line.Text
	}
	if start := report.Echo(texts); start >= 0 {
		return all[:start], &all[start].Line
	}
	return all, nil
}

func (s *session) obey(st syntax.Statement) error {
	name := st.Spec.Name
	if st.Err != nil {
		return st.Err
	}
	if err := s.sender.permit(st.Spec); err != nil {
		return err
	}
	ration := cmp.Or(st.Spec.Ration, usualRation)
	s.spent[name]++
	if s.spent[name] > ration {
		return hosted.Refuse("one message may have %s at most %d times", name, ration)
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
