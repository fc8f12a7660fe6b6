package bot

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

const (
	guardWorth = 45 * percent // of going to a centre of ours that a rival borders
	ferryWorth = 35 * percent // of bringing a fleet to an army that has nowhere to walk to
)

// goal is a province worth sending units to.
type goal struct {
	at    mapdata.ID
	worth fixed
	need  int // strength
}

// soon discounts a gain by the moves that it takes.
func soon(moves int) fixed {
	if moves >= far {
		return 0
	}
	wait := max(moves, 1) + 1
	return ratio(4, wait*wait)
}

// otherForms lists what the unit could change into where it stands (R12.1).
func (s *survey) otherForms(u view.Unit) (forms []board.Ref) {
	other := map[board.Kind]board.Kind{board.Army: board.Fleet, board.Fleet: board.Army}[u.Kind]
	if here := u.At.Province; u.Owner.Nature().Changes && other != 0 && !u.Flies && s.Map.Coastal(here) {
		for _, at := range gaitOf(other, false).at(u.At).Landings(s.Map, here).Places(here, nil) {
			forms = append(forms, board.Ref{Kind: other, At: at})
		}
	}
	return forms
}

// journeys gives the moves that the unit needs to reach each goal.
func (s *survey) journeys(u view.Unit, goals []goal) []int {
	moves := slices.Repeat([]int{far}, len(goals))
	if u.Sealed {
		return moves
	}
	measure := func(f field, delay int) {
		for i, g := range goals {
			moves[i] = min(moves[i], delay+f.to(mapdata.Place{Province: g.at}))
		}
	}
	measure(s.atlas.around(gaitOf(u.Kind, u.Flies), u.At), 0)
	for _, form := range s.otherForms(u) {
		measure(s.atlas.around(gaitOf(form.Kind, false), form.At), 1)
	}
	return moves
}

func (s *survey) goals(units []view.Unit) (goals []goal) {
	for _, p := range s.Map.Centres() {
		switch site := &s.sites[p]; {
		case site.prize > 0:
			goals = append(goals, goal{p, site.prize, 1 + site.garrison + site.pressure/2})
		case site.ours() && site.pressure > 0:
			goals = append(goals, goal{p, guardWorth, (1 + site.pressure) / 2})
		}
	}
	centres := goals
	for _, u := range units {
		if u.Sealed || gaitOf(u.Kind, u.Flies) != walking || slices.ContainsFunc(s.journeys(u, centres), func(moves int) bool { return moves < far }) {
			continue
		}
		if sea := s.quay(u.At); sea != 0 {
			goals = append(goals, goal{sea, ferryWorth, 1})
		}
	}
	return goals
}

// quay finds the nearest sea from which an army could be landed beside a centre that we want.
func (s *survey) quay(army mapdata.Place) (best mapdata.ID) {
	walk, bestWorth := s.atlas.around(walking, army), fixed(0)
	for _, sea := range s.Map.IDs() {
		if !s.Map.Province(sea).Terrain.Water() {
			continue
		}
		nearest, worth := far, 0*percent
		for _, shore := range s.Map.Neighbours(sea) {
			if at := (mapdata.Place{Province: shore}); s.Map.Coastal(shore) {
				nearest = min(nearest, walk.to(at))
				worth += s.sites[shore].prize + s.outlook(walking, at)
			}
		}
		worth = worth.times(soon(nearest))
		if worth > bestWorth {
			best, bestWorth = sea, worth
		}
	}
	return best
}

// campaign shares goals out among units.
type campaign struct {
	goals   []goal
	units   []view.Unit
	moves   [][]int      // by unit, then goal
	targets []mapdata.ID // by unit; zero if it can reach no goal
	manned  []bool       // by goal
}

// muster sends squads after the goals that pay best for their strength and time.
func (s *survey) muster(units []view.Unit) *campaign {
	c := &campaign{goals: s.goals(units), units: units, targets: make([]mapdata.ID, len(units))}
	c.manned = make([]bool, len(c.goals))
	for _, u := range units {
		c.moves = append(c.moves, s.journeys(u, c.goals))
	}
	nearest := make([][]int, len(c.goals))
	for g := range c.goals {
		nearest[g] = c.byDistance(g)
	}
	for c.sendSquad(nearest) {
	}
	for i := range units {
		if c.targets[i] == 0 {
			c.targets[i], _ = c.opening(c.moves[i], units[i].Kind.Strength())
		}
	}
	return c
}

// byDistance lists the units that can reach a goal, nearest first.
func (c *campaign) byDistance(g int) []int {
	able := make([]int, 0, len(c.units))
	for i := range c.units {
		if c.moves[i][g] < far {
			able = append(able, i)
		}
	}
	slices.SortStableFunc(able, func(a, b int) int { return cmp.Compare(c.moves[a][g], c.moves[b][g]) })
	return able
}

// sendSquad mans the best goal for which enough free units are left, if there is one.
func (c *campaign) sendSquad(nearest [][]int) bool {
	best, bestPay, size := -1, fixed(0), 0
	for g, goal := range c.goals {
		if c.manned[g] {
			continue
		}
		strength := 0
		for n, i := range nearest[g] {
			if c.targets[i] != 0 {
				continue
			}
			strength += c.units[i].Kind.Strength()
			if strength < goal.need {
				continue
			}
			if pay := goal.worth.times(soon(c.moves[i][g])) / fixed(1+strength); pay > bestPay {
				best, bestPay, size = g, pay, n+1
			}
			break
		}
	}
	if best < 0 {
		return false
	}
	c.manned[best] = true
	for _, i := range nearest[best][:size] {
		c.targets[i] = cmp.Or(c.targets[i], c.goals[best].at)
	}
	return true
}

// opening finds the best goal for a unit that is in no squad, and a measure of its use that serves only to compare units.
func (c *campaign) opening(moves []int, strength int) (best mapdata.ID, use fixed) {
	const crowded = 50 * percent // for a goal that has its squad
	var bestPay fixed
	for g, goal := range c.goals {
		pay := goal.worth.times(soon(moves[g]))
		if c.manned[g] {
			pay = pay.times(crowded)
		} else {
			pay = pay.times(min(one, ratio(strength, goal.need)))
		}
		use += pay * pay
		if pay > bestPay {
			best, bestPay = goal.at, pay
		}
	}
	return best, use
}
