package diplomacy

import (
	"slices"
	"testing"

	"cthulhoid/judge/board"
)

func TestClearWithdrawsOneOrder(t *testing.T) {
	r := started(t, board.Cthulhoid, "yig")
	r.ok("yig", "Setup 1: 2A/F Bog, A Paz, F Ama\nSetup 2: 2A/F Cai, A Fez, A Alg\nSpells: sds, gate, woo\nCLEAR set-up 2")
	r.ok("gm", "PICK Yig 1\nPROCESS")
	r.now = r.now.Add(hour)
	all := []string{"A Paz H", "F Ama - GUB", "A Paz casts gate Paz - Cai", "Permit Hastur Panama", "Permit Glaaki Panama"}
	for what, gone := range map[string]int{
		"A Paz": 0, "la paz": 0, "F Ama - GUB": 1, "SPELL": 2, "A Paz casts gate Paz - Cai": 2, "Permit Glaaki Panama": 4,
	} {
		f := r.fork(t)
		for _, line := range all {
			f.ok("yig", line)
		}
		f.ok("yig", "CLEAR "+what)
		if got, want := f.game().members.Seats[board.Yig].Turn.Orders, slices.Delete(slices.Clone(all), gone, gone+1); !slices.Equal(got, want) {
			t.Errorf("CLEAR %s leaves %q", what, got)
		}
		f.fails("yig", "CLEAR "+what, "no such order on file")
	}
	r.ok("yig", "A Paz H\nPHASE Autumn 1930 Movement\nA Paz - Lim\nF Ama H\nCLEAR A Paz")
	if seat := r.game().members.Seats[board.Yig]; len(seat.Advance) != 1 || len(seat.Turn.Orders) != 1 {
		t.Errorf("on file are %q and %v", seat.Turn.Orders, seat.Advance)
	}
}
