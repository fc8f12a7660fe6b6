package diplomacy

import (
	"bytes"
	"fmt"

	"cthulhoid/judge"
	"cthulhoid/judge/server/internal/hosted"
)

// Verify checks each turn, and that each starts where the one before it and the GM's changes left off.
func (a *archive) Verify(*hosted.Call) error {
	if err := a.open(); err != nil || a.position == nil {
		return err
	}
	position, err := a.state.firstPosition()
	if err != nil {
		return err
	}
	for n := 1; n <= a.state.Turns; n++ {
		past, err := a.turn(n)
		if err != nil {
			return err
		}
		if err := leadsTo(position, past.Amendments, past.turn.Before()); err != nil {
			return fmt.Errorf("%s: %w", past.Phase, err)
		}
		if err := past.turn.Verify(); err != nil {
			return err
		}
		position = past.turn.After()
	}
	if err := leadsTo(position, a.state.Amendments, a.position); err != nil {
		return fmt.Errorf("the present position: %w", err)
	}
	return nil
}

func leadsTo(from *judge.Position, amendments []string, to *judge.Position) (err error) {
	for _, line := range amendments {
		if from, _, err = from.Amend(line); err != nil {
			return fmt.Errorf("the GM's %q cannot be made again: %w", line, err)
		}
	}
	replayed, err := from.Encode()
	if err != nil {
		return err
	}
	stored, err := to.Encode()
	if err == nil && !bytes.Equal(replayed, stored) {
		return fmt.Errorf("it does not follow from the turn before")
	}
	return err
}
