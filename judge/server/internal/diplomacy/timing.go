package diplomacy

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/schedule"
)

func (s *session) process(st command.Statement) error {
	if st.Args != "" {
		phase, err := board.ParsePhase(st.Args)
		if err != nil {
			return err
		}
		if phase != s.Phase {
			return fmt.Errorf("it is now %s, not %s", s.Phase, phase)
		}
	} else if _, outdated := s.thread(); outdated && s.Serial == s.arrival {
		return fmt.Errorf("you replied to a mail that is no longer current; to play the phase in hand, send PROCESS %s", s.Phase)
	}
	s.leaveSeat()
	s.accept("PROCESS %s", s.Phase)
	s.flushLog()
	if played := fmt.Sprintf("The GM had %s played with PROCESS.", s.Phase); s.Settings.Manual {
		s.logPublic(played) // it is the only way, so no news
	} else {
		s.announce("", "%s", played)
	}
	s.edited = false // the report shows the board
	return s.play()
}

func (s *session) pause(command.Statement) error {
	if s.Clock.paused() {
		return errors.New("the game is paused already; RESUME restarts its clock")
	}
	s.Clock.Paused, s.Clock.Pinned = s.call.Now, false
	s.accept("PAUSE")
	s.announce("the game is paused", "The GM has paused the game. Orders and press are still taken.")
	return nil
}

func (s *session) resume(command.Statement) error {
	c := &s.Clock
	if !c.paused() {
		return errors.New("the game is not paused")
	}
	if s.bankPause(); s.Stage == playing && c.Pinned && !c.Deadline.After(s.call.Now) {
		s.postpone(s.freshDeadline())
	}
	c.Paused, c.Pinned, c.Ready = time.Time{}, false, time.Time{}
	s.accept("RESUME")
	s.announceDeadline("the game resumes", "The GM has restarted the clock.")
	return nil
}

// bankPause gives back the time for which the clock has been stopped so far.
func (g *game) bankPause() {
	if c := &g.Clock; g.Stage == playing && c.paused() && !c.Pinned {
		g.giveBack(c.Paused, g.call.Now.Sub(c.Paused))
		c.Paused = g.call.Now
	}
}

// futureDate reads a deadline in the sender's zone.
func (s *session) futureDate(text string) (time.Time, error) {
	const furthest = 366 * 24 * time.Hour
	clock := s.rule().Clock
	date, err := schedule.Reader{Now: s.call.Now, Zone: s.zone(), Clock: choose(clock == "", "23:30", clock)}.Date(text)
	switch {
	case err != nil:
		return date, err
	case !date.After(s.call.Now):
		return date, fmt.Errorf("%s has passed; PROCESS plays the phase now", report.When(date, s.zone()))
	case date.Sub(s.call.Now) > furthest:
		return date, fmt.Errorf("%s is over a year away; PAUSE stops the clock", report.When(date, s.zone()))
	}
	return date, nil
}

func (s *session) setDeadline(st command.Statement) error {
	date, err := s.futureDate(st.Args)
	if err != nil {
		return err
	}
	if !s.avoidAbsences(date).Equal(date) {
		s.reply.Warn("That deadline falls in a player's absence.")
	}
	s.moveDeadline(date, s.rule().Grace)
	s.Clock.Pinned = s.Clock.paused()
	s.accept("SET DEADLINE %s", report.When(date, s.zone()))
	s.announceDeadline("a new deadline", "The GM has moved the deadline.")
	return nil
}

func (s *session) setGrace(st command.Statement) error {
	date, err := s.futureDate(st.Args)
	if err != nil {
		return err
	}
	if date.Before(s.Clock.Deadline) {
		return fmt.Errorf("the grace cannot end before the deadline, which is %s", report.When(s.Clock.Deadline, s.zone()))
	}
	s.Clock.Grace, s.Clock.Stalled, s.Clock.Prompted = date.UTC(), false, false
	s.accept("SET GRACE %s", report.When(date, s.zone()))
	s.announceDeadline("a new grace", "The GM has moved the end of the grace.")
	return nil
}

func (s *session) setTimetable(st command.Statement) error {
	name := st.Spec.Name
	rule := map[string]*schedule.Rule{"SET MOVES": &s.Settings.Moves, "SET RETREATS": &s.Settings.Retreats, "SET BUILDS": &s.Settings.Builds}[name]
	changed, err := rule.With(st.Args)
	if err != nil {
		return err
	}
	*rule = changed
	if s.Stage == playing && !s.Clock.Deadline.Add(-s.rule().Remind).After(s.call.Now) || s.rule().Remind == 0 {
		s.Clock.Reminded = true
	}
	s.accept("%s %s", name, changed)
	s.announce("a new timetable", "The GM has changed the timetable: %s %s.", strings.TrimPrefix(name, "SET "), changed)
	return nil
}

func (s *session) setMaxAbsence(st command.Statement) error {
	const longest = 365
	days, err := strconv.Atoi(strings.TrimSpace(strings.TrimRight(strings.ToLower(st.Args), "days")))
	if err != nil || days < 0 || days > longest {
		return fmt.Errorf("SET MAXABSENCE takes a number of days from 0 to %d", longest)
	}
	s.Settings.MaxAbsence = days
	s.accept("SET MAXABSENCE %d", days)
	s.announce("a new setting", "The GM has set the longest absence to %s.", wording.Count(days, "day"))
	return nil
}
