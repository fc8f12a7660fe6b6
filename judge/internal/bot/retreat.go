package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// retreat sends each dislodged unit to a centre or beside one, and no two to the same place.
func (s *survey) retreat(sheet *draft) {
	open := make([]bool, len(s.sites))
	for _, d := range s.Dislodged {
		for _, to := range d.Options {
			open[to.Province] = true
		}
	}
	s.foresee(0, open)
	var taken []mapdata.ID
	for _, d := range s.Dislodged {
		if d.Power != s.Viewer {
			continue
		}
		best, bestWorth := board.Order{Verb: orders.Disband, Unit: d.Ref}, -one
		for _, to := range d.Options {
			site := &s.sites[to.Province]
			worth := site.prize + vantage.times(s.outlook(gaitOf(d.Kind, d.Flies), to)+upTo(s.rng, one))
			if site.ours() {
				worth += guardWorth.times(one - site.attack[0])
			}
			if worth > bestWorth && !site.closed && (!slices.Contains(taken, to.Province) || s.shares(&d.Unit, to.Province)) {
				best.Verb, best.To, bestWorth = orders.Move, to, worth
			}
		}
		taken = append(taken, best.To.Province)
		sheet.give(best)
	}
}
