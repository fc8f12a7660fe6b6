package campaign

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/rpg"
)

func TestWhoReadsAHiddenRoll(t *testing.T) {
	r := atPlay(t)
	const command = "ROLL 1d2*0+7000+77"
	for _, c := range []struct {
		from, text    string
		read, receipt []string
	}{
		{ann, command, []string{keeper, ann, bob, watcher}, nil},
		{ann, "PRIVATE " + command, []string{keeper, ann}, nil},
		{ann, "BLIND " + command, []string{keeper}, []string{ann}},
		{ann, "WHISPER Bob\n[[" + command + "]]\nEND SAY", []string{keeper, ann, bob}, nil},
		{ann, "SAY\nIt is [[BLIND " + command + "]].\nEND SAY", []string{keeper}, []string{ann, bob, watcher}},
		{keeper, "SECRET " + command, []string{keeper}, nil},
		{keeper, "SAY\n[[SECRET " + command + "]]\nEND SAY", []string{keeper}, nil},
		{keeper, "WHISPER Ann\nIt is [[SECRET " + command + "]].\nEND SAY", []string{keeper}, []string{ann}},
		{keeper, "ASK Bob: PRIVATE " + command + "\nGO ALL", []string{keeper, bob}, nil},
		{keeper, "BLIND ASK Bob: " + command + "\nGO ALL", []string{keeper}, []string{bob}},
	} {
		out := r.do(c.from, c.text)
		r.wantReaders(out, append(c.read, c.receipt...)...)
		for _, reader := range c.read {
			r.want(out.to(reader), "7077")
		}
		for _, reader := range c.receipt {
			r.wantNot(out.to(reader), "7077")
		}
	}
}

func TestAHiddenResultWaitsForShow(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "SECRET DAMAGE 1d2*0+3 AT Ann\nDAMAGE 1d2*0+1 AT Ann")
	r.want(r.do(ann, "SHEET").to(ann), "HP 11/12")
	r.want(r.do(keeper, "SHOW 1").to(bob), "shows a hidden roll", "[1]")
	r.want(r.do(ann, "SHEET").to(ann), "HP 8/12")
	r.want(r.try(keeper, "SHOW 1").to(keeper), "not hidden")
	r.want(r.do(keeper, "UNDO 1").to(bob), "undoes roll 1")
	r.want(r.do(ann, "SHEET").to(ann), "HP 11/12")
	r.want(r.try(keeper, "UNDO 1").to(keeper), "has been undone")

	r.wantReaders(r.do(keeper, "SECRET DAMAGE 1d2*0+3 AT Ann\nUNDO 3"), keeper)
	r.want(r.do(ann, "SHEET").to(ann), "HP 11/12")
	r.want(r.do(keeper, "SECRET EDIT Ann: HP 5").to(keeper), "took effect at once")
	audit, err := rpg.Verify([]byte(r.do(bob, "EXPORT").to(bob).files["crypt.log"]))
	if want := (rpg.Audit{Unrevealed: 2, Unchecked: 1, Void: 2}); err != nil || audit != want {
		t.Errorf("got %+v, %v; want %+v", audit, err, want)
	}
}

var hashes = regexp.MustCompile(`\b[0-9a-f]{32,}\b`)

// readBy is all that some members have been sent, without the salted hashes.
func (r *rig) readBy(readers ...string) string {
	var all strings.Builder
	for _, l := range r.inbox {
		if isOneOf(l.to, readers...) {
			fmt.Fprintln(&all, l.to, l.subject, l.result, l.text, l.files)
		}
	}
	return hashes.ReplaceAllString(all.String(), "HASH")
}

func (r *rig) pry() {
	for _, from := range []string{ann, bob, watcher} {
		r.try(from, "STATUS\nLOG\nEXPORT\nPARTY\nSHEET Ann\nSHEET Bob\nPUSH again\nSPEND")
	}
}

// Two campaigns that differ only in what is hidden must send their players the same mail.
func TestTwinCampaignsLookAlike(t *testing.T) {
	var mail [2]string
	t.Run("twins", func(t *testing.T) {
		for i, hidden := range []*strings.Replacer{
			strings.NewReplacer("$roll", "CHECK Listen 1 AS Ann", "$harm", "DAMAGE 1d2 AT Bob", "$words", "Run.", "$edit", "STR 20", "$inline", " [[SECRET ROLL 1d6]]", "$after", ""),
			strings.NewReplacer("$roll", "CHECK Listen 999 AS Ann", "$harm", "SAN 1d6/3d6 AS Ann", "$words", "It is under the stairs.", "$edit", "HP 3", "$inline", "", "$after", "SECRET ROLL 9d9"),
		} {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				r := atPlay(t)
				r.do(keeper, hidden.Replace("SET LUCK on\nBLIND $roll\nSECRET $harm\nEDIT Ghoul: $edit\nNOTE Ghoul: $words\nTABLE clues: $words; none\n"+
					"WHISPER Keeper\n$words\nEND SAY\nSAY\nAll is quiet$inline.\nEND SAY\n$after"))
				r.pry()
				mail[i] = r.readBy(ann, bob, watcher)
			})
		}
	})
	if mail[0] != mail[1] || !strings.Contains(mail[0], "All is quiet.") {
		t.Errorf("one twin's players read:\n%s\nand the other's:\n%s", mail[0], mail[1])
	}
}

func TestNoPlayersMailHoldsAnNPCsNumbers(t *testing.T) {
	r := atPlay(t)
	r.do(ann, "STANCE FIGHT")
	r.do(keeper, `WEAPON Ghoul: claws, Brawl, DAMAGE 1d2 DB 0
SHEET Ghoul
PARTY
WHO STR 1
CHECK Stealth AS Ghoul
CHECK Stealth 191 AS Ghoul VS Ann Spot Hidden
ASK Ann: CHECK Listen VS Ghoul Stealth 191
SAY
It comes. [[CHECK STR AS Ghoul]] [[SHEET Ghoul]] [[ODDS CHECK Brawl AS Ghoul]] [[PARTY]]
END SAY
COMBAT Ann, Bob, Ghoul
ATTACK claws AS Ghoul AT Ann
ATTACK Brawl 173 DAMAGE 1d2 DB 0 AS Ghoul AT Bob
SECRET CHECK POW AS Ghoul
SHOW 5
EDIT Ghoul: POW +1d2`)
	r.try(bob, "GO DODGE AS Ghoul\nGO FIGHT nothing\nGO DODGE")
	for _, line := range []string{
		"GO VS Ghoul", "GO AS Ghoul", "GO", "SHEET Ghoul", "ODDS ATTACK Brawl DAMAGE 1d3 AT Ghoul", "ODDS CHECK STR VS Ghoul STR", "CHECK STR AS Ghoul",
		"ATTACK Brawl DAMAGE 1d3 AT Ghoul", "ATTACK Brawl MANEUVER AT Ghoul", "SHOOT Handgun 999 DAMAGE 1d6 AT Ghoul", "CHECK STR VS Ghoul STR",
		"CHECK STR AGAINST Ghoul STR", "CHECK 1 AGAINST Ghoul STR", "EDIT Ghoul: HP +0", "TREAT First Aid 999 AT Ghoul", "WHO STR 1", "NEW Ghoul: " + stats,
		"SAY\n[[SHEET Ghoul]]\nEND SAY", "SAY\n[[CHECK DEX VS Ghoul DEX]]\nEND SAY", "PUSH again", "SPEND",
	} {
		r.try(ann, line)
	}
	r.do(keeper, "END\nCHASE Ann BY Ghoul\nASK ALL: CHECK DEX VS Ghoul DEX 167")
	r.pass(3 * 24 * time.Hour)
	r.do(keeper, "CLOSE")
	r.pry()

	numbers := regexp.MustCompile(`.*\b(181|183|187|167|16[3-5]|9[23]\d|173|179|191)\b.*`)
	if leaks := numbers.FindAllString(r.readBy(ann, bob, watcher), -1); leaks != nil {
		t.Errorf("players read:\n%s", strings.Join(leaks, "\n"))
	}
	if !numbers.MatchString(r.readBy(keeper)) {
		t.Error("the Keeper never read the Ghoul's numbers either")
	}
}

func TestNobodyIsShownTheSeedUntilItIsSpent(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "ROLL 1d6\nEXPORT\nSTATUS\nLOG")
	before := fmt.Sprint(r.inbox, r.state())
	var seed rpg.Seed
	must(t, seed.UnmarshalText([]byte(hashes.FindString(r.do(keeper, "REVEAL").to(ann).text))))
	if strings.Contains(before, fmt.Sprintf("%x", seed[:])) || !strings.Contains(before, seed.Hash()) {
		t.Error("want the seed's hash, and not the seed, before REVEAL")
	}
	audit, err := rpg.Verify([]byte(r.do(ann, "ROLL 1d6\nEXPORT").to(ann).files["crypt.log"]))
	if want := (rpg.Audit{Verified: 1, Unrevealed: 1}); err != nil || audit != want {
		t.Errorf("got %+v, %v; want %+v", audit, err, want)
	}
}

func TestADrawGivesAwayOneRowOfTheKeepersList(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "TABLE clues: clue-one; clue-two; clue-three\nDRAW clues")
	r.try(ann, "LOOKUP clues\nLOOKUP clues one\nODDS DRAW clues\nHELP clues")
	r.pry()
	rows := regexp.MustCompile(`clue-\w+`).FindAllString(r.readBy(ann, bob, watcher), -1)
	if rows = slices.Compact(rows); len(rows) != 1 {
		t.Errorf("players read %v", rows)
	}
}
