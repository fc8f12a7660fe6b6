package campaign

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

const manualPath = "../../../../docs/keeper.md"

var (
	example  = regexp.MustCompile("(?s)```mail (\\w+)\n(.*?)```")
	entering = regexp.MustCompile(`^(?:CREATE|JOIN) (\S+ \S+)`)
)

func TestTheManualsExamplesRun(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(manualPath)
	must(t, err)
	r, signOns := newRig(t, 1), map[string]string{}
	var reply letter
	for _, block := range example.FindAllStringSubmatch(string(manual), -1) {
		from, body := block[1]+"@example.org", block[2]
		if reply = r.send(from, signOns[from]+body).to(from); reply.result != hosted.OK || strings.Contains(reply.text, "Warnings:") {
			t.Fatalf("%s\nwas answered:\n%s", block[0], reply.text)
		}
		if entered := entering.FindStringSubmatch(body); entered != nil {
			signOns[from] = "SIGNON " + entered[1] + "\n"
		}
	}
	if audit, err := rpg.Verify([]byte(reply.files["crypt.log"])); err != nil || audit.Verified == 0 {
		t.Errorf("the last example's log: %+v, %v", audit, err)
	}
}

func TestTheManualListsEveryCommand(t *testing.T) {
	const endOfProse = "-update`. -->\n\n"
	manual, err := os.ReadFile(manualPath)
	must(t, err)
	prose, _, _ := strings.Cut(string(manual), endOfProse)
	want := prose + endOfProse + "| Command | For | What it does |\n|---|---|---|\n"
	for _, cmd := range commands {
		who := whom(cmd.Who)
		if cmd.Who == command.Member {
			who = "all"
		}
		want += fmt.Sprintf("| `%s` | %s | %s |\n", strings.ReplaceAll(cmd.Usage(), "|", `\|`), who, cmd.Help)
	}
	if *update {
		must(t, os.WriteFile(manualPath, []byte(want), 0o644))
	} else if string(manual) != want {
		t.Error("the table of commands is out of date; run this test with -update")
	}
}

func TestHelpsExamplesRun(t *testing.T) {
	const failure = "CHECK Occult 1\n"
	// What each example needs first, from the Keeper and then from Ann or Bob.
	needs := map[string][3]string{
		"GO": {"ASK Ann: Listen"}, "CANCEL": {"ASK Ann: Listen"}, "PUSH": {"", failure}, "ALLOW": {"", failure + "PUSH again"},
		"DENY": {"", failure + "PUSH again"}, "SPEND": {"SET LUCK on\nEDIT Ann: Luck 99", failure}, "APPROVE": {"", "", "NEW Cy: ROLL"},
	}
	for _, cmd := range commands {
		t.Run(cmd.Name, func(t *testing.T) {
			r := atPlay(t)
			for i, from := range []string{keeper, ann, bob} {
				r.do(from, "STATUS\n"+needs[cmd.Name][i])
			}
			r.do(keeper, strings.Repeat("SECRET ROLL 1d6\n", 3))
			r.want(r.do(watcher, "HELP "+cmd.Name).to(watcher), squeeze(cmd.Sample()))
			if file := map[string]string{"HANDOUT": "letter.png", "IMPORT": "nora.json"}[cmd.Name]; file != "" {
				if reply := r.attach(ann, cmd.Sample(), file, investigator(t)).to(ann); reply.result != hosted.OK {
					t.Error(reply.text)
				}
			} else if cmd.Who.Has(command.Player) {
				r.do(ann, cmd.Sample())
			} else {
				r.do(keeper, cmd.Sample())
			}
		})
	}
}
