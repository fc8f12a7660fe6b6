// Package tabletop plays RPG commands in a terminal, on a table that may be kept in a file.
package tabletop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"cthulhoid/cmd/cthulhoid/internal/files"
	"cthulhoid/rpg"
)

// A Game is one run of `cthulhoid rpg`.
type Game struct {
	// Path is the table file. Without one, the table lasts as long as the Game.
	Path     string
	Dice     rpg.Dice
	JSON     bool
	Out, Err io.Writer

	table *rpg.Table
	// changes and failure are what UNDO, PUSH and SPEND work on at the prompt.
	changes []rpg.Change
	failure *rpg.Failure
}

// Play runs one command, saves the table and prints the result.
func (g *Game) Play(command string) error {
	return g.play(func(t *rpg.Table) (*rpg.Result, error) { return t.Run(command, rpg.Speaker{}, g.Dice) })
}

// Import makes a character from the file at path, which is "-" for standard input. The name may be "".
func (g *Game) Import(path, name string, stdin io.Reader) error {
	file, err := files.ReadArgument(path, stdin, rpg.MaxImportSize)
	if err != nil {
		return err
	}
	return g.play(func(t *rpg.Table) (*rpg.Result, error) {
		result, err := t.Import(file, name, rpg.Speaker{})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return result, nil
	})
}

func (g *Game) play(run func(*rpg.Table) (*rpg.Result, error)) error {
	result, err := g.update(run)
	if err != nil {
		return err
	}
	if result.Change != nil {
		g.changes = append(g.changes, result.Change)
	}
	if result.Roll > 0 {
		g.failure = result.Failure
	}
	if g.JSON {
		return json.NewEncoder(g.Out).Encode(result)
	}
	_, err = fmt.Fprintln(g.Out, result.Text)
	return err
}

// update reads the file afresh each time, since an editor or another terminal may have changed it.
func (g *Game) update(run func(*rpg.Table) (*rpg.Result, error)) (result *rpg.Result, err error) {
	if g.Path == "" {
		if g.table == nil {
			if g.table, err = rpg.NewTable(""); err != nil {
				return nil, err
			}
		}
		return run(g.table)
	}
	defer lock(g.Path)()
	table, err := load(g.Path)
	if err != nil {
		return nil, err
	}
	before, err := table.Encode()
	if err != nil {
		return nil, err
	}
	if result, err = run(table); err != nil {
		return nil, err
	}
	after, err := table.Encode()
	if err == nil && !bytes.Equal(before, after) {
		err = save(g.Path, after)
	}
	return result, err
}
