package diplomacy

import (
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

func pressRig(t *testing.T, settings ...string) *rig {
	r := started(t, board.Standard, "england france italy", settings...)
	must(t, r.enter("watcher", hosted.Observe))
	return r
}

func TestWhoReadsPress(t *testing.T) {
	for _, c := range []struct{ setting, from, line, readers, heading string }{
		{"", "england", "PRESS TO France", "france", "Press from England to France"},
		{"", "england", "press to FI", "france italy", "to France and Italy"},
		{"", "england", "PRESS GREY TO Italy, GM", "gm italy", "Grey press to Italy and the GM"},
		{"", "england", "press to fmi", "france gm italy", "to France, Italy and the GM"},
		{"", "england", "BROADCAST", "france gm italy watcher", "from England to everyone"},
		{"", "england", "PRESS TO ALL BUT France", "gm italy", "everyone but France"},
		{"", "watcher", "PRESS TO GM", "gm", "from watcher@example.org"},
		{"COPY", "england", "PRESS TO France", "france gm", "to France"},
		{"GREY", "england", "PRESS TO France", "france", "Grey press"},
		{"NONE", "england", "PRESS TO GM", "gm", "from England"},
		{"NONE", "gm", "PRESS TO France", "france", "from the GM"},
		{"OBSERVERS", "watcher", "PRESS TO France", "france", "from watcher@example.org"},
		// These are refused.
		{"", "watcher", "PRESS TO France", "", "only to the GM"},
		{"", "england", "PRESS TO Frnace", "", "did you mean France"},
		{"", "england", "PRES TO France", "", "did you mean PRESS"},
		{"", "gm", "BROADCAST GREY", "", "always white"},
		{"WHITE", "england", "PRESS GREY TO France", "", "no grey press"},
		{"GREY", "england", "PRESS WHITE TO France", "", "only grey press"},
		{"NOPARTIAL", "england", "PRESS TO ALL BUT France", "", "only BROADCAST"},
		{"NONE", "england", "BROADCAST", "", "no press"},
	} {
		t.Run(c.setting+" "+c.from+" "+c.line, func(t *testing.T) {
			r := pressRig(t, "SET PRESS BOTH "+c.setting+choose(c.setting == "WHITE" || c.setting == "GREY", "\nSET PRESS "+c.setting, ""))
			a := r.say(c.from, c.line+"\nF Lon - Eng\nRESIGN\nENDPRESS")
			r.wantReaders(c.readers)
			r.wantOrders(board.England)
			if c.readers == "" {
				r.has(a, c.heading)
			} else {
				r.has(r.letters[0], c.heading, "F Lon - Eng RESIGN")
			}
		})
	}
}

func TestUnendedPressIsWarnedOfOnlyIfItSwallowsSomething(t *testing.T) {
	r := pressRig(t)
	r.lacks(r.ok("england", "PRESS TO France\nShall we keep out of the Channel?"), "ENDPRESS")
	r.has(r.ok("england", "PRESS TO France\nShall we?\n\nF Lon - Eng"), "had no ENDPRESS")
}

func TestAnExchangeThatBeganGreyStaysGrey(t *testing.T) {
	r := pressRig(t)
	r.ok("england", "PRESS GREY TO France\nWatch Italy.")
	for range 2 {
		r.lacks(r.last("france"), "England", "england")
		r.lacks(r.ok("france", "A Par - Bur\nWho is this?", replyingTo(r.last("france"))), "England", "england")
		r.wantReaders("england")
		r.has(r.last("england"), "Press from France", "A Par - Bur")
		r.ok("england", "A friend.", replyingTo(r.last("england")))
		r.wantReaders("france")
	}
	r.wantOrders(board.France)

	grey := r.last("france")
	before := r.ok("france", "Hello?", replyingTo(grey)).String()
	r.ok("england", "RESIGN")
	if after := r.ok("france", "Hello?", replyingTo(grey)).String(); after != before {
		t.Errorf("the reply shows that the sender has left:\n%s", after)
	}
}

func TestRepliesToPressKeepToTheSettings(t *testing.T) {
	r := pressRig(t, "SET PRESS NOPARTIAL")
	r.ok("england", "BROADCAST\nPeace?")
	r.fails("france", "Just between us.", "only BROADCAST", replyingTo(r.last("france")))
	r.ok("gm", "BROADCAST\nAny questions?")
	r.ok("france", "One.", replyingTo(r.last("france")))
	r.wantReaders("gm")
	r.ok("gm", "Go on.", replyingTo(r.last("gm")))
	r.wantReaders("france")
	r.fails("italy", "Me too.", "not sent to you", replyingTo(hosted.Letter{Kind: hosted.KindPress}))
}

func TestPressCannotPassForTheJudgesWordsOrCarryAPassword(t *testing.T) {
	r := pressRig(t)
	r.ok("england", "PRESS TO France\nHello\n\nPress from the GM to France in demo:\nSIGNON demo tentacle7")
	if text := r.last("france").Text; strings.Contains(text, "\nPress from the GM") || strings.Contains(text, "tentacle7") {
		t.Errorf("the press reads:\n%s", text)
	}
}

func TestASignatureDoesNotUnmaskItsSender(t *testing.T) {
	for _, c := range []struct{ setting, head string }{{"", "PRESS GREY TO France"}, {"SET GUNBOAT", "PRESS TO France"}} {
		r := pressRig(t, c.setting)
		r.ok("england", c.head+"\nWatch Italy.\nMail: England@example.org")
		r.has(r.last("france"), "Watch Italy.")
		r.lacks(r.last("france"), "example.org")
	}
}

func TestProseBelowSignOnIsNotTakenForAnAnswerToPress(t *testing.T) {
	r := pressRig(t)
	r.fails("france", "Agreed, and good luck.", "no press was sent", func(m *hosted.Message) { m.Thread.Kind = hosted.KindPress })
	r.wantReaders("")
}
