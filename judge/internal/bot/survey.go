package bot

import (
	"math/rand/v2"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Worth is counted in centres: taking one from the Humans in Autumn is about 1.
const (
	springShare   = 45 * percent // of a centre's worth, for standing in it when it cannot yet change hands
	leaderPremium = 60 * percent // on the centres of a rival who is about to win
	enemyPremium  = 60 * percent // on those of a rival whom the bot has chosen to fight
	lossWorth     = 85 * percent
	homePremium   = 20 * percent // on a centre of the few in which the bot can build
)

// survey is what the bot makes of the board before it thinks of orders.
type survey struct {
	*view.View
	memory Memory
	atlas  *atlas
	rng    *rand.Rand
	sites  []site // by province
	rivals []rival
}

// site is what is at stake in one province.
type site struct {
	prize    fixed // the worth of taking a centre, or of taking one of ours back
	loss     fixed // for a centre of ours, the cost of losing it
	closed   bool  // a deal keeps us out
	garrison int   // the strength of others' units in it
	pressure int   // the strength of rivals' units that could move into it, and are not at peace with us

	// These come from the sampled replies.
	settled fixed // the chance that the units in it stay
	attack  odds  // of the strength that rivals send against it
	defence odds  // of the strength that we would have to beat there
}

func (s *site) ours() bool { return s.loss > 0 }

func newSurvey(v *view.View, memory Memory, rng *rand.Rand) *survey {
	s := &survey{View: v, memory: memory, atlas: newAtlas(v, memory), rng: rng, sites: make([]site, v.Map.Len()+1)}
	for _, p := range v.Map.IDs() {
		s.sites[p] = site{closed: memory.keepsOut(v, p), attack: nothing, defence: nothing}
	}
	s.findRivals()
	enemies := newPolicy(v, memory).enemies
	for _, p := range v.Map.Centres() {
		s.weigh(p, enemies[v.Owners[p]])
	}
	return s
}

func (s *survey) weigh(centre mapdata.ID, enemys bool) {
	site, owner := &s.sites[centre], s.Owners[centre]
	worth := one
	if s.Map.Province(centre).Home == s.Roster().Name(s.Viewer) {
		worth += homePremium
	}
	switch {
	case s.atlas.Walled(centre):
	case owner == s.Viewer:
		site.loss = worth.times(lossWorth)
		if site.garrison > 0 && !site.closed {
			site.prize = site.loss
		}
	case site.closed:
	case owner.Plays():
		site.prize = worth + leaderPremium.times(ratio(s.Centres(owner), s.Map.Victory()))
		if enemys {
			site.prize += enemyPremium
		}
	default:
		site.prize = worth
	}
}

// urgency is the share of a centre's worth that this season decides.
func (s *survey) urgency() fixed {
	if s.Phase.Season == board.Spring {
		return springShare
	}
	return one
}

// company says whom the unit may stand with in a province (R7.1, R9.1).
func (s *survey) company(u *view.Unit, p mapdata.ID) resolve.Company {
	switch terrain := s.Map.Province(p).Terrain; {
	case terrain == mapdata.HighSea:
		return resolve.Everyone
	case terrain == mapdata.Sea && u.Owner == u.Power && u.Owner.Nature().Stacks && u.Kind != board.OuterGod:
		return resolve.Company(u.Power)
	}
	return resolve.Alone
}

func (s *survey) shares(u *view.Unit, p mapdata.ID) bool { return s.company(u, p) != resolve.Alone }

// outlook is the worth of the centres that a unit would border in a place.
func (s *survey) outlook(g gait, at mapdata.Place) (worth fixed) {
	for _, next := range s.atlas.steps(g, at) {
		worth += s.sites[next.Province].prize
	}
	return worth
}
