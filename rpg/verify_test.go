package rpg_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"cthulhoid/rpg"
)

// logOf plays the commands of a case file with seeded dice, passing over those that the dice have made impossible.
func logOf(t *testing.T, path string) []rpg.Entry {
	t.Helper()
	table, salts := newTable(t, ""), rand.NewChaCha8([32]byte{})
	log := []rpg.Entry{{Commit: seed.Hash()}}
	for _, line := range caseLines(t, path) {
		command, _, _ := strings.Cut(line, "|")
		if r, err := table.Run(command, rpg.Speaker{}, seed); err == nil && r.Roll > 0 {
			entry, err := r.Entry(salts)
			must(t, err)
			log = append(log, entry)
		}
	}
	return append(log, rpg.Entry{Reveal: &seed})
}

func written(t *testing.T, log []rpg.Entry) []byte {
	t.Helper()
	var out bytes.Buffer
	for _, entry := range log {
		must(t, json.NewEncoder(&out).Encode(entry))
	}
	return out.Bytes()
}

func TestVerifyAcceptsTrueLogsAndRejectsAnyAlteredDie(t *testing.T) {
	for _, name := range []string{"rules", "coc", "chase", "123"} {
		log := logOf(t, "testdata/"+name+".txt")
		rolls := len(log) - 2
		if audit, err := rpg.Verify(written(t, log)); err != nil || audit != (rpg.Audit{Verified: rolls}) || rolls < 5 {
			t.Fatalf("%s: %+v of %d rolls, %v", name, audit, rolls, err)
		}
		for n := 1; n <= min(rolls, 15); n++ {
			altered := slices.Clone(log)
			altered[n].Dice = slices.Clone(log[n].Dice)
			altered[n].Dice[n%len(log[n].Dice)]++
			for _, log := range [][]rpg.Entry{altered, altered[:len(altered)-1]} {
				if _, err := rpg.Verify(written(t, log)); err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("roll %d ", n)) {
					t.Errorf("%s with a die of roll %d altered: %v", name, n, err)
				}
			}
		}
	}
}

func TestVerifyNamesOtherForgeries(t *testing.T) {
	other := rpg.SeedFrom("2")
	for cause, forge := range map[string]func(log []rpg.Entry) []rpg.Entry{
		"roll 2 is missing":           func(log []rpg.Entry) []rpg.Entry { return slices.Delete(log, 2, 3) },
		"no secret seed's hash":       func(log []rpg.Entry) []rpg.Entry { return log[1:] },
		"does not have the hash that": func(log []rpg.Entry) []rpg.Entry { log[len(log)-1].Reveal = &other; return log },
		"never revealed":              func(log []rpg.Entry) []rpg.Entry { return slices.Insert(log, 3, rpg.Entry{Commit: other.Hash()}) },
		"no such roll stands":         func(log []rpg.Entry) []rpg.Entry { return slices.Insert(log, 2, rpg.Entry{Void: 2}) },
		"result.roll = 1,":            func(log []rpg.Entry) []rpg.Entry { log[1].Result = []byte(`{"roll":1}`); return log },
		"input is missing":            func(log []rpg.Entry) []rpg.Entry { log[1].Input = nil; return log },
		"no entries":                  func([]rpg.Entry) []rpg.Entry { return nil },
		"but the seed gives": func(log []rpg.Entry) []rpg.Entry {
			log[0].Commit, log[len(log)-1].Reveal = other.Hash(), &other
			return log
		},
	} {
		if _, err := rpg.Verify(written(t, forge(logOf(t, "testdata/coc.txt")))); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestSealedRollsAreCountedAsUnchecked(t *testing.T) {
	log := logOf(t, "testdata/coc.txt")
	log = append(log[:4], rpg.Entry{Void: 3})
	log[2] = log[2].Sealed()
	if line := string(written(t, log[2:3])); len(line) != len(`{"roll":2,"hash":""}`)+65 {
		t.Errorf("a sealed roll shows %s", line)
	}
	if audit, err := rpg.Verify(written(t, log)); err != nil || audit != (rpg.Audit{Unrevealed: 2, Unchecked: 1, Void: 1}) {
		t.Errorf("%+v, %v", audit, err)
	}
}

func TestALoggedDrawHoldsOneRow(t *testing.T) {
	entry, err := run(t, investigation(t, "HP 13"), "DRAW plot", rpg.Faces{2}).Entry(rand.NewChaCha8([32]byte{}))
	if input := string(entry.Input); err != nil || !strings.Contains(input, "cat") || strings.Contains(input, "butler") || strings.Contains(input, "Ghoul") {
		t.Errorf("%s, %v", input, err)
	}
}

// The files are never rewritten: every later release must accept them. The second has rolls that later rules play otherwise.
func TestTheFirstLogFormatStillVerifies(t *testing.T) {
	for _, path := range []string{"testdata/first.jsonl", "testdata/uncorrected.jsonl"} {
		log, err := os.ReadFile(path)
		must(t, err)
		if audit, err := rpg.Verify(log); err != nil || audit.Verified == 0 {
			t.Errorf("%s: %+v, %v", path, audit, err)
		}
	}
}
