package draw

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

var gallery = flag.String("gallery", "", "a `folder` to leave the tests' pictures in, to be looked at")

func builtin(name string) *mapdata.Map {
	m, _ := mapdata.Builtin(name)
	return m
}

func load(t testing.TB, source string) *mapdata.Map {
	t.Helper()
	m, err := mapdata.Load([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func proving(t testing.TB) *mapdata.Map {
	t.Helper()
	source, err := os.ReadFile("../../../../testdata/proving.toml")
	if err != nil {
		t.Fatal(err)
	}
	return load(t, string(source))
}

// painted paints a scene, and checks what holds of every picture.
func painted(t testing.TB, m *mapdata.Map, s Scene) *image.Paletted {
	t.Helper()
	data, err := Paint(m, s)
	if err != nil {
		t.Fatal(err)
	}
	if len(data) > 300_000 {
		t.Errorf("the picture takes %d bytes", len(data))
	}
	if *gallery != "" {
		name := strings.ReplaceAll(t.Name(), "/", "-") + ".png"
		if err := os.WriteFile(filepath.Join(*gallery, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return decoded.(*image.Paletted)
}

// shows reports whether any pixel within a radius of a point has exactly a colour.
func shows(picture *image.Paletted, colour raster.Colour, at image.Point, radius int) bool {
	box := image.Rectangle{at, at}.Inset(-radius).Intersect(picture.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); raster.Colour(r>>8<<16|g>>8<<8|b>>8) == colour {
				return true
			}
		}
	}
	return false
}

// checkDrawn paints a scene, and looks for each power's colour at each of its units, or in its line of a chart.
func checkDrawn(t *testing.T, m *mapdata.Map, s Scene) {
	t.Helper()
	picture := painted(t, m, s)
	if len(s.Years) > 0 {
		for _, side := range s.Sides {
			if !shows(picture, usualColouring().identity(side.Power).body, picture.Rect.Max.Div(2), picture.Rect.Dx()/3) {
				t.Errorf("%s has no line", side.Power)
			}
		}
		return
	}
	lay := geographyOf(m).layout(s)
	part := lay.wholeBoard()
	if s.Close {
		part = lay.closeCrop()
	}
	b := lay.background(part.scale)
	corner, _ := part.pixels(b)
	for row := 1; shows(picture, night, image.Pt(1, row), 1); row++ {
		corner.Y-- // the heading
	}
	checked := 0
	for _, u := range lay.units {
		at := lay.near(u.at, part.window.centre)
		if u.marks.has(lost) || !part.window.inset(10).holds(at) {
			continue
		}
		checked++
		if !shows(picture, usualColouring().identity(u.power).body, at.Mul(b.scale).Round().Sub(corner), int(12*b.scale)) {
			t.Errorf("%s's unit in %s is not drawn", u.power, m.Province(u.province).Code)
		}
	}
	if checked == 0 && !s.isEmpty() || !shows(picture, land, picture.Rect.Max.Div(2), picture.Rect.Dx()/2) {
		t.Error("the picture has no units, or no land")
	}
}

// A sceneWriter writes scenes by the provinces' codes.
type sceneWriter struct{ *mapdata.Map }

func (k sceneWriter) id(code string) mapdata.ID {
	if code == "" {
		return 0
	}
	id, err := k.Find(code)
	if err != nil {
		panic(err)
	}
	return id
}

func (k sceneWriter) ids(codes string) (ids []mapdata.ID) {
	for code := range strings.FieldsSeq(codes) {
		ids = append(ids, k.id(code))
	}
	return ids
}

// unit reads "A Paz", and then any marks.
func (k sceneWriter) unit(text string) unit {
	words := strings.Fields(text)
	kind, _ := board.ParseKind(words[0])
	code, coast, _ := strings.Cut(words[1], "/")
	u := unit{Kind: kind, At: k.id(code)}
	u.Coast, _ = k.FindCoast(u.At, coast)
	for _, word := range words[2:] {
		if owner, ok := board.ParsePower(word); ok {
			u.Owner = owner
		} else if word[0] == '#' {
			u.Number = word[1] - '0'
		} else {
			u.Marks = append(u.Marks, mark(word))
		}
	}
	return u
}

// side takes units, each with an optional ": kind from via to", where "." is no province and "!" a failure.
func (k sceneWriter) side(power board.Power, centres string, units ...string) side {
	s := side{Power: power, Centres: k.ids(centres), Tally: len(k.ids(centres))}
	for _, text := range units {
		text, order, ordered := strings.Cut(text, ":")
		s.Units = append(s.Units, k.unit(text))
		if ordered {
			words := strings.Fields(strings.TrimSuffix(order, "!"))
			at := func(i int) mapdata.ID { return k.id(strings.Trim(words[i], ".")) }
			a := arrow{Kind: arrowKind(words[0]), Unit: len(s.Units), From: at(1), Via: at(2), To: at(3), Failed: strings.HasSuffix(order, "!")}
			if spell, ok := board.ParseSpell(words[0]); ok {
				a.Kind, a.Spell = cast, spell
			}
			s.Arrows = append(s.Arrows, a)
		}
	}
	return s
}

// showcase is a crowded world with every symbol, mark, arrow and spell on it.
func showcase(viewer board.Power) Scene {
	k := sceneWriter{builtin("world")}
	s := Scene{Version: sceneVersion, Title: "Autumn 1936 Movement: results", Subtitle: "As " + viewer.String() + " sees it", Viewer: viewer}
	s.Sides = []side{
		k.side(board.Cthulhu, "Rly Auc Syd Mel Bri Drw Pap Pon Mnl Ade Pth",
			"2A/F TAS #1", "F TAS #2", "F TAS #3: support TAS Syd .", "F Syd built", "F SPO: move TAS . SPO", "F HUM: move SPO . HUM",
			"F PAC #1: move MIC . PAC", "F PAC #2: move PAC . NEP!", "F JAV #1: move JAV . Bat!", "F JAV #2", "F SOU: move GAB . SOU", "F Mnl: woo Mnl . SCS"),
		k.side(board.Hastur, "Del Kab Teh Sam Tib Cal Bom Oms Bag Mec Sai",
			"2B Him: flight Kir Sam Him", "B Tib: support Tib Bur Sze", "B Sze: move Bur . Sze", "B Teh: flight Teh . Ukr!", "B ARA: move Bom . ARA",
			"B Bag: dca Bag . Ist", "B SCS lost", "B Bat", "B Oms sealed"),
		k.side(board.Ithaqua, "Ala Van Vla Irk Tok Wpg Pei",
			"2A/F Ala unseen: move Kam . Ala", "A Irk unseen: bnt Irk . Oms", "F BRS glimpsed: move OKH . BRS", "A Wpg glimpsed: move Wpg . Chi!", "F NEP unseen", "A Sze dislodged unseen: option Sze . Gob"),
		k.side(board.Tsathoggua, "Dak Lag Leo Lua Cap Joh Des Nai Aby Cai Fez",
			"2A/F Leo: mmr Leo . .", "F Dak changed", "A Sah waiting: move Tim . Sah", "A Rec: voyage Lag . Rec", "F GOG: convoy GOG Lag Rec", "F ATL: convoy ATL Lag Rec",
			"F GUB: convoy GUB Lag Rec", "A Cai: move Cai . Sin!", "A Nai: retreat Des . Nai", "F RED: convoy RED Aby Mec!", "A Fez: move Fez . Alg!"),
		k.side(board.Nyogtha, "Lon Par Mad Ber Rom Vie Sto Alg",
			"2A/F Vie: move Ber . Vie", "A Fri: support Fri Ber .", "A Par: support Par Mar .", "A Mar: move Mar . Rom!", "F WMS: support WMS Mar Rom!", "A Swi levitating",
			"F NTH: move Lon . NTH", "3A/F BAL: support BAL Sto Len", "A Alg: move Alg . Fez!", "A Ber Glaaki: es Ber . War", "A Des: transit Mad . Des"),
		k.side(board.Glaaki, "Mos War Len Ast Ist Chi Mon Ark Was",
			"2A/F War: support War Vie .", "A Vie lost dislodged", "F Ast/wc", "A Ukr: move Mos . Ukr", "A Len unordered", "A Rom", "F EMS: support EMS Rom .", "A Bkn: move Bkn . Ist!",
			"A Chi", "A Mon: support Mon Chi .", "A Sin"),
		k.side(board.Yig, "Bog Ven Ama Paz Lim Rio Asu Mvd Bue Stg Cam Mex",
			"2A/F CAR: move Ven . CAR", "2A Ama: move Ama . Gui!", "A Bog: support Bog Ama Gui", "A Rec dislodged: option Rec . Bah", "F Mex/ec", "F SEP: support SEP Cam Mex", "2A Asu: move Bue . Asu", "A Stg: move Stg . Ata!", "A Paz: move Paz . Ata!"),
		{Power: board.Humans, Armies: k.ids("Sfr Den Nol Hav Tan Sgp Can"), Units: []unit{k.unit("A Sha sealed"), k.unit("A Bat lost dislodged")}},
	}
	s.Effects = []effect{
		{Spell: board.Gate, At: k.id("Mad"), To: k.id("Des")},
		{Spell: board.Gate, At: k.id("Lim"), To: k.id("Pth"), Secret: true},
		{Spell: board.Sign, At: k.id("Ber"), To: k.id("War")},
		{Spell: board.Barrier, At: k.id("Oms")},
		{Spell: board.Barrier, At: k.id("Sha")},
		{Spell: board.Curse, At: k.id("Ist")},
		{Spell: board.Mist, At: k.id("Leo"), Area: k.ids("Leo Lua Lag Rho Kal Cha Kha BGL Cap")},
	}
	return s
}
