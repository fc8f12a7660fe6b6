package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// How likely a rival's unit is thought to be to stay put.
const (
	staysInCentre  = 0.85
	staysElsewhere = 0.6
	temptation     = 0.25 // less, beside an empty centre that it could take
	lurks          = 0.2  // an unseen unit, in a centre of a power whose units are unseen
)

// A rival's unit joins a fight with a chance of the province's pull, over idleness plus focus times all its pulls.
const (
	centrePull    = 0.45
	distantPull   = 0.3
	elsewherePull = 0.2
	idleness      = 0.9
	focus         = 0.6
	noise         = 0.7 // the range over which that chance is varied, as a share of it
)

// threat is a province that a rival's unit could move into, and how much it would want to.
type threat struct {
	at      mapdata.ID
	pull    float64
	distant bool // by air or convoy
}

// fear adds another side's unit to the odds. They vary by chance, so that the
// bot cannot be read, and does not repeat a stand-off for ever.
func (s *survey) fear(u view.Unit) {
	here, strength, threats := &s.sites[u.At.Province], u.Kind.Strength(), s.threats(u)
	if s.Map.Province(u.At.Province).Terrain != mapdata.HighSea { // where it is in nobody's way
		here.settled = s.staying(u, threats)
		here.garrison += strength
		here.defence.join(strength, here.settled)
	}
	pulls := idleness
	for _, t := range threats {
		pulls += focus * t.pull
	}
	for _, t := range threats {
		site, joins := &s.sites[t.at], t.pull/pulls*(1+noise*(s.rng.Float64()-0.5))
		if !t.distant {
			site.pressure += strength
		}
		site.attack.join(strength, joins)
		site.defence.join(strength, joins)
	}
}

// staying is the chance that a unit ends the season where it is.
func (s *survey) staying(u view.Unit, threats []threat) float64 {
	here := u.At.Province
	tempted := slices.ContainsFunc(threats, func(t threat) bool {
		return s.Map.Province(t.at).Centre && s.Owners[t.at] != u.Power && len(s.UnitsAt(t.at)) == 0
	})
	switch centre := s.Map.Province(here).Centre; {
	case u.Power == board.Humans, u.Waiting:
		return 1
	case centre && (s.Owners[here] != u.Power || !tempted):
		return staysInCentre
	case centre:
		return staysInCentre - temptation
	case tempted:
		return staysElsewhere - temptation
	}
	return staysElsewhere
}

// threats lists the unit's neighbours, and the centres that it could reach over one province.
func (s *survey) threats(u view.Unit) (threats []threat) {
	if u.Power == board.Humans {
		return nil
	}
	add := func(to mapdata.ID, distant bool) {
		if pull := s.pull(u, to, distant); pull > 0 && !slices.ContainsFunc(threats, func(t threat) bool { return t.at == to }) {
			threats = append(threats, threat{to, pull, distant})
		}
	}
	g := gaitOf(u.Kind, u.Flies)
	for _, to := range s.atlas.steps(g, u.At) {
		add(to.Province, false)
	}
	for _, over := range s.Map.Neighbours(u.At.Province) {
		there := s.UnitsAt(over)
		flight := g == flying && s.Rules.Flight > 1 && len(there) == 0
		convoy := g == walking && len(there) > 0 && there[0].Power == u.Power && canConvoy(s.Map, there[0])
		if flight || convoy {
			for _, to := range s.Map.Neighbours(over) {
				add(to, true)
			}
		}
	}
	return threats
}

func (s *survey) pull(u view.Unit, to mapdata.ID, distant bool) float64 {
	province := s.Map.Province(to)
	atStake := province.Centre && (s.Owners[to] != u.Power || s.besieged(to))
	switch {
	case province.Terrain == mapdata.HighSea, to == u.At.Province, distant && !atStake:
		return 0
	case distant:
		return distantPull
	case atStake:
		return centrePull
	}
	return elsewherePull
}

// besieged reports whether one of our units stands next to a province.
func (s *survey) besieged(p mapdata.ID) bool {
	return slices.ContainsFunc(s.Map.Neighbours(p), func(next mapdata.ID) bool {
		return slices.ContainsFunc(s.UnitsAt(next), func(u view.Unit) bool { return u.Power == s.Viewer })
	})
}
