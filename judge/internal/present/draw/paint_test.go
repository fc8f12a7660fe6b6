package draw

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

func TestShowcase(t *testing.T) {
	painted(t, builtin("world"), showcase(board.GM))
	for _, p := range board.Cthulhoid.Powers() {
		t.Run(p.String(), func(t *testing.T) {
			if width := painted(t, builtin("world"), closeUp(t, showcase(p))).Rect.Dx(); width != closeWidth {
				t.Errorf("the close-up is %d pixels wide, want %d", width, closeWidth)
			}
		})
	}
}

func TestEveryMarkChangesThePicture(t *testing.T) {
	k := sceneWriter{proving(t)}
	seen := map[string]string{}
	for _, text := range []string{
		"A Cai", "F Cai", "A/F Cai", "B Cai", "2A Cai", "2A/F Cai", "A Cai Glaaki", "A Cai unseen", "A Cai glimpsed", "A Cai dislodged",
		"A Cai levitating", "A Cai sealed", "A Cai waiting", "A Cai built", "A Cai changed", "A Cai lost", "A Cai unordered",
		"A Cai: move Cai . Lib!", "A Cai: move Lib . Cai", "A Cai: voyage Dak . Cai", "A Cai: retreat Lib . Cai", "A Cai: support Cai Nai Sah",
	} {
		pixels := string(painted(t, k.Map, Scene{Sides: []side{k.side(board.Yig, "", text)}}).Pix)
		if twin, ok := seen[pixels]; ok {
			t.Errorf("%q looks the same as %q", text, twin)
		}
		seen[pixels] = text
	}
}

func TestAMapWithoutOutlinesIsADiagram(t *testing.T) {
	k := sceneWriter{proving(t)}
	checkDrawn(t, k.Map, Scene{Title: "Spring 1931 Movement: results", Viewer: board.Yig, Sides: []side{
		k.side(board.Yig, "Bog Cai Nai", "2A/F CAR: move Bog . CAR", "A Cai: move Cai . Lib!", "A Nai: support Nai Cai ."),
		k.side(board.Glaaki, "Dak Leo Mos", "A Dak: move Dak . Lib!", "F Ast/wc", "A Ura: move Mos . Ura"),
	}})
	g := geographyOf(k.Map)
	for _, a := range k.IDs() {
		for _, b := range k.Neighbours(a) {
			if _, touch := g.crossing(a, b); !touch && !slices.Contains(g.unshown, [2]mapdata.ID{min(a, b), max(a, b)}) {
				t.Errorf("nothing joins %s to %s", k.Province(a).Code, k.Province(b).Code)
			}
		}
	}
}

func TestAHugeMapStaysSmall(t *testing.T) {
	const side = 15
	var source strings.Builder
	source.WriteString("name = 'Grid'\nvictory = 120\n")
	for i := range side * side {
		var borders []string
		for _, j := range []int{i - side, i - 1, i + 1, i + side} {
			if j >= 0 && j < side*side && (j/side == i/side || j%side == i%side) {
				borders = append(borders, fmt.Sprintf("'P%d'", j))
			}
		}
		fmt.Fprintf(&source, "[provinces.P%d]\nname = 'Plot %d'\nkind = 'land'\ncentre = true\narmy = [%s]\n", i, i, strings.Join(borders, ","))
	}
	m := load(t, source.String())
	painted(t, m, Atlas(m))
}

func TestPaintGivesTheSameBytesWhateverElseIsPainted(t *testing.T) {
	world := builtin("world")
	scenes := []Scene{showcase(board.GM), closeUp(t, showcase(board.Yig)), closeUp(t, showcase(board.Cthulhu))}
	pictures := make([][]byte, 2*len(scenes))
	var group sync.WaitGroup
	for i := range pictures {
		group.Go(func() {
			var err error
			if pictures[i], err = Paint(world, scenes[i/2]); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for i := range scenes {
		if !bytes.Equal(pictures[2*i], pictures[2*i+1]) {
			t.Errorf("scene %d was painted in two ways", i)
		}
	}
}

func TestPaintRefusesWhatItCannotDraw(t *testing.T) {
	for _, c := range []struct {
		m     *mapdata.Map
		scene Scene
		want  string
	}{
		{nil, Scene{}, "no map"},
		{proving(t), showcase(board.GM), `the map "Proving Ground" does not have`},
		{proving(t), Scene{Version: sceneVersion + 1}, "format 2"},
		{proving(t), Scene{Years: []int{1930}, Sides: []side{{Power: board.Yig}}}, "0 counts for Yig"},
	} {
		if _, err := Paint(c.m, c.scene); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}
