package bot

import (
	"math/rand/v2"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Worth is counted in centres: taking one from the Humans in Autumn is about 1.
const (
	springShare   = 0.45 // of a centre's worth, for standing in it when it cannot yet change hands
	leaderPremium = 0.6  // on the centres of a rival who is about to win
)

// survey is what the bot makes of the board before it thinks of orders.
type survey struct {
	*view.View
	atlas *atlas
	rng   *rand.Rand
	sites []site // by province
}

// site is what is at stake in one province.
type site struct {
	prize    float64 // for a centre that is not ours, the worth of taking it
	ours     bool    // a centre of ours
	garrison int     // the strength of others' units in it
	pressure int     // the strength of rivals' units that could move into it
	settled  float64 // the chance that the units in it stay
	attack   odds    // of the strength that rivals send against it
	defence  odds    // of the strength that we would have to beat there
}

// odds holds the chance that a strength is at most 0, 1, 2 and so on.
type odds [10]float64

var nothing = odds{1, 1, 1, 1, 1, 1, 1, 1, 1, 1}

// join adds a unit that takes part with the given chance.
func (o *odds) join(strength int, chance float64) {
	for n := len(o) - 1; n >= 0; n-- {
		o[n] *= 1 - chance
		if n >= strength {
			o[n] += chance * o[n-strength]
		}
	}
}

// atMost takes a fraction for a strength that is itself uncertain.
func (o *odds) atMost(strength float64) float64 {
	n := int(strength)
	if n >= len(o)-1 {
		return o[len(o)-1]
	}
	return o[n] + (strength-float64(n))*(o[n+1]-o[n])
}

func newSurvey(v *view.View, rng *rand.Rand) *survey {
	s := &survey{View: v, atlas: newAtlas(v), rng: rng, sites: make([]site, v.Map.Len()+1)}
	for p := range s.sites {
		s.sites[p].attack, s.sites[p].defence = nothing, nothing
	}
	for _, p := range v.Map.Centres() {
		s.weigh(p)
	}
	for _, u := range v.Units {
		if u.Power != v.Viewer && !u.Sealed {
			s.fear(u)
		}
	}
	return s
}

func (s *survey) weigh(centre mapdata.ID) {
	site, owner := &s.sites[centre], s.Owners[centre]
	switch {
	case s.atlas.Walled(centre):
	case owner == s.Viewer:
		site.ours = true
	case owner.Plays():
		site.prize = 1 + leaderPremium*float64(s.Tally[owner])/float64(s.Map.Victory())
	default:
		site.prize = 1
	}
	if owner != s.Viewer && owner.Nature().Unseen {
		site.defence.join(1, lurks)
		for _, p := range s.Map.Neighbours(centre) {
			s.sites[p].attack.join(1, lurks)
		}
	}
}

// urgency is the share of a centre's worth that this season decides.
func (s *survey) urgency() float64 {
	if s.Phase.Season == board.Spring {
		return springShare
	}
	return 1
}

// shares reports whether the unit may stand in p together with others of ours (R7.1, R9.1).
func (s *survey) shares(u *view.Unit, p mapdata.ID) bool {
	terrain := s.Map.Province(p).Terrain
	return terrain == mapdata.HighSea ||
		terrain == mapdata.Sea && u.Owner == s.Viewer && u.Owner.Nature().Stacks && u.Kind != board.OuterGod
}

// outlook is the worth of the centres that a unit would border in a place.
func (s *survey) outlook(g gait, at mapdata.Place) (worth float64) {
	for _, next := range s.atlas.steps(g, at) {
		worth += s.sites[next.Province].prize
	}
	return worth
}
