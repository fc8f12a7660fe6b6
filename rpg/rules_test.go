package rpg_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"cthulhoid/rpg"
)

var expectation = regexp.MustCompile(`([\w.]+)=(\[[^\]]*\]|\S*)`)

// expect plays "command | faces | key=value ...", and checks those keys.
func expect(t *testing.T, table *rpg.Table, line string) {
	t.Helper()
	parts := append(strings.Split(line, "|"), "", "")
	faces := rpg.Faces{}
	for word := range strings.FieldsSeq(parts[1]) {
		face, err := strconv.Atoi(word)
		must(t, err)
		faces = append(faces, face)
	}
	result, err := table.Run(parts[0], rpg.Speaker{}, faces)
	if err != nil {
		t.Errorf("%s: %v", parts[0], err)
		return
	}
	for _, want := range expectation.FindAllStringSubmatch(parts[2], -1) {
		if got := fmt.Sprint(at(keysOf(t, result), want[1])); got != want[2] {
			t.Errorf("%s: %s is %s, want %s\n%s", parts[0], want[1], got, want[2], result.Text)
		}
	}
}

func caseLines(t testing.TB, path string) (lines []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestRules(t *testing.T) {
	for _, line := range caseLines(t, "testdata/rules.txt") {
		expect(t, newTable(t, ""), line)
	}
}

// The table is saved and read again between commands, so that its file must lose nothing.
func TestResultsAreWrittenBack(t *testing.T) {
	for _, path := range []string{"testdata/coc.txt", "testdata/chase.txt", "testdata/123.txt", "testdata/table.txt"} {
		t.Run(path, func(t *testing.T) {
			table := newTable(t, "")
			for _, line := range caseLines(t, path) {
				if command, cause, refused := strings.Cut(line, " ! "); refused {
					refuses(t, table, rpg.Speaker{}, command, cause)
				} else {
					expect(t, table, line)
				}
				table = parse(t, encode(t, table))
			}
		})
	}
}

func refuses(t *testing.T, table *rpg.Table, who rpg.Speaker, command, cause string) {
	t.Helper()
	before := encode(t, table)
	if _, err := table.Run(command, who, seed); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%.80s: got %v, want an error with %q", command, err, cause)
	}
	if table.Check(command, who) == nil {
		t.Errorf("%.80s passes Check", command)
	}
	if encode(t, table) != before {
		t.Errorf("%.80s was refused, and changed the table", command)
	}
}

func TestRefusals(t *testing.T) {
	for _, line := range append(caseLines(t, "testdata/refusals.txt"),
		"ROLL "+strings.Repeat("1+", 100)+"1 ! 200 characters",
		"ROLL "+strings.Repeat("100d6+", 10)+"d6 ! 1,000 dice",
		"NOTE Ann: "+strings.Repeat("x", 8000)+" ! 8000 bytes",
	) {
		command, cause, _ := strings.Cut(line, " ! ")
		refuses(t, newTable(t, ""), rpg.Speaker{}, command, cause)
	}
}

func TestListedFacesMustFit(t *testing.T) {
	for cause, faces := range map[string]rpg.Faces{"too few": {40}, "too many": {40, 2, 7}, "cannot show 4": {4, 2}} {
		table := newTable(t, "")
		if _, err := table.Run("CHECK 50", rpg.Speaker{}, faces); err == nil || !strings.Contains(err.Error(), cause) || table.Rolls() != 0 {
			t.Errorf("%v: got %v after %d rolls, want %q", faces, err, table.Rolls(), cause)
		}
	}
}

func TestNewListsEveryFault(t *testing.T) {
	err := newTable(t, "123").Check("NEW Al: Strength 4, Guns 9, Flying 1, Luck 2, Luck 2", rpg.Speaker{})
	for _, fault := range []string{"Strength must be from 1 to 3", "Guns must be from 0 to 3", `"Flying"`, "Luck is given twice"} {
		if err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%q is missing from %v", fault, err)
		}
	}
}

func TestTheDyingAreToldWhatAFailedRollMeans(t *testing.T) {
	table := newTable(t, "", "NEW Ada: ROLL")
	for _, edit := range []struct {
		entries string
		dying   bool
	}{{"HP 0", false}, {"Major", true}} {
		run(t, table, "EDIT Ada: "+edit.entries, seed)
		if text := run(t, table, "CHECK CON", rpg.Faces{0, 0}).Text; strings.Contains(text, "EDIT Ada: Dead") != edit.dying {
			t.Errorf("after %s: %s", edit.entries, text)
		}
	}
}
