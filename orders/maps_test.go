package orders_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

func readerFor(t testing.TB, variant board.Variant) (*orders.Reader, *mapdata.Map) {
	t.Helper()
	m, ok := mapdata.Builtin(variant.MapName())
	if !ok {
		t.Fatalf("no map for %s", variant)
	}
	names := orders.Names{Provinces: m.Names()}
	for _, canal := range m.Canals() {
		names.Canals = append(names.Canals, canal.Name)
	}
	for _, power := range append(variant.Powers(), board.Humans) {
		names.Powers = append(names.Powers, power.Names()...)
	}
	for _, lore := range board.Grimoire() {
		names.Spells = append(names.Spells, lore.Names()...)
	}
	return orders.NewReader(names), m
}

func TestEveryNameOnTheMapsReadsWhole(t *testing.T) {
	for _, variant := range []board.Variant{board.Cthulhoid, board.Standard} {
		r, m := readerFor(t, variant)
		names := m.Names()
		for i, a := range names {
			b := names[(i*7+11)%len(names)]
			for written, meant := range map[string]string{
				"A %[1]s - %[2]s":           "move A %[1]s to %[2]s",
				"%[2]s to %[1]s":            "move %[2]s to %[1]s",
				"%[1]s holds":               "hold %[1]s",
				"F(%[2]s) S %[1]s":          "support F %[2]s of %[1]s",
				"Build %[1]s":               "build %[1]s",
				"B %[2]s casts sds %[1]s":   "cast B %[2]s spell sds to %[1]s",
				"F %[2]s C A %[1]s - %[2]s": "convoy F %[2]s of A %[1]s to %[2]s",
			} {
				line, want := fmt.Sprintf(written, a, b), fmt.Sprintf(meant, a, b)
				if got := showLine(r, line); got != want {
					t.Errorf("%q\n got %s\nwant %s", line, got, want)
				}
			}
		}
	}
}

func TestEverySpellNameReadsWhole(t *testing.T) {
	r, _ := readerFor(t, board.Cthulhoid)
	for _, lore := range board.Grimoire() {
		for _, name := range lore.Names() {
			got := showLine(r, fmt.Sprintf("A Paz casts %s Ama; Spells: %[1]s, es", name))
			if want := fmt.Sprintf("cast A Paz spell %s to Ama | spells +%[1]s +es", name); got != want {
				t.Errorf("got %s\nwant %s", got, want)
			}
		}
	}
}

// slipsOf lists the line with each character in turn dropped, doubled, swapped with its neighbour in a word, or mistyped.
func slipsOf(line string) (slips []string) {
	for i := range len(line) {
		slips = append(slips, line[:i]+line[i+1:], line[:i+1]+line[i:], line[:i]+"k"+line[i+1:])
		if i+1 < len(line) && !strings.ContainsAny(line[i:i+2], " (") {
			slips = append(slips, line[:i]+line[i+1:i+2]+line[i:i+1]+line[i+2:])
		}
	}
	return slips
}

func TestOneSlipNeverMakesProse(t *testing.T) {
	r, _ := readerFor(t, board.Cthulhoid)
	for line := range strings.SplitSeq("A Paz - Ama|A Paz H|Army Paris holds|paris to berlin|Paz - Ama|A(Paz)-Ama|A Bog S A Paz - Ama|"+
		"Berlin supports Paris|F NTH C A Lon - Par|2A/F Bog casts gate Bog - Teh|A Paz casts pig|Build A Paz|Remove F Ama|A Paz disband|"+
		"Permit Yig Suez|Spells: sds, gate, woo|Setup 1: 2A/F Bog, A Paz, F Ama|Fleet North Sea moves to Norway|F Dak - A Dak", "|") {
		for _, slip := range slipsOf(line) {
			if !slices.ContainsFunc(r.Line(slip), func(item orders.Item) bool { return !errors.Is(item.Err, orders.ErrProse) }) {
				t.Errorf("%q is passed over as prose", slip)
			}
		}
	}
}

func BenchmarkNewReader(b *testing.B) {
	for b.Loop() {
		readerFor(b, board.Cthulhoid)
	}
}
