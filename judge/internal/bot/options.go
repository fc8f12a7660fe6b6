package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

const (
	stride      = 8 * percent   // the worth of a move towards a unit's goal
	vantage     = 9 * percent   // the share of a centre's worth that bordering it has
	clutter     = 2 * percent   // the cost of standing where a build could go
	trespassFee = 2 * one       // the cost of staying where a deal has us keep out
	caprice     = 2 * percent   // by which the worth of a place is varied, so that the bot cannot be read
	strandedFee = 150 * percent // the cost of being where a levitating unit would fall (R13)
)

// option is one order that a unit could be given.
type option struct {
	verb     orders.Verb
	to       mapdata.Place // where the unit hopes to end the season
	helps    mapdata.ID    // where it supports whichever of our units is going or staying there
	form     board.Kind    // that it changes into
	aloft    bool          // it flies over a province
	carriers []int         // the pieces that convoy it
	post     fixed         // the worth of ending in to, apart from any centre there
}

// target is where the option moves to, or 0.
func (o *option) target() mapdata.ID {
	if o.verb != orders.Move {
		return 0
	}
	return o.to.Province
}

// piece is a unit with its options. The first is always to hold.
type piece struct {
	view.Unit
	strength fixed
	options  []option
	moves    []int        // the options that are moves
	pinned   bool         // it is casting or helping an ally, so it must stay
	promise  *board.Order // the order that a deal has it give
}

func (p *piece) here() mapdata.ID { return p.At.Province }

// option returns the index of the piece's support into, or direct move to, a province, or -1.
func (p *piece) option(verb orders.Verb, province mapdata.ID) int {
	return slices.IndexFunc(p.options, func(o option) bool {
		return o.verb == verb && o.carriers == nil && (o.helps == province || o.target() == province)
	})
}

func (s *survey) pieces(units []view.Unit, targets []mapdata.ID) []piece {
	pieces := make([]piece, len(units))
	for i, u := range units {
		p := &pieces[i]
		p.Unit, p.strength = u, whole(u.Kind.Strength())
		p.options = append(s.stays(u), s.departures(u, units)...)
		p.options = slices.DeleteFunc(p.options, func(o option) bool { return s.sites[o.target()].closed })
		s.bind(p)
		for n := range p.options {
			o := &p.options[n]
			if o.verb == orders.Move {
				p.moves = append(p.moves, n)
			}
			if n > 0 && o.to == u.At && o.form == 0 {
				o.post = p.options[0].post
			} else {
				o.post = s.post(u, o, targets[i]) + upTo(s.rng, caprice)
			}
		}
		s.ground(p)
	}
	return pieces
}

func (s *survey) stays(u view.Unit) []option {
	options := []option{{verb: orders.Hold, to: u.At}}
	for _, to := range s.atlas.steps(gaitOf(u.Kind, u.Flies), u.At) {
		if s.Map.Province(to.Province).Terrain != mapdata.HighSea {
			options = append(options, option{verb: orders.Support, to: u.At, helps: to.Province})
		}
	}
	for _, form := range s.otherForms(u) {
		options = append(options, option{verb: orders.Change, to: form.At, form: form.Kind})
	}
	return options
}

// departures lists the unit's moves: over a border, by air, or on our own fleets.
func (s *survey) departures(u view.Unit, units []view.Unit) (options []option) {
	if u.Waiting {
		return nil
	}
	g, here := gaitOf(u.Kind, u.Flies), u.At.Province
	for _, to := range s.atlas.steps(g, u.At) {
		options = append(options, option{verb: orders.Move, to: to})
	}
	for _, to := range s.Flights(u) {
		if slices.ContainsFunc(s.atlas.Overs(here, to), func(p mapdata.ID) bool { return len(s.UnitsAt(p)) == 0 }) {
			options = append(options, option{verb: orders.Move, to: mapdata.Place{Province: to}, aloft: true})
		}
	}
	if g != walking {
		return options
	}
	for _, c := range s.atlas.crossings(here) {
		o := option{verb: orders.Move, to: mapdata.Place{Province: c.to}}
		for _, sea := range c.seas {
			o.carriers = append(o.carriers, slices.IndexFunc(units, func(f view.Unit) bool { return f.At.Province == sea && canConvoy(s.Map, f) }))
		}
		options = append(options, o)
	}
	return options
}

// post values the place in which an option leaves a unit.
func (s *survey) post(u view.Unit, o *option, target mapdata.ID) fixed {
	u.At = o.to
	if o.form != 0 {
		u.Kind = o.form
	}
	g, province := gaitOf(u.Kind, u.Flies), s.Map.Province(o.to.Province)
	worth := vantage.times(s.outlook(g, o.to))
	switch {
	case target != 0:
		goal := mapdata.Place{Province: target}
		moves := s.atlas.around(g, goal).to(o.to)
		for _, form := range s.otherForms(u) {
			moves = min(moves, 1+s.atlas.around(gaitOf(form.Kind, false), goal).to(form.At))
		}
		worth -= stride * fixed(moves) * fixed(1+u.Kind.Strength()) / 2
	case g == walking:
		if sea := s.quay(o.to); sea != 0 {
			worth -= stride * fixed(s.Map.Distance(o.to.Province, sea))
		}
	}
	if province.Desert && !u.Flies && o.verb == orders.Move {
		worth -= stride
	}
	if s.sites[o.to.Province].closed {
		worth -= trespassFee
	}
	if s.sites[o.to.Province].ours() {
		worth -= clutter
	}
	return worth
}

// ground keeps a levitating unit, in its spell's last season, to where it can stand.
func (s *survey) ground(p *piece) {
	falls := slices.ContainsFunc(s.Effects, func(e view.Effect) bool {
		return e.Spell == board.Levitate && e.Unit == p.Ref && e.Until.Compare(s.Phase) <= 0
	})
	for i := range p.options {
		if o := &p.options[i]; falls && !gaitOf(p.Kind, false).at(o.to).Stands(s.Map, o.to.Province) {
			o.post -= strandedFee.times(p.strength)
		}
	}
}
