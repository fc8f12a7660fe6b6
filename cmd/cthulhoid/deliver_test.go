package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDeliverAnswersEachFileAndTheOperatorsCommandsSeeIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"create.eml":  "From: gm@example.org\n\nCREATE first a-password standard\nSTART\n",
		"refused.eml": "From: stranger@example.org\n\nSIGNON first a-guess\n",
		"noise.eml":   "\x00\xff not mail",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range [][2]string{
		{"deliver --out sent --no-confirm --now 2030-01-01T09:00:00Z noise.eml create.eml refused.eml", ""},
		{"gm first deputy@example.org", "deputy@example.org is now the GM of first"},
		{"status", "\n1 game\n  first: "},
		{"backup cthulhoid.db", "Wrote cthulhoid.db"},
		{"export first --data .", "VARIANT standard"},
		{"verify --data .", "The database is sound, and 1 game replayed"},
	} {
		if got, err := printedBy(strings.Fields(step[0])...); err != nil || !strings.Contains(got, step[1]) {
			t.Fatalf("%s gives %q, %v", step[0], got, err)
		}
	}
	if replies, _ := filepath.Glob("sent/*-reply-*.eml"); len(replies) != 2 {
		t.Errorf("two people got the replies %v", replies)
	}
}

func TestAMistakeOnTheCommandLineIsNamedAndMakesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, cause := range map[string]string{
		"deliver":                           "--out DIR",
		"deliver --out sent --now tomorrow": `--now "tomorrow" is not a time`,
		"deliver --out sent missing.eml":    "missing.eml: no such file",
		"deliver --out sent .":              "is a folder",
		"serve --config missing.toml":       "missing.toml",
		"status":                            "no database here",
		"export":                            "export GAME",
		"gm first":                          "gm GAME ADDRESS",
		"backup copy.db":                    "no database here",
	} {
		if _, err := printedBy(strings.Fields(line)...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v, want %q", line, err, cause)
		}
	}
	if made, _ := os.ReadDir("."); len(made) > 0 {
		t.Errorf("made %v", made)
	}
}
