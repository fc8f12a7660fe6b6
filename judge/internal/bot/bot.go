// Package bot plays a power from its view alone, so it knows no more than a
// person in its seat would. It remembers nothing between phases.
//
// In a movement phase it weighs each centre and the odds of a fight there
// (survey.go, threats.go), sends squads after the best (campaign.go), lists what each unit
// could do (options.go), searches for the orders with the best expected gain
// (search.go, appraise.go), and casts a spell if one is worth it (spells.go).
package bot

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
)

// Orders returns good orders for the viewer in the view's phase. The same view
// and seed give the same sheet.
func Orders(v *view.View, seed uint64) *view.Sheet {
	return decide(v, seed).Sheet
}

func decide(v *view.View, seed uint64) *draft {
	sheet := &draft{Sheet: v.NewSheet()}
	if len(sheet.Missing()) == 0 {
		return sheet
	}
	s := newSurvey(v, dice(v, seed))
	switch v.Phase.Step {
	case board.Placement:
		s.choose(sheet)
	case board.Movement:
		s.move(sheet)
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

// dice differ by power and phase, so that one seed serves a whole game.
func dice(v *view.View, seed uint64) *rand.Rand {
	stream := uint64(v.Viewer)
	for _, letter := range v.Phase.String() {
		stream = stream*131 + uint64(letter)
	}
	return rand.New(rand.NewPCG(seed, stream))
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
