package menu_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/present/menu"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func leaves(c menu.Choice) (lines []string) {
	for _, next := range c.Next {
		lines = append(lines, leaves(next)...)
	}
	if c.Order != "" {
		lines = append(lines, strings.Split(c.Order, "\n")...)
	}
	return lines
}

// gist drops what only says an order in another way.
func gist(o board.Order) string {
	if o.Verb != orders.Move {
		o.To.Coast = 0
	}
	return fmt.Sprint(o.Verb, o.Unit, o.Other.At.Province, o.To, o.Spell)
}

// tap follows random choices to an order.
func tap(t *testing.T, sheet *view.Sheet, c menu.Choice, rng *rand.Rand) string {
	for c.Order == "" {
		if c.After != "" {
			c, _ = menu.After(sheet, c.After)
		}
		if len(c.Next) == 0 {
			t.Fatalf("%s in %s: %q leads nowhere", sheet.View().Viewer, sheet.View().Phase, c.Ask)
		}
		c = c.Next[rng.IntN(len(c.Next))]
	}
	return c.Order
}

// check holds a menu against the sheet, which must take all of it, and against a bot, whose orders it must hold.
func check(t *testing.T, v *view.View, verbs map[orders.Verb]bool) {
	offered := map[string]bool{}
	for _, line := range leaves(menu.Of(v.NewSheet())) {
		sheet := v.NewSheet()
		if r := sheet.Read(line); len(r) != 1 || r[0].Err != nil || r[0].Understood != line {
			t.Fatalf("%s in %s is offered %q: %+v", v.Viewer, v.Phase, line, r)
		}
		for _, o := range sheet.Orders() {
			offered[gist(o)], verbs[o.Verb] = true, true
		}
	}
	for _, o := range bot.Random(v, 1).Orders() {
		// An order that counts on something unseen draws a warning, and is not offered.
		if warning, err := v.NewSheet().Put(o); err == nil && warning == "" && !offered[gist(o)] {
			t.Errorf("%s in %s is not offered %q", v.Viewer, v.Phase, v.Format(o))
		}
	}
}

func TestGamesCanBePlayedByTapsAlone(t *testing.T) {
	world, _ := mapdata.Builtin("world")
	europe, _ := mapdata.Builtin("standard")
	verbs := map[orders.Verb]bool{}
	for seed, position := range []*judge.Position{
		must(judge.Start(board.Cthulhoid.Rules(), world, 1)),
		must(judge.Start(board.Cthulhoid.Rules(), world, 2)),
		must(judge.Start(board.Standard.Rules(), europe, 3)),
	} {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		for range 24 {
			var sheets []*view.Sheet
			for _, p := range position.Roster().Powers() {
				sheet := position.ViewFor(p).NewSheet()
				check(t, sheet.View(), verbs)
				for _, c := range menu.Of(sheet).Next {
					for line := range strings.Lines(tap(t, sheet, c, rng)) {
						if r := sheet.Read(line); r[0].Err != nil {
							t.Fatalf("%s in %s: %q: %v", p, position.Phase(), line, r[0].Err)
						}
					}
					sheet.NextMessage()
				}
				// A caster needs an order of its own as well.
				if missing := sheet.Missing(); missing != nil && position.Phase().Step != board.Movement {
					t.Fatalf("%s in %s has tapped everything, and lacks %v", p, position.Phase(), missing)
				}
				sheets = append(sheets, sheet)
			}
			position = position.Play(sheets...).After()
		}
	}
	for _, verb := range []orders.Verb{orders.Hold, orders.Move, orders.Support, orders.Convoy, orders.Change, orders.Cast, orders.Permit, orders.Build, orders.Disband, orders.Waive} {
		if !verbs[verb] {
			t.Errorf("no menu offered %v", verb)
		}
	}
}

func TestStacksCoastsAndFlightsAreOffered(t *testing.T) {
	world, _ := mapdata.Builtin("world")
	rules := board.Cthulhoid.Rules()
	position := must(judge.Arrange(rules, world, 1, judge.Layout{Phase: board.Phase{Year: 1931, Season: board.Spring, Step: board.Movement}}))
	for _, unit := range []string{"Cthulhu F IND", "Cthulhu F IND", "Yig F IND", "Cthulhu F ARA", "Hastur B Del", "Tsathoggua A Ast", "Tsathoggua F BLA"} {
		var err error
		if position, _, err = position.Amend("EDIT ADD " + unit); err != nil {
			t.Fatal(err)
		}
	}
	for power, wanted := range map[board.Power][]string{
		board.Cthulhu:    {"F#2 IND - CGH", "F ARA S Yig F IND - ZAN", "F ARA S Cthulhu F#2 IND", "Permit Yig Suez"},
		board.Hastur:     {"B Del - Him", "B Del S Kab - Him", "B Del - Tib"},
		board.Tsathoggua: {"A Ast - F Ast/wc", "A Ast - F Ast/ec", "F BLA - Ast/wc", "F BLA C A Ast - Ist", "A Ast - Ist"},
	} {
		offered := "\n" + strings.Join(leaves(menu.Of(position.ViewFor(power).NewSheet())), "\n") + "\n"
		for _, line := range wanted {
			if !strings.Contains(offered, "\n"+line+"\n") {
				t.Errorf("%s is not offered %q", power, line)
			}
		}
	}
}

func TestOnlyTheStartOfALegalListHasChoicesAfterIt(t *testing.T) {
	world, _ := mapdata.Builtin("world")
	sheet := must(judge.Start(board.Cthulhoid.Rules(), world, 1)).ViewFor(board.Yig).NewSheet()
	for _, part := range []string{"", "Setup 4:", "Setup 1: A Paz", "Setup 1: 2A/F Bog, A Mos", "Setup 1: 2A/F Bog, A Paz, A Ama", "Spells: sds, sds", "Spells: fireball"} {
		if _, found := menu.After(sheet, part); found {
			t.Errorf("%q has choices", part)
		}
	}
}
