package rpg_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cthulhoid/rpg"
)

func commandsOf(t testing.TB, name string) (commands []string) {
	for _, line := range caseLines(t, "testdata/"+name+".txt") {
		command, _, _ := strings.Cut(strings.ReplaceAll(line, " ! ", "|"), "|")
		commands = append(commands, command)
	}
	return commands
}

// playAnything requires that each command is refused and changes nothing, or
// leaves a table that can be read again and a roll that verifies.
func playAnything(t *testing.T, table *rpg.Table, who rpg.Speaker, commands []string) {
	t.Helper()
	log := []rpg.Entry{{Commit: seed.Hash()}}
	for n := range table.Rolls() {
		log = append(log, rpg.Entry{Roll: n + 1, Hash: "sealed"})
	}
	for _, command := range commands {
		before := encode(t, table)
		r, err := table.Run(command, who, seed)
		after := encode(t, table)
		switch {
		case err != nil && after != before:
			t.Fatalf("%s: refused with %v, and changed the table", command, err)
		case err != nil:
			continue
		case encode(t, parse(t, after)) != after:
			t.Fatalf("%s: the table was saved as:\n%s\nand read as:\n%s", command, after, encode(t, parse(t, after)))
		case keysOf(t, r)["text"] == "", strings.Contains(r.Text, "%!") && !strings.Contains(after+command, "%!"):
			t.Fatalf("%s: the working is %q", command, r.Text)
		case r.Roll > 0:
			entry, err := r.Entry(rand.NewChaCha8([32]byte{}))
			must(t, err)
			log = append(log, entry)
		}
	}
	_, err := rpg.Verify(written(t, append(log, rpg.Entry{Reveal: &seed})))
	must(t, err)
}

var soak = flag.Int("soak", 12, "how many garbled evenings to play")

// An evening's commands are played with words dropped, and with words and whole lines from elsewhere.
func TestGarbledEvenings(t *testing.T) {
	rules := commandsOf(t, "rules")
	for n := range *soak {
		random, evening := rand.New(rand.NewPCG(uint64(n), 0)), commandsOf(t, []string{"coc", "chase", "123", "table"}[n%4])
		pick := func(from []string) string { return from[random.IntN(len(from))] }
		var commands []string
		for _, command := range evening {
			words := strings.Fields(pick([]string{pick(rules), pick(evening), pick(evening)}))
			at, others := random.IntN(len(words)), strings.Fields(pick(evening))
			words = slices.Replace(words, at+random.IntN(2), at+1, others[len(others)-random.IntN(min(3, len(others))):]...)
			commands = append(commands, command, pick([]string{"", "", "", "ODDS "})+strings.Join(words, " "))
		}
		playAnything(t, newTable(t, ""), rpg.Speaker{}, commands)
	}
}

func FuzzCommand(f *testing.F) {
	for i, name := range []string{"rules", "123", "coc", "chase", "refusals"} {
		for _, command := range commandsOf(f, name) {
			f.Add(command, uint8(i))
		}
	}
	coc := investigation(f, "HP 13, CON 60, DEX 60, MOV 9")
	for _, command := range []string{"VEHICLE Ford: Build 5, MOV 5", "COMBAT Ada, Ghoul, Cat 80", "CHASE Ada IN Ford BY Ghoul", "PLACE BARRIER 3 HP 5"} {
		run(f, coc, command, seed)
	}
	pools := newTable(f, "123", "NEW Ada: Faith 1", "NEW Kim: Strength 2", "NPC Yeti: SanLoss 1/3", "DAMAGE 4 AT Kim", "COMBAT Kim, Yeti")
	files := []string{"", encode(f, pools), encode(f, coc), encode(f, coc)}
	f.Fuzz(func(t *testing.T, script string, mode uint8) {
		playAnything(t, parse(t, files[mode%4]), []rpg.Speaker{{}, ada}[mode/4%2], strings.SplitN(script, "\n", 4))
	})
}

// FuzzTableFile requires that a file which is accepted can be played on, saved and read again.
func FuzzTableFile(f *testing.F) {
	f.Add(handWritten)
	f.Add("system=123\n[sheets.Ada]\nWounds=7\n[chase]\nrunners=[{name='Ada',driving=true,vehicle='Ford'}]\nobstacles=[{location=1}]")
	f.Fuzz(func(t *testing.T, file string) {
		table, err := rpg.ParseTable([]byte(file))
		if err != nil {
			return
		}
		for _, command := range []string{"PARTY", "SHEET", "NEXT", "MOVE 1", "HAZARD 50", "ATTACK knife", "DAY", "BOUT", "END"} {
			_, _ = table.Run(command, rpg.Speaker{}, seed) // a refusal is as good as a result
			parse(t, encode(t, table))
		}
	})
}
