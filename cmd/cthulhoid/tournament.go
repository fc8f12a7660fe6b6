package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cthulhoid/judge/board"
	"cthulhoid/judge/tournament"
)

func init() { commands = append(commands, newTournamentCommand) }

func newTournamentCommand() *cobra.Command {
	var options tournament.Options
	var variant, mapName string
	cmd := &cobra.Command{
		Use:   "tournament",
		Short: "Play many games between bots, to see how fair a map is",
		Long: `Bots take every seat, make deals, and play one game for each seed, on all
processors. The tables show who wins. The same flags give the same figures.

With --against, one bot takes each power in turn among other players, with no
press. A game whose rules have no last year is stopped after 30 years.`,
		Example: `  cthulhoid tournament --games 200
  cthulhoid tournament --map mine.toml --json
  cthulhoid tournament --variant standard --against dumbbot`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if variant != "" {
				if options.Variant, err = board.ParseVariant(variant); err != nil {
					return err
				}
			}
			if mapName != "" {
				if options.Map, err = openMap(cmd, mapName); err != nil {
					return err
				}
			}
			options.Against = strings.ToLower(options.Against)
			options.Progress = tournamentProgress(cmd.ErrOrStderr(), options.Games)
			return tournament.Run(cmd.Context(), options, cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&options.Games, "games", 100, "the `number` of games")
	flags.Uint64Var(&options.Seed, "seed", 1, "the first game's `seed`; each later game takes the next")
	flags.StringVar(&variant, "variant", "", "the `rules`: cthulhoid or standard (default cthulhoid, or standard if the map has home centres)")
	flags.StringVar(&mapName, "map", "", "a map `file` to play on, instead of the variant's own")
	flags.IntVar(&options.Flight, "flight", 1, "the `provinces` that a flying unit covers in a move: 1 or 2")
	flags.StringVar(&options.Against, "against", "", "seat one bot among these `players`: random or dumbbot")
	flags.BoolVar(&options.JSON, "json", false, "print one JSON object instead of tables")
	return cmd
}

// tournamentProgress draws a bar on a terminal, and anywhere else writes a line for each hundred games.
func tournamentProgress(w io.Writer, games int) func() {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bar := progressbar.NewOptions(games, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(28),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
		return func() { _ = bar.Add(1) } // a bar that cannot be drawn is no reason to stop
	}
	played := 0
	return func() {
		played++
		if played%100 == 0 && played < games {
			fmt.Fprintf(w, "Played %d games of %d\n", played, games)
		}
	}
}
