package diplomacy

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

func TestTheReferencePageIsCurrent(t *testing.T) {
	const path = "../../../../docs/commands.md"
	if *update {
		if err := os.WriteFile(path, []byte(reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != reference() {
		t.Errorf("docs/commands.md is out of date (%v); run this test with -update", err)
	}
}

func TestEverySpellingFindsItsCommandAndItsHelp(t *testing.T) {
	for _, spec := range testCommands.All() {
		for _, text := range slices.Concat([]string{spec.Name}, spec.Also, spec.Off) {
			if s := (prose.Reader{Commands: testCommands}).Line(strings.ToLower(text)); s.Spec != spec || s.Off != slices.Contains(spec.Off, text) {
				t.Errorf("%s reads as %+v", text, s)
			}
		}
		if page := helpPage(spec.Name); spec.Example == "" || !strings.Contains(strings.Join(strings.Fields(page), " "), spec.Help) {
			t.Errorf("HELP %s gives:\n%s", spec.Name, page)
		}
	}
}

func TestCommandsAreToldFromProse(t *testing.T) {
	reader := newRig(t, board.Standard).game().newSession(hosted.Message{}).entry.reader()
	for line, want := range map[string]string{
		"Set No Wait.": "SET WAIT", "process now": "PROCESS", "SET DEADLINE: Fri": "SET DEADLINE", "set no partial": "SET PRESS",
		"elif Par": "ELSE", "grey broadcast": "BROADCAST",
		"Orders:": "", "Setup 1: A Paz": "", "Start of a new year for us all": "", "Clear as mud, is it?": "", "Press on with it": "",
		"If you are reading this, hello": "", "A Par - Bur": "",
	} {
		got := ""
		if s := reader.Line(line); s.Spec != nil && !s.Doubtful {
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
		if got, err := syntax.Powers(board.Standard.Roster(nil), text); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestPressRulesReadBackAsTheyAreWritten(t *testing.T) {
	for bits := range 32 {
		want := syntax.PressRules{NoWhite: bits&1 != 0, NoGrey: bits&2 != 0, NoPartial: bits&4 != 0, Observers: bits&8 != 0, Copy: bits&16 != 0}
		if got, err := (syntax.PressRules{NoGrey: true, Copy: true}).With(want.String()); got != want || err != nil {
			t.Errorf("%s reads back as %s, %v", want, got, err)
		}
	}
}

// reference gives the text of docs/commands.md.
func reference() string {
	var page strings.Builder
	page.WriteString("# Mail commands\n\n<!-- Written by `go test ./judge/server/internal/diplomacy -run Reference -update`. -->\n\n" +
		"Write one command a line, in any letter case. `HELP` and a command's name mails its row of this page.\n" +
		"[Orders](orders.md) have a page of their own.\n\n" + dates)
	cell := strings.NewReplacer("|", `\|`, "\n", "`<br>`")
	var heading string
	for _, s := range testCommands.All() {
		if s.Heading != heading {
			heading = s.Heading
			fmt.Fprintf(&page, "\n## %s\n\n| Command | For | Does | Example |\n|---|---|---|---|\n", heading)
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s | `%s` |\n", cell.Replace(s.Usage()), s.Who, s.Explain("`%s`"), cell.Replace(s.Example))
	}
	return page.String()
}
