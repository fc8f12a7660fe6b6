package main

import (
	"fmt"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// lastYears stop a game: Cthulhoid must be won by then, and standard Diplomacy has no end of its own.
var lastYears = map[board.Variant]int{board.Cthulhoid: board.LastYear, board.Standard: 1930}

type tournament struct {
	rules         board.Rules
	board         *mapdata.Map
	againstRandom bool
}

// game is what the tables need to know of one game.
type game struct {
	winner     board.Power
	year       int
	lone       board.Power // the only bot, against random play
	centres    board.PerPower[int]
	continents board.PerPower[string]
	spells     map[board.Spell]spellCount
	feats      map[feat]int
}

func (t tournament) play(seed uint64) (*game, error) {
	position, err := judge.Start(t.rules, t.board, seed)
	if err != nil {
		return nil, err
	}
	powers := t.rules.Variant.Powers()
	g := &game{spells: map[board.Spell]spellCount{}, feats: map[feat]int{}}
	if t.againstRandom {
		g.lone = powers[seed%uint64(len(powers))]
	}
	for !position.Phase().IsZero() && position.Phase().Year <= lastYears[t.rules.Variant] {
		var sheets []*view.Sheet
		for _, power := range powers {
			player := bot.Orders
			if t.againstRandom && power != g.lone {
				player = bot.Random
			}
			sheets = append(sheets, player(position.ViewFor(power), seed))
		}
		turn := position.Play(sheets...)
		g.watch(turn)
		position = turn.After()
	}
	g.winner, g.centres = position.Winner(), position.ViewFor(board.GM).Tally
	if wins := g.feats[won]; t.rules.Variant == board.Cthulhoid && (wins != 1 || !g.winner.Plays()) {
		return nil, fmt.Errorf("the game of seed %d has %d winners by %d", seed, wins, g.year)
	}
	return g, nil
}
