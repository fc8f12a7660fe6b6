package rpg_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"cthulhoid/rpg"
)

func oddsOf(t *testing.T, table *rpg.Table, command string) map[string]any {
	t.Helper()
	return keysOf(t, run(t, table, "ODDS "+command, rpg.Faces{}))["odds"].(map[string]any)
}

func TestOddsMatchThePrintedTables(t *testing.T) {
	for need, percents := range map[int][]float64{1: {33, 56, 70, 80, 87, 91}, 2: {0, 11, 26, 41, 54, 65}} {
		for i, want := range percents {
			p, _ := at(oddsOf(t, newTable(t, "123"), fmt.Sprintf("CHECK %d NEED %d", i+1, need)), "success.true").(float64)
			if math.Round(100*p) != want {
				t.Errorf("%d dice needing %d: %.4f, printed as %v%%", i+1, need, p, want)
			}
		}
	}
}

var everyKindOfRoll = []string{
	"ROLL 4d6kh3 - 2d4kl1", "ROLL 5d6>=5 * 1d3 / 2 TIMES 2", "DRAW phobia",
	"123 CHECK 4 NEED 2 TRIES 3", "123 CHECK 2 UNTIL 4 TRIES 5 D3", "123 CHECK 3 VS 2", "123 CHECK 1 VS 2 REROLL",
	"123 CHECK 3 VS 2 UNTIL 3", "123 SAN 1/3 Willpower 2 Intelligence 2", "123 BOUT", "123 BOUT D20",
	"123 ATTACK grenade Dexterity 2 OVER 2", "123 DEFEND AGAINST 3 Defence 4 ARMOR 1", "123 DAMAGE 1d6 BASHING Wounds 3",
	"123 HEAL Stamina 2 REST", "123 TREAT 5 Knowledge 2", "123 IMPROVE Guns 1",
	"CHECK 45 HARD BONUS 2", "CHECK 70 AGAINST 60 PENALTY", "CHECK 40 VS 60 BONUS",
	"ATTACK 60 DAMAGE 1d4 DB 1d4 IMPALE ARMOR 1 VS FIGHT 50 DAMAGE 1d6", "ATTACK 50 MANEUVER VS DODGE 40 BUILD 1",
	"SHOOT 60 SHOTS 3 DAMAGE 1d6 DIVE 40 JAM 90", "SHOOT 75 AUTO 30 DAMAGE 1d4 ARMOR 1 AIM", "SHOOT 60 BURST BLUNT DAMAGE 1d4",
	"SHOOT 50 AUTO 15 DAMAGE 1d4 ARMOR 2 AT Ann, Bob",
	"DAMAGE deadly POISON HP 10/12 CON 60", "DAMAGE 4d10 Build 3/4", "DROWN 4 CON 60", "HEAL CON 50 REST", "TREAT Medicine 55",
	"SAN 1/1d10 Sanity 40 INT 60", "BOUT", "IMPROVE 85", "HAZARD 50 SPEED 3", "RAM 25 Build 5/5", "CRASH moderate Build 4/5",
}

// Each share must lie within 4.5 standard errors of its exact chance. The seed is fixed.
func TestOddsAgreeWithSimulation(t *testing.T) {
	const trials = 1500
	for _, command := range everyKindOfRoll {
		table := newTable(t, "")
		odds, seen := oddsOf(t, table, command), map[string]float64{}
		for range trials {
			keys := keysOf(t, run(t, table, command, seed))
			for key, chances := range odds {
				value := fmt.Sprint(keys[key])
				if seen[key+"="+value]++; chances.(map[string]any)[value] == nil {
					t.Fatalf("%s rolled %s = %s, which ODDS calls impossible", command, key, value)
				}
			}
		}
		for key, chances := range odds {
			total := 0.0
			for value, chance := range chances.(map[string]any) {
				p, count := chance.(float64), seen[key+"="+value]
				if total += p; p <= 0 || math.Abs(count-p*trials) > 4.5*math.Sqrt(trials*p*max(0, 1-p))+2 {
					t.Errorf("%s: %s = %s has the chance %.4f, and came up %.4f", command, key, value, p, count/trials)
				}
			}
			if math.Abs(total-1) > 1e-9 {
				t.Errorf("%s: the chances of %s come to %v", command, key, total)
			}
		}
	}
}

func TestOddsAreExact(t *testing.T) {
	for command, want := range map[string]struct {
		path string
		p    float64
	}{
		"ROLL 4d6kh3":          {"total.18", 21.0 / 1296},
		"ROLL 20d20":           {"total.400", math.Pow(20, -20)},
		"123 CHECK 1 UNTIL 20": {"success.true", math.Pow(3, -20)},
		"CHECK 50 PENALTY 2":   {"success.true", 0.125},
		"123 BOUT":             {"entry.13", 1.0 / 18},
	} {
		if p, _ := at(oddsOf(t, newTable(t, ""), command), want.path).(float64); math.Abs(p/want.p-1) > 1e-9 {
			t.Errorf("%s: %s is %v, want %v", command, want.path, p, want.p)
		}
	}
}

func TestOddsLeaveNoTrace(t *testing.T) {
	table := investigation(t, "HP 13")
	before := encode(t, table)
	for _, command := range []string{"SAN Ghoul AS Ada", "SHOOT revolver AS Ada AT Ghoul", "ATTACK AS Ghoul AT Ada", "DAMAGE 1d20 AT Ada"} {
		oddsOf(t, table, command)
	}
	if after := encode(t, table); after != before {
		t.Errorf("ODDS changed the table to:\n%s", after)
	}
}

func TestOddsRefuseWhatTheyCannotCount(t *testing.T) {
	for command, cause := range map[string]string{"ROLL 100d1000*100d1000": "million states", "LOOKUP armor": "no result"} {
		if _, err := newTable(t, "").Run("ODDS "+command, rpg.Speaker{}, seed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", command, err, cause)
		}
	}
}

func TestLongHistogramsStaySmall(t *testing.T) {
	text := run(t, newTable(t, ""), "ODDS ROLL 30d100", seed).Text
	if lines := strings.Count(text, "\n"); lines < 10 || lines > 21 || !strings.Contains(text, "mean 1515.00") {
		t.Error(text)
	}
}

// The last two are refused, which must be no slower than an answer.
func BenchmarkLargeOdds(b *testing.B) {
	for _, command := range []string{
		"123 CHECK 10 VS 10 UNTIL 30", "SHOOT 99 AUTO 100 AIM LARGE DAMAGE 1d10+2 JAM 96 DIVE 50 AT a, b, c, d, e, f, g, h",
		"ROLL 100d100 TIMES 20", "DAMAGE 1d1000*1d1000 HP 5/900 CON 50 POISON",
	} {
		b.Run(command, func(b *testing.B) {
			table := newTable(b, "")
			for b.Loop() {
				_, _ = table.Run("ODDS "+command, rpg.Speaker{}, seed)
			}
		})
	}
}
