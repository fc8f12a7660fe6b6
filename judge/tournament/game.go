package tournament

import (
	"cmp"
	"context"
	"fmt"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/bot/dumbbot"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/view"
)

// mostYears stops a game whose rules give it no last year.
const mostYears = 30

// opponents are the players that a lone bot can be measured against.
var opponents = map[string]struct {
	title  string
	orders func(v *view.View, seed uint64) *view.Sheet
}{
	"random":  {"Random", bot.Random},
	"dumbbot": {"DumbBot", func(v *view.View, seed uint64) *view.Sheet { return dumbbot.Orders(v, bot.Dice(v, seed)) }},
}

// game is what the tables need to know of one game.
type game struct {
	winner     board.Power
	outright   bool // the winner has the map's count of centres for victory
	year       int
	lone       board.Power // the only bot, if it has opponents
	centres    map[board.Power]int
	continents map[board.Power]string
	spells     map[board.Spell]spellCount
	feats      map[feat]int
}

func (t *tournament) play(ctx context.Context, seed uint64) (*game, error) {
	position, err := judge.Start(t.rules, t.Map, seed)
	if err != nil {
		return nil, err
	}
	g := &game{centres: map[board.Power]int{}, continents: map[board.Power]string{}, spells: map[board.Spell]spellCount{}, feats: map[feat]int{}}
	powers := t.roster.Powers()
	if t.Against != "" {
		g.lone = powers[seed%uint64(len(powers))]
	}
	bots := bot.Memories{}
	for _, power := range powers {
		if t.Against == "" || power == g.lone {
			bots[power] = bot.Memory{Power: power}
		}
	}
	lastYear := ruleset.Of(t.rules).LastYear
	stop := cmp.Or(lastYear, position.Phase().Year+mostYears-1)
	for !position.Phase().IsZero() && position.Phase().Year <= stop {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		public := position.ViewFor(board.Observer)
		if t.Against == "" {
			bots, _ = bots.Confer(public, seed, true, nil)
		}
		var sheets []*view.Sheet
		for _, power := range powers {
			player := opponents[t.Against].orders
			if memory, ok := bots[power]; ok {
				player = memory.Orders
			}
			sheets = append(sheets, player(position.ViewFor(power), seed))
		}
		turn := position.Play(sheets...)
		bots = bots.Observe(public, turn.ReportFor(board.Observer))
		g.watch(turn)
		position = turn.After()
	}
	end := position.ViewFor(board.GM)
	for _, power := range powers {
		g.centres[power] = end.Centres(power)
	}
	g.winner, g.outright = end.Winner, g.centres[end.Winner] >= t.Map.Victory()
	if wins := g.feats[won]; lastYear != 0 && (wins != 1 || !g.winner.Plays()) {
		return nil, fmt.Errorf("the game of seed %d has %d winners by %d", seed, wins, g.year)
	}
	return g, nil
}
