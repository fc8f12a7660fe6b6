package server_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"cthulhoid/judge/server"
)

// One message creates a game and fills it with bots, and the operator exports it.
func Example() {
	dir, err := os.MkdirTemp("", "judge")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	ctx := context.Background()

	judge, err := server.Open(dir, server.Options{NoConfirm: true})
	if err != nil {
		log.Panic(err)
	}
	messages := func(yield func([]byte, error) bool) {
		yield([]byte("From: gm@example.org\n\nCREATE first a-password standard\nSTART\n"), nil)
	}
	if err := judge.Deliver(ctx, messages, filepath.Join(dir, "sent")); err != nil {
		log.Panic(err)
	}
	if err := judge.Close(); err != nil {
		log.Panic(err)
	}

	var script strings.Builder
	if err := server.Export(ctx, dir, "first", &script); err != nil {
		log.Panic(err)
	}
	for line := range strings.Lines(script.String()) {
		if strings.HasPrefix(line, "VARIANT") {
			fmt.Print(line)
		}
	}
	// Output: VARIANT standard
}
