package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// How strongly a rival's unit is thought to be drawn to a province.
const (
	capturePull   = 2000 // to stay in a centre that is about to change hands
	squatPull     = 250  // to stay in such a centre in Spring
	guardPull     = 150  // to stay in a centre of its own that we border
	idlePull      = 30   // to stay anywhere else
	vacancyPull   = 150  // to an empty centre that it could take
	centrePull    = 70
	distantPull   = 25 // to a centre, by air or convoy
	elsewherePull = 20
	habitPull     = 160 // besides, for each recent season in which it aimed there from the same place
	trustedShare  = 10  // in a hundred, of any pull that would break a deal with us
)

// The chance that an unseen unit is there.
const (
	lurks   = 25 * percent // in a centre of a power whose units are unseen
	lingers = 60 * percent // where it was glimpsed a season ago; it halves with each season more
)

// rival is another side's unit, seen or suspected.
type rival struct {
	view.Unit
	present fixed
	aims    []aim // the first is to stay
	pulls   int   // their sum
}

// aim is a province that a rival's unit could move or support into, and how much it would want to.
type aim struct {
	at      mapdata.ID
	pull    int
	distant bool // by air or convoy, so that it could not support
}

func (s *survey) findRivals() {
	for _, u := range s.Units {
		if u.Power != s.Viewer && !u.Sealed {
			s.addRival(u, one)
		}
	}
	for _, seen := range s.memory.Sightings {
		s.suspect(board.Ref{Power: seen.Power, Kind: seen.Kind, At: mapdata.Place{Province: seen.At, Coast: seen.Coast}}, 2*lingers>>seen.Age)
	}
	for _, p := range s.Map.Centres() {
		if owner := s.Owners[p]; owner != s.Viewer && owner.Nature().Unseen {
			s.suspect(board.Ref{Power: owner, Kind: board.Army, At: mapdata.Place{Province: p}}, lurks)
		}
	}
}

// suspect adds an unseen unit, if there is room for one.
func (s *survey) suspect(ref board.Ref, chance fixed) {
	at := ref.At.Province
	if len(s.UnitsAt(at)) == 0 && !slices.ContainsFunc(s.rivals, func(r rival) bool { return r.At.Province == at }) {
		s.addRival(view.Unit{Ref: ref, Owner: ref.Power, Flies: ref.Kind.Flies()}, chance)
	}
}

func (s *survey) addRival(u view.Unit, present fixed) {
	r := rival{Unit: u, present: present, aims: s.aims(u)}
	for _, a := range r.aims {
		r.pulls += a.pull
	}
	s.rivals = append(s.rivals, r)
	if present < one/2 {
		return
	}
	if present == one && s.Map.Province(u.At.Province).Terrain != mapdata.HighSea { // where it is in nobody's way
		s.sites[u.At.Province].garrison += u.Kind.Strength()
	}
	if s.memory.atPeace(u.Power) {
		return
	}
	for _, a := range r.aims[1:] {
		if !a.distant {
			s.sites[a.at].pressure += u.Kind.Strength()
		}
	}
}

// aims lists the unit's own province, its neighbours, and the centres that it could reach over one province.
func (s *survey) aims(u view.Unit) []aim {
	aims := append(make([]aim, 0, 8), aim{at: u.At.Province, pull: s.pull(u, u.At.Province, false)})
	if u.Power == board.Humans {
		return aims
	}
	add := func(to mapdata.ID, distant bool) {
		if slices.ContainsFunc(aims, func(a aim) bool { return a.at == to }) {
			return
		}
		if pull := s.pull(u, to, distant); pull > 0 {
			aims = append(aims, aim{to, pull, distant})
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
	return aims
}

func (s *survey) pull(u view.Unit, to mapdata.ID, distant bool) (pull int) {
	province, staying := s.Map.Province(to), to == u.At.Province
	foreign := province.Centre && s.Owners[to] != u.Power
	guarded := province.Centre && !foreign && !s.memory.atPeace(u.Power) && s.besieged(to)
	switch {
	case staying && foreign && s.Phase.Season == board.Autumn:
		pull = capturePull
	case staying && foreign:
		pull = squatPull
	case staying && guarded:
		pull = guardPull
	case staying:
		pull = idlePull
	case distant && foreign:
		pull = distantPull
	case distant, province.Terrain == mapdata.HighSea:
		return 0
	case foreign && len(s.UnitsAt(to)) == 0:
		pull = vacancyPull
	case foreign, guarded:
		pull = centrePull
	default:
		pull = elsewherePull
	}
	for _, habit := range s.memory.Habits {
		if habit.From == u.At.Province && habit.Into == to {
			pull += habitPull
		}
	}
	if !staying && s.memory.keepsRivalOut(s.View, u.Power, to) {
		return pull * min(100, trustedShare*(1+2*s.memory.Records[u.Power].Broken)) / 100
	}
	return pull
}

// besieged reports whether one of our units stands next to a province.
func (s *survey) besieged(p mapdata.ID) bool { return s.atlas.beside[p] }
