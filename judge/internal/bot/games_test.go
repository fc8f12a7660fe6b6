package bot

import (
	"cmp"
	"flag"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

var games = flag.Int("games", 2, "how many whole games to play on each map")

// TestWholeGames seats random players among the bots, since they make positions that bots would not.
func TestWholeGames(t *testing.T) {
	for _, name := range mapdata.BuiltinNames() {
		rules := []board.Rules{board.Standard.Rules()}
		switch name {
		case "world":
			rules = []board.Rules{board.Cthulhoid.Rules(), {Variant: board.Cthulhoid, Rulebook: 2023, Flight: 1}}
		case "standard":
			rules = append(rules, board.Rules{Variant: board.Standard, Rulebook: 1971, Flight: 2})
		}
		t.Run(name, func(t *testing.T) {
			m, _ := mapdata.Builtin(name)
			for seed := range uint64(*games) {
				playGame(t, rules[int(seed)%len(rules)], m, seed)
			}
		})
	}
}

// playGame plays twelve years, or to the end of a game that has one, and gives a digest of the orders.
func playGame(t testing.TB, rules board.Rules, m *mapdata.Map, seed uint64) uint32 {
	position, err := judge.Start(rules, m, seed)
	if err != nil {
		t.Fatal(err)
	}
	bots, digest := Memories{}, fnv.New32a()
	for i, power := range position.Roster().Powers() {
		if (uint64(i)+seed)%4 != 0 {
			bots[power] = Memory{Power: power}
		}
	}
	last := cmp.Or(ruleset.Of(rules).LastYear, position.Phase().Year+11)
	for !position.Phase().IsZero() && position.Phase().Year <= last {
		public := position.ViewFor(board.Observer)
		bots, _ = bots.Confer(public, seed, true, nil)
		var sheets []*view.Sheet
		for _, power := range position.Roster().Powers() {
			v := position.ViewFor(power)
			sheet := Random(v, seed)
			if memory, ok := bots[power]; ok {
				sheet = checkedOrders(t, memory, v, seed)
			}
			checkSheet(t, sheet, seed)
			fmt.Fprint(digest, sheet.Lines())
			sheets = append(sheets, sheet)
		}
		turn := position.Play(sheets...)
		bots, position = bots.Observe(public, turn.ReportFor(board.Observer)), turn.After()
	}
	if rules.Variant == board.Cthulhoid && !position.Winner().Plays() {
		t.Errorf("seed %d: nobody has won", seed)
	}
	return digest.Sum32()
}

func TestAGameCanBePlayedAgain(t *testing.T) {
	m, _ := mapdata.Builtin("standard")
	if first, again := playGame(t, board.Standard.Rules(), m, 9), playGame(t, board.Standard.Rules(), m, 9); first != again {
		t.Error("one seed gave two games")
	}
}

// Go may fuse floating-point operations on one processor and not on another.
func TestTheBotUsesNoFloatingPoint(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if found := regexp.MustCompile(`[fF]loat(32|64)|"math"| \d+\.\d`).Find(source); found != nil && !strings.HasSuffix(file, "_test.go") {
			t.Errorf("%s has %s", file, found)
		}
	}
}

// BenchmarkAPowersPhase reports the mean cost of a bot's talk, orders and memory in a movement phase, over whole games.
func BenchmarkAPowersPhase(b *testing.B) {
	for _, variant := range []board.Variant{board.Standard, board.Cthulhoid} {
		b.Run(string(variant), func(b *testing.B) {
			m, _ := mapdata.Builtin(variant.MapName())
			phases := 0
			for seed := uint64(0); b.Loop(); seed++ {
				position, err := judge.Start(board.Rules{Variant: variant, Rulebook: variant.Rules().Rulebook, Flight: 1}, m, seed)
				if err != nil {
					b.Fatal(err)
				}
				phases += playAmongBots(position, seed)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(phases), "ms/phase")
		})
	}
}

// playAmongBots plays sixteen years, and counts the movement phases of each power that has units.
func playAmongBots(position *judge.Position, seed uint64) (phases int) {
	bots := Memories{}
	for _, power := range position.Roster().Powers() {
		bots[power] = Memory{Power: power}
	}
	for last := position.Phase().Year + 16; !position.Phase().IsZero() && position.Phase().Year <= last; {
		public := position.ViewFor(board.Observer)
		bots, _ = bots.Confer(public, seed, true, nil)
		var sheets []*view.Sheet
		for power, memory := range bots {
			sheet := memory.Orders(position.ViewFor(power), seed)
			if public.Phase.Step == board.Movement && len(sheet.Orders()) > 0 {
				phases++
			}
			sheets = append(sheets, sheet)
		}
		turn := position.Play(sheets...)
		bots, position = bots.Observe(public, turn.ReportFor(board.Observer)), turn.After()
	}
	return phases
}

func checkedOrders(t testing.TB, memory Memory, v *view.View, seed uint64) *view.Sheet {
	t.Helper()
	sheet := memory.decide(v, seed)
	if sheet.refused != nil {
		t.Errorf("seed %d, %s, %s: %v", seed, v.Phase, v.Viewer, sheet.refused)
	}
	return sheet.Sheet
}

// checkSheet checks that the orders are complete, and would be taken if they came by mail.
func checkSheet(t testing.TB, sheet *view.Sheet, seed uint64) {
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
