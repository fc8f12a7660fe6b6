// Package tournament plays seeded games between bots, to show how fair a map is and how strong the bot.
package tournament

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

const mostGames = 100_000

// Options say which games to play, and how to tell of them.
type Options struct {
	Games   int
	Seed    uint64        // of the first game; each later game takes the next
	Variant board.Variant // if empty, standard for a map with home centres, and otherwise Cthulhoid
	Map     *mapdata.Map  // if nil, the variant's own
	Flight  int           // as in [board.Rules]

	// Against is "random" or "dumbbot", to seat one bot, as each power in turn, among
	// such players and with no press. If it is empty, bots take every seat and make deals.
	Against string

	JSON     bool   // write one JSON object, and not tables in Markdown
	Progress func() // if set, called after each game, one call at a time
}

// Run plays the games on every processor, and writes their figures. These depend on the options alone.
func Run(ctx context.Context, o Options, out io.Writer) error {
	t, err := newTournament(o)
	if err != nil {
		return err
	}
	games, err := t.playAll(ctx)
	if err != nil {
		return err
	}
	if o.JSON {
		return t.writeJSON(out, games)
	}
	_, err = io.WriteString(out, t.tables(games))
	return err
}

type tournament struct {
	Options
	rules  board.Rules
	roster board.Roster
}

func newTournament(o Options) (*tournament, error) {
	switch {
	case o.Games < 1 || o.Games > mostGames:
		return nil, fmt.Errorf("a tournament has from 1 to %d games, not %d", mostGames, o.Games)
	case o.Against != "" && opponents[o.Against].orders == nil:
		return nil, fmt.Errorf("no opponent %q; there are random and dumbbot", o.Against)
	}
	o.Variant = cmp.Or(o.Variant, variantFor(o.Map))
	if o.Map == nil {
		o.Map, _ = mapdata.Builtin(o.Variant.MapName()) // every variant has one
	}
	t := &tournament{Options: o, rules: o.Variant.Rules(), roster: o.Variant.Roster(o.Map)}
	t.rules.Flight = o.Flight
	_, err := judge.Start(t.rules, o.Map, o.Seed)
	return t, err
}

func variantFor(m *mapdata.Map) board.Variant {
	if m != nil && slices.ContainsFunc(m.Centres(), func(p mapdata.ID) bool { return m.Province(p).Home != "" }) {
		return board.Standard
	}
	return board.Cthulhoid
}

func (t *tournament) playAll(ctx context.Context) ([]*game, error) {
	games := make([]*game, t.Games)
	var reporting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range games {
		group.Go(func() (err error) {
			games[i], err = t.play(ctx, t.Seed+uint64(i))
			if err == nil && t.Progress != nil {
				reporting.Lock()
				defer reporting.Unlock()
				t.Progress()
			}
			return err
		})
	}
	return games, group.Wait()
}
