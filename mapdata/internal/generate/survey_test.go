package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cthulhoid/mapdata"
)

// A toy world, measured in pixels: a band of land from side to side, in three provinces, between two seas.
var (
	toySheet = sheet{frame{300, 180, false}, -1000, func(p point) point { return p }}
	toyLand  = [][]point{{{-10, 60}, {310, 60}, {310, 120}, {-10, 120}}}
)

const toySites = `code	name	kind	centre	sites	notes
Wes	West	land	yes	50,90	one-coast alias=Far_West
Mid	Middle	land	no	150,90	coasts=sc:SOU/nc desert
Eas	East	impassable	no	250,90	-
NOR	North	sea	no	150,20	canal=Cut:NOR,SOU:Wes,Mid
SOU	South	sea	no	150,160	-`

const toyMap = `name = "Toy"
victory = 1

[provinces.Wes]
name = "West"
aliases = ["Far West"]
kind = "land"
centre = true
army = ["Mid"]
fleet = ["Mid/nc", "Mid/sc", "NOR", "SOU"]

[provinces.Mid]
name = "Middle"
kind = "land"
desert = true
army = ["Wes"]
coasts = { sc = ["SOU", "Wes"], nc = ["NOR", "Wes"] }
air = ["Eas"]

[provinces.Eas]
name = "East"
kind = "impassable"
air = ["Mid", "NOR", "SOU"]

[provinces.NOR]
name = "North"
kind = "sea"
fleet = ["Mid/nc", "Wes"]
air = ["Eas"]

[provinces.SOU]
name = "South"
kind = "sea"
fleet = ["Mid/sc", "Wes"]
air = ["Eas"]

[[canals]]
name = "Cut"
seas = ["NOR", "SOU"]
banks = ["Wes", "Mid"]
`

func toySurvey(t *testing.T) *survey {
	t.Helper()
	s, err := newSurvey(toySheet, toySites, toyLand)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSitesGiveBothGraphAndPicture(t *testing.T) {
	s := toySurvey(t)
	if got := string(s.mapFile("name = \"Toy\"\nvictory = 1")); got != toyMap {
		t.Errorf("got the map file\n%s", got)
	}
	file := s.outlines()
	if north, south := file.Anchors["Mid/nc"][0], file.Anchors["Mid/sc"][0]; north[1] > 85 || south[1] < 95 {
		t.Errorf("the coasts are anchored at %v and %v", north, south)
	}
	if canal := file.Canals["Cut"]; len(canal) < 2 || canal[0][1]+canal[len(canal)-1][1] != 60+120 {
		t.Errorf("the canal does not run from shore to shore: %v", canal)
	}
}

func TestAPictureMustMatchAFixedGraph(t *testing.T) {
	graph, _, _ := strings.Cut(toyMap, "[[canals]]")
	graph = strings.NewReplacer(`army = ["Mid"]`, "air = ['Eas']", `army = ["Wes"]`, "", `air = ["Mid",`, `air = ["Wes", "Mid",`).Replace(graph)
	fixed, err := mapdata.Load([]byte(graph))
	if err != nil {
		t.Fatal(err)
	}
	const want = "the picture has the false border Mid-Wes (army)\nthe picture lacks the border Eas-Wes (air)"
	if err := toySurvey(t).compare(fixed); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestFaultySitesAreRefused(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"50,90", "50,20", "Wes: site 1 is in the wrong element"},
		{"50,90", "50,north", `line 2: "north" is not a number`},
		{"50,90", "-", "line 2: Wes has no site"},
		{"\tyes", "", "line 2: want 6 columns"},
		{"impassable", "hill", `line 4: unknown kind "hill"`},
		{"desert", "dessert", `line 3: cannot read the note "dessert"`},
		{"one-coast", "", "Wes has an undeclared second coast"},
		{"sc:SOU", "sc:Wes", "Wes must border exactly one of Mid's coasts"},
		{"South\tsea", "South\thigh-sea", "Mid and SOU put a High Sea on a shore"},
		{"250,90", "250,90 10,90 110,90", "Eas and Wes meet twice"},
		{"one-coast", "one-coast cut=50:100,60 cut=50:100,120", "Mid and Wes meet for only"},
		{"one-coast", "one-coast cut=3:100,50;100,130", "nearly touch"},
	} {
		_, err := newSurvey(toySheet, strings.Replace(toySites, c.old, c.replacement, 1), toyLand)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q for %q: got %v, want %s", c.replacement, c.old, err, c.want)
		}
	}
}

func TestOtherCoastlinesAreRefused(t *testing.T) {
	if _, err := readLand("world.tsv"); err == nil || !strings.Contains(err.Error(), "not land-50m.json") {
		t.Errorf("got %v", err)
	}
}

func TestTheCommittedMapsAreWhatTheSitesMake(t *testing.T) {
	path := os.Getenv("CTHULHOID_LAND")
	if path == "" {
		t.Skip("set CTHULHOID_LAND to land-50m.json")
	}
	land, err := readLand(path)
	if err != nil {
		t.Fatal(err)
	}
	const committed = "../../builtin"
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(committed)); err != nil {
		t.Fatal(err)
	}
	if err := generate(land, folder); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"world.toml", "world.json", "standard.json"} {
		want, _ := os.ReadFile(filepath.Join(committed, name))
		if got, err := os.ReadFile(filepath.Join(folder, name)); err != nil || string(got) != string(want) {
			t.Errorf("%s is stale: run go generate", name)
		}
	}
}
