package mapdata_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"cthulhoid/mapdata"
)

// manualExamples returns the map files in the manual: one with no outlines, and one with.
func manualExamples(t testing.TB) (plain, outlined string) {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(readFile(t, "../docs/maps.md"), -1)
	if len(blocks) != 3 {
		t.Fatalf("the manual has %d examples, and the tests know of 3", len(blocks))
	}
	load(t, blocks[1][1]) // the one with its own powers
	return blocks[0][1], blocks[2][1]
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func load(t testing.TB, text string) *mapdata.Map {
	t.Helper()
	m, err := mapdata.Load([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func builtin(name string) *mapdata.Map {
	m, _ := mapdata.Builtin(name)
	return m
}

func find(t testing.TB, m *mapdata.Map, name string) mapdata.ID {
	t.Helper()
	id, err := m.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

// edited replaces the first old in text, which must have one.
func edited(t testing.TB, text, old, replacement string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("the map has no %q to change", old)
	}
	return strings.Replace(text, old, replacement, 1)
}

// places returns each named coast of id, or else the whole province.
func places(m *mapdata.Map, id mapdata.ID) []mapdata.Place {
	var coasts []mapdata.Place
	for i := range m.Province(id).Coasts {
		coasts = append(coasts, mapdata.Place{Province: id, Coast: mapdata.Coast(i + 1)})
	}
	if coasts == nil {
		return []mapdata.Place{{Province: id}}
	}
	return coasts
}

// graph spells out every border, one province to a line.
func graph(m *mapdata.Map) string {
	var text strings.Builder
	for _, id := range m.IDs() {
		fmt.Fprint(&text, m.Province(id).Code, " ", m.Province(id).Terrain, " ", m.Army(id), m.Neighbours(id))
		for _, place := range places(m, id) {
			fmt.Fprint(&text, " ", m.Label(place), m.Fleet(place))
		}
		text.WriteByte('\n')
	}
	fmt.Fprintln(&text, m.Canals())
	return text.String()
}

// contents spells out all that a map says.
func contents(m *mapdata.Map) string {
	var text strings.Builder
	fmt.Fprintln(&text, m.Name(), m.Victory(), m.Outlines())
	for _, id := range m.IDs() {
		fmt.Fprintln(&text, m.Province(id))
	}
	return text.String() + graph(m)
}

// numbered repeats format for each number below n.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}
