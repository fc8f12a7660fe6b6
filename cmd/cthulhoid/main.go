// Cthulhoid is a play-by-email judge for Cthulhoid Diplomacy and standard
// Diplomacy, with utilities for two role-playing games.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// errReported ends a command with status 1 once it has printed its own failure.
var errReported = errors.New("already reported")

// commands holds a constructor for each subcommand; each file adds its own.
var commands []func() *cobra.Command

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "cthulhoid",
		Short:         "A play-by-email judge for Cthulhoid and standard Diplomacy",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	return root
}

func main() {
	if err := newRootCommand().ExecuteContext(context.Background()); err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, "cthulhoid:", err)
		}
		os.Exit(1)
	}
}
