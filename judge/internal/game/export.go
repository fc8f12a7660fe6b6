package game

import (
	"bytes"
	"errors"
	"fmt"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/desk"
	"cthulhoid/judge/script"
)

func (g *game) Export(c *desk.Call) (string, error) {
	if err := g.open(c); err != nil {
		return "", err
	}
	return g.script()
}

// script writes the game as text that replays it. The orders in hand are its last turn.
func (g *game) script() (string, error) {
	whole := script.Game{Rules: g.Rules, Map: g.atlas, Seed: g.Seed}
	for n := 1; n <= g.Turns; n++ {
		past, err := g.turn(n)
		if err != nil {
			return "", err
		}
		t := script.Turn{Phase: past.Phase, GM: past.Amendments, Orders: map[board.Power][]string{}}
		for power := range g.seats() {
			t.Orders[power] = past.turn.Orders(power)
		}
		whole.Turns = append(whole.Turns, t)
	}
	if !g.Phase.IsZero() {
		pending := script.Turn{Phase: g.Phase, GM: g.Amendments, Orders: map[board.Power][]string{}, Pending: true}
		for power, s := range g.seats() {
			if g.Stage == playing {
				pending.Orders[power] = s.Turn.Orders
			}
		}
		whole.Turns = append(whole.Turns, pending)
	}
	return whole.Text(), nil
}

func (g *game) firstPosition() (*judge.Position, error) {
	position, err := judge.Start(g.Rules, g.atlas, g.Seed)
	if err != nil {
		return nil, faultf("set up the board: %w", err)
	}
	return position, nil
}

// Verify checks each turn, and that each starts where the one before it and the GM's changes left off.
func (g *game) Verify(c *desk.Call) error {
	if err := g.open(c); err != nil || g.position == nil {
		return err
	}
	position, err := g.firstPosition()
	if err != nil {
		return err
	}
	for n := 1; n <= g.Turns; n++ {
		past, err := g.turn(n)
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
	if err := leadsTo(position, g.Amendments, g.position); err != nil {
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
		return errors.New("it does not follow from the turn before")
	}
	return err
}
