package main

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cthulhoid/cmd/cthulhoid/internal/files"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
)

func init() { commands = append(commands, newAdjudicateCommand) }

type adjudication struct {
	asJSON bool
	as     string
}

func newAdjudicateCommand() *cobra.Command {
	var a adjudication
	cmd := &cobra.Command{
		Use:   "adjudicate [FILE]",
		Short: "Play a game script and print each turn's report",
		Long: `Plays a game script, from FILE or standard input, and prints each turn's
report. It needs no database and no mail. An illegal order is reported and
ignored; a malformed script is an error that names the line.

A script looks like this:

  VARIANT standard
  TURN Spring 1901 Movement
  France: A Par - Bur
  Germany: A Mun - Bur`,
		Example: `  cthulhoid adjudicate game.txt
  cthulhoid export demo --data games | cthulhoid adjudicate --json --as Yig`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := "-"
			if len(args) > 0 {
				path = args[0]
			}
			return a.run(path, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().BoolVar(&a.asJSON, "json", false, "print one JSON object for each turn")
	cmd.Flags().StringVar(&a.as, "as", "", "show only what this `POWER`, or an observer, may know")
	return cmd
}

func (a adjudication) run(path string, stdin io.Reader, stdout io.Writer) error {
	game, err := readScript(path, stdin)
	if err != nil {
		return err
	}
	viewer, err := a.viewer(game.Roster())
	if err != nil {
		return err
	}
	steps, _, err := game.Play()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(stdout)
	for _, step := range steps {
		if !a.asJSON {
			fmt.Fprintln(out, step.Text(viewer))
			continue
		}
		object, err := step.JSON(viewer)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n", object)
	}
	return out.Flush()
}

func (a adjudication) viewer(roster board.Roster) (board.Power, error) {
	if a.as == "" {
		return board.GM, nil
	}
	if p, _ := roster.Parse(a.as); roster.Has(p) || p == board.Observer || p == board.GM {
		return p, nil
	}
	var names []string
	for _, p := range roster.Powers() {
		names = append(names, roster.Name(p))
	}
	return board.Nobody, fmt.Errorf("--as takes observer or one of %s, not %q", strings.Join(names, ", "), a.as)
}

// readScript reads no more of a script or its map than could be accepted.
func readScript(path string, stdin io.Reader) (*script.Script, error) {
	data, err := files.ReadArgument(path, stdin, script.MaxSize)
	if err != nil {
		return nil, err
	}
	return script.Parse(data, func(name string) ([]byte, error) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(path), name)
		}
		return files.Read(name, script.MaxSize)
	})
}
