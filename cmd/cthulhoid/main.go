// Cthulhoid is a play-by-email judge for Cthulhoid Diplomacy and standard
// Diplomacy, with utilities for two role-playing games.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
)

// errReported ends a command with status 1 once it has printed its own failure.
var errReported = errors.New("already reported")

// commands holds a constructor for each subcommand; each file adds its own.
var commands []func() *cobra.Command

// sections sorts the subcommands in the help. One that is not named here is listed last.
var sections = []struct {
	title string
	names []string
}{
	{"Run a judge:", []string{"authorize", "deliver", "demo", "doctor", "init", "serve"}},
	{"Look after its games:", []string{"backup", "export", "gm", "status", "verify"}},
	{"Without mail:", []string{"adjudicate", "map", "rpg", "tournament"}},
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "cthulhoid",
		Short: "A play-by-email judge for Cthulhoid and standard Diplomacy",
		Long: `Cthulhoid runs games of Cthulhoid Diplomacy and standard Diplomacy from an
ordinary mailbox, so that players and GMs need only a mail client. It also rolls
dice and keeps sheets for 1-2-3 Cthulhu and Call of Cthulhu.

These commands are for whoever runs the judge. Players mail it the word HELP.`,
		Example: `  cthulhoid demo     # watch seven bots play a game
  cthulhoid serve    # run a judge on this machine alone
  cthulhoid init     # write a config for a real mailbox`,
		Version:       describeBuild(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetVersionTemplate("cthulhoid {{.Version}}\n")
	root.SetFlagErrorFunc(pointToHelp)
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	eachCommand(root, func(cmd *cobra.Command) {
		if check := cmd.Args; check != nil {
			cmd.Args = func(cmd *cobra.Command, args []string) error { return pointToHelp(cmd, check(cmd, args)) }
		}
	})
	for _, section := range sections {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title})
		for _, cmd := range root.Commands() {
			if slices.Contains(section.names, cmd.Name()) {
				cmd.GroupID = section.title
			}
		}
	}
	return root
}

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		eachCommand(sub, visit)
	}
}

func pointToHelp(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

func main() {
	if err := newRootCommand().ExecuteContext(context.Background()); err != nil {
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, "cthulhoid:", err)
		}
		os.Exit(1)
	}
}
