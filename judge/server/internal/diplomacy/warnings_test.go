package diplomacy

import (
	"testing"
	"time"

	"cthulhoid/judge/board"
)

func TestWarningsFollowTheOrdersOnFile(t *testing.T) {
	r := started(t, board.Standard, "england")
	r.lacks(r.ok("england", "F Lon S F Edi - Nth").String(), "void")
	r.has(r.ok("england", "F Edi - Nwg\nA Lvp H").String(), "All orders are in", "will be void: you have ordered F Edi - Nwg")
	r.lacks(r.ok("england", "F Edi - Nth").String(), "void")
}

func TestOrdersJustAfterAPhaseAreQueried(t *testing.T) {
	r := started(t, board.Standard, "england")
	r.ok("england", "F Lon H\nF Edi H\nA Lvp H")
	r.ok("gm", "PROCESS")
	letters := r.mailbox[address("england")]
	r.now = r.now.Add(5 * time.Minute)
	const doubt = "only just before"
	r.has(r.ok("england", "A Lvp - Yor").String(), doubt)
	r.lacks(r.ok("england", "PHASE Autumn 1901 Movement\nA Lvp - Yor").String(), doubt)
	r.lacks(r.ok("england", "A Lvp - Yor", replyingTo(letters[len(letters)-1])).String(), doubt)
	r.now = r.now.Add(11 * time.Minute)
	r.lacks(r.ok("england", "A Lvp - Yor").String(), doubt)
}

func TestAUnitWithNoRetreatIsAlreadyGone(t *testing.T) {
	r := started(t, board.Standard, "england france germany italy russia austria turkey")
	r.ok("gm", "EDIT ADD England A Por\nEDIT ADD France A Spa\nEDIT ADD France F Mao")
	r.ok("france", "A Spa - Por\nF Mao S A Spa - Por")
	r.ok("gm", "PROCESS")
	r.now = r.now.Add(hour)
	r.fails("england", "A Por disband", "already gone")
}
