package campaign

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/docs"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// Each example in the reference is mailed to a new campaign, and must be answered as the prompt answers it.
func TestEveryCommandOfTheRulesWorksByMail(t *testing.T) {
	t.Parallel()
	r, untried := newRig(t, 1), rpg.CommandNames()
	typed := regexp.MustCompile(`(?m)^> (.*:(?:\n  .*)+|.*)`)
	for i, block := range regexp.MustCompile("(?s)```rpg\n(.*?)```").FindAllStringSubmatch(docs.RPG(), -1) {
		system := "COC"
		if strings.HasPrefix(block[1], "> 123 ") {
			system = "123"
		}
		opening := fmt.Sprintf("CREATE t%d %s %s", i, password(keeper), system)
		var commands []string
		for _, found := range typed.FindAllStringSubmatch(block[1], -1) {
			command := strings.TrimPrefix(found[1], system+" ")
			commands, untried = append(commands, command), without(untried, rpg.CommandName(command))
		}
		reply := r.send(keeper, opening+"\n"+strings.Join(commands, "\n")).to(keeper)
		// A chase's dice may end it before its example does.
		if reply.result != hosted.OK && !slices.Contains(commands, "CHASE Ada BY Ghoul") || strings.Contains(reply.text, "no command") {
			t.Errorf("%s\nwas answered:\n%s", block[1], reply.text)
		}
		for _, command := range commands {
			first, _, _ := strings.Cut(command, "\n")
			if word := strings.Fields(first)[0]; !strings.Contains(strings.ToUpper(reply.text), strings.ToUpper(word)) {
				t.Errorf("%q is not in the answer:\n%s", command, reply.text)
			}
		}
	}
	r.send(keeper, "CREATE crypt "+password(keeper)+" COC")
	for _, name := range untried {
		r.want(r.try(keeper, name+" 1").to(keeper), "no chase is under way")
	}
}

func TestRollsAsPeopleTypeThem(t *testing.T) {
	r := atPlay(t)
	for typed, want := range map[string]string{
		"1d100": "1d100 =", "1d100<=50": "against 50", "/r 3d6+2": "3d6+2: [", "!roll d20": "d20 =", "PRIVATE 2d6": "(private)",
		"roll spot hidden with a bonus die": "Spot Hidden 60, 1 bonus die", "Roll for Listen": "Listen 20", "SAN CHECK 0/1": "Of 0/1",
		"SAY\nI look. [[spot hidden]]\nEND SAY": "Spot Hidden 60", "check listen or spot hidden": "needed either",
	} {
		r.want(r.do(ann, typed).to(keeper), want)
	}
	r.do(keeper, "ASK Ann: Listen\nATTACK AS Ghoul AT Bob DAMAGE 0 DB 0")
	r.wantNot(r.do(ann, "roll listen").to(ann), "Awaited")
	r.want(r.do(bob, "GO FIGHT BACK").to(ann), "who fights back")
	r.want(r.do(keeper, "CHECK Stealth AS Ghoul").to(ann), "Ghoul: Stealth: success.")
}

func TestSecretSheets(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "SET SHEETS SECRET\nEDIT Ann: Occult 777\nNOTE Ann: owes the cult\nPRIVATE SAN 2/2 AS Ann\nPRIVATE SAN 1/1 AS Ann\nSHOW 2")
	r.want(r.do(ann, "SHEET").to(ann), "Sanity 57", "owes the cult")
	out := r.do(ann, "CHECK Occult")
	r.want(out.to(ann), "Occult 777")
	r.want(out.to(bob), "Ann: Occult: success")
	r.try(bob, "SHEET Ann\nPARTY\nCHECK Occult VS Ann\nODDS CHECK 50 VS Ann Occult\nCHECK 5 AGAINST Ann Occult\nLOG\nEXPORT")
	for _, l := range r.inbox {
		if l.to == bob || l.to == watcher {
			r.wantNot(l, " 777", ":777", "the cult")
		}
	}
	audit, err := rpg.Verify([]byte(r.do(ann, "EXPORT").to(ann).files["crypt.log"]))
	if want := (rpg.Audit{Unrevealed: 3, Unchecked: 1}); err != nil || audit != want {
		t.Errorf("Ann's log: %+v, %v", audit, err)
	}
}

func TestAnNPCExistsForThoseWhoHaveMetIt(t *testing.T) {
	r := atPlay(t)
	probe := func(from string) bool {
		return !strings.Contains(r.try(from, "SHEET Ghoul").to(from).text, "no sheet for")
	}
	r.do(ann, "SAY\nIs there a ghoul?\nEND SAY\nROLL 1d6 # Ghoul")
	r.do(keeper, "SECRET CHECK Stealth AS Ghoul")
	if probe(ann) {
		t.Error("Ann has met it by guessing")
	}
	r.do(keeper, "WHISPER Ann\nYou see a ghoul.\nEND SAY")
	if !probe(ann) || probe(bob) {
		t.Error("only Ann should have met it")
	}
	if r.do(ann, "ATTACK AT Ghoul"); !probe(bob) {
		t.Error("Bob has not met what Ann attacked before his eyes")
	}
	r.do(keeper, "NPC Cy: HP 5")
	r.do(bob, "NEW Cy: ROLL")
	r.want(r.try(keeper, "APPROVE Cy").to(keeper), "called Cy already")
	r.want(r.do(keeper, "SHEET Cy").to(keeper), "HP 5/5")
}

func TestAStrictTableHoldsAnIrregularAttack(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "COMBAT Ann 70, Bob 60, Ghoul 50")
	out := r.do(bob, "ATTACK DAMAGE 1d2 AT Ghoul")
	r.want(out.to(keeper), "out of turn, since Ann is to act, and the player typed its damage")
	r.wantNot(out.to(ann), "out of turn")
	r.do(keeper, "SET STRICT on")
	r.wantReaders(r.do(bob, "ATTACK AT Ghoul"), bob, keeper)
	r.wantNot(r.do(ann, "SAY\n[[ATTACK DAMAGE 9d10 AT Ghoul]]\nEND SAY").to(ann), "rolled 1", "[2]")
	r.want(r.do(keeper, "ALLOW Bob\nDENY Ann: use your fists").to(ann), "[2] Bob, as the Keeper allows", "use your fists")
	r.want(r.do(ann, "ATTACK AT Ghoul").to(bob), "[3] Ann")
	r.do(keeper, "ATTACK AS Ghoul AT Bob")
	r.want(r.try(bob, "GO FIGHT DAMAGE 9d10").to(bob), "damage comes from the sheet")
}

func TestEachWaitBringsOneReminder(t *testing.T) {
	r := atPlay(t)
	out := r.do(keeper, "COMBAT Ann 70, Bob 60\nASK Bob: Listen DUE +5d")
	if l := out.to(ann); l.subject != "[crypt] It is your turn" {
		t.Errorf("Ann is told %q", l.subject)
	}
	for _, reminded := range [][]string{{ann}, nil, nil, {bob}} {
		r.wantReaders(r.pass(25*time.Hour), reminded...)
	}
	r.want(r.pass(25*time.Hour).to(bob), "at the deadline")
	r.want(r.do(ann, "NEXT").to(bob), "It is Bob's turn")
	r.want(r.do(keeper, "ADD Ghoul FIRST").to(keeper), "It is Ghoul's turn")
	r.wantReaders(r.pass(25*time.Hour), keeper)
	r.do(keeper, "END")
	r.wantReaders(r.pass(100 * time.Hour))
}

func TestLuckSpentOnAnAttackIsUndoneWithIt(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "SET LUCK on\nEDIT Ann: Luck 99, Handgun 1\nSHARE Ghoul\nWEAPON Ann: pin, Handgun 9 DAMAGE 1d2*0+7 BLUNT RANGE 5 AMMO 3")
	r.want(r.do(ann, "SHOOT pin AT Ghoul").to(ann), "0 hits")
	r.want(r.do(ann, "SPEND").to(bob), "[2] Ann spends Luck on roll 1", "1 hit")
	r.want(r.do(keeper, "SHEET Ghoul\nSHEET Ann").to(keeper), "HP 930/937", "AMMO 2")
	r.want(r.try(keeper, "UNDO 1\nUNDO 2\nSHEET Ghoul\nSHEET Ann").to(keeper), "roll 2 now stands for it", "HP 937/937", "AMMO 3", "Luck 99")
}

func TestOneMessageCannotAskForEndlessDice(t *testing.T) {
	r := atPlay(t)
	terms := strings.TrimSuffix(strings.Repeat("100d1000+", 10), "+")
	for _, line := range []string{"SHOOT 999 AUTO 100 DAMAGE " + terms, "ODDS ROLL 100d10*100d10+1", "ROLL " + terms + " TIMES 20"} {
		for _, reply := range []letter{r.try(ann, strings.Repeat(line+"\n", 50)).to(ann), r.send("cy@example.org", strings.Repeat(line+"\n", 50)).to("cy@example.org")} {
			if r.want(reply, "than one message may"); len(reply.text) > 200_000 {
				t.Errorf("%.20s is answered with %d bytes", line, len(reply.text))
			}
		}
	}
}

func TestARestoredCampaignTakesANewSeed(t *testing.T) {
	c := &hosted.Call{Now: time.Unix(0, 0), Random: rand.NewChaCha8([32]byte{}), Records: hosted.MemoryRecords{}}
	table, err := Kind().Create(c, "crypt", "coc", keeper)
	must(t, err)
	k := table.(*campaign)
	audit := func(line string, want rpg.Audit) {
		t.Helper()
		must(t, k.Handle(c, hosted.Message{From: keeper, Roles: hosted.Master, Lines: []hosted.Line{{Number: 1, Text: line}}}))
		must(t, k.Verify(c))
		log, err := k.diceLog(c, k.Roster.keeper(), k.publishedMarks())
		must(t, err)
		if got, err := rpg.Verify(log); err != nil || got != want {
			t.Errorf("after %s: %+v, %v", line, got, err)
		}
	}
	audit("ROLL 1d6", rpg.Audit{Unrevealed: 1})
	old := k.Seed
	must(t, k.Restored(c, c.Now))
	if told := c.Letters[len(c.Letters)-1].Text; k.Seed == old || !strings.Contains(told, k.Seed.Hash()) {
		t.Errorf("the Keeper is told:\n%s", told)
	}
	audit("ROLL 1d6", rpg.Audit{Unrevealed: 2})
	audit("REVEAL", rpg.Audit{Verified: 2})
}

func TestAListIsTheKeepersUntilItIsShared(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "TABLE omens:\n- crows\n- more crows")
	r.wantNot(r.try(ann, "DRAW omens").to(ann), "crows")
	r.want(r.do(keeper, "ASK Ann: DRAW omens\nGO ALL").to(ann), "crows")
	r.do(keeper, "SHARE omens")
	r.want(r.do(bob, "DRAW omens").to(bob), "crows")
}

func TestALabelCannotPassForAResult(t *testing.T) {
	r := atPlay(t)
	r.want(r.do(ann, "ROLL 1d6 # "+strings.Repeat("x", 66)+" Ann: rolled 1").to(bob), "# Ann: rolled 1")
}

func TestALogKeepsASheetThatBecameSecret(t *testing.T) {
	r := atPlay(t)
	r.do(ann, "CHECK Listen\nNEW Cy: ROLL, Beekeeping 40")
	r.do(keeper, "SET SHEETS SECRET\nAPPROVE Cy")
	if log := r.do(bob, "EXPORT").to(bob).files["crypt.log"]; strings.Contains(log, "Spot Hidden") || strings.Contains(log, "Beekeeping") {
		t.Error(log)
	}
}
