// Tournament plays seeded games between bots, and prints the tables in docs/bots.md.
//
//	go run ./judge/internal/tournament -games 1000
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "tournament:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	flags := flag.NewFlagSet("tournament", flag.ContinueOnError)
	games := flags.Int("games", 100, "how many games to play")
	first := flags.Uint64("seed", 1, "the first game's seed; each later game takes the next")
	name := flags.String("variant", string(board.Cthulhoid), "cthulhoid or standard")
	file := flags.String("map", "", "a map `file` to play on, instead of the variant's own")
	flight := flags.Int("flight", 2, "provinces that a flying unit covers in a move: 1 or 2")
	alone := flags.Bool("against-random", false, "seat one bot, as each power in turn, against six that play at random")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *games < 1 || flags.NArg() > 0 {
		return errors.New("say how many games to play, as in -games 100")
	}
	variant, err := board.ParseVariant(*name)
	if err != nil {
		return err
	}
	m, err := loadMap(variant, *file)
	if err != nil {
		return err
	}
	t := tournament{rules: variant.Rules(), board: m, againstRandom: *alone}
	t.rules.Flight = *flight
	if err := t.rules.Check(); err != nil {
		return err
	}
	played, err := t.playAll(*first, *games)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, t.tables(played))
	return err
}

func loadMap(variant board.Variant, file string) (*mapdata.Map, error) {
	if file == "" {
		m, _ := mapdata.Builtin(variant.MapName()) // every variant has one
		return m, nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return mapdata.Load(text)
}

// playAll uses every processor, and gives the same games however many there are.
func (t tournament) playAll(first uint64, n int) ([]*game, error) {
	games, errs := make([]*game, n), make([]error, n)
	workers := runtime.GOMAXPROCS(0)
	var wg sync.WaitGroup
	for w := range workers {
		wg.Go(func() {
			for i := w; i < n; i += workers {
				games[i], errs[i] = t.play(first + uint64(i))
			}
		})
	}
	wg.Wait()
	return games, cmp.Or(errs...)
}
