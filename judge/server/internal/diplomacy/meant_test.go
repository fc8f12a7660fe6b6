package diplomacy

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
)

// In each layout NEW is what the sender wrote, OLD older orders, and a mark before OLD is on each of its lines.
var quoteLayouts = []string{
	"NEW",
	"NEW\n\nOn Tue, 1 Jan 2030 at 09:05, Judge <judge@example.org> wrote:\n> OLD",
	"On Tue, 1 Jan 2030 at 09:05, Judge <judge@example.org> wrote:\n> OLD\n\nNEW",
	"NEW\n\nOn Tue, Jan 1, 2030 at 9:05 AM The Judge <\njudge@example.org> wrote:\n\nOLD",
	"NEW\n\nOn Tue, Jan 1, 2030 at 11:20 AM Judge\n<\nmailto:Judge <judge@example.org>\n> wrote:\n\nOLD",
	"NEW\n\n2030/1/1 Demo Judge <judge@example.org>\n\n| OLD",
	"2030/1/1 Demo Judge <judge@example.org>\n\n| OLD\n\nNEW",
	"NEW\n\nDemo Judge\n01/01/2030 11:20 AM\n\nTo\nengland@example.org\n\nOLD",
	"NEW\n\nDemo Judge, 1 January 2030:\n    OLD",
	"NEW\nJudge wrote:\nOLD",
	"NEW\n\njudge@example.org\nwrote:\nOLD",
	"Judge writes:\nJ> OLD\n\nNEW",
	"NEW\n\n-----Original Message-----\nFrom: Judge\nSent: Tuesday\n\nOLD",
	"NEW\n\nVon: Judge <judge@example.org>\nGesendet: Dienstag, 1. Januar 2030 09:05\nAn: England\n\nOLD",
	"NEW\n\nLe mar. 1 janv. 2030 à 09:05, Judge <judge@example.org> a écrit :\n\nOLD",
	"NEW\n\nAll orders are in: England is ready for Spring 1901 Movement.\n\nUnderstood:\n  OLD",
	"NEW\n\n---------- Forwarded message ---------\nOLD",
	"NEW\n-- \nOLD",
}

var harmlessRemarks = []string{
	"Good luck all!", "Dear judge,", "Here are my orders:", "Thanks", "Edith", "Sorry for the delay, it has been a busy week at work and at home.",
	"What a game this is turning out to be, and it has only just begun for most of us here", "I hope that this is the right address.",
	"The weather in London has been dreadful, so I have had plenty of time to think about Paris and Berlin and all the rest.",
	"Help yourself to the biscuits when you next come round, and press the bell twice as it sticks in the wet and the cold.",
	"I gave some thought to the whole matter over the weekend and in the end I dropped the idea of playing OLD for now.",
	"France seems friendly after all, and so I have quite given up the idea of playing OLD",
	"It was a hard choice between these and OLD, but one cannot have everything in life.",
}

// spelt writes an order in codes, or in full.
func spelt(v *view.View, order string, inFull bool) string {
	if !inFull {
		return order
	}
	words := strings.Fields(order)
	for i, word := range words {
		code, coast, _ := strings.Cut(word, "/")
		if long, isWord := map[string]string{"A": "Army", "F": "Fleet", "-": "moves to", "S": "supports", "C": "convoys", "H": "holds"}[word]; isWord {
			words[i] = long
		} else if at, err := v.Map.Find(code); err == nil {
			words[i] = strings.TrimSuffix(v.Map.Province(at).Name+"/"+coast, "/")
		}
	}
	return strings.Join(words, " ")
}

func hardWrap(text string, width int) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > width {
			at := strings.LastIndex(line[:width+1], " ")
			lines, line = append(lines, line[:at]), line[at+1:]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// compose writes orders as a person might, among remarks, wrapped, and above or below a quote of older ones.
func compose(random *rand.Rand, v *view.View, meant, old []string) string {
	remark := func() string {
		return strings.Replace(harmlessRemarks[random.IntN(len(harmlessRemarks))], "OLD", old[0], 1)
	}
	inFull, separator := random.IntN(3) > 0, []string{"\n", "\n", "; ", ", ", ". "}[random.IntN(5)]
	var text strings.Builder
	for i, order := range meant {
		if (i == 0 || separator == "\n") && random.IntN(3) == 0 {
			text.WriteString(remark() + "\n")
		}
		text.WriteString(spelt(v, order, inFull) + choose(i < len(meant)-1, separator, ""))
	}
	text.WriteString([]string{"", ". Good luck all!", " (fingers crossed)", "\n" + remark(), "\n\n" + remark()}[random.IntN(5)])
	var lines []string
	for line := range strings.SplitSeq(quoteLayouts[random.IntN(len(quoteLayouts))], "\n") {
		if mark, quotes := strings.CutSuffix(line, "OLD"); quotes {
			line = strings.TrimSuffix(marked(mark, strings.Join(old, "\n")), "\n")
		}
		lines = append(lines, line)
	}
	return strings.Replace(strings.Join(lines, "\n"), "NEW", hardWrap(text.String(), 60+random.IntN(41)), 1)
}

func TestTheOrdersFiledAreTheOnesMeantOrTheReplyIsNotOK(t *testing.T) {
	t.Parallel()
	const mails = 300
	origin, asked := started(t, board.Standard, "russia germany"), 0
	for seed := range uint64(mails) {
		random := rand.New(rand.NewPCG(seed, 12))
		who := []string{"russia", "germany"}[seed%2]
		g := origin.game()
		v := g.archive.position.ViewFor(g.members.powerOf(address(who)))
		meant, old := bot.Random(v, random.Uint64()).Lines(), bot.Random(v, random.Uint64()).Lines()
		clean, r := origin.fork(t), origin.fork(t)
		clean.ok(who, strings.Join(meant, "\n"))
		text := compose(random, v, meant, old)
		switch a := r.mail(who, text); {
		case a.Result() != hosted.OK:
			asked++
			t.Logf("seed %d:\n%s\n-- %v", seed, text, a.Faults)
		case r.filed(who) != clean.filed(who):
			t.Errorf("seed %d:\n%s\n-- filed %q, and meant %q", seed, text, r.filed(who), clean.filed(who))
		}
	}
	// A judge that asked about everything would pass too.
	if t.Logf("%d of %d mails were asked about", asked, mails); asked > mails/10 {
		t.Error("that is too many")
	}
}
