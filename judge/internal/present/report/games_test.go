package report_test

import (
	"os"
	"testing"
	"time"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

var mailing = report.Context{
	Game:     "arkham",
	Deadline: time.Date(2031, time.March, 7, 18, 0, 0, 0, time.UTC),
	Grace:    time.Date(2031, time.March, 8, 18, 0, 0, 0, time.UTC),
	Zone:     time.FixedZone("EST", -5*60*60),
}

func seeds() uint64 {
	if os.Getenv("CTHULHOID_TEST_SOAK") == "1" {
		return 40
	}
	return 1
}

func start(t testing.TB, variant board.Variant, seed uint64) *judge.Position {
	t.Helper()
	m, _ := mapdata.Builtin(variant.MapName())
	position, err := judge.Start(variant.Rules(), m, seed)
	if err != nil {
		t.Fatal(err)
	}
	return position
}

// playOut plays up to limit phases. Two of the powers give random orders, which fail in ways that bots' never do.
func playOut(t testing.TB, variant board.Variant, seed uint64, limit int) (turns []*judge.Turn) {
	t.Helper()
	for position := start(t, variant, seed); !position.Phase().IsZero() && len(turns) < limit; {
		var sheets []*view.Sheet
		for i, p := range variant.Powers() {
			player := bot.Orders
			if (uint64(i)+seed)%7 < 2 {
				player = bot.Random
			}
			sheets = append(sheets, player(position.ViewFor(p), seed))
		}
		turn := position.Play(sheets...)
		turns, position = append(turns, turn), turn.After()
	}
	return turns
}

// finalReport ends the game if it is still on.
func finalReport(t testing.TB, c report.Context, turns []*judge.Turn, reader board.Power) report.Body {
	t.Helper()
	end, ending := turns[len(turns)-1].After(), ""
	if !end.Phase().IsZero() {
		var err error
		if end, _, err = end.Amend("END"); err != nil {
			t.Fatal(err)
		}
		ending = "The GM ended the game."
	}
	var story []*view.Report
	for _, turn := range turns {
		story = append(story, turn.ReportFor(board.GM))
	}
	return report.Final(c, end.ViewFor(reader), story, ending)
}
