package diplomacy

import (
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

func TestPowersGoByAssignmentAndThenByPreference(t *testing.T) {
	r := newRig(t, board.Standard)
	for who, wish := range map[string]string{"ann": "England", "bob": "E[FG]", "cy": "E", "di": "EF"} {
		must(t, r.enter(who, hosted.Join, wish))
	}
	r.has(r.ok("bob", "SET PREFERENCE E[FG]R*").String(), "England, then France or Germany, then Russia")
	r.fails("bob", "SET PREFERENCE EF[GR", "no ]")
	r.ok("gm", "ASSIGN cy@example.org Turkey\nASSIGN England to ann@example.org\nASSIGN absent@example.org Italy")
	r.fails("gm", "ASSIGN di@example.org Turkey", "assigned already")
	r.ok("gm", "START")
	for who, want := range map[string]board.Power{"ann": board.England, "bob": board.Germany, "cy": board.Turkey, "di": board.France} {
		if got := r.game().members.powerOf(address(who)); got != want {
			t.Errorf("%s plays %s, want %s", who, got, want)
		}
	}
}

func TestALastYearEndsAStandardGame(t *testing.T) {
	newRig(t, board.Cthulhoid).fails("gm", "SET LASTYEAR 1935", "for standard games")
	newRig(t, board.Standard).fails("gm", "SET LASTYEAR 1899", "begins in 1901")
	r := started(t, board.Standard, "england", "SET LASTYEAR 1902")
	r.has(r.ok("england", "LIST").String(), "LASTYEAR 1902")
	for range 10 {
		if r.game().state.Stage == playing {
			r.ok("gm", "PROCESS")
		}
	}
	g := r.game()
	last, err := g.archive.turn(g.state.Turns)
	must(t, err)
	if last.Phase.Year != 1902 || !g.archive.position.Winner().Plays() {
		t.Errorf("the last turn was %s, and the winner is %s", last.Phase, g.archive.position.Winner())
	}
}
