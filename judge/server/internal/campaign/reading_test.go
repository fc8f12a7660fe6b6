package campaign

import (
	"strings"
	"testing"
)

func TestALongNoteIsNotJoinedToTheNextLine(t *testing.T) {
	r := atPlay(t)
	const note = "NOTE Ann: carries a small brass key that she found in her uncle's desk\n"
	for _, next := range []string{"The butler is the cultist", "the butler is the cultist", "note Ghoul: the butler is the cultist", "Secret roll 1d6 # butler", "NPC butler: HP nine"} {
		if got := r.try(keeper, note+next).to(ann).text + r.do(ann, "SHEET").to(ann).text; strings.Contains(got, "butler") {
			t.Errorf("under %q, Ann read:\n%s", next, got)
		}
	}
	r.want(r.do(keeper, note+"and a map").to(keeper), "not as the end of the line above")
}

func TestABrokenCommandIsMended(t *testing.T) {
	r := atPlay(t)
	r.want(r.do(keeper, "NPC Rat: STR 10, CON 20, SIZ 5, DEX 90, POW 10, HP 2, Spot Hidden\n45, Listen 70\nSHEET Rat").to(keeper), "Spot Hidden 45")
	r.want(r.do(keeper, "NPC Cat:\n- STR 10\n- CON 20\n- SIZ 5\n- Listen 70\n\nSHEET Cat").to(keeper), "Listen 70")
	r.want(r.do(keeper, "ASK Ann, Bob:\nCHECK Listen").to(ann), "Listen")
	r.want(r.do(ann, "SAY\nI hold the lamp up to the shelves, and look along each one. [[CHECK Spot\nHidden]]\nEND SAY").to(bob), "Spot Hidden")
}

func TestAStoryIsKeptAsTyped(t *testing.T) {
	r := atPlay(t)
	out := r.do(keeper, "SAY\nThe letter reads:\nOn 3 March 2021, Ward wrote:\n> Come at once.\n-- \nWard\nEND SAY\n\n> END SAY\n> old secret")
	r.want(out.to(ann), "Ward wrote:", "> Come at once.", "| Ward")
	out = r.try(keeper, "PRIVATE SAY\nRoll 1d6\nEND SAY")
	r.wantReaders(out, keeper)
	out = r.do(keeper, "SAY\nThe door opens.\n\nOn 3 March 2021, Keeper wrote:\nWHISPER Bob\nold secret\nEND SAY")
	if got := out.to(ann).text; !strings.Contains(got, "door opens") || strings.Contains(got, "secret") {
		t.Errorf("Ann read:\n%s", got)
	}
}

func TestASignatureAndAQuoteNeverAct(t *testing.T) {
	r := atPlay(t)
	r.do(ann, "ROLL 1d6\nCheers,\nChase")
	r.want(r.try(ann, "> ROLL 1d6").to(ann), "Nothing was done", "Quoted lines never count")
}
