package rpg_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cthulhoid/rpg"
)

// FuzzCommand plays lines on a busy table. Each must be refused and change
// nothing, or leave a table that can be read again and a roll that verifies.
func FuzzCommand(f *testing.F) {
	for i, name := range []string{"rules", "123", "coc", "chase", "refusals"} {
		for _, line := range caseLines(f, "testdata/"+name+".txt") {
			command, _, _ := strings.Cut(strings.ReplaceAll(line, " ! ", "|"), "|")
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
		table, who := parse(t, files[mode%4]), rpg.Speaker{}
		if mode&4 != 0 {
			who = ada
		}
		log := []rpg.Entry{{Commit: seed.Hash()}}
		for n := range table.Rolls() {
			log = append(log, rpg.Entry{Roll: n + 1, Hash: "sealed"})
		}
		for _, command := range strings.SplitN(script, "\n", 4) {
			before := encode(t, table)
			r, err := table.Run(command, who, seed)
			if after := encode(t, table); err != nil && after != before {
				t.Fatalf("refused with %v, and changed the table", err)
			} else if again := encode(t, parse(t, after)); again != after {
				t.Fatalf("the table was saved as:\n%s\nand read as:\n%s", after, again)
			}
			if err == nil && (keysOf(t, r)["text"] == "" || strings.Contains(r.Text, "%!") && !strings.Contains(script, "%!")) {
				t.Fatalf("the working is %q", r.Text)
			}
			if err == nil && r.Roll > 0 {
				entry, err := r.Entry(rand.NewChaCha8([32]byte{}))
				must(t, err)
				log = append(log, entry)
			}
		}
		_, err := rpg.Verify(written(t, append(log, rpg.Entry{Reveal: &seed})))
		must(t, err)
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
