package board_test

import (
	"fmt"
	"log"

	"cthulhoid/judge/board"
)

func ExampleParsePhase() {
	phase, err := board.ParsePhase("F1931R")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, then %s\n", phase, phase.Next())
	// Output: Autumn 1931 Retreat, then Winter 1931 Adjustment
}

func ExampleParseSpell() {
	spell, _ := board.ParseSpell("Dread Curse of Azathott")
	fmt.Println(spell, "reaches", spell.Lore().Far)
	// Output: dca reaches 2
}
