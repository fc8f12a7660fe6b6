package script

import (
	"bytes"
	"fmt"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// Game is a game from its start, to be written as a script.
type Game struct {
	Rules board.Rules // as the game started
	Map   *mapdata.Map
	Seed  uint64
	Turns []Turn
}

// Turn is one phase of a Game.
type Turn struct {
	Phase board.Phase
	// GM holds the line of each amendment that was made while the phase was due, in order.
	GM     []string
	Orders map[board.Power][]string
	// Pending marks a last turn that has not been played. It is written as a
	// TURN if it has orders, and otherwise so that a replay stops there.
	Pending bool
}

// Text writes a script that replays the game. A map other than the variant's own is written into it.
func (g Game) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "VARIANT %s\nSET RULEBOOK %d\nSET FLIGHT %d\nSET SEED %d\n", g.Rules.Variant, g.Rules.Rulebook, g.Rules.Flight, g.Seed)
	if g.Rules.LastYear != 0 {
		fmt.Fprintf(&text, "SET LASTYEAR %d\n", g.Rules.LastYear)
	}
	if own, _ := mapdata.Builtin(g.Rules.Variant.MapName()); g.Map != own && !bytes.Equal(g.Map.Source(), own.Source()) {
		text.WriteString("MAP\n")
		for row := range strings.Lines(string(g.Map.Source())) {
			text.WriteString(strings.TrimSpace(mapMargin+" "+row) + "\n")
		}
	}
	for _, t := range g.Turns {
		t.write(&text, g.Rules.Variant.Roster(g.Map))
	}
	return text.String()
}

func (t Turn) write(text *strings.Builder, roster board.Roster) {
	var lines []string
	for _, amendment := range t.GM {
		lines = append(lines, fmt.Sprintf("%s: %s\n", board.GM, amendment))
	}
	for _, power := range roster.Powers() {
		for _, order := range t.Orders[power] {
			lines = append(lines, fmt.Sprintf("%s: %s\n", roster.Name(power), order))
		}
	}
	switch {
	case !t.Pending || len(lines) > len(t.GM):
		fmt.Fprintf(text, "\nTURN %s\n%s", t.Phase, strings.Join(lines, ""))
	case len(lines) > 0:
		fmt.Fprintf(text, "\nSTOP %s\n%s", t.Phase, strings.Join(lines, ""))
	}
}
