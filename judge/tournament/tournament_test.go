package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

func playSome(t *testing.T, o Options) []*game {
	t.Helper()
	tournament, err := newTournament(o)
	if err != nil {
		t.Fatal(err)
	}
	games, err := tournament.playAll(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func TestBotsUseTheirAbilitiesAndSpells(t *testing.T) {
	spells, feats := map[board.Spell]spellCount{}, map[feat]int{}
	for _, g := range playSome(t, Options{Games: 10, Seed: 1, Flight: 2}) {
		for spell, count := range g.spells {
			spells[spell] = spells[spell].plus(count)
		}
		for f, times := range g.feats {
			feats[f] += times
		}
	}
	for spell, count := range spells {
		if count.chosen > 3 && count.cast <= count.wasted {
			t.Errorf("%s never took effect: %+v", spell, count)
		}
	}
	for _, f := range cthulhoidFeats {
		if feats[f] == 0 {
			t.Errorf("never happened: %s", f)
		}
	}
}

func TestABotBeatsItsOpponents(t *testing.T) {
	for _, c := range []struct {
		variant board.Variant
		against string
		least   int
	}{{board.Cthulhoid, "random", 6}, {board.Standard, "random", 6}, {board.Standard, "dumbbot", 3}} {
		if won := solos(playSome(t, Options{Games: 7, Seed: 1, Flight: 1, Variant: c.variant, Against: c.against})); won < c.least {
			t.Errorf("%s against %s: the bot won %d games of 7, where chance would give it 1", c.variant, c.against, won)
		}
	}
}

func output(t *testing.T, o Options) string {
	t.Helper()
	var out strings.Builder
	if err := Run(t.Context(), o, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheSameSeedGivesTheSameTables(t *testing.T) {
	played := 0
	o := Options{Games: 2, Seed: 1, Flight: 1, Progress: func() { played++ }}
	first, second := output(t, o), output(t, o)
	if first != second || !strings.Contains(first, "| Yig | 2 |") || played != 4 {
		t.Errorf("after %d games, got\n%s\nand then\n%s", played, first, second)
	}
}

func TestJSONHasSolosOnlyForALoneBot(t *testing.T) {
	europe, _ := mapdata.Builtin("standard")
	for _, against := range []string{"", "random"} {
		var got figures
		if err := json.Unmarshal([]byte(output(t, Options{Games: 1, Flight: 1, Map: europe, Against: against, JSON: true})), &got); err != nil {
			t.Fatal(err)
		}
		_, listed := got.Wins["Turkey"]
		if got.Games != 1 || len(got.Wins) != 7 || !listed || (got.Solos != nil) != (against != "") {
			t.Errorf("against %q: %+v", against, got)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	world, _ := mapdata.Builtin("world")
	for want, o := range map[string]Options{
		"not 0":  {Flight: 1},
		"chess":  {Games: 1, Flight: 1, Variant: "chess"},
		"not 9":  {Games: 1, Flight: 9},
		"albert": {Games: 1, Flight: 1, Against: "albert"},
		"map":    {Games: 1, Flight: 1, Variant: board.Standard, Map: world},
	} {
		if err := Run(t.Context(), o, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mention of %s", err, want)
		}
	}
}

func TestATournamentCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	if err := Run(ctx, Options{Games: 1000, Flight: 1, Progress: stop}, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
