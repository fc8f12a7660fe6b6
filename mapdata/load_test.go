package mapdata_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cthulhoid/mapdata"
)

// slip is one change to a sound map, and the whole error that it earns.
type slip struct{ old, replacement, want string }

func checkSlips(t *testing.T, sound string, slips []slip) {
	t.Helper()
	for _, s := range slips {
		m, err := mapdata.Load([]byte(edited(t, sound, s.old, s.replacement)))
		if m != nil || err == nil || err.Error() != s.want {
			t.Errorf("with %q for %q:\n got %v\nwant %s", s.replacement, s.old, err, s.want)
		}
	}
}

func TestFaultsOfForm(t *testing.T) {
	plain, _ := manualExamples(t)
	checkSlips(t, plain, []slip{
		{plain, " \n", "the map file is empty"},
		{`"Arkham"`, `"Arkham`, `line 5: this is not valid TOML (basic strings cannot have new lines): name = "Arkham`},
		{`"Arkham"`, `Arkham`, "line 5: this is not valid TOML (a value is text in quotes, a number, true or false): name = Arkham"},
		{`[provinces.Inn]`, `[provinces.Inn`, "line 13: this is not valid TOML (expected ']' to close table name): [provinces.Inn"},
		{`name = "Miskatonic"`, ``, `name is missing; add a line like name = "My Map"`},
		{`victory = 2`, `victory = 3`, "line 2: victory is 3, but the map has only 2 centres"},
		{`victory = 2`, `victory = 0`, "line 2: victory must be from 1 to 1000, not 0"},
		{`victory = 2`, `victory = "2"`, "line 2: victory must be a whole number, without quotes"},
		{`victory = 2`, "victory = 2\nVictory = 1", "line 3: victory is defined twice: see line 2"},
		{`victory = 2`, "victory = 2\nvictory.by = 1", "line 3: victory is not a table, so it cannot hold by"},
		{`victory = 2`, "victory = 2\nauthor = 'GM'", "line 3: unknown key author; use name, victory, first_year, first_season, builds, powers, provinces, canals or picture"},
		{plain, "name = 'Void'\nvictory = 1", "the map has no provinces; give each a heading like [provinces.Par]"},
		{`[[canals]]`, "[provinces.ark]\n[[canals]]", "line 37: Ark is defined twice: see line 4"},
		{`army = ["Ark"]`, `army = "Ark"`, `line 19: Inn: army must be a list, like ["Par", "Bur"]`},
		{`centre = true`, `centre = "yes"`, "line 7: Ark: centre must be true or false, without quotes"},
	})
}

func TestFaultsOfProvinces(t *testing.T) {
	plain, _ := manualExamples(t)
	checkSlips(t, plain, []slip{
		{`[[canals]]`, "[provinces.1st]\nname = 'First'\nkind = 'land'\n[[canals]]", "line 37: 1st: a code is 2 to 8 letters or digits, and begins with a letter"},
		{`name = "Arkham"`, ``, `line 4: Ark: name is missing; add a line like name = "Paris"`},
		{`"Devil Reef"`, `"arkham"`, "line 15: Inn: the name arkham is taken by Ark on line 4"},
		{`"Devil Reef"`, `"Devil\nReef"`, `line 15: Inn: an item of aliases has a control or invisible character: "Devil\nReef"`},
		{`"Devil Reef"`, `"Devil\u202eReef"`, `line 15: Inn: an item of aliases has a control or invisible character: "Devil\u202eReef"`},
		{`"Devil Reef"`, `"?"`, "line 15: Inn: an item of aliases needs a letter or a digit"},
		{`"impassable"`, `"impassible"`, "line 24: Sen: unknown kind impassible; did you mean impassable?"},
		{`"impassable"`, `"hill"`, "line 24: Sen: unknown kind hill; use land, sea, high-sea or impassable"},
		{`kind = "sea"`, ``, `line 27: BAY: kind is missing; add a line like kind = "land"`},
		{`kind = "sea"`, "kind = 'sea'\ncentre = true", "line 30: BAY: only land can be a centre, and its kind is sea"},
		{`kind = "sea"`, "kind = 'sea'\ndesert = true", "line 30: BAY: only land can be desert, and its kind is sea"},
		{`kind = "sea"`, "kind = 'sea'\nhome = 'Italy'", "line 30: BAY: a home must be a centre; add centre = true"},
		{`centre = true`, "centre = true\nhome = 'Frnace'", "line 8: Ark: unknown home Frnace; did you mean France?"},
		{`centre = true`, "centre = true\nstart = 'A'", "line 8: Ark: start needs home, or a power's name before the unit, to say whose it is"},
		{`centre = true`, "centre = true\nhome = 'Italy'\nstart = 'F'", "line 9: Ark: F cannot start here; use A, F/nc or F/sc"},
		{`sc = ["SND"]`, `up = ["SND"]`, "line 10: Ark: unknown coast up; use nc, sc, ec or wc"},
		{`sc = ["SND"]`, `north = ["SND"]`, "line 10: Ark: coast nc is given twice"},
		{`, sc = ["SND"]`, ``, "line 10: Ark: coasts is for two or more; with one coast, write fleet = [...]"},
		{`air = ["Sen"]`, "air = ['Sen']\nfleet = ['BAY']", "line 10: Ark: give either fleet or coasts, not both"},
		{`fleet = ["Ark/sc"]`, `coasts = { nc = ["Ark/sc"], sc = [] }`, "line 35: SND: only land has coasts, and its kind is sea"},
	})
}

func TestFaultsOfBorders(t *testing.T) {
	plain, _ := manualExamples(t)
	checkSlips(t, plain, []slip{
		{`army = ["Ark"]`, ``, "line 9: Ark lists Inn under army, but Inn (line 13) does not list Ark; a border is listed from both ends"},
		{`air = ["Ark"]`, ``, "line 11: Ark lists Sen under air, but Sen (line 22) does not list Ark; a border is listed from both ends"},
		{`["Ark/sc"]`, `["Ark/nc"]`, "line 10: Ark/sc lists SND under fleet, but SND (line 32) does not list Ark/sc; a border is listed from both ends\nline 35: SND lists Ark/nc under fleet, but Ark/nc (line 4) does not list SND; a border is listed from both ends"},
		{`army = ["Ark"]`, "army = [\n'Akr',\n]", "line 20: Inn: no province Akr under army; did you mean Ark?"},
		{`army = ["Ark"]`, `army = ["Ark", "Inn"]`, "line 19: Inn: it lists itself under army"},
		{`army = ["Ark"]`, `army = ["Ark", "ARK"]`, "line 19: Inn: Ark is listed twice under army"},
		{`army = ["Ark"]`, `army = ["Ark", "BAY"]`, "line 19: Inn: no army can enter BAY, whose kind is sea"},
		{`army = ["Ark"]`, `army = ["Ark/nc"]`, "line 19: Inn: write Ark here, without a coast"},
		{`army = ["Ark"]`, `army = ["Ark", 7]`, "line 19: Inn: an item of army must be text in quotes"},
		{`["Ark/sc"]`, `["Ark"]`, "line 35: SND: Ark must name one of its coasts: Ark/nc or Ark/sc"},
		{`["Ark/sc"]`, `["Ark/sc", "Sen"]`, "line 35: SND: no fleet can enter Sen, whose kind is impassable"},
		{`air = ["Ark"]`, "air = ['Ark']\narmy = ['Inn']", "line 26: Sen: its kind is impassable, so it can have no army borders"},
		{`air = ["Sen"]`, `air = ["Sen", "Inn"]`, "line 11: Ark: Inn is under air, which is for borders that no army or fleet crosses"},
		{`sc = ["SND"]`, `sc = ["SND"], ec = []`, "line 10: Ark: ec lists no neighbour, so no fleet can stand there"},
	})
}

func TestFaultsOfCanals(t *testing.T) {
	plain, _ := manualExamples(t)
	const heading = "[[canals]]"
	_, canal, _ := strings.Cut(plain, heading)
	checkSlips(t, plain, []slip{
		{`[[canals]]`, `[canals]`, "line 37: canals must be tables, each under the heading [[canals]]"},
		{`banks = ["Ark", "Inn"]`, ``, `line 37: canal Annisquam: banks is missing; add a line like banks = ["Cai", "Sin"]`},
		{`["BAY", "SND"]`, `["BAY"]`, "line 39: canal Annisquam: seas must be a list of two provinces"},
		{`["BAY", "SND"]`, `["BAY", "BAY"]`, "line 39: canal Annisquam: BAY is listed twice under seas"},
		{`["BAY", "SND"]`, `["BAY", "Inn"]`, "line 39: canal Annisquam: Inn is under seas, but is not a sea"},
		{`["Ark", "Inn"]`, `["Ark", "Sen"]`, "line 40: canal Annisquam: Sen is under banks, but is not land"},
		{`["Ark/sc"]`, `["Ark/sc", "BAY"]`, "line 35: SND lists BAY under fleet, but BAY (line 27) does not list SND; a border is listed from both ends\nline 37: canal Annisquam: BAY and SND are joined by the canal, so they must not list each other under fleet"},
		{canal, canal + heading + canal, "line 41: canal Annisquam: another canal has that name\nline 41: canal Annisquam: canal Annisquam already joins BAY and SND"},
	})
}

func TestAMapSavedAnotherWayReadsTheSame(t *testing.T) {
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	quoted := regexp.MustCompile(`"(.*?)"`)
	ways := map[string]func(string) string{
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"UTF-16":          utf16,
		"empty lines":     strings.NewReplacer("\n", "\n\n \n").Replace,
		"stray spaces":    strings.NewReplacer("\n", " \t\n  ", " ", "  ", "/", " / ").Replace,
		"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
		"padded names":    func(text string) string { return quoted.ReplaceAllString(text, `" $1 "`) },
		"curly quotes":    func(text string) string { return quoted.ReplaceAllString(text, "“$1”") },
		"no last newline": strings.TrimSpace,
		"capitals":        strings.ToUpper,
		"small letters":   strings.ToLower,
	}
	plain, outlined := manualExamples(t)
	for _, clean := range []string{plain, outlined, readFile(t, "../testdata/proving.toml"), string(builtin("standard").Source())} {
		want := contents(load(t, clean))
		for way, save := range ways {
			m, err := mapdata.Load([]byte(save(clean)))
			if err != nil {
				t.Errorf("%s: %v", way, err)
			} else if got := contents(m); !strings.EqualFold(got, want) {
				t.Errorf("%s reads differently with %s", m.Name(), way)
			}
		}
	}
}

// pastTheLimits returns files that are too large or too wrong, by a part of their error.
func pastTheLimits(t testing.TB) map[string]string {
	plain, outlined := manualExamples(t)
	const province = "[provinces.P%[1]d]\nname = 'Place %[1]d'\nkind = 'land'\n"
	aliases := "aliases = [" + numbered(60, "'Alias %%[1]d no %d',") + "]\n"
	square := "[[0, 0], [9, 0], [9, 9], [0, 9]],"
	return map[string]string{
		"the limit is 1 MiB":         plain + strings.Repeat("#", mapdata.MaxSize),
		"too large as UTF-8":         plain + "#" + strings.Repeat("\xe9", mapdata.MaxSize/2),
		"at most 1000 provinces":     plain + numbered(996, province),
		"at most 5000 codes":         plain + numbered(900, province+aliases),
		"at most 200000":             "a = [" + strings.Repeat("1,", 500_000) + "]",
		"nested more than 8 deep":    strings.Repeat("a.", 500_000) + "a = 1",
		"not valid TOML":             "a = " + strings.Repeat("[", mapdata.MaxSize-4),
		"a code is 2 to 8":           plain + "[provinces.Ninechars]",
		"longer than 60 characters":  edited(t, plain, "Arkham", strings.Repeat("a", 61)),
		"lists more than 64 names":   edited(t, plain, `"Devil Reef"`, numbered(65, "'Reef %d',")),
		"at most 32 canals":          plain + strings.Repeat("[[canals]]\n", 32),
		"more than 64 rings":         edited(t, outlined, "[[0, 0], [160, 0], [120, 90], [150, 200], [0, 200]]", "["+strings.Repeat(square, 65)+"]"),
		"more than 50000 points":     edited(t, outlined, "[0, 0],", strings.Repeat("[0, 0],", 50_000)),
		"must be from 10 to 100000":  edited(t, outlined, "300", "100001"),
		"\nand 99950 more":           plain + numbered(100, "[provinces.P%d]\n"+numbered(998, "k%d=1\n")),
		"no province Nowhere on the": plain + numbered(990, "[provinces.P%[1]d]\nname = 'Somewhere on the map, no %[1]d'\nkind = 'land'\narmy = ["+strings.Repeat("'Nowhere on the map at all',", 30)+"]\n"),
	}
}

func TestLimits(t *testing.T) {
	for want, text := range pastTheLimits(t) {
		if _, err := mapdata.Load([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 20_000 {
			t.Errorf("want a short error with %q, got %.300v", want, err)
		}
	}
}

func TestTheLargestMapLoads(t *testing.T) {
	if m := load(t, largest()); m.Len() != 1000 || m.Distance(1, 501) != 16 {
		t.Errorf("%d provinces, and %d borders half way round", m.Len(), m.Distance(1, 501))
	}
}

// largest is a ring of 1,000 provinces, each bordering the 64 nearest.
func largest() string {
	var text strings.Builder
	text.WriteString("name = 'Ring'\nvictory = 1\n")
	for i := range 1000 {
		fmt.Fprintf(&text, "[provinces.P%d]\nname = 'Place %[1]d'\nkind = 'land'\ncentre = true\narmy = [", i)
		for step := 1; step <= 32; step++ {
			fmt.Fprintf(&text, "'P%d','P%d',", (i+step)%1000, (i+1000-step)%1000)
		}
		text.WriteString("]\n")
	}
	return text.String()
}

func FuzzLoad(f *testing.F) {
	plain, outlined := manualExamples(f)
	for _, seed := range []string{plain, outlined, islands, "picture = 'world'\n" + plain} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := mapdata.Load(data)
		if err != nil {
			if m != nil || strings.ContainsAny(err.Error(), "\x00\r\x1b") || strings.Count(err.Error(), "\n") > 50 {
				t.Fatalf("a map with the error, or an error unfit to mail: %q", err)
			}
			return
		}
		if strings.Contains(fmt.Sprint(m.Outlines()), "NaN") {
			t.Error("the outlines hold a point that is nowhere")
		}
		if contents(load(t, string(m.Source()))) != contents(m) {
			t.Error("its source loads as another map")
		}
		for _, id := range m.IDs() {
			if find(t, m, m.Province(id).Code) != id || find(t, m, m.Province(id).Name) != id {
				t.Errorf("province %d is not found by its names", id)
			}
			for _, from := range places(m, id) {
				if slices.ContainsFunc(m.Fleet(from), func(to mapdata.Place) bool { return !slices.Contains(m.Fleet(to), from) }) ||
					slices.ContainsFunc(m.Neighbours(id), func(to mapdata.ID) bool { return !m.Adjacent(to, id) }) {
					t.Errorf("%s has a one-way border", m.Label(from))
				}
			}
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for name, text := range map[string]string{
		// The extra line keeps Load from recognising a built-in map.
		"standard": string(builtin("standard").Source()) + "\n",
		"world":    string(builtin("world").Source()) + "\n",
		"largest":  largest(),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				load(b, text)
			}
		})
	}
}

func BenchmarkRefuse(b *testing.B) {
	for name, text := range pastTheLimits(b) {
		b.Run(strings.TrimSpace(name), func(b *testing.B) {
			for b.Loop() {
				if _, err := mapdata.Load([]byte(text)); err == nil {
					b.Fatal("it loaded")
				}
			}
		})
	}
}
