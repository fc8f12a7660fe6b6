package diplomacy

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

const (
	// justAfter is how long after a phase is played its orders may still be on their way.
	justAfter = 15 * time.Minute
	// readingTime is too short for anyone to have read the new report and written afresh.
	readingTime = 2 * time.Minute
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
	return false, t.Kind == hosted.KindReport && t.Sent.Before(s.Clock.Opened)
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
	if current || s.Turns == 0 || since > justAfter || s.Clock.Rewound || s.puppet != board.Nobody {
		return nil
	}
	now, refused := s.fit(s.sheet().View())
	// A GM knows what they have just had played, and mail delivered as one batch has no time between its messages.
	unread := since != 0 && since <= readingTime && !s.isMaster(s.message.From)
	early, overtaken := since < -clockSlack, s.seat().Overtaken || unread
	if !early && !overtaken && refused == 0 {
		return nil
	}
	last, err := s.turn(s.Turns)
	if err != nil {
		return err
	}
	if then, _ := s.fit(last.turn.Before().ViewFor(s.power)); early || then > now || overtaken && then == now && then > 0 {
		return fmt.Errorf("not taken: it arrived just as %s was played. %s", last.Phase, advice)
	}
	return nil
}

// fit counts the message's orders that are legal on a view, and those that are not.
func (s *session) fit(v *view.View) (legal, refused int) {
	sheet := v.NewSheet()
	for _, st := range s.statements {
		if st.Spec != nil && st.Spec.Name == "PHASE" || legal+refused > mostErrors {
			break
		}
		if st.Spec != nil {
			continue
		}
		for _, receipt := range sheet.Read(st.Line.Text) {
			if receipt.Err == nil {
				legal++
			} else if !errors.Is(receipt.Err, orders.ErrProse) {
				refused++
			}
		}
	}
	return legal, refused
}
