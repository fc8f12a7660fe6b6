package diplomacy

import (
	"testing"

	"cthulhoid/judge/board"
)

func TestATrialGoesOnTopOfTheOrdersOnFileAndFilesNothing(t *testing.T) {
	r := duel(t)
	r.ok("england", "F Lon - Eng\nF Edi H\nA Lvp H")
	r.ok("france", "F Bre - Mao")
	r.has(r.ok("england", "try:\nFrance: F Bre - Eng\nA Lvp - Yor\nend try"), "only a trial", "bounced, 1 against 1", "moved to Yorkshire", "England is ready")
	r.wantReaders("")
	r.lacks(r.ok("england", "TRY F Edi - Nth\nENDTRY"), "bounced", "Bre - Mao")
	r.has(r.ok("england", "TRY\nF Edi - Nth\n\nThanks,\nAnn"), "no END TRY", "moved to North Sea")
	r.has(r.say("england", "TRY\nFrance: F Bre - Mos\nFrnace: A Par - Bur\nEND TRY"), "cannot reach", "did you mean France?", "England is ready")
	r.wantOrders(board.England, "F Lon - Eng", "F Edi H", "A Lvp H")

	r.ok("england", "TRY\nF Edi - Nth\nEND TRY\nA Lvp - Wal")
	r.wantOrders(board.England, "F Lon - Eng", "F Edi H", "A Lvp - Wal")
}

func TestOrdersAboveAnEndTryAreNeverFiled(t *testing.T) {
	r := duel(t)
	for _, opening := range []string{"TYR", "Try this:", "Trial", "Let me try", ""} {
		r.say("england", opening+"\nF Edi - Nth\nEND TRY")
		r.wantOrders(board.England)
	}
}
