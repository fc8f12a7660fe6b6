package diplomacy

import (
	"errors"
	"fmt"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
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

// stale refuses orders that name no phase and seem meant for one that has passed.
func (e *orderEntry) stale() error {
	if e.state.Serial != e.sender.arrival {
		return nil // the sender has just played the phase themselves
	}
	if t := e.sender.message.Thread; t.Kind == hosted.FromPage && t.Phase != "" {
		return stalePage(t.Phase, e.state.Phase)
	}
	advice := fmt.Sprintf("It is now %s. If you mean it for that, send it in reply to this mail, or put \"PHASE %[1]s\" above it", e.state.Phase)
	current, outdated := e.sender.thread()
	if outdated {
		return hosted.Refuse("not taken: you replied to a mail that is no longer current. %s", advice)
	}
	since := e.sender.message.Received.Sub(e.clock.Opened)
	if current || e.state.Turns == 0 || since > justAfter || e.clock.Rewound || e.sender.actingFor != board.Nobody {
		return nil
	}
	e.filing.doubt = fmt.Sprintf("The last phase was played only just before your message came, so its orders were filed for %s. "+
		"If you meant them for the last phase, read its report, and send new orders or CLEAR.", e.state.Phase)
	now, refused := e.fit(e.sheet().View())
	// A GM knows what they have just had played, and mail delivered as one batch has no time between its messages.
	unread := since != 0 && since <= readingTime && !e.members.isMaster(e.sender.message.From)
	early, overtaken := since < -clockSlack, e.sender.seat().Overtaken || unread
	if !early && !overtaken && refused == 0 {
		return nil
	}
	last, err := e.archive.turn(e.state.Turns)
	if err != nil {
		return err
	}
	if then, _ := e.fit(last.turn.Before().ViewFor(e.sender.power)); early || then > now || overtaken && then == now && then > 0 {
		return hosted.Refuse("not taken: it arrived just as %s was played. %s", last.Phase, advice)
	}
	return nil
}

// fit counts the message's orders that are legal on a view, and those that are not.
func (e *orderEntry) fit(v *view.View) (legal, refused int) {
	const enough = 20 // refusals, to judge by
	sheet := v.NewSheet()
	for st := range e.reader().Read(e.sender.message.Lines) {
		if st.Spec != nil && st.Spec.Name == "PHASE" && !e.leavesPhaseUnsaid(st) || legal > mostErrors || refused > enough {
			break
		}
		if st.Spec != nil {
			continue
		}
		for _, receipt := range sheet.Read(st.Text) {
			if receipt.Err == nil {
				legal++
			} else if !errors.Is(receipt.Err, orders.ErrProse) {
				refused++
			}
		}
	}
	return legal, refused
}

// leavesPhaseUnsaid reports whether a PHASE is only a heading, such as "Moves:", that could be for this phase or the last.
func (e *orderEntry) leavesPhaseUnsaid(st prose.Statement) bool {
	if !st.Implied() {
		return false
	}
	phase, dated, _ := e.phaseMeant(st.Args)
	return !dated && phase == e.state.Phase
}
