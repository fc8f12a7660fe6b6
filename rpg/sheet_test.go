package rpg_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"cthulhoid/rpg"
	"cthulhoid/rpg/internal/lookup"
)

const sexton = `NPC Sexton, a digger by night:
STR 65  CON 70  SIZ 60  DEX 45  INT 50
APP —  POW 55  EDU 40
SAN 0  HP 13
Damage bonus: +1D4  Build: 1  Move: 7 / 10 swimming  MP: 11 (if spent, 1 an hour)

Combat
Attacks per round: 2
Spade 45% (22/9), damage 1D8 + damage bonus, and a mouthful of earth
.38 revolver 35% (17/7), damage 1D10
Dodge 22% (11/4)
Skills: Listen 55%, Language (Other: Latin) 20%, Dodge 22%, Climb 30%, Spot
Hidden 40%, Stealth 35%.
Armor: 2-point coat.
Spells: Contact Ghoul, Wither Limb, and any others that the Keeper thinks
he would know.
Sanity loss: 0/1D4 Sanity points to see him.`

func TestAStatBlockIsReadWhole(t *testing.T) {
	lines := strings.Split(sexton, "\n")
	for i, line := range lines[1:] {
		if !rpg.Continues(strings.Join(lines[:i+1], "\n"), line) {
			t.Errorf("%q does not continue the block", line)
		}
	}
	clean := run(t, newTable(t, ""), sexton, seed).Text
	for _, want := range []string{
		"HP 13/13, Sanity 0", "MOV 7", "DB 1d4", "Armor 2, Attacks 2", "SanLoss 0/1d4", "Language (Latin) 20", "Spot Hidden 40", "Handgun 35",
		"spade, Spade DAMAGE 1d8+DB", "RANGE 15", "mouthful of earth", "a digger by night", "MP 11", "1 an hour", "Keeper thinks he would know.",
	} {
		if !strings.Contains(clean, want) {
			t.Errorf("the sheet lacks %q:\n%s", want, clean)
		}
	}
	for name, pasted := range map[string]string{
		"CRLF": strings.ReplaceAll(sexton, "\n", "\r\n"), "tabs": strings.ReplaceAll(sexton, "  ", "\t"),
		"no-break spaces": strings.ReplaceAll(sexton, " ", "\u00a0"), "no colon": strings.Replace(sexton, ":", "", 1),
	} {
		if got := run(t, newTable(t, ""), pasted, seed).Text; got != clean {
			t.Errorf("with %s:\n%s", name, got)
		}
	}
}

func TestWhatFollowsASheetIsNoPartOfIt(t *testing.T) {
	for _, above := range []string{sexton, "NPC Cultist: STR 60, CON 55, SIZ 60, DEX 50, HP 11, Brawl 35, Stealth 40", "NOTE Ann: keeps her late brother's service revolver in a tin under the bed."} {
		for _, line := range []string{"COMBAT Ann 60, Bob 40", "SAN 1/1d6 AS Ann", "DAMAGE 2 AT Ann", "MOVE 3", "DAY 7", "1d100", "NOTE Ann: is afraid of bells", "Thanks,", "Ann", "See you at 8"} {
			if rpg.Continues(above, line) {
				t.Errorf("%q continues %.20q", line, above)
			}
		}
	}
}

func TestOneTraitToALine(t *testing.T) {
	for command, want := range map[string]string{
		"NEW Ann:\n- ROLL\n- Age: 42\n- Spot Hidden: 60%\n- Beekeeping 40": "Beekeeping 40, Spot Hidden 60",
		"123 NEW Kim\n1. Strength 3\n2. Guns 2\nPICTURE":                   "Guns 2",
		"TABLE weather:\n- fog\n- rain":                                    "has 2 rows",
	} {
		if text := run(t, newTable(t, ""), command, seed).Text; !strings.Contains(text, want) {
			t.Errorf("%s\ngives:\n%s", command, text)
		}
	}
}

func TestEveryCommonWeaponCanBeUsed(t *testing.T) {
	for _, row := range lookup.Arms.Rows {
		table := newTable(t, "", "NEW Ada: ROLL", "NPC Post: HP 900", "WEAPON Ada: "+row.Key)
		verb := map[bool]string{true: "SHOOT ", false: "ATTACK "}[strings.Contains(fmt.Sprint(row.Value), "range")]
		if odds := keysOf(t, run(t, parse(t, encode(t, table)), "ODDS "+verb+row.Key+" AT Post", seed)); at(odds, "mean.damage").(float64) <= 0 {
			t.Errorf("the %s does no damage", row.Key)
		}
	}
}

func TestAFileThatHoldsASkillUnderAnotherNameIsMended(t *testing.T) {
	table := parse(t, "[sheets.Ada]\n'Firearms (Submachine Gun)' = 47\nticks = ['Firearms (Submachine Gun)']\n")
	expect(t, table, "SHEET | | ticks=[Submachine Gun]")
	expect(t, table, "CHECK Submachine Gun | 40 0 | target=47")
}

func TestImport(t *testing.T) {
	file, err := os.ReadFile("testdata/dhole.json")
	must(t, err)
	table := newTable(t, "")
	r, err := table.Import(file, "", rpg.Speaker{})
	must(t, err)
	for _, want := range []string{"Sanity 58", "Language (Latin) 21", "Own Language 80", "Hypnosis 20", "RANGE 10/20/50", "Gear: A box camera",
		`Left out: Portrait; "burn" in the damage of Burning Torch; the weapon Pepper`} {
		if !strings.Contains(r.Text, want) || strings.Contains(r.Text, "Accounting") {
			t.Errorf("want %q in:\n%s", want, r.Text)
		}
	}
	expect(t, parse(t, encode(t, table)), "SHOOT 12-gauge RANGE 30 | 20 0 4 | damage=4")
	for cause, bad := range map[string][]byte{
		"is taken": file, "line 4 is not valid JSON": bytes.Replace(file, []byte(`"PersonalDetails":`), nil, 1), `no "Investigator"`: []byte("[1]"),
		"give STR": []byte(`{"Investigator": {"PersonalDetails": {"Name": "Al"}, "Skills": null, "Weapons": {"weapon": null}}}`),
	} {
		if _, err := table.Import(bad, "", rpg.Speaker{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestLuckTurnsAMissIntoAHit(t *testing.T) {
	table := investigation(t, "HP 13, Brawl 40")
	for _, command := range []string{"SET LUCK on", "STANCE FIGHT AS Ghoul"} {
		run(t, table, command, seed)
	}
	missed, err := table.Run("ATTACK AT Ghoul", ada, rpg.Faces{30, 0, 30, 0, 3})
	must(t, err)
	hit, err := table.SpendWith(*missed.Failure, 0, ada, rpg.Faces{2})
	must(t, err)
	expect(t, table, "SHEET Ada | | hp=10 traits.luck=45 ticks=[]")
	expect(t, table, "SHEET Ghoul | | hp=11")
	if hit.Roll != missed.Roll+1 {
		t.Errorf("the damage is roll %d, after roll %d", hit.Roll, missed.Roll)
	}
}

func TestCostIsChargedBeforeAnyDieIsDrawn(t *testing.T) {
	tooMuch := errors.New("too much")
	terms := strings.TrimSuffix(strings.Repeat("100d1000+", 10), "+")
	for command, fits := range map[string]bool{
		"SHOOT 1 AUTO 100 DAMAGE " + terms: false, "ODDS ROLL 100d10*100d10+1": false, "DROWN 100 CON 99 DAMAGE " + terms: false,
		"ROLL " + terms + " TIMES 20": true, "ODDS ATTACK 50 DAMAGE 1d6 VS DODGE 30": true, "ODDS SHOOT 62 AUTO 18 DAMAGE 1d10+2": true,
	} {
		table, left := newTable(t, ""), 5_000_000
		_, err := table.Run(command, rpg.Speaker{Charge: func(steps, _ int) error {
			if steps > left {
				return tooMuch
			}
			left -= steps
			return nil
		}}, seed)
		if fits && err != nil || !fits && (!errors.Is(err, tooMuch) || table.Rolls() > 0) {
			t.Errorf("%.40s: %v", command, err)
		}
	}
}
