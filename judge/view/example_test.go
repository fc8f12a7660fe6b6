package view_test

import (
	"fmt"
	"log"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

func ExampleSheet() {
	europe, _ := mapdata.Builtin("standard")
	position, err := judge.Start(board.Standard.Rules(), europe, 0)
	if err != nil {
		log.Fatal(err)
	}
	sheet := position.ViewFor(board.France).NewSheet()
	for _, receipt := range sheet.Read("paris to burgundy; F Bre - Par") {
		fmt.Printf("%q %v\n", receipt.Understood, receipt.Err)
	}
	fmt.Println("missing:", sheet.Missing())
	// Output:
	// "A Par - Bur" <nil>
	// "" F Bre cannot reach Par, which is inland
	// missing: [F Bre A Mar]
}
