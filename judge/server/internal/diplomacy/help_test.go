package diplomacy

import (
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
)

func helpPage(topic string) (page string) {
	for _, part := range newTutor(testCommands, command.Stranger).answer(topic) {
		page += part.Text
	}
	return page
}

func TestHelpAnswersForTheSendersGameAndRole(t *testing.T) {
	europe, world := started(t, board.Standard, "england"), started(t, board.Cthulhoid, "yig")
	europe.has(europe.ok("england", "HELP convoy").String(), "F Nth C A Lon - Nwy")
	europe.has(europe.ok("england", "HELP burgundy").String(), "Gascony (Gas)")
	europe.has(europe.ok("england", "HELP high seas").String(), "not of yours")
	europe.lacks(europe.ok("england", "HELP RETREATS").String(), "SET RETREATS")
	europe.has(europe.ok("gm", "HELP RETREATS").String(), "SET RETREATS", "dislodged")
	europe.has(europe.ok("england", "RULES").String(), "How to play Diplomacy", "R1.5")
	europe.fails("england", "HELP suport", "support?")
	world.has(world.ok("yig", "HELP convoy").String(), "F CAR C A Bog - Hav")
	world.has(world.ok("yig", "HELP SPELLS").String(), "Shambler")
	world.has(world.ok("yig", "HELP Ithaqua").String(), "unseen")
}

func TestMapShowsOnePlace(t *testing.T) {
	r := started(t, board.Cthulhoid, "ithaqua")
	r.ok("ithaqua", "Setup 1: 2A/F Bog, A Paz, F Ama")
	r.ok("gm", "PICK Ithaqua 1\nPROCESS")
	mine, public := r.ok("ithaqua", "MAP la paz"), r.look("MAP demo South America")
	r.has(mine.String(), "your centre, your A Paz", "Lima (Lim)")
	r.has(public.String(), "La Paz (Paz)")
	r.lacks(public.String(), "Ithaqua")
	if pictures := public.Parts[0].Pictures; len(pictures) != 1 || !strings.Contains(string(pictures[0].Scene), `"focus"`) {
		t.Errorf("the pictures are %s", pictures)
	}
	r.fails("ithaqua", "MAP demo Pza", "did you mean Paz")
}
