package script_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
)

// A case file is scripts, each under a line "CASE name". After a turn's orders,
// lines that start with "#=" say what its JSON must hold:
//
//	#= units Yig: 2A/F Bog, A Paz     together, these are the whole board; so too "dislodged"
//	#= centres Yig: Bog, Paz          this power's alone; so too "spells" and "tally"
//	#= next Autumn 1931 Movement      so too "winner", and "refused" with a count
//	#= as Hastur units Ithaqua: none  in one viewer's output, for this power alone
const casesFolder = "../../testdata/rules"

type ruleCase struct {
	name, text string
	wants      map[claim][]string
}

type claim struct {
	turn   int
	viewer board.Power
	key    string
}

func readCases(t testing.TB, path string) (cases []ruleCase) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split(string(data), "\nCASE ")[1:] {
		c, turn := ruleCase{wants: map[claim][]string{}}, -1
		c.name, c.text, _ = strings.Cut(block, "\n")
		for line := range strings.Lines(c.text) {
			if strings.HasPrefix(line, "TURN ") {
				turn++
			} else if rest, ok := strings.CutPrefix(line, "#="); ok {
				words, viewer := strings.Fields(rest), board.GM
				if words[0] == "as" {
					viewer, _ = board.ParsePower(words[1])
					words = words[2:]
				}
				at := claim{turn, viewer, words[0]}
				c.wants[at] = append(c.wants[at], strings.Join(words[1:], " "))
			}
		}
		cases = append(cases, c)
	}
	return cases
}

func readMap(path string) ([]byte, error) { return os.ReadFile(filepath.Join(casesFolder, path)) }

func play(t *testing.T, text string) []script.Step {
	t.Helper()
	s, err := script.Parse([]byte(text), readMap)
	if err != nil {
		t.Fatal(err)
	}
	steps, _, err := s.Play()
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func TestCases(t *testing.T) {
	for _, file := range []string{"cthulhoid", "standard", "crowded", "secrets", "corners"} {
		for _, c := range readCases(t, filepath.Join(casesFolder, file+".cases")) {
			t.Run(file+"/"+c.name, func(t *testing.T) {
				if len(c.wants) == 0 {
					t.Fatal("the case expects nothing")
				}
				steps := play(t, c.text)
				for at, want := range c.wants {
					check(t, steps[at.turn], at, want)
				}
			})
		}
	}
}

func check(t *testing.T, step script.Step, at claim, lines []string) {
	t.Helper()
	data, err := step.JSON(at.viewer)
	if err != nil {
		t.Fatal(err)
	}
	var object map[string]any
	if err := json.Unmarshal([]byte(strings.ToLower(string(data))), &object); err != nil {
		t.Fatal(err)
	}
	want, named := expected(lines)
	var got []string
	switch value := object[at.key].(type) {
	case string:
		got = items("", value)
	case []any:
		got = items("", fmt.Sprint(len(value)))
	case map[string]any:
		whole := named[""] || at.viewer == board.GM && (at.key == "units" || at.key == "dislodged")
		for power, held := range value {
			if whole || named[power] {
				list, _ := json.Marshal(held)
				got = append(got, items(power, strings.NewReplacer(`"`, "", "[", "", "]", "").Replace(string(list)))...)
			}
		}
	default:
		t.Fatalf("no key %q", at.key)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("%s as %s: %s\n got %q\nwant %q", step.Phase, at.viewer, at.key, got, want)
	}
}

func expected(lines []string) (want []string, named map[string]bool) {
	named = map[string]bool{}
	for _, line := range lines {
		power, list, ok := strings.Cut(strings.ToLower(line), ":")
		if !ok {
			power, list = "", power
		}
		want, named[power] = append(want, items(power, list)...), true
	}
	slices.Sort(want)
	return want, named
}

func items(power, list string) (all []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" && item != "none" && item != "0" {
			all = append(all, power+" "+strings.Replace(item, "fall", "autumn", 1))
		}
	}
	return all
}
