package draw

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// sights are Machado, Oliveira and Fernandes's matrices for each kind of dichromat, after that of normal sight.
var sights = [][3][3]float64{
	{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
}

// gapIn is how far apart two colours look, in steps of 255 to a channel.
func gapIn(sight [3][3]float64, a, b raster.Colour) (gap float64) {
	seen := func(c raster.Colour, row [3]float64) (linear float64) {
		for i, share := range row {
			linear += share * math.Pow(float64(c>>(16-8*i)&255)/255, 2.2)
		}
		return 255 * math.Pow(min(max(linear, 0), 1), 1/2.2)
	}
	for _, row := range sight {
		gap = math.Hypot(gap, seen(a, row)-seen(b, row))
	}
	return gap
}

func TestEveryPowerCanBeToldFromTheRest(t *testing.T) {
	powers := []mapdata.Power{{Name: "India"}, {Name: "Indonesia"}, {Name: "New York"}, {Name: "Britain"}, {Name: "England"}}
	for len(powers) < 34 {
		powers = append(powers, mapdata.Power{Name: fmt.Sprint("Aa", len(powers))})
	}
	schemes, initials := schemesFor(powers), initialsFor(powers)
	if got := fmt.Sprint(initials[:5]); got != "[In Id NY Br En]" || schemes[3] != indigo {
		t.Errorf("the initials are %s, and Britain is %v", got, schemes[3])
	}
	for a := range powers {
		for b := range a {
			if initials[a] == initials[b] || schemes[a] == schemes[b] || a < 12 && schemes[a].pattern == schemes[b].pattern {
				t.Errorf("%s looks like %s", powers[a].Name, powers[b].Name)
			}
			for i, sight := range sights {
				if gap := gapIn(sight, schemes[a].body, schemes[b].body); a < 12 && gap < 30 {
					t.Errorf("in sight %d, %06x is only %.0f from %06x", i, schemes[a].body, gap, schemes[b].body)
				}
			}
		}
	}
}

func TestAMapsOwnColourIsPainted(t *testing.T) {
	m, err := mapdata.Load([]byte(`name = "Two"
victory = 2
powers = { Teal = { colour = "#008899" }, Other = {} }
provinces.Aa = { name = "A", kind = "land", centre = true, home = "Teal", start = "A", army = ["Bb"] }
provinces.Bb = { name = "B", kind = "land", centre = true, home = "Other", army = ["Aa"] }`))
	if err != nil {
		t.Fatal(err)
	}
	teal := board.Standard.Roster(m).Powers()[0]
	data, err := Paint(m, Scene{Sides: []side{{Power: teal, Units: []unit{{At: 1, Kind: board.Army}}}}})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Max; !shows(picture.(*image.Paletted), 0x008899, size.Div(2), size.X/2) || BadgeOf(m, teal).Colour != "#008899" {
		t.Error("Teal is not #008899")
	}
}
