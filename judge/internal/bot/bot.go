// Package bot plays a power from its view alone, so it knows no more than a
// person in its seat would. Its arithmetic is in whole numbers, so the same view,
// memory and seed give the same orders on any machine.
//
// Between phases it keeps a [Memory] (observe.go), chooses whom to fight (policy.go),
// and makes deals (confer.go, hear.go). What it says depends only on what is public.
//
// In a movement phase it weighs each centre (survey.go), samples its rivals' orders
// (rivals.go, replies.go), sends squads after the best centres (campaign.go), lists what
// each unit could do (options.go, promises.go), searches by a quick estimate (search.go,
// appraise.go), casts a spell if one is worth it (spells.go), and has the adjudicator
// settle the close calls (rehearse.go).
package bot

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
)

// Orders returns the orders of a bot that remembers nothing.
func Orders(v *view.View, seed uint64) *view.Sheet { return Memory{Power: v.Viewer}.Orders(v, seed) }

// Orders returns good orders for the view's phase, which keep to the bot's deals.
func (m Memory) Orders(v *view.View, seed uint64) *view.Sheet { return m.decide(v, seed).Sheet }

func (m Memory) decide(v *view.View, seed uint64) *draft {
	sheet := &draft{Sheet: v.NewSheet()}
	if len(sheet.Missing()) == 0 {
		return sheet
	}
	s := newSurvey(v, m, Dice(v, seed))
	switch v.Phase.Step {
	case board.Placement:
		s.choose(sheet)
	case board.Movement:
		s.move(sheet)
		s.permit(sheet)
	case board.Retreat:
		s.retreat(sheet)
	case board.Adjustment:
		if v.Account(v.Viewer).Balance > 0 {
			s.build(sheet)
		} else {
			s.remove(sheet)
		}
	}
	return sheet
}

// Dice differ by power and phase, so that one seed serves a whole game.
func Dice(v *view.View, seed uint64) *rand.Rand { return stream(seed, v.Viewer, v.Phase.String()) }

func stream(seed uint64, power board.Power, purpose string) *rand.Rand {
	number := uint64(power)
	for _, letter := range purpose {
		number = number*131 + uint64(letter)
	}
	return rand.New(rand.NewPCG(seed, number))
}

// draft is a sheet that keeps its refusals. Each is a fault in the bot, and costs it that order.
type draft struct {
	*view.Sheet
	refused error
}

func (d *draft) give(o board.Order) {
	if _, err := d.Put(o); err != nil {
		d.refused = errors.Join(d.refused, fmt.Errorf("%s: %w", d.View().Format(o), err))
	}
}

// offer reports whether the sheet took an order that need not be legal.
func offer(sheet *view.Sheet, o board.Order) bool {
	_, err := sheet.Put(o)
	return err == nil
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }
