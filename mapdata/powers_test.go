package mapdata_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"cthulhoid/mapdata"
)

const rivers = `name = "Rivers"
victory = 2
first_year = 217
builds = "remote"

[powers.India]
[powers.Italy]
[powers."New York"]
letter = "y"
aliases = ["Yankee"]
colour = "#D55E00"
[powers.Britain]

[provinces.Del]
name = "Delhi"
kind = "land"
centre = true
home = "India"
start = "F"
fleet = ["Rom"]

[provinces.Rom]
name = "Rome"
kind = "land"
centre = true
home = "Italian"
owner = "yankee"
start = "Italy A"
fleet = ["Del", "Lon"]

[provinces.Lon]
name = "London"
kind = "land"
start = "Britain F"
fleet = ["Rom"]
`

func TestAMapNamesItsPowers(t *testing.T) {
	m := load(t, rivers)
	const want = "[{India  [] } {Italy  [Italian] } {New York Y [Yankee] #d55e00} {Britain B [England English British] }] {217 Spring remote}"
	if got := fmt.Sprint(m.Powers(), m.Rules()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if i, ok := m.FindPower("newyork"); i != 2 || !ok {
		t.Errorf("newyork is power %d, %t", i, ok)
	}
	if rome := m.Province(find(t, m, "Rom")); rome.Home != "Italy" || rome.Owner != "New York" || rome.StartPower != "Italy" || rome.Start != "A" {
		t.Errorf("Rome is %+v", rome)
	}
	if !m.Coastal(find(t, m, "Del")) {
		t.Error("no fleet can stand on the river at Delhi")
	}
}

func TestFaultsOfPowers(t *testing.T) {
	checkSlips(t, rivers, []slip{
		{"first_year = 217", "first_year = 0", "line 3: first_year must be from 1 to 9000, not 0"},
		{`"remote"`, `"far"`, "line 4: unknown builds far; use home, anywhere or remote"},
		{"[powers.Britain]", "[powers.Britain]\n[powers.Peru]", "line 13: Peru: it starts with no centre and no unit"},
		{"[powers.Britain]", "[powers.Britain]\n[powers.Yankee]", "line 13: Yankee: the name Yankee is taken by New York on line 8"},
		{"[powers.Britain]", "[powers.Britain]\n[powers.GM]", "line 13: GM: GM has another meaning in commands, so it cannot name a power"},
		{"[powers.Britain]", "[powers.Britain]\n[powers.'A<b>']", "line 13: A<b>: a power's name begins with a letter, and has two or more letters or digits, with no signs but . ' and -"},
		{"[powers.Britain]", "[powers.Britain]\nletter = 'Y'", "line 13: Britain: another power has the letter Y"},
		{"[powers.Britain]", "[powers.Britain]\n" + numbered(31, "[powers.P%d]\n"), "line 6: a map has from 2 to 34 powers, and this one has 35"},
		{`"y"`, `"m"`, "line 9: New York: letter is one of A to Z or a digit, and not M, which is the GM's"},
		{`"#D55E00"`, `"red"`, `line 11: New York: colour is written like "#d55e00", not red`},
		{`home = "India"`, `home = "Indai"`, "line 18: Del: unknown home Indai; did you mean India?"},
		{`start = "Britain F"`, "start = 'Britain F'\nowner = 'Britain'", "line 35: Lon: only a centre has an owner; add centre = true"},
		{`fleet = ["Del", "Lon"]`, "fleet = ['Del', 'Lon']\nposition = [1, 2]", "line 14: Del: position is missing; Rom has one, so every province needs one\n" +
			"line 32: Lon: position is missing; Rom has one, so every province needs one"},
	})
}

// Stored games name these maps, so they must never change.
func TestTheMapsForFewerPlayers(t *testing.T) {
	var got strings.Builder
	for _, name := range mapdata.BuiltinNames()[2:] {
		m := builtin(name)
		if graph(m) != graph(builtin("standard")) || m.Outlines() != builtin("standard").Outlines() {
			t.Errorf("%s does not share the standard board and its outlines", name)
		}
		if again := load(t, string(m.Source())); again != m {
			t.Errorf("%s is loaded a second time from its source", name)
		}
		units, opening := map[string]int{}, sha256.New()
		for _, id := range m.IDs() {
			if p := m.Province(id); p.Start != "" {
				units[p.StartPower]++
				fmt.Fprintln(opening, p.Code, p.Home, p.Owner, p.StartPower, p.Start)
			}
		}
		fmt.Fprintln(opening, m.Powers(), m.Rules(), m.Victory())
		fmt.Fprintf(&got, "%s %v %x\n", name, units, opening.Sum(nil)[:4])
	}
	const want = `france-austria map[Austria:3 France:3] 494d801d
germany-italy map[Germany:3 Italy:3] dfe86944
three-player map[England-Germany-Austria:9 France-Turkey:6 Russia-Italy:7] 315ea46c
four-player map[Austria-France:6 England:3 Germany-Turkey:6 Italy-Russia:7] 7175df4c
five-player map[:6 Austria:3 England:3 France:3 Russia:4 Turkey:3] be85fdf5
six-player map[:3 Austria:3 England:3 France:3 Germany:3 Russia:4 Turkey:3] 21207cbe
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
