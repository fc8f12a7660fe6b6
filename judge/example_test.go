package judge_test

import (
	"fmt"
	"log"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

func Example() {
	europe, _ := mapdata.Builtin("standard")
	position, err := judge.Start(board.Standard.Rules(), europe, 0)
	if err != nil {
		log.Fatal(err)
	}
	france, germany := position.ViewFor(board.France).NewSheet(), position.ViewFor(board.Germany).NewSheet()
	france.Read("A Par - Bur; A Mar S A Par - Bur")
	germany.Read("Army Munich moves to Burgundy")

	report := position.Play(france, germany).ReportFor(board.Observer)
	for _, r := range report.Results {
		if r.Verdict.Failed() {
			fmt.Printf("%s: %s, %d against %d\n", report.After.Format(r.Order), r.Verdict, r.Ours.Strength(), r.Against.Strength())
		}
	}
	// Output: A Mun - Bur: bounced, 1 against 2
}
