package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAdjudicateShowsEachViewerTheirOwn(t *testing.T) {
	const game = "VARIANT cthulhoid\nUNITS Yig: A Bog\nUNITS Ithaqua: A Mos\nTURN Spring 1931 Movement\n"
	for as, seen := range map[string]bool{"": true, "ithaqua": true, "Yig": false, "observer": false} {
		for _, asJSON := range []bool{false, true} {
			var out strings.Builder
			if err := (adjudication{as: as, asJSON: asJSON}).run("-", strings.NewReader(game), &out); err != nil {
				t.Fatal(err)
			}
			if strings.Contains(out.String(), "A Mos") != seen {
				t.Errorf("--as %q gave:\n%s", as, &out)
			}
		}
	}
	if err := (adjudication{as: "France"}).run("-", strings.NewReader(game), &strings.Builder{}); err == nil {
		t.Error("France may look at a Cthulhoid game")
	}
}

func TestAdjudicateFindsAMapBesideItsScript(t *testing.T) {
	proving, err := os.ReadFile("../../testdata/proving.toml")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for name, data := range map[string][]byte{
		"own.toml": proving,
		"game.txt": []byte("VARIANT cthulhoid\nMAP own.toml\nUNITS Yig: A Paz\nTURN S1931M\nYig: A Paz - Mat"),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	if err := (adjudication{asJSON: true}).run(filepath.Join(folder, "game.txt"), nil, &out); err != nil || !strings.Contains(out.String(), `"A Mat"`) {
		t.Errorf("got %s, %v", &out, err)
	}
}
