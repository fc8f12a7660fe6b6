package bot

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/view"
)

// viewOf gives a power's view of the position in which a script's last turn is ordered.
func viewOf(t *testing.T, power board.Power, text string) *view.View {
	t.Helper()
	variant := board.Cthulhoid
	if board.Standard.Has(power) {
		variant = board.Standard
	}
	return positionOf(t, variant, text).ViewFor(power)
}

func positionOf(t *testing.T, variant board.Variant, text string) *judge.Position {
	t.Helper()
	s, err := script.Parse([]byte("VARIANT "+string(variant)+"\n"+strings.ReplaceAll(text, "; ", "\n")), nil)
	if err != nil {
		t.Fatal(err)
	}
	steps, _, err := s.Play()
	if err != nil {
		t.Fatal(err)
	}
	last := steps[len(steps)-1]
	if last.Turn == nil {
		t.Fatalf("%s has nothing to order", last.Phase)
	}
	return last.Turn.Before()
}

const (
	spring = "; TURN Spring 1931 Movement"
	autumn = "; TURN Autumn 1931 Movement"
	winter = "; TURN Winter 1931 Adjustment"
)

// situations have an evident best play. Each wanted pattern must match one of the bot's orders.
var situations = map[string]struct {
	power  board.Power
	script string
	want   []string
}{
	"supports its attack on a human army": {board.Yig,
		"UNITS Yig: A Paz, A Ama; UNITS Humans: A Bog; CENTRES Yig: Paz, Ama, Ven, Lim, Rec, Asu" + autumn,
		[]string{`^A \w+ - Bog`, `S A \w+ - Bog`}},
	"sends its Great Old One alone": {board.Yig,
		"UNITS Yig: 2A/F Ama; UNITS Humans: A Bog, A Rec, A Paz; CENTRES Yig: Ama" + autumn,
		[]string{`2A/F Ama - (Bog|Rec|Paz)`}},
	"stays in a centre until it changes hands": {board.France,
		"UNITS France: A Mun; CENTRES France: Par, Kie, Ber" + autumn,
		[]string{`A Mun H`}},
	"guards a centre": {board.France,
		"UNITS France: A Gas; UNITS Italy: A Pie; CENTRES France: Mar, Par, Bre, Spa, Por" + autumn,
		[]string{`A Gas - Mar`}},
	"convoys": {board.England,
		"UNITS England: A Yor, F Nth; CENTRES England: Lon, Edi, Lvp" + spring,
		[]string{`A Yor - \w+ via convoy`, `F Nth C A Yor`}},
	"crosses an ocean": {board.Cthulhu,
		"UNITS Cthulhu: F ATL; CENTRES Cthulhu: Dak" + spring,
		[]string{`F ATL - `}},
	"changes form to leave an island": {board.Tsathoggua,
		"UNITS Tsathoggua: A Auc; CENTRES Tsathoggua: Auc" + spring,
		[]string{`A Auc - F Auc`}},
	"destroys a Great Old One": {board.Yig,
		"UNITS Yig: 2A Ama; UNITS Glaaki: 2A/F Bog; CENTRES Yig: Ama, Rec, Paz, Ven; SPELLS Yig: sds" + autumn,
		[]string{`casts sds Bog`, `2A Ama H`}},
	"keeps a spell that has no good target": {board.Yig,
		"UNITS Yig: A Ama; UNITS Humans: A Bog, A Rec, A Paz; CENTRES Yig: Ama; SPELLS Yig: woa, woo, dominate" + spring,
		[]string{`^A Ama`}},
	"downs a flier": {board.Yig,
		"UNITS Yig: 2A Ama; UNITS Hastur: 2B Bog; CENTRES Yig: Ama, Rec, Paz, Ven; SPELLS Yig: woa" + autumn,
		[]string{`casts woa Bog`, `2A Ama H`}},
	"sinks a stack": {board.Yig,
		"UNITS Yig: 2A/F Ama; UNITS Cthulhu: F GUB, F GUB, F GUB; CENTRES Yig: Ama, Rec, Paz, Bog, Ven, Lim; SPELLS Yig: woo" + spring,
		[]string{`casts woo GUB`, `2A/F Ama H`}},
	"dominates a rival in a centre": {board.Yig,
		"UNITS Yig: A Ama; UNITS Glaaki: A Bog; CENTRES Yig: Ama, Rec, Paz, Ven; SPELLS Yig: dominate" + autumn,
		[]string{`casts dominate Bog`, `A Ama H`}},
	"retreats into a centre": {board.France,
		"UNITS France: A Bur; UNITS Germany: A Mun, A Ruh; CENTRES France: Par, Mar" + autumn +
			"; Germany: A Mun - Bur; Germany: A Ruh S A Mun - Bur; TURN Autumn 1931 Retreat",
		[]string{`A Bur - Bel`}},
	"builds a fleet on an island": {board.Glaaki,
		"UNITS Glaaki: 2A/F Syd; CENTRES Glaaki: Syd, Auc" + winter,
		[]string{`Build F Auc`}},
	"removes its Great Old One last": {board.Yig,
		"UNITS Yig: 2A/F Auc, A Paz; CENTRES Yig: Paz" + winter,
		[]string{`Remove A Paz`}},
}

func TestEvidentPlay(t *testing.T) {
	for name, c := range situations {
		t.Run(name, func(t *testing.T) {
			v := viewOf(t, c.power, c.script)
			for seed := range uint64(5) {
				lines := checkedOrders(t, Memory{Power: c.power}, v, seed).Lines()
				matched := len(lines) == len(c.want)
				for _, want := range c.want {
					matched = matched && slices.ContainsFunc(lines, regexp.MustCompile(want).MatchString)
				}
				if !matched {
					t.Errorf("seed %d: got %q, want %q", seed, lines, c.want)
				}
			}
		})
	}
}

func TestTheSeedDecides(t *testing.T) {
	for name, player := range map[string]func(*view.View, uint64) *view.Sheet{"Orders": Orders, "Random": Random} {
		for power, turn := range map[board.Power]string{board.Glaaki: "TURN Pre-1930", board.Russia: "TURN Spring 1901 Movement"} {
			v := viewOf(t, power, turn)
			first, varies := player(v, 0).Lines(), false
			if again := player(v, 0).Lines(); !slices.Equal(first, again) {
				t.Errorf("%s, %s: one seed gave %q and %q", name, v.Phase, first, again)
			}
			for seed := range uint64(20) {
				varies = varies || !slices.Equal(first, player(v, seed).Lines())
			}
			if !varies {
				t.Errorf("%s, %s: every seed gave %q", name, v.Phase, first)
			}
		}
	}
}

func TestAViewerWithNoSeatOrdersNothing(t *testing.T) {
	for _, viewer := range []board.Power{board.Observer, board.GM} {
		v := viewOf(t, viewer, "TURN Pre-1930")
		if lines := append(Orders(v, 1).Lines(), Random(v, 1).Lines()...); len(lines) > 0 {
			t.Errorf("%s: %q", viewer, lines)
		}
	}
}

func TestEverySpellHasAUse(t *testing.T) {
	for _, lore := range board.Grimoire() {
		if _, known := spellUses[lore.Spell]; !known {
			t.Errorf("bots would never choose %s", lore.Spell)
		}
	}
}
