package mapdata_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"testing"

	"cthulhoid/mapdata"
)

func TestTheManualsExampleReadsAsWritten(t *testing.T) {
	plain, _ := manualExamples(t)
	const want = `Miskatonic 2 <nil>
&{Ark Arkham [] land true false North America [nc sc]    }
&{Inn Innsmouth [Devil Reef] land true false North America []    }
&{Sen Sentinel Hill [] impassable false false  []    }
&{BAY Ipswich Bay [] sea false false  []    }
&{SND The Sound [] sea false false  []    }
Ark land [2] [2 3 4 5] Ark/nc[{4 0} {2 0}] Ark/sc[{5 0}]
Inn land [1] [1 4] Inn[{1 1} {4 0}]
Sen impassable [] [1] Sen[]
BAY sea [] [1 2 5] BAY[{1 1} {2 0} {5 0}]
SND sea [] [1 4] SND[{1 2} {4 0}]
[{Annisquam [4 5] [1 2]}]
`
	if got := contents(load(t, plain)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// A stored game holds its map file, which borrows a built-in picture by name
// and would no longer load if that picture had other borders.
func TestBuiltInGraphsNeverChange(t *testing.T) {
	for name, want := range map[string]string{"standard": "63f27b4516ee391b", "world": "ef65c0b2633326f9"} {
		if got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(graph(builtin(name))))); got != want {
			t.Errorf("the %s graph has changed, to %s: add the new map under a new name", name, got)
		}
	}
}

func TestTheWorldHasWhatThePrintedRulesFix(t *testing.T) {
	m := builtin("Cthulhoid")
	if m.Len() != 175 || len(m.Centres()) != 79 || m.Victory() != 36 {
		t.Errorf("%d provinces and %d centres, %d to win", m.Len(), len(m.Centres()), m.Victory())
	}
	for _, code := range []string{"ATL", "PAC", "IND", "SOU"} {
		id := find(t, m, code)
		if m.Province(id).Terrain != mapdata.HighSea || slices.ContainsFunc(m.Neighbours(id), m.Coastal) {
			t.Errorf("%s is not a High Sea clear of land", code)
		}
	}
	for want, seas := range [][2]string{{"SEP", "CAR"}, {"EMS", "RED"}} {
		if got, ok := m.CanalBetween(find(t, m, seas[0]), find(t, m, seas[1])); !ok || got != want {
			t.Errorf("the canal between %v: got %d, %v", seas, got, ok)
		}
	}
	if !m.Province(find(t, m, "Sahara")).Desert || m.Province(find(t, m, "Himalayas")).Terrain != mapdata.Impassable {
		t.Error("the Sahara or the Himalayas are ordinary land")
	}
	for _, id := range m.Centres() {
		if m.Province(id).Continent == "" {
			t.Errorf("%s has no continent", m.Province(id).Code)
		}
	}
}

func TestTheStandardMapHasItsHomes(t *testing.T) {
	m := builtin("STANDARD")
	if m.Len() != 76 || len(m.Centres()) != 34 || m.Victory() != 18 {
		t.Errorf("%d provinces and %d centres, %d to win", m.Len(), len(m.Centres()), m.Victory())
	}
	got := map[string]string{}
	for _, id := range m.Centres() {
		if p := m.Province(id); p.Home != "" {
			got[p.Home] += p.Code + ":" + p.Start + " "
		}
	}
	want := map[string]string{
		"Austria": "Bud:A Tri:F Vie:A ", "England": "Edi:F Lvp:A Lon:F ", "France": "Bre:F Mar:A Par:A ",
		"Germany": "Ber:A Kie:F Mun:A ", "Italy": "Nap:F Rom:A Ven:A ", "Russia": "Mos:A Sev:F Stp:F/sc War:A ",
		"Turkey": "Ank:F Con:A Smy:A ",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDistanceCountsBordersOfEveryKind(t *testing.T) {
	plain, _ := manualExamples(t)
	m := load(t, plain+"[provinces.Far]\nname = 'Far Away'\nkind = 'land'")
	for _, c := range []struct {
		from, to string
		want     int
	}{{"Ark", "Ark", 0}, {"Ark", "Sen", 1}, {"BAY", "SND", 1}, {"Sen", "BAY", 2}, {"Inn", "SND", 2}} {
		if got := m.Distance(find(t, m, c.from), find(t, m, c.to)); got != c.want {
			t.Errorf("%s to %s: got %d, want %d", c.from, c.to, got, c.want)
		}
	}
	if got := m.Distance(1, find(t, m, "Far")); got <= m.Len() {
		t.Errorf("a province with no borders is only %d away", got)
	}
}

func TestFindTakesWhatPlayersTypeAndNeverGuesses(t *testing.T) {
	m := builtin("world")
	for typed, want := range map[string]string{
		"paz": "Paz", "LA\tPAZ": "Paz", "Bogotá": "Bog", "R’lyeh": "Rly", "dar-es-salaam": "Des",
		"Peking": "Pei", "Johann": "Joh", "Mad": "Mad",
		"Sou":     "SOU",
		"South":   "South could be South China Sea, South East Pacific, South Pacific, South West Atlantic or Southern Ocean",
		"Jo":      "no province Jo; did you mean Joh?",
		"Bogata":  "no province Bogata; did you mean Bogota?",
		"Yuggoth": "no province Yuggoth",
		"Zz\nzzz": `no province "Zz\nzzz"`,
		"--":      "no province is named",
	} {
		id, err := m.Find(typed)
		got := m.Province(id).Code
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestFindCoast(t *testing.T) {
	m := builtin("standard")
	stp := find(t, m, "St. Petersburg")
	for typed, want := range map[string]string{"NC": "Stp/nc", "(south coast)": "Stp/sc", "n": "Stp/nc", "ec": "Stp", "": "Stp"} {
		coast, ok := m.FindCoast(stp, typed)
		if got := m.Label(mapdata.Place{Province: stp, Coast: coast}); got != want || ok != (coast != 0) {
			t.Errorf("%q: got %s, %v", typed, got, ok)
		}
	}
}

func TestAStoredBuiltInMapIsNotLoadedTwice(t *testing.T) {
	if m := builtin("world"); load(t, string(m.Source())) != m {
		t.Error("Load made a second copy")
	}
	if _, ok := mapdata.Builtin("atlantis"); ok {
		t.Error("found a map that is not built in")
	}
}
