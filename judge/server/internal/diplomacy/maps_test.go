package diplomacy

import (
	"slices"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

func withFiles(namesAndTexts ...string) func(*hosted.Message) {
	return func(m *hosted.Message) {
		for pair := range slices.Chunk(namesAndTexts, 2) {
			m.Files = append(m.Files, hosted.File{Name: pair[0], Type: "text/plain", Data: []byte(pair[1])})
		}
	}
}

const threeRealms = `USE standard
UNPLAYED ALL EXCEPT ITALY
NEW+SPAIN (SPANISH:X) SPA POR
A SPA
IBERIA TUN
F TUN`

func TestAGameFollowsItsMapsPowers(t *testing.T) {
	r := newRig(t, board.Standard, "SET MANUAL")
	must(t, r.enter("ann", hosted.Join, "Turkey", "Italy"))
	must(t, r.enter("bob", hosted.Join))
	must(t, r.enter("cy", hosted.Join))
	r.fails("gm", "SET MAP france-austria", "2 powers, and 3 players have joined")
	r.fails("gm", "SET MAP", "top.map, line 1: there is no file base.map", withFiles("top.map", "USE base"))
	r.has(r.ok("gm", "SET MAP", withFiles("Base.map.txt", threeRealms, "top.map", "USE base\nBEGIN SPRING 1492 MOVEMENT")), "Italy, New Spain, Iberia")
	r.ok("bob", "SET PREFERENCE New Spain, Iberia")
	r.ok("gm", "START")
	r.wantPhase("Spring 1492 Movement")
	r.has(r.last("ann").Text, "You are Italy")
	r.has(r.last("bob").Text, "You are New Spain")

	r.has(r.ok("cy", "Press to New Spain and Italy\nShall we?"), "press to New Spain and Italy")
	r.has(r.ok("cy", "PRESS TO X\nShall we?"), "press to New Spain")
	r.fails("bob", "PRESS TO I\nWhich?", "did you mean Italy or Iberia")
	r.ok("bob", "New Spain: A Spa - Mar")
	r.ok("gm", "EDIT CENTRE Bel New Spain\nPROCESS\nREPLACE New Spain BOT")
	r.wantPhase("Autumn 1492 Movement")
}

func TestADuelEndsInAnAgreedDraw(t *testing.T) {
	r := newRig(t, "germany-italy")
	must(t, r.enter("ann", hosted.Join, "G"))
	must(t, r.enter("bob", hosted.Join))
	r.wantPhase("Spring 1901 Movement")
	r.ok("ann", "SET DRAW")
	r.ok("bob", "SET DRAW")
	r.has(r.last("ann").Text, "draw", "Germany and Italy")
	r.has(r.ok("ann", "RULES"), "france-austria", "six-player", "Calhamer")
}
