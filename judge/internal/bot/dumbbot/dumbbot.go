// Package dumbbot is the yardstick for bots: DumbBot, designed by David Norman.
// It values each place by the centres near it, and sends each unit to its best.
// It shares no code with the judge's own bot, so that the yardstick stays put.
//
// It never convoys, flies over a province or casts a spell, and leaves its set-up for the judge to draw.
package dumbbot

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

type player struct {
	*values
	rng   *rand.Rand
	sheet *view.Sheet
}

// Orders returns DumbBot's orders for the viewer.
func Orders(v *view.View, rng *rand.Rand) *view.Sheet {
	sheet := v.NewSheet()
	if len(sheet.Missing()) == 0 {
		return sheet
	}
	p := player{newValues(v), rng, sheet}
	switch v.Phase.Step {
	case board.Movement:
		p.move()
	case board.Retreat:
		p.retreat()
	case board.Adjustment:
		if v.Account(v.Viewer).Balance > 0 {
			p.build()
		} else {
			p.remove()
		}
	}
	return sheet
}

// give leaves a refused order, such as a build for which no centre is left, to the judge's default.
func (p player) give(o board.Order) { _, _ = p.sheet.Put(o) }

// choice is a unit in a place, with the place's value.
type choice struct {
	board.Ref
	value int64
}

func (p player) ranked(u view.Unit, places []mapdata.Place) []choice {
	choices := make([]choice, len(places))
	for i, at := range places {
		choices[i] = choice{board.Ref{Kind: u.Kind, At: at}, p.of(u, at)}
	}
	return bestFirst(choices)
}

func bestFirst(choices []choice) []choice {
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.value, a.value) })
	return choices
}

// slip starts at the first choice, and goes on to each next with a chance of a half, less five times the relative gap.
func (p player) slip(choices []choice) (i int) {
	for ; i+1 < len(choices); i++ {
		var gap int64 // in thousandths
		if value := choices[i].value; value != 0 {
			gap = 1000 * (value - choices[i+1].value) / value
		}
		if p.rng.Int64N(1000) >= 500-5*max(gap, -gap) {
			break
		}
	}
	return i
}

func (p player) retreat() {
	var taken []mapdata.ID
	for _, i := range p.rng.Perm(len(p.Dislodged)) {
		d := p.Dislodged[i]
		if d.Power != p.Viewer {
			continue
		}
		choices := slices.DeleteFunc(p.ranked(d.Unit, d.Options), func(c choice) bool { return slices.Contains(taken, c.At.Province) })
		if len(choices) == 0 {
			p.give(board.Order{Verb: orders.Disband, Unit: d.Ref})
			continue
		}
		to := choices[p.slip(choices)].At
		taken = append(taken, to.Province)
		p.give(board.Order{Verb: orders.Move, Unit: d.Ref, To: to})
	}
}

func (p player) build() {
	var choices []choice
	for _, ref := range p.Buildable() {
		choices = append(choices, choice{ref, p.of(view.Unit{Ref: ref}, ref.At)})
	}
	bestFirst(choices)
	for len(choices) > 0 && len(p.sheet.Missing()) > 0 {
		built := choices[p.slip(choices)].Ref
		p.give(board.Order{Verb: orders.Build, Unit: built})
		choices = slices.DeleteFunc(choices, func(c choice) bool { return c.At.Province == built.At.Province })
	}
}

func (p player) remove() {
	var choices []choice
	for _, u := range p.Mine() {
		choices = append(choices, choice{u.Ref, -p.of(u, u.At)})
	}
	bestFirst(choices)
	for len(choices) > 0 && len(p.sheet.Missing()) > 0 {
		i := p.slip(choices)
		p.give(board.Order{Verb: orders.Disband, Unit: choices[i].Ref, Removal: true})
		choices = slices.Delete(choices, i, i+1)
	}
}
