package mapdata_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cthulhoid/mapdata"
)

const isles = `# Made for these tests.
RED (RUDDY:X) ARK INN
A INN
F ARK/NC
NEW+YORK (YANKEE) KIN
F KIN
UNOWNED DUN

Arkham = ark
Arkham (north coast) = ark/nc
Arkham (south coast) = ark/sc
Innsmouth = inn devil+reef port ips?
Kingsport = kin port
Dunwich = dun
Ipswich Bay = bay
The Sound = snd
Sentinel Hill = sen

COAST ARK/NC ABUTS BAY INN
COAST ARK/SC ABUTS SND
COAST ark    ABUTS BAY SND INN KIN DUN
COAST INN    ABUTS ARK/NC BAY Kin
COAST KIN    ABUTS ark Inn SND
LAND  DUN    ABUTS ARK SEN
WATER BAY    ABUTS ARK/NC INN
WATER SND    ABUTS ARK/SC KIN
SHUT  SEN    ABUTS DUN
`

// importing imports top.map, which has isles.map and other files beside it.
func importing(top string, others ...string) (*mapdata.Map, error) {
	files := map[string]string{"top.map": top, "isles.map": isles}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = others[i+1]
	}
	return mapdata.Import("top.map", func(name string) ([]byte, error) {
		if !fs.ValidPath(name) {
			panic("asked for " + name)
		}
		if text, ok := files[name]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	})
}

func imported(t *testing.T, top string) *mapdata.Map {
	t.Helper()
	m, err := importing(top)
	if err != nil {
		t.Fatalf("%s: %v", top, err)
	}
	return m
}

func TestEachDirectiveShowsInTheMapFile(t *testing.T) {
	for lines, wants := range map[string][]string{
		"": {
			"victory = 3\nfirst_year = 1901\nbuilds = \"home\"\n",
			"[powers.Red]\nletter = \"X\"\naliases = [\"Ruddy\"]\n\n[powers.\"New York\"]\nletter = \"Y\"\n",
			"start = \"F/nc\"\narmy = [\"Inn\", \"Kin\", \"Dun\"]\ncoasts.nc = [\"BAY\", \"Inn\"]\ncoasts.sc = [\"SND\"]\n",
			"aliases = [\"devil reef\"]\n", "army = [\"Ark\"]\nfleet = [\"Ark/nc\", \"BAY\", \"Kin\"]\n", "army = [\"Ark\"]\nair = [\"Sen\"]\n",
		},
		"begin fall 1570 movement\nvictory 2 2\nrule build_any": {"victory = 2\nfirst_year = 1570\nfirst_season = \"autumn\"\nbuilds = \"anywhere\""},
		"RULE REMOTE_BUILDS BUILD_ANY !BUILD_ANY":               {`builds = "remote"`},
		"LAND SEN":                   {"kind = \"land\"\narmy = [\"Dun\"]\n"},
		"DROP SEN":                   {"centre = true\narmy = [\"Ark\"]\n\n"},
		"UNOWNED -DUN":               {"victory = 2\n"},
		"RED -INN":                   {"centre = true\nstart = \"Red A\"\n"},
		"RED DUN":                    {"centre = true\nhome = \"Red\"\narmy = [\"Ark\"]\nair"},
		"RED\nOWNS DUN\nOWNS ARK":    {"centre = true\nowner = \"Red\"\n", "home = \"Red\"\nowner = \"none\"\nstart = \"Red A\"\n"},
		"RED\nHOMES DUN":             {"centre = true\nstart = \"Red F/nc\"\n"},
		"RED\nUNITS\nF BAY":          {"home = \"Red\"\narmy", "kind = \"sea\"\nstart = \"Red F\"\n"},
		"NEW+YORK\nA ARK":            {"start = \"New York A\"\n"},
		"RED -> BLUE":                {"[powers.Blue]", `home = "Blue"`},
		"BLUE DUN\nUNPLAYED RED":     {"\"Arkham\"\nkind = \"land\"\ncentre = true\narmy"},
		"KIN -> Kadath = kad":        {"[provinces.Kad]", "home = \"New York\"\nstart = \"F\"", `fleet = ["Ark/sc", "Kad"]`},
		"RED\nA KAD\nKIN -> K = kad": {"home = \"New York\"\nstart = \"Red A\""},
		"AMEND BAY ABUTS SND -INN\nAMEND SND ABUTS BAY\nAMEND INN ABUTS -BAY": {"fleet = [\"Ark/nc\", \"SND\"]\n"},
	} {
		source := string(imported(t, "USE isles\n"+lines).Source())
		for _, want := range wants {
			if !strings.Contains(source, want) {
				t.Errorf("after %q there is no %q in\n%s", lines, want, source)
			}
		}
	}
}

func TestTheStandardFilesAreKnown(t *testing.T) {
	// Neighbours may be listed in another order.
	sorted := func(graph string) string {
		return regexp.MustCompile(`\[.*?\]`).ReplaceAllStringFunc(strings.ToLower(graph), func(list string) string {
			return fmt.Sprint(slices.Sorted(slices.Values(regexp.MustCompile(`{.*?}|\d+`).FindAllString(list, -1))))
		})
	}
	ours, m := builtin("standard"), imported(t, "map STANDARD")
	if sorted(graph(m)) != sorted(graph(ours)) || m.Outlines() != ours.Outlines() || m.Victory() != 18 {
		t.Errorf("it is not our standard map:\n%s", graph(m))
	}
	for _, id := range m.IDs() {
		if got, want := fmt.Sprint(m.Province(id)), fmt.Sprint(ours.Province(id)); !strings.EqualFold(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if smaller := imported(t, "USE standard\nDROP SYR"); smaller.Outlines() != nil || strings.Count(string(smaller.Source()), "position = ") != smaller.Len() {
		t.Error("a map with other borders should have the standard one's positions, and not its outlines")
	}
}

func TestAFaultOfAnImportHasItsFileAndLine(t *testing.T) {
	for line, want := range map[string]string{
		"USE top":                  "top.map, line 2: the includes make a loop: top.map includes top.map",
		"USE loop.txt":             "loop.txt, line 1: the includes make a loop: top.map includes loop.txt includes TOP.map",
		"USE ../isles":             "top.map, line 2: ../isles is outside the map's folder",
		"USE a/../../isles":        "top.map, line 2: a/../../isles is outside",
		"USE /etc/isles":           "top.map, line 2: /etc/isles is outside",
		`USE ..\isles`:             `top.map, line 2: ..\isles is outside`,
		"USE lost":                 "top.map, line 2: there is no file lost.map beside the map",
		"PORT BAY":                 "top.map, line 2: the judge does not play PORT",
		"AMEND BAY ABUTS ~SND":     "top.map, line 2: the judge does not play ~SND: ~ marks a weak crossing",
		"AMEND BAY ABUTS SND(ARK)": "top.map, line 2: the judge does not play SND(ARK)",
		"RULE NO_DRAW":             "top.map, line 2: the judge does not play the rule NO_DRAW",
		"in spring: water DUN":     "top.map, line 2: the judge does not play IN",
		"RED &SC":                  "top.map, line 2: the judge does not play &SC",
		"VICTORY 3 2":              "top.map, line 2: the judge does not play a VICTORY that changes",
		"VICTORY 9":                "top.map, line 2: victory is 9, but the map has only 4 centres",
		"AMEND BAY ABUTS SND":      "top.map, line 2: BAY lists SND under fleet, but SND (isles.map, line 26) does not list BAY",
		"AMEND BAY ABUTS X\x1bZ":   "top.map, line 2: there is no place X?Z",
		"RED\nF DUN":               "top.map, line 3: Dun: Red F cannot start here",
		"REDD\nA DUN":              "top.map, line 2: Redd is no directive, and as a power it has no centre",
		"UNPLAYED RED":             "isles.map, line 5: a map has from 2 to 34 powers, and this one has 1",

		strings.Repeat("USE isles\n", 70):  "a map includes at most 64 files",
		strings.Repeat("RED\n", 20_000):    "top.map: too many lines",
		"UNOWNED" + numbered(3000, " P%d"): "top.map: too many places",
		"USE big big":                      "top.map, line 2: the map's files are too large",
	} {
		_, err := importing("USE isles\n"+line, "loop.txt", "USE TOP", "big.map", strings.Repeat("#", mapdata.MaxSize/2))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %.40q:\n got %v\nwant %s", line, err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(isles)
	f.Add("USE isles\nDunwich = dun \x7f")
	f.Add("USE isles\nRED -> BLUE (:B) -ARK DUN\nOWNS INN\nKIN -> Kadath = kad\nDROP SEN\nAMEND BAY ABUTS -INN\nBEGIN WINTER 1 ADJUSTMENTS")
	f.Add("USE standard\nUNPLAYED ALL EXCEPT FRANCE ITALY\nLAND SWI\nDROP SPA/NC\nHOMES PAR")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := importing(text)
		if err != nil {
			if strings.Contains(err.Error(), "not valid TOML") {
				t.Errorf("the import wrote a broken file: %v", err)
			}
			return
		}
		if graph(load(t, string(m.Source()))) != graph(m) {
			t.Error("its map file has other borders")
		}
	})
}
