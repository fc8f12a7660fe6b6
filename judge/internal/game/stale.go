package game

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/internal/desk"
	"cthulhoid/judge/view"
)

const (
	// justAfter is how long after a phase is played its orders may still be on their way.
	justAfter = 15 * time.Minute
	// clockSlack allows for mail servers, which stamp whole seconds by a clock of their own.
	clockSlack = 2 * time.Second

	phaseNotePrefix = "phase "
)

// phaseNote goes with each mail, so that a reply to it shows which phase its writer had in mind.
func (g *game) phaseNote() string {
	return choose(g.Stage == playing, phaseNotePrefix+strconv.Itoa(g.Serial), "")
}

// thread reports whether the message answers a mail of this phase, or one of another.
func (s *session) thread() (current, outdated bool) {
	t := s.message.Thread
	if serial, noted := strings.CutPrefix(t.Note, phaseNotePrefix); noted {
		current = serial == strconv.Itoa(s.arrival)
		return current, !current
	}
	return false, t.Kind == desk.KindReport && t.Sent.Before(s.Clock.Opened)
}

// stale refuses orders that name no phase and seem meant for one that has passed.
func (s *session) stale() error {
	if s.Serial != s.arrival {
		return nil // the sender has just played the phase themselves
	}
	advice := fmt.Sprintf("It is now %s. If you mean it for that, send it in reply to this mail, or put \"PHASE %[1]s\" above it", s.Phase)
	current, outdated := s.thread()
	if outdated {
		return fmt.Errorf("not taken: you replied to a mail that is no longer current. %s", advice)
	}
	since := s.message.Received.Sub(s.Clock.Opened)
	if current || s.Turns == 0 || since > justAfter || s.Clock.Rewound || s.puppet != 0 {
		return nil
	}
	last, err := s.turn(s.Turns)
	if err != nil {
		return err
	}
	then, now := s.fit(last.turn.Before().ViewFor(s.power)), s.fit(s.sheet().View())
	switch {
	case since < -clockSlack, then > now, then == now && then > 0 && s.seat().Overtaken:
		return fmt.Errorf("not taken: it arrived just as %s was played. %s", last.Phase, advice)
	case then == now && then > 0:
		s.reply.Warn(fmt.Sprintf("%s has only just been played. These orders are for %s.", last.Phase, s.Phase))
	}
	return nil
}

// fit counts the message's orders that are legal on a view.
func (s *session) fit(v *view.View) (legal int) {
	sheet := v.NewSheet()
	for _, st := range s.statements {
		if st.Spec != nil && st.Spec.Name == "PHASE" {
			break
		}
		if st.Spec != nil {
			continue
		}
		for _, receipt := range sheet.Read(st.Line.Text) {
			if receipt.Err == nil {
				legal++
			}
		}
	}
	return legal
}
