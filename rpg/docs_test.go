package rpg_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"cthulhoid/docs"
	"cthulhoid/rpg"
	"cthulhoid/rpg/internal/engine"
)

var update = flag.Bool("update", false, "rewrite the results in docs/rpg.md and testdata")

var exampleBlock = regexp.MustCompile("(?s)```rpg\n(.*?)```")

// typedCommand starts with "> ", and takes the indented lines below a colon.
var typedCommand = regexp.MustCompile(`(?m)^> (.*:(?:\n  .*)+|.*)`)

// transcribe plays the commands, and writes each with its result.
func transcribe(t *testing.T, script string) string {
	t.Helper()
	table, out := newTable(t, ""), strings.Builder{}
	for _, typed := range typedCommand.FindAllStringSubmatch(script, -1) {
		out.WriteString(typed[0] + "\n" + run(t, table, typed[1], seed).Text + "\n")
	}
	return out.String()
}

func TestManualExamples(t *testing.T) {
	page := exampleBlock.ReplaceAllStringFunc(docs.RPG(), func(block string) string {
		played := transcribe(t, block)
		if strings.Trim(typedCommand.ReplaceAllString(block, ""), "`\n") == "rpg" {
			return block // it shows no results
		}
		return "```rpg\n" + played + "```"
	})
	if *update {
		must(t, os.WriteFile("../docs/rpg.md", []byte(page), 0o644))
	} else if page != docs.RPG() {
		t.Error("docs/rpg.md shows other results than its examples give; run go test ./rpg -update")
	}
}

func TestManualTableFile(t *testing.T) {
	file := regexp.MustCompile("(?s)```toml\n(.*?)```").FindStringSubmatch(docs.RPG())[1]
	table := parse(t, file)
	if r := run(t, table, "SHOOT revolver AT Ghoul", seed); r.Roll != 13 || !strings.Contains(r.Text, "5 bullets left") {
		t.Errorf("roll %d: %s", r.Roll, r.Text)
	}
}

func TestEveryCommandHasHelpWithAnExampleThatRuns(t *testing.T) {
	for _, system := range []string{"coc", "123"} {
		for _, verb := range engine.Verbs() {
			text := run(t, newTable(t, system), "HELP "+verb, seed).Text
			if !strings.Contains(text, "\n"+verb) || strings.Contains(text, "`") {
				t.Errorf("%s HELP %s gives no plain syntax:\n%s", system, verb, text)
			}
			examples := regexp.MustCompile(`Example:((?:\n  .*)+)`).FindAllStringSubmatch(text, -1)
			if len(examples) == 0 {
				t.Errorf("%s HELP %s has no example", system, verb)
			}
			for _, example := range examples {
				transcribe(t, strings.ReplaceAll(example[1], "\n  ", "\n> "))
			}
		}
	}
}

func TestHelpFindsTheRule(t *testing.T) {
	for command, want := range map[string]string{
		"HELP":           "Call of Cthulhu: CHECK, ATTACK",
		"HELP check":     "C1: 01 always succeeds",
		"123 HELP check": "T6: In a race",
		"HELP 123 san":   "Willpower",
		"HELP c6":        "each earlier volley",
		"HELP volley":    "SHOOT (Call of Cthulhu)",
		"HELP fair":      "can read the seed",
		"HELP spells":    "casting 177",
	} {
		if text := run(t, newTable(t, ""), command, rpg.Faces{}).Text; !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%s", command, want, text)
		}
	}
}
