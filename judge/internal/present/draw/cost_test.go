package draw

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cthulhoid/mapdata"
)

// outlined is a map of provinces in a row, on a picture 1000 square.
func outlined(t testing.TB, provinces int, outline func(i int) string) *mapdata.Map {
	var source strings.Builder
	source.WriteString("name = 'Row'\nvictory = 1\n[picture]\nwidth = 1000\nheight = 1000\n")
	for i := range provinces {
		fmt.Fprintf(&source, "[provinces.P%d]\nname = 'Plot %d'\nkind = 'land'\ncentre = true\narmy = ['P%d', 'P%d']\noutline = [%s]\n",
			i, i, (i+1)%provinces, (i+provinces-1)%provinces, outline(i))
	}
	return load(t, source.String())
}

func allTouching(t testing.TB, provinces int) *mapdata.Map {
	source, all := "name = 'Knot'\nvictory = 1\n", ""
	for i := range provinces {
		all += fmt.Sprintf("'P%d',", i)
	}
	for i := range provinces {
		others := strings.Replace(all, fmt.Sprintf("'P%d',", i), "", 1)
		source += fmt.Sprintf("[provinces.P%d]\nname = 'Plot %d'\nkind = 'land'\ncentre = true\narmy = [%s]\n", i, i, others)
	}
	return load(t, source)
}

func tile(i int) string {
	x, y := i%32*31, i/32*31
	return fmt.Sprintf("[%d,%d],[%d,%d],[%d,%d],[%d,%d]", x, y, x+31, y, x+31, y+31, x, y+31)
}

func scribble(points int) func(int) string {
	random := rand.New(rand.NewPCG(1, 2))
	return func(int) (ring string) {
		for range points {
			ring += fmt.Sprintf("[%d,%d],", random.IntN(1000), random.IntN(1000))
		}
		return ring
	}
}

func TestOnlyOutlinesThatNoRealMapHasAreRefused(t *testing.T) {
	for _, m := range []*mapdata.Map{builtin("world"), builtin("standard"), proving(t), outlined(t, 1000, tile)} {
		if err := Check(m); err != nil {
			t.Errorf("%s: %v", m.Name(), err)
		}
	}
	for want, m := range map[string]*mapdata.Map{
		"too long":         outlined(t, 20, scribble(100)),
		"too many borders": allTouching(t, 40),
		"overlap too much": outlined(t, 30, func(int) string { return "[0,0],[1000,0],[0,1000]" }),
	} {
		if _, err := Paint(m, Atlas(m)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
