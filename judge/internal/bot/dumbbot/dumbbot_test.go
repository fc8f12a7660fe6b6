package dumbbot

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

func franceIn(t *testing.T, text string) *view.View {
	t.Helper()
	s, err := script.Parse([]byte("VARIANT standard\n"+strings.ReplaceAll(text, "; ", "\n")), nil)
	if err != nil {
		t.Fatal(err)
	}
	steps, _, err := s.Play()
	if err != nil {
		t.Fatal(err)
	}
	return steps[0].Turn.Before().ViewFor(board.France)
}

func TestStakesGoByPowersSizes(t *testing.T) {
	const position = "UNITS France: A Par; UNITS Germany: A Bur; CENTRES France: Par, Bre; CENTRES Germany: Mun, Ber, Kie"
	const germany = 3*3 + 4*3 + 16
	for turn, want := range map[string]map[string]int64{
		"Spring": {"Mun": 700 * germany, "Bel": 700 * 16, "Par": 300 * germany, "Bre": 0, "Pic": 0},
		"Autumn": {"Mun": 600 * germany, "Bel": 600 * 16, "Par": 400 * germany},
	} {
		v := franceIn(t, position+"; TURN "+turn+" 1901 Movement")
		for name, stake := range want {
			if p, _ := v.Map.Find(name); newValues(v).stake[p] != stake {
				t.Errorf("%s, %s: got %d, want %d", turn, name, newValues(v).stake[p], stake)
			}
		}
	}
}

func TestSlippingGoesByTheGap(t *testing.T) {
	p := player{rng: rand.New(rand.NewPCG(1, 1))}
	for next, want := range map[int64]int{1000: 5000, 950: 2500, 900: 0, 100: 0} {
		slips := 0
		for range 10_000 {
			slips += p.slip([]choice{{value: 1000}, {value: next}})
		}
		if slips < want*9/10 || slips > want*11/10 {
			t.Errorf("from 1000 to %d: %d slips in 10,000, want about %d", next, slips, want)
		}
	}
}

func TestItSupportsOnlyWhereItIsContested(t *testing.T) {
	const position = "UNITS France: A Pic, A Bur; CENTRES France: Par, Bre, Mar, Spa, Por, Mun, Kie, Ber, Hol; TURN Autumn 1901 Movement"
	for rival, supports := range map[string]bool{"UNITS England: A Bel": true, "UNITS England: A Lon": false} {
		lines := Orders(franceIn(t, rival+"; "+position), rand.New(rand.NewPCG(1, 1))).Lines()
		if text := strings.Join(lines, "\n"); !strings.Contains(text, "- Bel") || strings.Contains(text, " S ") != supports {
			t.Errorf("with %q: %q", rival, lines)
		}
	}
}

func TestItOrdersEveryUnit(t *testing.T) {
	m, _ := mapdata.Builtin("standard")
	position, err := judge.Start(board.Standard.Rules(), m, 1)
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for !position.Phase().IsZero() && position.Phase().Year < 1915 {
		var sheets []*view.Sheet
		for _, power := range position.Roster().Powers() {
			sheet := Orders(position.ViewFor(power), rng)
			if missing := sheet.Missing(); len(missing) > 0 {
				t.Errorf("%s, %s: no order for %q", position.Phase(), power, missing)
			}
			sheets = append(sheets, sheet)
		}
		position = position.Play(sheets...).After()
	}
	end := position.ViewFor(board.GM)
	if neutral := slices.DeleteFunc(slices.Clone(m.Centres()), func(p mapdata.ID) bool { return end.Owners[p] != board.Nobody }); len(neutral) > 3 {
		t.Errorf("%d centres are still neutral", len(neutral))
	}
}
