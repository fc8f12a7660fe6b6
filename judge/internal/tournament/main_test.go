package main

import (
	"io"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

func playSome(t *testing.T, variant board.Variant, againstRandom bool, n int) []*game {
	t.Helper()
	m, _ := mapdata.Builtin(variant.MapName())
	games, err := tournament{variant.Rules(), m, againstRandom}.playAll(1, n)
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func TestBotsUseEverySpellAndAbility(t *testing.T) {
	spells, feats := map[board.Spell]spellCount{}, map[feat]int{}
	for _, g := range playSome(t, board.Cthulhoid, false, 16) {
		for spell, count := range g.spells {
			spells[spell] = spells[spell].plus(count)
		}
		for f, times := range g.feats {
			feats[f] += times
		}
	}
	for _, lore := range board.Grimoire() {
		if count := spells[lore.Spell]; count.cast <= count.wasted {
			t.Errorf("%s never took effect: %+v", lore.Spell, count)
		}
	}
	for _, f := range cthulhoidFeats {
		if feats[f] == 0 {
			t.Errorf("never happened: %s", f)
		}
	}
}

func TestABotBeatsRandomPlay(t *testing.T) {
	for _, variant := range []board.Variant{board.Cthulhoid, board.Standard} {
		wins := 0
		for _, g := range playSome(t, variant, true, 14) {
			if g.winner == g.lone {
				wins++
			}
		}
		if wins < 12 {
			t.Errorf("%s: the bot won %d games of 14, where chance would give it 2", variant, wins)
		}
	}
}

func TestTheSameSeedGivesTheSameTables(t *testing.T) {
	var first, second strings.Builder
	for _, out := range []io.Writer{&first, &second} {
		if err := run([]string{"-games", "2", "-flight", "1"}, out); err != nil {
			t.Fatal(err)
		}
	}
	if first.String() != second.String() || !strings.Contains(first.String(), "| Yig | 2 |") {
		t.Errorf("got\n%s\nand then\n%s", &first, &second)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for args, want := range map[string]string{"-games 0": "-games 100", "-variant chess": "chess", "-flight 9": "9", "-map absent.toml": "absent.toml"} {
		if err := run(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a mention of %s", args, err, want)
		}
	}
}
