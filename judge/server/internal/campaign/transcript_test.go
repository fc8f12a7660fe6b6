package campaign

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/rpg"
)

var update = flag.Bool("update", false, "rewrite the judge's mail in the transcripts")

var transcriptMark = regexp.MustCompile(`(?m)^(>>>|<<<|\.\.\.|===) `)

// replay sends a transcript's mail, and writes it out again with what the judge answered.
func (r *rig) replay(transcript string) string {
	var out strings.Builder
	starts := transcriptMark.FindAllStringIndex(transcript, -1)
	out.WriteString(transcript[:starts[0][0]])
	for i, start := range starts {
		section := transcript[start[0]:]
		if i+1 < len(starts) {
			section = transcript[start[0]:starts[i+1][0]]
		}
		heading, body, _ := strings.Cut(section[len(">>> "):], "\n")
		var answers post
		switch section[0] {
		case '<':
			continue
		case '>':
			r.now = r.now.Add(10 * time.Minute)
			if answers = r.send(heading, body); answers[0].result != "ok" {
				r.t.Errorf("%swas answered:\n%s", section, answers[0].text)
			}
		case '.':
			wait, err := time.ParseDuration(strings.Fields(heading)[0])
			must(r.t, err)
			answers = r.pass(wait)
		}
		out.WriteString(strings.TrimSpace(section) + "\n\n")
		writeAnswers(&out, answers)
	}
	return strings.TrimSpace(out.String()) + "\n"
}

// writeAnswers writes a letter once for all who got the same.
func writeAnswers(out *strings.Builder, answers post) {
	for len(answers) > 0 {
		first, readers := answers[0], []string(nil)
		answers = slices.DeleteFunc(slices.Clone(answers), func(l letter) bool {
			same := l.subject == first.subject && l.text == first.text
			if same {
				readers = append(readers, l.to)
			}
			return same
		})
		fmt.Fprintf(out, "<<< %s: %s\n", strings.Join(readers, ", "), first.subject)
		for line := range strings.Lines(strings.TrimSpace(first.text) + "\n") {
			out.WriteString(strings.TrimRight("    "+line, " \n") + "\n")
		}
		if len(first.files) > 0 {
			fmt.Fprintf(out, "    (attached: %s)\n", strings.Join(slices.Sorted(maps.Keys(first.files)), ", "))
		}
		out.WriteString("\n")
	}
}

func TestTranscripts(t *testing.T) {
	for system, seed := range map[string]byte{"coc": 1, "123": 1} {
		t.Run(system, func(t *testing.T) {
			t.Parallel()
			path := "../../../../testdata/campaigns/" + system + ".txt"
			want, err := os.ReadFile(path)
			must(t, err)
			r := newRig(t, seed)
			got := r.replay(string(want))
			if *update {
				must(t, os.WriteFile(path, []byte(got), 0o644))
			} else if got != string(want) {
				t.Errorf("the judge's mail differs from %s; run this test with -update, and read the diff", path)
			}
			r.auditExports()
		})
	}
}

var firstDie = regexp.MustCompile(`"roll":(\d+),"dice":\[(\d+)`)

// auditExports checks each dice log that has been mailed, and then each with one die altered.
func (r *rig) auditExports() {
	audited := map[string]bool{}
	for _, l := range r.inbox {
		for name, log := range l.files {
			if !strings.HasSuffix(name, ".log") {
				continue
			}
			audited[l.to] = true
			audit, err := rpg.Verify([]byte(log))
			if err != nil || audit.Verified == 0 || audit.Unrevealed > 0 || (audit.Unchecked == 0) != (l.to == keeper) {
				r.t.Errorf("the log of %s: %+v, %v", l.to, audit, err)
			}
			for _, die := range firstDie.FindAllStringSubmatch(log, -1) {
				other := map[bool]string{true: "2", false: "1"}[die[2] == "1"]
				altered := strings.Replace(log, die[0], strings.TrimSuffix(die[0], die[2])+other, 1)
				if _, err := rpg.Verify([]byte(altered)); err == nil || !strings.HasPrefix(err.Error(), "roll "+die[1]+" ") {
					r.t.Errorf("with a die of roll %s altered, got %v", die[1], err)
				}
			}
		}
	}
	if !audited[keeper] || len(audited) < 2 {
		r.t.Errorf("want logs from the Keeper and a player, got %v", audited)
	}
}
