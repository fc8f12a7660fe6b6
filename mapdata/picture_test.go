package mapdata_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cthulhoid/mapdata"
)

// islands wraps, and has a hole, two coasts and a canal. It gives no anchors.
const islands = `name = "Islands"
victory = 1
picture = { width = 400, height = 300, wrap = true }
canals = [{ name = "Cut", seas = ["NOR", "SOU"], banks = ["Wes", "Eas"] }]
[provinces.NOR]
name = "North Sea"
kind = "sea"
fleet = ["Wes/nc", "Eas", "Isl"]
outline = [[[0, 0], [400, 0], [400, 100], [200, 100], [0, 100]], [[50, 30], [90, 30], [90, 70], [50, 70]]]
[provinces.Isl]
name = "Island"
kind = "land"
centre = true
fleet = ["NOR"]
outline = [[50, 30], [90, 30], [90, 70], [50, 70], [50, 30]]
[provinces.Wes]
name = "West"
kind = "land"
army = ["Eas"]
coasts = { nc = ["NOR"], sc = ["SOU"] }
outline = [[0, 100], [200, 100], [200, 200], [0, 200]]
[provinces.Eas]
name = "East"
kind = "land"
army = ["Wes"]
fleet = ["NOR", "SOU"]
outline = [[200, 100], [200, 200], [400, 200], [400.0, 100]]
[provinces.SOU]
name = "South Sea"
kind = "sea"
fleet = ["Wes/sc", "Eas"]
outline = [[0, 200], [200, 200], [400, 200], [400, 300], [0, 300]]
`

func TestTheManualsOutlines(t *testing.T) {
	_, outlined := manualExamples(t)
	o := load(t, outlined).Outlines()
	if got := fmt.Sprint(o.Width, o.Height, o.Shapes[1].Anchors); got != "300 200 [{60 100}]" {
		t.Errorf("extent and anchor: %s", got)
	}
	shared := slices.DeleteFunc(slices.Clone(o.Borders), func(b mapdata.Border) bool { return b.Right == 0 })
	if got := fmt.Sprint(shared); got != "[{2 1 [{160 0} {120 90} {150 200}]}]" {
		t.Errorf("the shore: %s", got)
	}
}

func TestWhatOutlinesLeaveUnsaidIsWorkedOut(t *testing.T) {
	m := load(t, islands)
	o := m.Outlines()
	coasts := o.Shapes[find(t, m, "Wes")].Coasts
	if len(coasts) != 2 || coasts[0].Y > 130 || coasts[1].Y < 170 {
		t.Errorf("the north and south coasts are at %v", coasts)
	}
	if line := o.Canals[0]; len(line) != 2 || line[0].X != line[1].X {
		t.Errorf("the canal runs along %v", line)
	}
	given := load(t, edited(t, islands, `name = "West"`, "name = 'West'\ncoast-anchors = { south = [3, 190], NC = [4, 110] }"))
	if got := fmt.Sprint(given.Outlines().Shapes[find(t, m, "Wes")].Coasts); got != "[{4 110} {3 190}]" {
		t.Errorf("the coasts' own anchors are %s", got)
	}
}

func TestAVariantKeepsABuiltInPictureWhileItIsTrue(t *testing.T) {
	standard := string(builtin("standard").Source())
	renamed := strings.NewReplacer("Boh\"", "Cze\"", "Boh]", "Cze]", "victory = 18", "victory = 12").Replace(standard)
	if load(t, renamed).Outlines() != builtin("standard").Outlines() {
		t.Error("a renamed province cost the picture")
	}
	tunnel := edited(t, standard, `army = ["Edi", "Lvp"]`, `army = ["Edi", "Lvp", "Boh"]`)
	checkSlips(t, tunnel, []slip{
		{`army = ["Gal",`, `army = ["Cly", "Gal",`, "line 4: the standard picture does not fit: Boh has other neighbours there; remove this line, and the map is drawn as a diagram"},
	})
	checkSlips(t, standard, []slip{
		{`picture = "standard"`, `picture = "world"`, "line 4: the world picture does not fit: it has 175 provinces; remove this line, and the map is drawn as a diagram"},
		{`picture = "standard"`, `picture = "europe"`, "line 4: unknown picture europe; use standard or world"},
		{`picture = "standard"`, `picture = true`, `line 4: picture must be "standard", "world", or a table with width and height`},
	})
}

func TestFaultsOfOutlines(t *testing.T) {
	_, outlined := manualExamples(t)
	checkSlips(t, outlined, []slip{
		{"[picture]\nwidth = 300\nheight = 200", "", "line 11: Kin: outline needs a [picture] table, with width and height"},
		{"height = 200", "", "line 4: picture: height is missing; add a line like height = 1200"},
		{"height = 200", "height = 2000", "line 4: picture: one side is more than 4 times the other"},
		{"outline = [[0, 0]", "#", "line 8: Kin: outline is missing; add a line like outline = [[0, 0], [90, 0], [40, 70]]"},
		{"[120, 90], [150, 200], [0, 200]", "[0, 0]", "line 13: Kin: an outline needs at least three points"},
		{"[60, 100]", "[60]", "line 14: Kin: a point of anchor is two numbers, like [40, 70]"},
		{"[60, 100]", "[60, nan]", "line 14: Kin: nan in anchor is not a number"},
		{"[60, 100]", "[60, 201]", "line 14: Kin: 201 in anchor is outside the picture"},
		{"anchor = [60, 100]", "coast-anchors = { nc = [60, 100] }", "line 14: Kin: coast-anchors needs one point for each name under coasts"},
	})
}
