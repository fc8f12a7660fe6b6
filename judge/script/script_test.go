package script_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/mapdata"
)

// manualScript is the example in the manual.
func manualScript(t testing.TB) string {
	page, err := os.ReadFile("../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "```script\n")
	text, _, _ := strings.Cut(rest, "```")
	return text
}

func lastJSON(t *testing.T, text string) string {
	t.Helper()
	steps := play(t, text)
	data, err := steps[len(steps)-1].JSON(board.GM)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheManualsScriptDoesWhatItSays(t *testing.T) {
	for _, step := range play(t, manualScript(t)) {
		if text := step.Text(board.GM); strings.Contains(text, "Refused") || step.Turn == nil {
			t.Errorf("%s did not go as written:\n%s", step.Phase, text)
		}
	}
	if got := lastJSON(t, manualScript(t)); !strings.Contains(got, `"tally":{"Yig":3}`) || strings.Count(got, `"A `) != 2 {
		t.Errorf("Yig did not take a centre and build: %s", got)
	}
}

func TestAScriptReadsTheSameHoweverItIsSaved(t *testing.T) {
	clean := manualScript(t)
	wide := func(order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark": "\ufeff" + clean,
		"UTF-16LE":        wide(binary.LittleEndian),
		"UTF-16BE":        wide(binary.BigEndian),
		"upper case":      strings.ToUpper(clean),
		"lower case":      strings.ToLower(clean),
		"stray spaces":    strings.NewReplacer("\n", " \t\n  ", " ", "  ", ":", " :").Replace(clean),
		"hard spaces":     strings.ReplaceAll(clean, " ", "\u00a0"),
		"empty lines":     strings.ReplaceAll(clean, "\n", "\n\n"),
		"no last newline": strings.TrimSpace(clean),
		"smart dashes":    strings.ReplaceAll(clean, "-", "–"),
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := lastJSON(t, text), lastJSON(t, clean); got != want {
				t.Errorf(" got %s\nwant %s", got, want)
			}
		})
	}
}

func TestAMalformedScriptNamesTheLineAndCause(t *testing.T) {
	const standard, spring = "VARIANT standard\n", "TURN Spring 1901 Movement\n"
	for text, want := range map[string]string{
		"":                                   "line 1: a script starts with VARIANT",
		spring:                               "line 1: a script starts with VARIANT",
		"VARIANT chess":                      `line 1: no variant "chess"`,
		standard + standard:                  "line 2: VARIANT is given twice",
		standard + "France: A Par H":         "line 2: \"FRANCE\" is not VARIANT",
		standard + "SET RULEBOOK 1999":       "line 2: no rulebook 1999",
		standard + "SET SEED x":              "line 2: SEED takes a whole number",
		standard + "MAP nowhere.toml":        "nowhere.toml",
		standard + "MAP\n| name = 3":         "line 2:",
		standard + "TURN Summer 1901":        `line 2: no phase "Summer 1901"`,
		standard + "TURN Pre-1930":           "line 2: standard Diplomacy has no Pre-1930",
		standard + spring + spring:           "line 3: Spring 1901 Movement does not come after",
		standard + spring + "A Par H":        "line 3: a line of a turn starts with a power",
		standard + spring + "Frnace: Par H":  "line 3: no power Frnace; did you mean France?",
		standard + spring + "SET SEED 1":     "line 3: SET belongs before the first TURN",
		standard + spring + "GM: EDIT ADD":   "line 3: write EDIT ADD power unit",
		standard + "CENTRES France: Par":     "line 2: CENTRES and SPELLS need a UNITS line",
		standard + "UNITS France: A Par":     "line 2: a board needs a TURN line",
		standard + "STOP S1901M\nItaly: x":   "line 3: STOP takes only GM lines",
		standard + "STOP S1901M\nTURN F1901": "line 3: no turn may follow STOP",

		standard + "UNITS France: A Pra\n" + spring:                           "line 2: no province Pra",
		standard + "UNITS France: F Par\n" + spring:                           "line 2: F cannot stand in Par, which is inland",
		standard + "UNITS France: F Spa\n" + spring:                           "line 2: say which coast",
		standard + "UNITS France: 2A Par\n" + spring:                          "line 2: standard Diplomacy has only A and F",
		standard + "UNITS France: A Par\nUNITS Italy: A Par\n" + spring:       "line 3: Par already holds a unit",
		standard + "UNITS France: A Par\nCENTRES Italy: Bur\n" + spring:       "line 3: Bur is not a supply centre",
		standard + spring + "France: " + strings.Repeat("A Par H; ", 200):     "line 3: the line is longer than 1000 bytes",
		standard + strings.Repeat("\n", 200_001):                              "more than 200000 lines",
		standard + "# " + strings.Repeat("x", script.MaxSize):                 "longer than 8 MB",
		"VARIANT cthulhoid\nUNITS Yig: A Paz\nSPELLS Yig: zap\nTURN S1931M\n": "line 3: no spell zap",
	} {
		s, err := script.Parse([]byte(text), readMap)
		if err == nil {
			_, _, err = s.Play()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.90q gave %v, want %q", text, err, want)
		}
	}
}

func TestASkippedTurnRefusesItsOrders(t *testing.T) {
	got := lastJSON(t, "VARIANT standard\nTURN Spring 1901 Retreat\nFrance: A Par - Bur")
	if !strings.Contains(got, "was skipped") || !strings.Contains(got, `"next":"Autumn 1901 Movement"`) {
		t.Error(got)
	}
}

func TestAnExportCarriesItsMapAndStopsAtAnUnplayedTurn(t *testing.T) {
	standard, _ := mapdata.Builtin("standard")
	m, err := mapdata.Load(bytes.Replace(standard.Source(), []byte("victory = 18"), []byte("victory = 19"), 1))
	if err != nil {
		t.Fatal(err)
	}
	spring := board.Phase{Year: 1901, Season: board.Spring, Step: board.Movement}
	autumn := spring.Next().Next()
	game := script.Game{Rules: board.Standard.Rules(), Map: m, Turns: []script.Turn{
		{Phase: spring, Orders: map[board.Power][]string{board.France: {"A Par - Bur"}}},
		{Phase: autumn, GM: []string{"EDIT MOVE France A Bur - Ruh"}, Pending: true},
	}}
	position, err := script.Replay([]byte(game.Text()))
	if err != nil {
		t.Fatal(err)
	}
	ruhr, _ := m.Find("Ruh")
	if position.Phase() != autumn || position.Map().Victory() != 19 || len(position.ViewFor(board.GM).UnitsAt(ruhr)) != 1 {
		t.Errorf("the replay ends in %s, with victory at %d", position.Phase(), position.Map().Victory())
	}
}

func FuzzScript(f *testing.F) {
	f.Add(manualScript(f))
	for i, c := range readCases(f, filepath.Join(casesFolder, "cthulhoid.cases")) {
		if i%8 == 0 {
			f.Add(c.text)
		}
	}
	f.Add("VARIANT standard\nTURN S1901M\nGM: EDIT MOVE A Par - Bur\nGM: EDIT CENTRE Par NONE\nFrance: Bur-Mun\nSTOP F1901M\nGM: END France")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := script.Parse([]byte(text), func(string) ([]byte, error) { return readMap("../proving.toml") })
		if err != nil {
			return
		}
		steps, _, _ := s.Play()
		for _, step := range steps {
			if _, err := step.JSON(board.Observer); err != nil || step.Text(board.GM) == "" {
				t.Errorf("%s has no report: %v", step.Phase, err)
			}
		}
	})
}
