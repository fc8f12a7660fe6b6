package bot

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// returnWorth puts a banished Great Old One before any other build.
const returnWorth = 100 * one * one

// build adds, one at a time, the unit that would be of most use beside those that we have.
func (s *survey) build(sheet *draft) {
	units, choices, builds := s.Mine(), s.Buildable(), s.Account(s.Viewer).Balance
	choices = slices.DeleteFunc(choices, func(ref board.Ref) bool { return s.sites[ref.At.Province].closed })
	for len(choices) > 0 {
		c := s.muster(units)
		best, bestUse := choices[0], -one
		for _, ref := range choices {
			_, use := c.opening(s.journeys(view.Unit{Ref: ref}, c.goals), ref.Kind.Strength())
			use = use.times(one+upTo(s.rng, one/2)) / fixed(ref.Kind.Upkeep())
			if ref.Kind.Great() {
				use += returnWorth
			}
			if use > bestUse {
				best, bestUse = ref, use
			}
		}
		sheet.give(board.Order{Verb: orders.Build, Unit: best})
		builds -= best.Kind.Upkeep()
		units = append(units, view.Unit{Ref: best, Owner: s.Viewer})
		choices = slices.DeleteFunc(choices, func(ref board.Ref) bool {
			return ref.At.Province == best.At.Province || ref.Kind.Upkeep() > builds || ref.Kind.Great() && best.Kind.Great()
		})
	}
	for range builds {
		if len(sheet.Missing()) > 0 { // a deal has closed a centre
			sheet.give(board.Order{Verb: orders.Waive})
		}
	}
}

// remove gives up the units of least use, and the Great Old One last.
func (s *survey) remove(sheet *draft) {
	c := s.muster(nil)
	use := map[board.Ref]fixed{}
	var own []board.Ref
	for _, u := range s.Units {
		if u.Owner != s.Viewer {
			continue
		}
		own = append(own, u.Ref)
		_, use[u.Ref] = c.opening(s.journeys(u, c.goals), u.Kind.Strength())
		switch {
		case u.Kind.Great():
			use[u.Ref] += 2 * returnWorth
		case u.Power != u.Owner: // it may go only after the rest (R5.2)
			use[u.Ref] += returnWorth
		}
	}
	slices.SortStableFunc(own, func(a, b board.Ref) int { return cmp.Compare(use[a], use[b]) })
	for _, ref := range own {
		if len(sheet.Missing()) > 0 {
			sheet.give(board.Order{Verb: orders.Disband, Unit: ref, Removal: true})
		}
	}
}
