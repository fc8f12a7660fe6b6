package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cthulhoid/judge/board"
	"cthulhoid/judge/demo"
)

const firstYear, lastYear = 1930, board.LastYear

func init() { commands = append(commands, newDemoCommand) }

func newDemoCommand() *cobra.Command {
	var options demo.Options
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch seven bots play a whole game by mail",
		Long: `Seven bots play a whole game of Cthulhoid Diplomacy against a real judge, over
SMTP and IMAP on loopback. No mail leaves this computer.

The folder gets every message as an .eml file, and index.html, which steps
through the seasons and switches between the powers' views. It works offline.
With a map in every report, the folder takes about 6 MB a turn. An earlier demo
in it is replaced, but no other file is.`,
		Example: "  cthulhoid demo\n  cthulhoid demo --out /tmp/game --seed 7",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return runDemo(cmd, options) },
	}
	cmd.Flags().StringVar(&options.Dir, "out", "cthulhoid-demo", "the `folder` for the mail and the page")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the `number` that decides the game")
	return cmd
}

func runDemo(cmd *cobra.Command, options demo.Options) error {
	if options.Dir == "" {
		return errors.New("--out needs the name of a folder")
	}
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	started := time.Now()
	progress, done := demoProgress(cmd.ErrOrStderr())
	options.Progress = progress
	result, err := demo.Run(ctx, options)
	done()
	switch {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("the demo was interrupted; the mail so far is in %s", options.Dir)
	case err != nil:
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s It took %s.\nOpen %s in a browser.\n",
		result.Summary, time.Since(started).Round(time.Second), result.Index)
	return err
}

// demoProgress draws a bar on a terminal, and anywhere else writes a line for each year.
func demoProgress(w io.Writer) (progress func(board.Phase), done func()) {
	const years = lastYear - firstYear + 1
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func(p board.Phase) {
			if p.Season == board.Spring && p.Step == board.Movement {
				fmt.Fprintf(w, "Playing %d, year %d of at most %d\n", p.Year, p.Year-firstYear+1, years)
			}
		}, func() {}
	}
	seasons := map[board.Season]int{board.Spring: 1, board.Autumn: 2, board.Winter: 3}
	bar := progressbar.NewOptions(3*years, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(28),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true))
	// A bar that cannot be drawn is no reason to stop the game.
	return func(p board.Phase) {
		if !p.IsZero() {
			bar.Describe(fmt.Sprintf("%-22s", p))
			_ = bar.Set(max(0, 3*(p.Year-firstYear)+seasons[p.Season]))
		}
	}, func() { _ = bar.Clear() }
}
