package command

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge/board"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

func TestTheReferencePageIsCurrent(t *testing.T) {
	const path = "../../../../../docs/commands.md"
	if *update {
		if err := os.WriteFile(path, []byte(Reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != Reference() {
		t.Errorf("docs/commands.md is out of date (%v); run this test with -update", err)
	}
}

func TestEverySpellingFindsItsCommandAndItsHelp(t *testing.T) {
	for _, spec := range All() {
		for _, text := range slices.Concat([]string{spec.Name}, spec.Also, spec.Off) {
			if s := Parse(strings.ToLower(text)); s.Spec != spec || s.Off != slices.Contains(spec.Off, text) {
				t.Errorf("%s reads as %+v", text, s)
			}
		}
		if page, _ := Help(spec.Name); spec.Example == "" || !strings.Contains(page, spec.Help) {
			t.Errorf("HELP %s gives:\n%s", spec.Name, page)
		}
	}
}

func TestCommandsAreToldFromProse(t *testing.T) {
	for line, want := range map[string]string{
		"Set No Wait.": "SET WAIT", "process now": "PROCESS", "SET DEADLINE: Fri": "SET DEADLINE", "set no partial": "SET PRESS",
		"elif Par": "ELSE", "Press to: Yig": "PRESS", "grey broadcast": "BROADCAST",
		"Orders:": "", "Setup 1: A Paz": "", "Start of a new year for us all": "", "Clear as mud, is it?": "", "Press on with it": "",
		"If you are reading this, hello": "", "A Par - Bur": "",
	} {
		got := ""
		if s := Parse(line); s.Spec != nil {
			got = s.Spec.Name
		}
		if got != want {
			t.Errorf("%q reads as %q, want %q", line, got, want)
		}
	}
}

func TestPowers(t *testing.T) {
	for text, want := range map[string][]board.Power{
		"England, france and Italy": {board.England, board.France, board.Italy},
		"FR":                        {board.France, board.Russia},
		"egt":                       {board.England, board.Germany, board.Turkey},
		"Russian Aus":               {board.Russia, board.Austria},
		"GER":                       nil, // Germany, or three initials
		"Yig":                       nil,
	} {
		if got, err := Powers(board.Standard, text); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestPressRulesReadBackAsTheyAreWritten(t *testing.T) {
	for bits := range 32 {
		want := PressRules{bits&1 != 0, bits&2 != 0, bits&4 != 0, bits&8 != 0, bits&16 != 0}
		if got, err := (PressRules{NoGrey: true, Copy: true}).With(want.String()); got != want || err != nil {
			t.Errorf("%s reads back as %s, %v", want, got, err)
		}
	}
}
