package diplomacy

import (
	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/server/internal/hosted"
)

func (g *game) Export(c *hosted.Call) (string, error) {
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
