package script_test

import (
	"fmt"
	"log"

	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
)

func Example() {
	game, err := script.Parse([]byte(`
		VARIANT cthulhoid
		UNITS Yig: A Bog
		UNITS Ithaqua: A Mos
		TURN Spring 1931 Movement
		Yig: A Bog - Paz`), nil)
	if err != nil {
		log.Fatal(err)
	}
	_, position, err := game.Play()
	if err != nil {
		log.Fatal(err)
	}
	v := position.ViewFor(board.Yig)
	for _, unit := range v.Units {
		fmt.Println(unit.Power, v.Name(unit.Ref))
	}
	// Output: Yig A Paz
}
