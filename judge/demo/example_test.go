package demo_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"cthulhoid/judge/board"
	"cthulhoid/judge/demo"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "demo-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	_, err = demo.Run(context.Background(), demo.Options{Dir: dir, Seed: 7, Until: 1930, Progress: func(next board.Phase) {
		if !next.IsZero() {
			fmt.Println(next)
		}
	}})
	fmt.Println(err)
	// Output:
	// Pre-1930
	// Spring 1930 Movement
	// <nil>
}
