package diplomacy

import (
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/server/internal/service"
)

var mailReader = prose.ForAll(service.Commands(), testKind).Mail()

// mail gives the game a plain-text mail, as the service would after a sign-on.
func (r *rig) mail(who, text string, change ...func(*hosted.Message)) answer {
	r.t.Helper()
	m, err := mailReader.Read([]byte("From: " + address(who) + "\nContent-Type: text/plain; charset=utf-8\n\n" + text + "\n"))
	must(r.t, err)
	return r.say(who, "", append(change, func(to *hosted.Message) {
		to.Lines, to.Quote = nil, func() []string { return m.Quote }
		for i, line := range slices.Concat(m.Lines, m.Footer) {
			to.Lines = append(to.Lines, hosted.Line{Number: i + 1, Text: line, Footer: i >= len(m.Lines)})
		}
	})...)
}

func (r *rig) filed(who string) string {
	members := r.game().members
	return strings.Join(slices.Sorted(slices.Values(members.Seats[members.powerOf(address(who))].Turn.Orders)), "; ")
}

// A reading is a mail, the result and the orders on file after it, and some words of the reply.
type reading struct {
	text   string
	result hosted.Result
	filed  string
	says   string
}

func (r *rig) wantReadings(who string, readings []reading) {
	r.t.Helper()
	for _, c := range readings {
		fork := r.fork(r.t)
		a := fork.mail(who, c.text)
		if a.Result() != c.result || fork.filed(who) != c.filed || !strings.Contains(flat(a.String()), c.says) {
			r.t.Errorf("%s\n-- gave %s, with %q on file; want %s, %q and %q:\n%s", c.text, a.Result(), fork.filed(who), c.result, c.filed, c.says, a)
		}
	}
}

const (
	north   = "F Lon - Nth"
	opening = "A Lvp - Yor; F Edi - Nwg; F Lon - Nth"
	chatter = "It has been a long week at work and there was little time for thought"
)

func TestALineThatNamesAPhase(t *testing.T) {
	var readings []reading
	for _, heading := range []string{"FALL 1901", "F1901M", "Autumn 1901:", "Retreats:", "*Fall 1901*", "== Autumn 1901 ==", "Orders for Fall 1901:",
		"England's orders, Fall 1901", "F01", "Fall '01", "Fall 1901 (in advance)", "Retreat orders", "Spring 1901 retreats", "Fall:", "Builds", "Winter 1901", chatter + "\nFall 1901"} {
		readings = append(readings, reading{north + "\n" + heading + "\nF Lon - Eng", hosted.OK, north, "are kept"})
	}
	for _, heading := range []string{"Spring 1901", "S1901M:", "Here are my orders:", "My moves:", "ENGLAND", "Orders:", "My orders for this spring:"} {
		readings = append(readings, reading{heading + "\n" + north, hosted.OK, north, ""})
	}
	started(t, board.Standard, "england").wantReadings("england", append(readings, []reading{
		{north + "\nF1901M: F Lon - Eng", hosted.OK, north, "are kept"},
		{north + "\nRetreat: F Lon - Eng", hosted.OK, north, "are kept"},
		{"Spring 1901: " + north, hosted.OK, north, ""},
		{"Fall 1900\n" + north, hosted.Refused, "", "has passed"},
		{north + "\nFall 1900", hosted.OK, north, ""},
		{"Fall 1901\nF Nth - Nwy\nSpring 1901\n" + north, hosted.OK, north, "for Autumn 1901"},
	}...))
}

func TestOrdersUnderAConditionInWords(t *testing.T) {
	var readings []reading
	for _, line := range []string{"If Russia has not written:", "If Russia has not written", "if france attacks me,", "Unless France objects", "Do not use these",
		"Don't use these yet.", "Only if Germany agrees:", "In case France stabs:", "Should France move to the Channel:", "Otherwise:", "Or:", "Backup orders:",
		"Old orders", "My previous orders were:", "France suggested:", "Next turn:", "Ignore the following.", "Use these if France lies.", "Plan B", "NOT THESE:",
		"If France has not written by Friday:\nSpring 1901", "If Russia attacks, so be it.", "If Germany attacks:", "IF FRANCE HAS NOT WRITTEN:",
		"Draft, do not submit yet", "Disregard what follows.", "Sorry, ignore these:", "Do not use these, thanks", "Ignore these - just a test",
		"Do not use these. I am still thinking it all over", "Unless Russia moves to Galicia:", "Only if F Bre moves to Mao", "Retreats (if needed):",
		"Fall 1901 (if I get Norway)",
		"I have thought about it all week, and I want you to use the next ones only\nif France has not written:"} {
		readings = append(readings, reading{north + "\n" + line + "\nF Lon - Eng", hosted.Errors, north, "IF"})
	}
	for _, line := range []string{"Here are my orders:", "Sorry if these are late:", "If anything is wrong, let me know.", "Ignore my last mail, here are my orders:",
		"Please replace my previous orders with these:", "Not much to say this turn.", "Not much to say this time:", "Last minute change:", "If only I had more fleets!", "Sorry, my last mail was wrong:", "sorry@example.org:",

		"Could you please file the following:", "These should be right now:", "Revised orders, as I said I would send:", "Sorry for the delay, it was a long week",
		"I would like the following:", "See you next week", "Dear judge,", "HELLO JUDGE", chatter} {
		readings = append(readings, reading{line + "\n" + north, hosted.OK, north, ""})
	}
	started(t, board.Standard, "england").wantReadings("england", append(readings, []reading{
		{north + "\nIf I lose, I lose.", hosted.OK, north, ""},
		{"Do not use these\nF Lon - Eng\nPHASE Spring 1901\n" + north, hosted.Errors, north, "line 1"},
		{"If France Bre\n" + north + "\nElse\nF Lon - Eng\nEndif", hosted.OK, north, ""},
		{"If France has not written: F Lon - Eng", hosted.Refused, "", "no condition"},
	}...))
}

func TestRemarksSignaturesAndSecondThoughts(t *testing.T) {
	readings := []reading{
		{"F Lon - Eng\nmake that F Lon - Nth", hosted.OK, north, "the later stands: F Lon - Nth, not F Lon - Eng"},
		{"F Lon - Eng; F Lon - Nth", hosted.OK, north, "the later stands"},
		{"Fall 1901\nF Nth - Nwy\nF Nth - Bel", hosted.OK, "", "the later stands: F Nth - Bel, not F Nth - Nwy"},
		{"Edit: " + north, hosted.OK, north, ""},
		{"Orders: " + north, hosted.OK, north, ""},
		{"no wait " + north, hosted.OK, north, ""},
		{north + "\nbut only if France agrees", hosted.OK, north, "sets no condition"},
		{north + "\nIf I lose London:\nRESIGN", hosted.Errors, north, "seems to set a condition"},
		{"Press on regardless!\n" + north, hosted.OK, north, ""},
		{"Rules are rules, " + north, hosted.OK, north, ""},
		{"Try " + north, hosted.OK, "", "read as prose"},
		{"Wait, " + north, hosted.OK, north, ""},
		{"F Lon - Eng\nThanks,\nBob\n\nPS. Change of plan: London to North Sea", hosted.OK, north, ""},
		{north + "\nFrance seems friendly, so I will not try F Lon - Eng after all", hosted.OK, north, ""},
		{north + "\n\nI thought for a long while about opening to the south, and of ordering\nF Lon - Eng", hosted.OK, north, "read as prose"},
		{north + "\n\nIt has been such a hard week at the office that I was quite ready to\nresign.", hosted.OK, north, ""},
		{north + "\nRegards\nBob\nRome - Naples", hosted.OK, north, ""},
		{north + "\nLon Nth", hosted.Errors, north, "dash"},
		{north + "\nArmy Liverpool", hosted.Errors, north, "no order"},
	}
	for _, name := range []string{"Edith", "Berto", "Lonnie", "- Edith", "Edith Holland", "Ben Holt", "Marty", "Parker", "Tyrone", "Sylvia", "Ruth", "Walt", "Grant", "Edith S.", "EDITH"} {
		readings = append(readings, reading{north + "\n\n" + name, hosted.OK, north, ""})
	}
	r := started(t, board.Standard, "england")
	r.wantReadings("england", readings)
	r.lacks(r.mail("england", north+"\n"+north+"\nCLEAR F Lon\nF Edi H"), "later stands")
}

func TestAHardWrapIsMendedOnlyWhereThePartsDoNotRead(t *testing.T) {
	started(t, board.Standard, "england").wantReadings("england", []reading{
		{"Fleet London moves to the North Sea; Fleet Edinburgh moves to\nthe Norwegian Sea; Army Liverpool moves to Yorkshire", hosted.OK, opening, ""},
		{"Army Liverpool to Yorkshire; Fleet Edinburgh to the Norwegian\nSea; Fleet London to the North Sea", hosted.OK, opening, ""},
		{"Army Liverpool moves to Yorkshire; Fleet London supports F Edi\n- Nth", hosted.OK, "A Lvp - Yor; F Lon S F Edi - Nth", ""},
		{"Army Liverpool moves to Yorkshire; the fleet in London supports\nF Edi - Nth", hosted.Refused, "", "broken this line"},
		{"Fleet London moves to the North Sea; Army Liverpool to Yorkshire\nunless France objects", hosted.Refused, "", ""},
		{chatter + "\n" + north, hosted.OK, north, ""},
		{chatter + "\nlondon to north sea", hosted.OK, north, ""},
		{chatter + "\nF Lon - Nht", hosted.Refused, "", "Nht"},
		{chatter + "\nset wait", hosted.OK, "", "SET WAIT"},
		{"It has been a long week at work but this is what I have decided to play\n" + englandMoves, hosted.OK, opening, ""},
	})
	r := newRig(t, board.Standard)
	r.has(r.mail("gm", "INVITE first-of-the-guests@example.org, the-second@example.org,\nthird@example.org"), "third@example.org")
	r.has(r.mail("gm", "SET MOVES NEXT 48 GRACE 12 DELAY 0.5 REMIND 12 CLOCK 23:30 DAYS\nMon-Fri"), "-MTWTF-")
	r.lacks(r.mail("gm", "SET COMMENT A friendly game for all who have never played before\nthe password is swordfish"), "swordfish")
}

func TestHeadingsTakeItems(t *testing.T) {
	const setup, spells = "Setup 1: 2A/F Ist, A Vie, F Rom", "Spells: woo, cog, es"
	var readings []reading
	for _, text := range []string{"Setup 1:\n2A/F Istanbul\nA Vienna\nF Rome", "Setup 1\n\n- 2A/F Ist\n\n- A Vie\n\n- F Rom\n\nEdith", "My first choice:\n1. 2A/F Ist\n2. A Vie\n3. F Rom",
		"Setup 1: 2A/F Ist,\nA Vie,\nF Rom", "Set-ups:\n1. 2A/F Ist, A Vie, F Rom", "2A/F Ist\nA Vie\nF Rom", "Setup 1:\n• Yig in Istanbul\n• army in Vienna\n• fleet in Rome",
		"1st choice: Yig in Istanbul, army in Vienna, fleet in Rome", "Setup 1: Yig Ist, A Vie, F Rom", "Setup 1:\nYig: Istanbul\nA Vie\nF Rom"} {
		readings = append(readings, reading{text, hosted.OK, setup, ""})
	}
	for _, text := range []string{"Spells:\n- Wave of Oblivion\n- Call Outer God\n- Elder Sign", "Spells\nwoo\ncog\nes\nEdith", "My spells:\n\n1) woo\n\n2) cog\n\n3) es\n\nThanks",
		"Spells: woo,\ncog, es", "Here are my spells:\nWave of Oblivion (woo)\nCall Outer God (cog)\nElder Sign (es)"} {
		readings = append(readings, reading{text, hosted.OK, spells, ""})
	}
	started(t, board.Cthulhoid, "yig").wantReadings("yig", append(readings, []reading{
		{"Setup 1:\n2A/F Ist\nA Vie\nF Rom\nSetup 2:\n2A/F Bog\nA Paz\nF Ama\nSpells:\nwoo\ncog\nes", hosted.OK, setup + "; Setup 2: 2A/F Bog, A Paz, F Ama; " + spells, ""},
		{"Spells:\n- woo\n- cog\n- es\nSetup 1:\n- 2A/F Ist\n- A Vie\n- F Rom", hosted.OK, setup + "; " + spells, ""},
		{"Spells:\nwoo\nFireball\nes", hosted.Refused, "", "Fireball"},
		{"Setup 1:\n2A/F Istanbull\nA Vie\nF Rom", hosted.Refused, "", "Istanbull"},
	}...))
}

func TestAGreatOldOneByName(t *testing.T) {
	r := started(t, board.Cthulhoid, "yig")
	r.ok("yig", "Setup 1: 2A/F Bog, A Paz, F Ama")
	r.ok("gm", "PICK Yig 1\nPROCESS")
	r.now = r.now.Add(hour)
	r.wantReadings("yig", []reading{
		{"Yig to Lima", hosted.OK, "2A/F Bog - Lim", ""},
		{"Yig holds", hosted.OK, "2A/F Bog H", ""},
		{"Yig - Lim; A Paz supports Yig to Lim", hosted.OK, "2A/F Bog - Lim; A Paz S 2A/F Bog - Lim", ""},
		{"Yig: A Paz S Yig", hosted.OK, "A Paz S 2A/F Bog", ""},
		{"Yig - A Paz H\n\nYig", hosted.OK, "A Paz H", ""},
	})
}

func TestALoneRetreatNeedsNoUnit(t *testing.T) {
	r := started(t, board.Standard, "england france")
	r.ok("gm", "EDIT ADD England A Bur\nBECOME France\nA Par - Bur\nA Mar S A Par - Bur\nPROCESS")
	r.now = r.now.Add(hour)
	r.wantReadings("england", []reading{
		{"retreat to Gascony", hosted.OK, "A Bur - Gas", ""},
		{"Retreats:\nRetreat my army to Gas.", hosted.OK, "A Bur - Gas", ""},
		{"Spring 1901\nA Bur - Gas", hosted.OK, "A Bur - Gas", ""},
		{"My moves:\nDisband", hosted.OK, "A Bur disband", ""},
		{"Ouch. I'll retreat to Gascony. Well played, Germany!", hosted.OK, "A Bur - Gas", ""},
		{"retreat Gascony", hosted.OK, "A Bur - Gas", ""},
		{"Retreat is no option for us", hosted.OK, "", ""},
		{"If he lied, retreat to Gascony", hosted.Refused, "", "IF"},
		{"retreat to Moscow", hosted.Refused, "", "Mos"},
	})
}

func TestCommandsInEverydayWords(t *testing.T) {
	started(t, board.Standard, "england").wantReadings("england", []reading{
		{opening + "\nCLEAR F Edi and A Lvp", hosted.OK, north, "withdrawn"},
		{"help me with convoys", hosted.OK, "", "A fleet in a sea"},
		{"HELP what is a retreat?", hosted.OK, "", "dislodged"},
		{"HELP Stp/nc", hosted.OK, "", "Petersburg"},
		{"HELP Burgandy", hosted.Refused, "", "did you mean Burgundy"},
		{"PRESS LOG with France", hosted.OK, "", "PRESS LOG France"},
	})
}

func TestOnlyAnErrorInAnOrderCostsReadiness(t *testing.T) {
	r := started(t, board.Standard, "england")
	r.ok("england", englandMoves)
	for _, line := range []string{"HELP zeppelins", "SET TIMEZONE Mars", "PROCES", "PRESS TO Atlantis\nHello\nENDPRESS", "PHASE soon", "CLEAR F Bre"} {
		if a := r.say("england", line); len(a.Faults) == 0 || !strings.Contains(a.Verdict, "All orders are in") {
			t.Errorf("%s gave:\n%s", line, a)
		}
	}
	r.has(r.say("england", "F Lon - Mos"), "is not ready")
	r.has(r.say("england", "HELP zeppelins"), "is not ready")
}

func TestTheJudgesOwnProseIsAQuoteHoweverItIsMarked(t *testing.T) {
	r := started(t, board.Standard, "england")
	report := r.last("england").Text
	receipt := r.fork(t).ok("england", "F Lon - Eng\nF Edi - Nth\nA Lvp - Wal")
	old := receipt.Verdict + "\n\n" + indented("Understood:", receipt.Understood)
	readings := []reading{
		{old + "\n" + englandMoves, hosted.OK, opening, ""},
		{report, hosted.Refused, "", "Quoted lines never count"},
		{"Copy the lines below to the top of your reply, and change them as you like.\n\n" + englandMoves, hosted.Refused, "", "Quoted lines never count"},
		{"    F Lon - Nth\n\tF Edi - Nwg\n  A Lvp - Yor", hosted.OK, opening, ""},
	}
	for _, mark := range []string{"", "    ", "| ", ": ", "» ", "# ", "Judge> ", "Judge: ", "* ", "~ "} {
		for _, quoted := range []string{report, old} {
			readings = append(readings, reading{englandMoves + "\n\n" + marked(mark, quoted), hosted.OK, opening, ""})
		}
	}
	r.wantReadings("england", append(readings, reading{marked("| ", report) + "\n" + englandMoves, hosted.OK, opening, ""}))

	r.ok("england", englandMoves)
	r.wantReadings("england", []reading{
		{"Thanks!\n\n" + marked("> ", englandMoves), hosted.OK, opening, "unchanged"},
		{"Thanks!\n\n> F Lon - Eng", hosted.Refused, opening, `"F Lon - Eng" stands in the mail that you quote`},
	})
}

func marked(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+mark) + "\n"
}

func TestPressIsKeptAsTyped(t *testing.T) {
	origin := started(t, board.Standard, "england france")
	for _, c := range []struct{ text, has, lacks string }{
		{"PRESS TO France\nYou said:\n> Belgium is yours\n-- \nSent from my iPhone\nENDPRESS", "You said: > Belgium is yours -- Sent from my iPhone", "ENDPRESS"},
		{"PRESS TO France\nLook:\n-----Original Message-----\nFrom: germany@example.org\nSent: 1 Jan 2030 10:00\n\nA Mun - Bur\nENDPRESS", "From: germany@example.org Sent: 1 Jan 2030 10:00 A Mun - Bur", "ENDPRESS"},
		{"PRESS TO France\nGermany wrote:\nStab France.\nSIGNON demo swordfish\nENDPRESS", "Germany wrote: Stab France.", "swordfish"},
		{"PRESS TO France\nHello.\n\nOn 1 Jan 2030, England wrote:\n> PRESS TO Germany\n> Stab France.\n> ENDPRESS", "Hello.", "Stab"},
		{"PRESS TO France\nHello.\n\nOn 1 Jan 2030, England wrote:\nPRESS TO Germany\nStab France.\nENDPRESS", "Hello.", "Stab"},
		{"PRESS TO France\nHello.\n> Stab France.\n-- \nBob of London", "Hello.", "Bob"},
		{"grey press to: France\nHello.\nend press.", "Grey press to France", "England"},
		{"PRESS TO France\nMy advice:\nPress Germany\nENDPRESS", "Press Germany", "ENDPRESS"},
		{"Press France, Italy and Russia\nF Lon - Nth", "F Lon - Nth", "ENDPRESS"},
	} {
		r := origin.fork(t)
		r.mail("england", c.text)
		r.has(r.last("france"), c.has)
		r.lacks(r.last("france"), c.lacks)
		r.wantOrders(board.England)
	}
}

func TestPressThatOverrunsItsEndIsNotSent(t *testing.T) {
	origin := started(t, board.Standard, "england france")
	for _, rest := range []string{"PRESS TO Germany\nStab France.\nENDPRESS", "press to germany: Stab France.", "ENDPRES\nF Lon - Eng", "Bye ENDPRESS\nF Lon - Eng"} {
		if a := origin.fork(t).mail("england", "PRESS TO France\nHello.\n"+rest); a.Result() != hosted.Refused {
			t.Errorf("above %q:\n%s", rest, a)
		}
	}
}

func TestALineNearAServiceCommandKeepsItsOrder(t *testing.T) {
	p := openPost(t, t.TempDir(), epoch)
	p.ok("ann", "CREATE demo elder-sign standard\nJOIN demo elder-sign England\nSTART")
	if reply := p.send(draft{from: "ann", text: "SIGNON demo elder-sign\nGreat, F Lon-Eng\nJoin me in the south! A Lvp-Wal"}); !strings.Contains(flat(reply.text), "F Lon - Eng A Lvp - Wal") {
		t.Errorf("got:\n%s", reply.text)
	}
}

func TestOrdersInReplyToPressGoToNobody(t *testing.T) {
	origin := started(t, board.Standard, "england france germany")
	origin.ok("france", "PRESS TO England\nShall we leave the Channel empty?\nENDPRESS")
	press := replyingTo(origin.last("england"))
	for text, readers := range map[string]string{
		englandMoves: "", "Here you go\nF Lon - Eng\nlvp-wal": "", "Spring 1901\nF Lon - Mos": "", "PRESS TO Germany\nStab France.\nENDPRESS": "",
		"Agreed. I will play\nF Lon - Nth": "france", "F Bre - Mao\nA Par - Bur": "france", "PRESS TO France\n" + englandMoves + "\nENDPRESS": "france",
	} {
		r := origin.fork(t)
		a := r.mail("england", text, press)
		r.wantReaders(readers)
		r.wantOrders(board.England)
		if readers == "" {
			r.has(a, "went to nobody", "SIGNON demo")
		}
	}
	origin.ok("germany", "PRESS GREY TO England\nBeware.\nENDPRESS")
	origin.lacks(origin.mail("england", englandMoves, replyingTo(origin.last("england"))), "Germany")
}

func TestAPowerIsNotTakenForAPassword(t *testing.T) {
	p := openPost(t, t.TempDir(), epoch)
	p.ok("gm", "CREATE demo elder-sign")
	for _, line := range []string{"JOIN demo Yig", "join demo nyogtha hastur", "Join demo as Yig"} {
		if reply := p.send(draft{from: "ann", text: line}); reply.result() != "refused" || !strings.Contains(flat(reply.text), "password is missing") {
			t.Errorf("%s gave:\n%s", line, reply.text)
		}
	}
	p.ok("ann", "JOIN demo tendril as Yig or Hastur")
}
