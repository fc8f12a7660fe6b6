package bot

import (
	"flag"
	"slices"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

var games = flag.Int("games", 3, "how many whole games to play under each set of rules")

// TestWholeGames seats two random players among the bots, since they make positions that bots would not.
func TestWholeGames(t *testing.T) {
	for name, rules := range map[string]board.Rules{
		"cthulhoid":           board.Cthulhoid.Rules(),
		"cthulhoid otherwise": {Variant: board.Cthulhoid, Rulebook: 2023, Flight: 1},
		"standard":            board.Standard.Rules(),
		"standard 1971":       {Variant: board.Standard, Rulebook: 1971, Flight: 2},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(*games) {
				playGame(t, rules, seed)
			}
		})
	}
}

func playGame(t *testing.T, rules board.Rules, seed uint64) {
	m, _ := mapdata.Builtin(rules.Variant.MapName())
	position, err := judge.Start(rules, m, seed)
	if err != nil {
		t.Fatal(err)
	}
	last := map[board.Variant]int{board.Cthulhoid: 1945, board.Standard: 1912}[rules.Variant]
	for !position.Phase().IsZero() && position.Phase().Year <= last {
		var sheets []*view.Sheet
		for i, power := range rules.Variant.Powers() {
			v := position.ViewFor(power)
			sheet := Random(v, seed)
			if (uint64(i)+seed)%7 >= 2 {
				sheet = checkedOrders(t, v, seed)
			}
			checkSheet(t, sheet, seed)
			sheets = append(sheets, sheet)
		}
		position = position.Play(sheets...).After()
	}
	if rules.Variant == board.Cthulhoid && !position.Winner().Plays() {
		t.Errorf("seed %d: nobody has won", seed)
	}
}

func checkedOrders(t *testing.T, v *view.View, seed uint64) *view.Sheet {
	t.Helper()
	sheet := Memory{Power: v.Viewer}.decide(v, seed)
	if sheet.refused != nil {
		t.Errorf("seed %d, %s, %s: %v", seed, v.Phase, v.Viewer, sheet.refused)
	}
	return sheet.Sheet
}

// checkSheet checks that the orders are complete, and would be taken if they came by mail.
func checkSheet(t *testing.T, sheet *view.Sheet, seed uint64) {
	t.Helper()
	v, lines := sheet.View(), sheet.Lines()
	if missing := sheet.Missing(); len(missing) > 0 {
		t.Errorf("seed %d, %s, %s: no order for %q", seed, v.Phase, v.Viewer, missing)
	}
	mailed := v.NewSheet()
	for _, line := range lines {
		mailed.Read(line)
	}
	if !slices.Equal(mailed.Lines(), lines) {
		t.Errorf("seed %d, %s, %s: %q is read as %q", seed, v.Phase, v.Viewer, lines, mailed.Lines())
	}
}
