package mapdata_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cthulhoid/mapdata"
)

// linked is a map of n lands, with a border wherever joins says so for a < b.
func linked(t testing.TB, n int, joins func(a, b int) bool) *mapdata.Map {
	lists := make([]string, n)
	for b := range n {
		for a := range b {
			if joins(a, b) {
				lists[a], lists[b] = lists[a]+fmt.Sprintf("'P%d', ", b), lists[b]+fmt.Sprintf("'P%d', ", a)
			}
		}
	}
	var text strings.Builder
	text.WriteString("name = 'Linked'\nvictory = 1\n")
	for i, list := range lists {
		fmt.Fprintf(&text, "[provinces.P%d]\nname = 'Land %[1]d'\nkind = 'land'\ncentre = true\narmy = [%s]\n", i, list)
	}
	return load(t, text.String())
}

func grid(side int) func(a, b int) bool {
	return func(a, b int) bool { return b == a+side || (b == a+1 || b == a+side+1) && b%side != 0 }
}

func TestADiagramShowsEveryBorderAndNoOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct {
		m           *mapdata.Map
		mostUnshown int
	}{
		"one land":    {linked(t, 1, nil), 0},
		"two lands":   {linked(t, 2, grid(2)), 0},
		"islands":     {linked(t, 5, func(_, _ int) bool { return false }), 0},
		"star":        {linked(t, 9, func(a, _ int) bool { return a == 0 }), 0},
		"chain":       {linked(t, 12, func(a, b int) bool { return b == a+1 }), 0},
		"holed grid":  {linked(t, 49, func(a, b int) bool { return grid(7)(a, b) && random.IntN(4) > 0 }), 0},
		"all to all":  {linked(t, 7, func(_, _ int) bool { return true }), 6},
		"at random":   {linked(t, 30, func(_, _ int) bool { return random.IntN(7) == 0 }), 25},
		"standard":    {builtin("standard"), 0},
		"by position": {imported(t, "USE standard\nDROP SYR"), 0},
	} {
		o := c.m.Diagram()
		shown := map[[2]mapdata.ID]bool{}
		for _, b := range o.Borders {
			if b.Right != 0 && !c.m.Adjacent(b.Left, b.Right) {
				t.Errorf("%s: %d touches %d, which it does not border", name, b.Left, b.Right)
			}
			shown[[2]mapdata.ID{min(b.Left, b.Right), max(b.Left, b.Right)}] = true
		}
		for _, a := range c.m.IDs() {
			for _, b := range c.m.Neighbours(a) {
				if pair := [2]mapdata.ID{a, b}; a < b && !shown[pair] && !slices.Contains(o.Unshown, pair) {
					t.Errorf("%s: the border %v is lost", name, pair)
				}
				if here, there := o.Shapes[a].Anchors[0], o.Shapes[b].Anchors[0]; math.Hypot(float64(here.X-there.X), float64(here.Y-there.Y)) < 30 {
					t.Errorf("%s: %d and %d have no room between them", name, a, b)
				}
			}
		}
		if len(o.Unshown) > c.mostUnshown {
			t.Errorf("%s: %d borders are unshown, and %d at most should be", name, len(o.Unshown), c.mostUnshown)
		}
	}
}

func TestADiagramHasNorthAtTheTop(t *testing.T) {
	m := builtin("standard")
	at := func(code string) mapdata.Point { return m.Diagram().Shapes[find(t, m, code)].Anchors[0] }
	if at("Nwy").Y > at("Mun").Y || at("Mun").Y > at("Tun").Y || at("Por").X > at("Mun").X || at("Mun").X > at("Sev").X {
		t.Errorf("Norway %v, Munich %v, Tunis %v, Portugal %v, Sevastopol %v", at("Nwy"), at("Mun"), at("Tun"), at("Por"), at("Sev"))
	}
}

func BenchmarkDiagram(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, m := range map[string]*mapdata.Map{
		"196": linked(b, 196, grid(14)), "961": linked(b, 961, grid(31)),
		"chain of 1000":  linked(b, 1000, func(a, b int) bool { return b == a+1 }),
		"1000 islands":   linked(b, 1000, func(_, _ int) bool { return false }),
		"1000 at random": linked(b, 1000, func(_, _ int) bool { return random.IntN(125) == 0 }),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				load(b, string(m.Source())).Diagram()
			}
		})
	}
}
