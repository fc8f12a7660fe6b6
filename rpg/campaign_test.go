package rpg_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"cthulhoid/rpg"
)

var ada = rpg.Speaker{Player: true, Characters: []string{"Ada"}, ByMail: true}

// investigation seats two characters and a ghoul with the given traits.
func investigation(t testing.TB, ghoul string) *rpg.Table {
	t.Helper()
	const traits = ": STR 50, CON 50, DEX 50, APP 50, POW 50, SIZ 50, INT 50, EDU 50, Luck 50, Handgun 60, Listen 40"
	return newTable(t, "coc", "NEW Ada"+traits, "NEW Bo"+traits, "WEAPON Ada: revolver, Handgun DAMAGE 1d10 RANGE 15",
		"NPC Ghoul: SanLoss 0/1d6, "+ghoul, "TABLE plot: the butler did it; the cat did it")
}

func TestPlayersAreHeldToTheirOwnCharacters(t *testing.T) {
	for command, cause := range map[string]string{
		"CHECK Listen AS Bo": "not your character", "EDIT Bo: HP 1": "not your character", "DAMAGE 5 AT Ghoul": "not your character",
		"SHEET Ghoul": "only the Keeper", "SHEET Gho": "no sheet", "NPC Dog: HP 5": "Keeper alone", "SET LUCK on": "Keeper alone",
		"LOOKUP plot": "no table", "COMBAT Ada, Ghoul": "only the Keeper", "ODDS SHOOT revolver AT Ghoul": "give away",
		"ATTACK AT Ghoul VS DODGE 1": "their own defence", "ATTACK MANEUVER BUILD 3 AT Ghoul": "leave out the numbers",
		"CHECK 5 AGAINST Ghoul STR": "leave out the numbers", "IMPROVE Listen": "only a ticked skill",
	} {
		refuses(t, investigation(t, "HP 13, STR 80"), ada, command, cause)
	}
}

// Two ghouls differ in every number, and the dice give both the same outcomes.
func TestPlayersNeverSeeAnNPCsNumbers(t *testing.T) {
	told := func(ghoul, sanLoss string) string {
		table, text := investigation(t, ghoul), ""
		run(t, table, "EDIT Ghoul: SanLoss "+sanLoss, seed)
		for _, step := range []struct {
			who     rpg.Speaker
			command string
			faces   rpg.Faces
		}{
			{rpg.Speaker{}, "SHEET Ghoul", nil},
			{rpg.Speaker{}, "PARTY", nil},
			{rpg.Speaker{}, "EDIT Ghoul: HP -1", nil},
			{rpg.Speaker{}, "ODDS CHECK Ghoul STR", nil},
			{rpg.Speaker{}, "COMBAT Ada, Ghoul", nil},
			{ada, "PARTY", nil},
			{ada, "SAN Ghoul", rpg.Faces{80, 0, 2}},
			{ada, "CHECK Listen VS Ghoul Stealth", rpg.Faces{10, 0, 90, 0}},
			{ada, "CHECK STR AGAINST Ghoul", rpg.Faces{0, 5}},
			{ada, "SHOOT revolver AT Ghoul", rpg.Faces{50, 0, 6}},
			{ada, "ATTACK AT Ghoul", rpg.Faces{20, 0, 90, 0, 3}},
			{ada, "TREAT First Aid AT Ghoul", rpg.Faces{20, 0}},
			{rpg.Speaker{}, "ATTACK AS Ghoul AT Bo DB 0", rpg.Faces{30, 0, 90, 0, 2}},
			{rpg.Speaker{}, "DAMAGE 2 AT Ghoul", nil},
		} {
			r, err := table.Run(step.command, step.who, step.faces)
			if err != nil {
				t.Fatalf("%s: %v", step.command, err)
			}
			text += r.Public + "\n"
		}
		return text + encode(t, table.Public())
	}
	a := told("HP 31, STR 83, DEX 67, Stealth 71, Brawl 43, Armor 1", "0/1d6")
	b := told("HP 47, STR 97, DEX 77, Stealth 63, Brawl 51, Armor 2", "1/1d8")
	if a != b || !strings.Contains(a, "Ada: HP 10/10") || strings.Contains(a, "butler") {
		t.Errorf("players were told:\n%s\nand of the twin:\n%s", a, b)
	}
}

func TestHeldChangesApplyAndUndoOnTopOfLaterPlay(t *testing.T) {
	table := investigation(t, "HP 13")
	hp := func(want float64) {
		t.Helper()
		if got := keysOf(t, run(t, table, "SHEET Ada", seed))["hp"]; got != want {
			t.Fatalf("HP is %v, want %v", got, want)
		}
	}
	held, err := table.Run("DAMAGE 1d4 AT Ada", rpg.Speaker{Hold: true}, rpg.Faces{3})
	must(t, err)
	if hp(10); held.Roll != 1 || table.Rolls() != 1 {
		t.Errorf("the held roll is number %d of %d", held.Roll, table.Rolls())
	}
	run(t, table, "DAMAGE 1 AT Ada", seed)
	must(t, table.Apply(held.Change))
	hp(6)
	run(t, table, "DAMAGE 2 AT Ada", seed)
	must(t, table.Undo(held.Change))
	hp(7)
}

func TestAnAttackWaitsForADefence(t *testing.T) {
	table, keeper := investigation(t, "HP 13"), rpg.Speaker{ByMail: true}
	_, err := table.Run("ATTACK AS Ghoul AT Ada", keeper, seed)
	if waiting, ok := errors.AsType[*rpg.Waiting](err); !ok || *waiting != (rpg.Waiting{Attacker: "Ghoul", Defender: "Ada"}) {
		t.Fatalf("got %v, want to wait for Ada", err)
	}
	for defence, want := range map[string]string{"GO": "Ada: Dodge 25", "fight": "Ada: Brawl 25", "GO DODGE BONUS": "1 bonus die"} {
		keeper.Defence = defence
		if r, err := investigation(t, "HP 13").Run("ATTACK AS Ghoul AT Ada", keeper, seed); err != nil || !strings.Contains(r.Public, want) {
			t.Errorf("%s: got %v, %v; want %q", defence, r, err, want)
		}
	}
}

func TestPushingAndSpendingLuck(t *testing.T) {
	table := investigation(t, "HP 13")
	fail := func(command string, faces ...int) rpg.Failure {
		t.Helper()
		r, err := table.Run(command, ada, rpg.Faces(faces))
		must(t, err)
		return *r.Failure
	}
	spend := func(f rpg.Failure, points int, want string) {
		t.Helper()
		r, err := table.Spend(f, points)
		if err == nil {
			err = errors.New(r.Text)
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("SPEND %d: %v, want %q", points, err, want)
		}
	}
	missed := fail("CHECK Listen # at the door", 40, 7)
	spend(missed, 7, "SET LUCK on")
	run(t, table, "SET LUCK on", seed)
	spend(missed, 6, "takes from 7")
	spend(missed, 0, "spends 7 Luck, leaving 43")
	spend(fail("CHECK Listen", 90, 0), 0, "only 43 Luck")
	spend(fail("CHECK Listen", 90, 7), 0, "a fumble")
	spend(fail("CHECK Luck", 50, 0), 0, "a Luck roll")
	pushed := fail(missed.Push, 40, 1)
	if spend(pushed, 0, "a pushed roll"); pushed.Push != "" {
		t.Errorf("a pushed roll can be pushed again, with %q", pushed.Push)
	}
}

func TestPlayingOnACloneLeavesTheTableAlone(t *testing.T) {
	table := investigation(t, "HP 13")
	before, clone := encode(t, table), table.Clone()
	r := run(t, clone, "DAMAGE 1d4 AT Ada", seed)
	must(t, clone.Apply(r.Change))
	if encode(t, table) != before || encode(t, clone) == before {
		t.Error("the clone and the table share their state")
	}
}
