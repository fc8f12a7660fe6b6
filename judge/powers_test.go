package judge_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// ring is a map of n powers. Power i starts in Hi, which borders the neutral centre Ni, and the Ns form a ring.
func ring(n int, top string) *mapdata.Map {
	var text strings.Builder
	fmt.Fprintf(&text, "name = 'Ring'\nvictory = %d\n%s\n", 2*n, top)
	for i := range n {
		fmt.Fprintf(&text, "[powers.'House %c%c']\n", 'A'+i/26, 'a'+i%26)
		fmt.Fprintf(&text, "[provinces.H%d]\nname = 'Hall%[1]d'\nkind = 'land'\ncentre = true\nhome = 'House %c%c'\nstart = 'A'\narmy = ['N%[1]d']\n", i, 'A'+i/26, 'a'+i%26)
		fmt.Fprintf(&text, "[provinces.N%d]\nname = 'Nook%[1]d'\nkind = 'land'\ncentre = true\narmy = ['H%[1]d', 'N%d', 'N%d']\n", i, (i+1)%n, (i+n-1)%n)
	}
	return must(mapdata.Load([]byte(text.String())))
}

func TestThirtyFourPowersPlayAndAreStored(t *testing.T) {
	m := ring(34, "first_year = 217")
	position := must(judge.Start(board.Standard.Rules(), m, 0))
	game := script.Game{Rules: position.Rules(), Map: m}
	for _, order := range []string{"A H# - N#", "A N# H", "Waive"} {
		var sheets []*view.Sheet
		for i, power := range position.Roster().Powers() {
			sheet := position.ViewFor(power).NewSheet()
			sheet.Read(strings.ReplaceAll(order, "#", strconv.Itoa(i)))
			sheets = append(sheets, sheet)
		}
		turn := must(judge.DecodeTurn(m, must(position.Play(sheets...).Encode())))
		if err := turn.Verify(); err != nil {
			t.Fatal(err)
		}
		written := script.Turn{Phase: turn.Played(), Orders: map[board.Power][]string{}}
		for _, power := range position.Roster().Powers() {
			written.Orders[power] = turn.Orders(power)
			want := 34
			if order[0] == 'W' {
				want = 1 // a waive is private
			}
			if got := len(turn.ReportFor(power).Results); got != want {
				t.Errorf("%s: %s is told %d results, not %d", turn.Played(), position.Roster().Name(power), got, want)
			}
		}
		game.Turns, position = append(game.Turns, written), turn.After()
	}
	last := position.Roster().Powers()[33]
	if got := fmt.Sprint(position.Phase(), position.ViewFor(last).Centres(last)); got != "Spring 218 Movement 2" {
		t.Errorf("the game has come to %s", got)
	}
	if replayed := must(script.Replay([]byte(game.Text()))); string(must(replayed.Encode())) != string(must(position.Encode())) {
		t.Errorf("the script replays differently:\n%s", game.Text())
	}
}

func TestAMapsRuleForBuilds(t *testing.T) {
	for _, c := range []struct {
		builds, lost string
		want         int
	}{{"home", "N2", 1}, {"anywhere", "H0", 2}, {"remote", "N2", 3}, {"remote", "H0", 0}} {
		position := must(judge.Start(board.Standard.Rules(), ring(3, "first_season = 'winter'\nbuilds = '"+c.builds+"'"), 0))
		for _, line := range []string{"EDIT REMOVE House Aa A H0", "EDIT CENTRE N0 House Aa", "edit centre N1 house aa", "EDIT CENTRE " + c.lost + " House Ab"} {
			var err error
			if position, _, err = position.Amend(line); err != nil {
				t.Fatal(err)
			}
		}
		if got := position.ViewFor(position.Roster().Powers()[0]).Buildable(); len(got) != c.want {
			t.Errorf("with builds %s and %s lost, it can build %v", c.builds, c.lost, got)
		}
	}
}

func TestNeutralUnitsHoldUntilDislodged(t *testing.T) {
	steps, _, err := must(script.Parse([]byte(`VARIANT standard
MAP six-player
TURN Spring 1901 Movement
Austria: A Vie - Tyr; F Tri - Ven
TURN Autumn 1901 Movement
Austria: A Tyr - Ven; F Tri S A Tyr - Ven
`), nil)).Play()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{`"Neutral":["F Nap","A Rom","A Ven"]`, `"Neutral":["F Nap","A Rom"]`} {
		if got := string(must(steps[i].JSON(board.GM))); !strings.Contains(got, want) {
			t.Errorf("there is no %s in %s", want, got)
		}
	}
}

func TestCthulhoidRefusesAMapWithItsOwnPowers(t *testing.T) {
	if _, err := judge.Start(board.Cthulhoid.Rules(), ring(7, ""), 0); err == nil || !strings.Contains(err.Error(), "standard variant") {
		t.Errorf("got %v", err)
	}
}
