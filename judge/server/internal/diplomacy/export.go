package diplomacy

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/server/internal/hosted"
)

// Export writes the game as text that replays it. The orders in hand are its last turn.
func (a *archive) Export(*hosted.Call) (string, error) {
	if err := a.open(); err != nil {
		return "", err
	}
	whole := script.Game{Rules: a.state.Rules, Map: a.state.atlas, Seed: a.state.Seed}
	for n := 1; n <= a.state.Turns; n++ {
		past, err := a.turn(n)
		if err != nil {
			return "", err
		}
		t := script.Turn{Phase: past.Phase, GM: past.Amendments, Orders: map[board.Power][]string{}}
		for power := range a.members.seats() {
			t.Orders[power] = past.turn.Orders(power)
		}
		whole.Turns = append(whole.Turns, t)
	}
	if !a.state.Phase.IsZero() {
		pending := script.Turn{Phase: a.state.Phase, GM: a.state.Amendments, Orders: map[board.Power][]string{}, Pending: true}
		for power, s := range a.members.seats() {
			if a.state.Stage == playing {
				pending.Orders[power] = s.Turn.Orders
			}
		}
		whole.Turns = append(whole.Turns, pending)
	}
	return whole.Text(), nil
}
