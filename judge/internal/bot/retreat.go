package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// retreat sends each dislodged unit to a centre or beside one, and no two to the same place.
func (s *survey) retreat(sheet *draft) {
	var taken []mapdata.ID
	for _, d := range s.Dislodged {
		if d.Power != s.Viewer {
			continue
		}
		best, bestWorth := board.Order{Verb: orders.Disband, Unit: d.Ref}, -1.0
		for _, to := range d.Options {
			site := &s.sites[to.Province]
			worth := site.prize + vantage*(s.outlook(gaitOf(d.Kind, d.Flies), to)+s.rng.Float64())
			if site.ours {
				worth += guardWorth * (1 - site.attack[0])
			}
			if worth > bestWorth && (!slices.Contains(taken, to.Province) || s.shares(&d.Unit, to.Province)) {
				best.Verb, best.To, bestWorth = orders.Move, to, worth
			}
		}
		taken = append(taken, best.To.Province)
		sheet.give(best)
	}
}
