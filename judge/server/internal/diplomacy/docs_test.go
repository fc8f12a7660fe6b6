package diplomacy

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"cthulhoid/judge/board"
)

// An example is a fenced message from the page's reader, or a comment that has someone else act.
var example = regexp.MustCompile("(?s)```\n(.*?)```|<!-- (The GM|A player): (.*?) -->")

func TestTheExamplesInTheManual(t *testing.T) {
	for page, reader := range map[string]string{"player.md": "player", "gm.md": "gm"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile("../../../../docs/" + page)
			must(t, err)
			p := openPost(t, t.TempDir(), epoch)
			if reader == "player" {
				p.ok("gm", "CREATE demo elder-sign\nSET FORMAT TEXT")
			}
			for _, match := range example.FindAllStringSubmatch(string(text), -1) {
				who, lines := reader, match[1]
				if lines == "" {
					who, lines = choose(match[2] == "The GM", "gm", "player"), strings.ReplaceAll(match[3], "; ", "\n")
				}
				if verb, _, _ := strings.Cut(lines, " "); verb != "CREATE" && verb != "JOIN" && verb != "SIGNON" {
					lines = "SIGNON demo " + choose(who == "gm", "elder-sign", "tentacle7") + "\n" + lines
				}
				p.ok(who, lines)
			}
		})
	}
}

// The game's own examples are tried in every role by TestEveryCommandInEveryRole.
func TestTheExamplesOfTheServicesCommands(t *testing.T) {
	t.Parallel()
	origin := openPost(t, t.TempDir(), epoch)
	origin.ok("gm", "CREATE demo elder-sign\nSET FORMAT TEXT")
	origin.ok("player", "JOIN demo tentacle7 Glaaki\nSET FORMAT TEXT")
	for _, spec := range testCommands.All() {
		if !spec.Service {
			continue
		}
		p, who, text := origin.fork(t), "player", "SIGNON demo tentacle7\n"+spec.Example
		switch spec.Name {
		case "TAKEOVER":
			p.ok("gm", "SIGNON demo elder-sign\nSTART")
			fallthrough
		case "CREATE", "JOIN", "OBSERVE":
			who, text = "stranger", spec.Example
		case "CONFIRM":
			p.ok(who, "RESET PASSWORD demo")
			text = confirmLine.FindString(p.newest(who, "").text) + "\nSET PASSWORD squamous9"
		}
		p.ok(who, text)
	}
}

func indentedLines(topic string) (lines []string) {
	page := helpPage(topic)
	page, _, _ = strings.Cut(page, "\nLooking things up")
	for line := range strings.Lines(page) {
		if strings.HasPrefix(line, "    ") {
			lines = append(lines, strings.TrimRight(line, "\n"))
		}
	}
	return lines
}

func TestTheExamplesInHelp(t *testing.T) {
	t.Parallel()
	p := openPost(t, t.TempDir(), epoch)
	p.ok("stranger", strings.Join(indentedLines(""), "\n"))
	p.newest("stranger", "report")

	const labels = len("    Pre-1930   ")
	reader := newRig(t, board.Cthulhoid).game().state.reader()
	for _, line := range indentedLines("ORDERS") {
		if len(line) < labels {
			continue
		}
		for _, item := range reader.Line(line[labels:]) {
			must(t, item.Err)
		}
	}
}

func TestLookUpsNeedNoSignOn(t *testing.T) {
	t.Parallel()
	p := openPost(t, t.TempDir(), epoch)
	p.ok("gm", "CREATE demo elder-sign standard\nSET FORMAT TEXT\nSET COMMENT All welcome.")
	p.ok("gm", "CREATE unseen elder-sign\nSET NOLIST")
	for _, c := range []struct{ line, result, has, lacks string }{
		{"help", "ok", "JOIN game password", "R1.1"},
		{"HELP nonmr", "ok", "Its opposite is SET NONMR", "JOIN"},
		{"RULES", "ok", "R13", "JOIN"},
		{"rules standard", "ok", "R1.5", "R2.1"},
		{"LIST", "ok", "All welcome.", "unseen"},
		{"list DEMO", "ok", "MOVES NEXT 72", "elder"},
		{"SUMMARY demo", "ok", "0 of 7 seats", "elder"},
		{"MAP demo", "ok", "Stp/sc", "elder"},
		{"MAP", "refused", "name the game", "elder"},
		{"HISTORY demo", "refused", "no phase has been played", "elder"},
	} {
		reply := p.send(draft{from: "stranger", text: c.line})
		if text := flat(reply.text); reply.result() != c.result || !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
			t.Errorf("%s gave %s:\n%s", c.line, reply.result(), reply.text)
		}
	}
}
