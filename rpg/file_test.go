package rpg_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"cthulhoid/rpg"
)

const handWritten = `# Friday's game
system = "coc"
venue = "the library"

[settings]
snacks = true

# our heroine
[sheets.Ada]
CON = 55 # after the fever
SIZ = 65
"Spot Hidden" = 60
Cryptography = 30
born = 1898
portrait = { file = "ada.png" }

[sheets.Ada.weapons.knife]
skill = "Brawl"
damage = "1d4"
maker = "Sheffield"

[combat]
mood = "grim"

[[combat.fighters]]
name = "Ada"
miniature = "blue"

[extras.handouts]
pages = [1, 2]
`

func TestSavingKeepsUnknownKeysAndComments(t *testing.T) {
	table := parse(t, handWritten)
	expect(t, table, "CHECK Crypt | 20 0 | target=30")
	saved := encode(t, table)
	for _, kept := range []string{
		"# Friday's game\n", "the library", "snacks = true", "# our heroine\n[sheets.Ada]", "CON = 55 # after the fever",
		"born = 1898", "ada.png", "Sheffield", "grim", "blue", "pages = [1, 2]", "ticks = ['Cryptography']",
	} {
		if !strings.Contains(saved, kept) {
			t.Errorf("%q is missing from:\n%s", kept, saved)
		}
	}
	if again := encode(t, parse(t, saved)); again != saved {
		t.Errorf("saving again changes the file to:\n%s", again)
	}
	run(t, table, "END", seed)
	run(t, table, "REMOVE Ada", seed)
	if saved := encode(t, table); strings.Contains(saved, "Ada") || strings.Contains(saved, "grim") {
		t.Errorf("what was removed is back:\n%s", saved)
	}
}

func TestAFileReadsAlikeHoweverItWasSaved(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(handWritten)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := run(t, parse(t, handWritten), "SHEET Ada", seed).Text
	for name, file := range map[string]string{
		"CRLF and a byte-order mark": "\ufeff" + strings.ReplaceAll(handWritten, "\n", "\r\n"),
		"no-break spaces":            strings.ReplaceAll(handWritten, " =", "\u00a0="),
		"UTF-16":                     string(wide),
		"stray spaces":               strings.ReplaceAll(handWritten, "\n", " \t\n\n  "),
		"other spellings": strings.NewReplacer("sheets", "Sheets", `"coc"`, `"CoC"`, "CON = 55", `constitution = "55"`,
			`"Spot Hidden"`, "spot_hidden", "damage", "DAMAGE").Replace(handWritten),
	} {
		if got := run(t, parse(t, file), "SHEET Ada", seed).Text; got != want {
			t.Errorf("%s reads as:\n%s", name, got)
		}
	}
}

func TestABadFileIsRefusedWithItsLine(t *testing.T) {
	var crowd strings.Builder
	for i := range 201 {
		fmt.Fprintf(&crowd, "[sheets.Extra%d]\n", i)
	}
	for file, cause := range map[string]string{
		"system = 'coc'\n[sheets\n":                         "line 2 is not valid TOML",
		"rolls = 1\nrolls = 2\n":                            "line 2",
		"\nsystem = 'dnd'":                                  "line 2: system: the system is coc or 123",
		"sheets = 3":                                        "line 1: sheets: must be a section",
		"[settings]\n\ncritical = 9":                        "line 3: settings.critical: must be a whole number from 1 to 5",
		"[sheets.Ada]\nSTR = 'high'":                        "line 2: sheets.Ada.STR",
		"[sheets.Ada]\nSTR = 5\nStrength = 6":               "given twice",
		"[sheets.Ada]\n[sheets.ada]":                        "another sheet",
		"[sheets.Ada]\nkind = 'ghost'":                      "line 2: sheets.Ada.kind",
		"[sheets.Ada.weapons.gun]\nskill='x'\ndamage = 'd'": "line 3: sheets.Ada.weapons.gun.damage",
		"[tables]\nbout = ['one']":                          "line 2: tables.bout",
		"[[combat.fighters]]\nname='A'\n[[combat.fighters]]\nname='B'\nscore=-1": "line 5",
		"[chase]\nturn = 1\nrunners = [{name = 'A'}]":                            "line 2: chase.turn",
		crowd.String():                          "at most 200 sheets",
		strings.Repeat("#", rpg.MaxTableSize+1): "at most 2 MB",
	} {
		if _, err := rpg.ParseTable([]byte(file)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60q: got %v, want %q", file, err, cause)
		}
	}
}
