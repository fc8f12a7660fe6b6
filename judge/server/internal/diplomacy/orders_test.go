package diplomacy

import (
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

func TestGoodLinesCountBesideBadOnes(t *testing.T) {
	r := duel(t)
	a := r.say("england", "Dear judge,\n\nF Lon - Nth\nF Edi - Nwq\n\nBest wishes,\nEngland")
	r.has(a, "not ready", "Still missing: F Edi and A Lvp", "Line 4", "Nwg")
	if len(a.Faults) != 1 || a.Result() != hosted.Errors {
		t.Fatalf("want one error:\n%s", a)
	}
	r.has(r.say("england", "F Edi - Nwg; A Lvp - Yor; F Lon - Mun"), "no order is missing, but there was an error")
	r.has(r.ok("england", "ORDERS"), "England is ready")
	r.has(r.ok("england", "F Lon - Eng"), "England is ready", "England's orders for Spring 1901 Movement")
	r.wantOrders(board.England, "F Edi - Nwg", "A Lvp - Yor", "F Lon - Eng")
	r.has(r.ok("england", "CLEAR"), "Still missing")
	r.wantOrders(board.England)
}

func TestProseNeitherActsNorFails(t *testing.T) {
	r := duel(t)
	r.ok("england", englandMoves)
	for _, prose := range []string{
		"France seems friendly, so I have given up the idea of playing F Lon - Eng",
		"If Russia attacks, fine.",
		"Clear skies here today, and I hope with you too.",
		"Resign? Not while I have a fleet.",
		"Press on, I say.",
		"History will judge us.",
	} {
		r.ok("england", prose)
		r.wantReaders("")
		r.wantOrders(board.England, strings.Split(englandMoves, "\n")...)
	}
}

func TestAPlayerWhoSendsOnlyProseIsShownOrders(t *testing.T) {
	r := started(t, board.Cthulhoid, "yig")
	_, sample, _ := strings.Cut(r.ok("yig", "What do I do now?").Verdict, "copy and change:")
	r.has(r.ok("yig", sample), "Yig is ready", "30 minutes after all are ready")
}

func TestOrdersInAdvanceAreJudgedWhenTheirPhaseOpens(t *testing.T) {
	r := duel(t)
	r.ok("england", englandMoves+`
PHASE F1901M
F Nwg - Nwy
IF French F Eng
  F Nth - Lon
ELSE IF A Pic AND NOT (A Bel OR A Hol)
  F Nth - Bel
  IF England OWNS Lon
    A Yor H
  ENDIF
ELSE
  F Nth - Den
ENDIF
PHASE Spring 1901 Retreat
F Nth - Edi
PHASE Winter 1901
Build F Lon`)
	r.has(r.ok("england", "ORDERS"), "F Nth - Den, unless French F Eng")
	r.ok("france", franceMoves)
	r.pass(hour)
	r.wantOrders(board.England, "F Nwg - Nwy", "F Nth - Bel", "A Yor H")
	r.has(r.last("england"), "Spring 1901 Retreat was skipped", "England is ready")
	r.lacks(r.last("france"), "advance")
	r.ok("gm", "PROCESS")
	r.wantOrders(board.England, "Build F Lon")
}

func TestAnOrderInAdvanceThatTurnsOutIllegalLeavesThePowerUnready(t *testing.T) {
	r := duel(t)
	r.ok("england", englandMoves+"\nPHASE Autumn 1901\nF Nwg H; F Nth H; A Yor H; F Lon - Eng")
	r.ok("gm", "PROCESS")
	r.has(r.last("england"), "in advance was refused: F Lon - Eng", "not ready")
}

func TestOrdersBelowAFailedPhaseOrConditionAreNotTaken(t *testing.T) {
	r := duel(t)
	for _, above := range []string{"PHASE Spring 1900", "PHASE Sprong 1902", "PHAES Autumn 1901", "PHASE Spring 1950", "IF A Pzz", "ELSE", "IF Lon\nELSE\nELSE"} {
		r.fails("england", above+"\nF Lon - Nth", "not taken")
		r.wantOrders(board.England)
	}
	r.fails("england", "PHASE Autumn 1901\nF Nth - Bzl", "Bzl")
	if advance := r.game().members.Seats[board.England].Advance; len(advance) > 0 {
		t.Errorf("kept %v", advance)
	}
}

func TestClearTakesOnePhaseOrAll(t *testing.T) {
	r := duel(t)
	r.ok("england", "F Lon H\nPHASE Autumn 1901\nF Lon - Nth\nPHASE Winter 1901\nWaive")
	a := r.ok("england", "CLEAR Autumn 1901\nORDERS")
	r.has(a, "F Lon H", "Waive")
	r.lacks(a, "F Lon - Nth")
	r.lacks(r.ok("england", "CLEAR\nORDERS"), "F Lon H", "Waive")
}

func TestAReplyToAnOldReportIsRefused(t *testing.T) {
	r := duel(t)
	opening := r.last("england")
	r.ok("gm", "PROCESS")
	r.pass(day)
	refusal := r.say("england", englandMoves, replyingTo(opening))
	r.has(refusal, "no longer current")
	r.wantOrders(board.England)
	r.fails("gm", "PROCESS", "no longer current", replyingTo(opening))
	r.ok("england", "F Lon - Nth", replyingTo(hosted.Letter{Kind: hosted.KindReply, Note: refusal.Note}))
	r.ok("england", "PHASE Autumn 1901\nF Edi - Nwg", replyingTo(opening))
	r.ok("england", "A Lvp - Yor", replyingTo(r.last("england")))
}

func TestAReplyToAnUndoneReportIsRefusedEvenWhenItsPhaseComesAgain(t *testing.T) {
	r := duel(t)
	opening := r.last("england")
	r.ok("gm", "PROCESS")
	undone := r.last("england")
	r.ok("gm", "ROLLBACK")
	r.ok("england", "F Lon - Nth", replyingTo(opening))
	r.ok("gm", "PROCESS")
	r.fails("england", "F Edi H", "no longer current", replyingTo(undone))
}

func TestOrdersThatJustMissTheirPhaseAreRefused(t *testing.T) {
	r := duel(t)
	r.ok("england", "F Lon H")
	r.ok("france", franceMoves)
	r.pass(4*day + time.Minute)
	r.wantPhase("Autumn 1901 Movement")
	r.fails("england", englandMoves, "just as Spring 1901 Movement was played")
	r.fails("france", "A Par - Bur", "just as Spring 1901 Movement was played")
	r.ok("france", "A Pic - Bel")
	r.pass(hour)
	r.fails("england", englandMoves, "just as", func(m *hosted.Message) { m.Received = r.now.Add(-2 * hour) })
	r.ok("england", englandMoves)
}

func TestADrawNeedsEverySurvivorInOnePhase(t *testing.T) {
	r := duel(t)
	for _, who := range strings.Fields(everyone)[1:] {
		r.ok(who, "SET DRAW")
		r.wantReaders("")
	}
	r.ok("gm", "PROCESS")
	r.ok("austria", "SET DRAW")
	r.wantPhase("Autumn 1901 Movement")
	for _, who := range strings.Fields(everyone) {
		r.ok(who, "SET DRAW EF")
	}
	r.has(r.last("italy"), "drawn between England and France")
	r.fails("england", "F Lon H", "the game is over")
	r.checkHistory()
	r.ok("gm", "ROLLBACK")
	r.wantPhase("Autumn 1901 Movement")
}

func TestAConcessionNamesTheWinner(t *testing.T) {
	r := duel(t)
	for _, who := range strings.Fields("austria england france germany italy turkey") {
		r.ok(who, "SET CONCEDE")
	}
	r.has(r.last("gm"), "Russia wins", "conceded to Russia")
	started(t, board.Cthulhoid, "yig").fails("yig", "SET DRAW", "no draws")
}

func TestOrdersWrittenBeforeTheReportCouldBeReadAreRefused(t *testing.T) {
	r := duel(t)
	r.ok("gm", "PROCESS")
	report := r.last("england")
	r.pass(time.Minute)
	r.fails("england", "F Lon - Nth", "just as Spring 1901 Movement was played")
	r.fails("italy", "A Ven - Tyr", "just as Spring 1901 Movement was played")
	r.wantOrders(board.England)
	r.ok("england", "F Lon - Nth", replyingTo(report))
	r.ok("france", "PHASE Autumn 1901\nA Par - Bur")
	r.pass(readingTime)
	r.ok("italy", "A Ven - Tyr")

	alone := started(t, board.Standard, "")
	must(t, alone.enter("gm", hosted.Takeover, "England"))
	alone.ok("gm", "APPROVE\nPROCESS")
	alone.pass(time.Minute)
	alone.ok("gm", "F Lon - Nth")
}

func TestAnEndlessMessageIsCutShort(t *testing.T) {
	for _, order := range []string{"F Lon - Mos;", "F Lon H;"} {
		r := duel(t)
		a := r.say("england", "F Edi - Cly\n"+strings.Repeat(strings.Repeat(order, 10)+"\n", 1900)+"A Lvp H")
		r.has(a.Faults[0].Cause, "on was read; the limit")
		r.has(a, "F Edi - Cly")
		if read := len(a.Faults) + len(a.Understood); read > mostLines+10 {
			t.Errorf("%d orders were read", read)
		}
	}
}

func TestAGMsSlipLeavesAPowerReady(t *testing.T) {
	r := duel(t, "BECOME MASTER")
	r.fails("gm", "BECOME Italy\nA Par H", "no unit")
	r.has(r.say("italy", ""), "Italy is ready")
	newRig(t, board.Standard).fails("gm", "BECOME Italy", "has not started")
}
