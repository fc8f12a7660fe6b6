package draw

import (
	"cmp"
	"math"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// An end is where a line starts or stops, and how far it keeps from there.
type end struct {
	at    point
	clear float64
}

func (p *placedUnit) end() end { return end{p.at, p.radius() + 1} }

func (k arrowKind) travels() bool {
	return k == move || k == voyage || k == flight || k == transit || k == retreat
}

func (s Scene) hasArrow(fits func(arrow) bool) bool {
	return slices.ContainsFunc(s.Sides, func(s side) bool { return slices.ContainsFunc(s.Arrows, fits) })
}

// A journey is the two provinces of a move.
type journey struct{ from, to mapdata.ID }

// A router lays a layout's arrows, moves first, so that supports have something to point at.
type router struct {
	*layout
	paths map[journey]line
	// carried holds the seas that a drawn voyage passes through.
	carried map[journey][]mapdata.ID
}

func (lay *layout) addArrows() {
	r := router{lay, map[journey]line{}, map[journey][]mapdata.ID{}}
	for _, travelling := range []bool{true, false} {
		for _, s := range lay.scene.Sides {
			for _, a := range s.Arrows {
				if a.Kind.travels() == travelling {
					r.add(s.Power, a)
				}
			}
		}
	}
}

func (r router) add(power board.Power, a arrow) {
	s := stroke{style: style{kind: a.Kind, power: power, identity: r.identity(power), failed: a.Failed}}
	actor := r.unitsByKey[unitKey{power, a.Unit}]
	from := r.endIn(mapdata.Place{Province: a.From, Coast: a.FromCoast}, cmp.Or(a.To, a.Via), actor)
	switch {
	case a.Kind == cast:
		s.path = r.castPath(a, from)
	case a.Kind == convoy:
		s.path = r.convoyPath(a, from, power)
	case a.Kind == support && a.Via != 0 && (a.To == 0 || a.To == a.Via):
		s.kind = guard
		s.path = r.shortOfCode(r.route(from, r.occupant(a.Via, a.From, actor), gentle, a.From, a.Via), a.Via)
	case a.To == 0 || a.Kind == support && a.Via == 0:
	case a.Kind == support:
		s.path = r.route(from, end{at: r.joinPoint(journey{a.Via, a.To}, from.at, power)}, gentle, a.From, a.Via, a.To)
	default:
		s.path = r.shortOfCode(r.movePath(a, from, actor), a.To)
		if j := (journey{a.From, a.To}); a.Kind.travels() && r.paths[j] == nil {
			r.paths[j] = s.path
		}
	}
	if s.path != nil {
		r.strokes = append(r.strokes, s)
	}
}

// endIn is the end of a line at the actor, if it stands in the place, or else at the place itself.
func (lay *layout) endIn(place mapdata.Place, other mapdata.ID, actor *placedUnit) end {
	if actor != nil && actor.province == place.Province {
		return actor.end()
	}
	spot := lay.spot(place)
	if place.Coast == 0 && other != 0 && spot.To(lay.near(lay.plan.spots[other], spot)) > 220 {
		if at, ok := lay.insideBorder(place.Province, other); ok {
			spot = at
		}
	}
	for _, p := range lay.units {
		if p.at.To(spot) < p.radius() {
			return p.end()
		}
	}
	return end{at: spot}
}

// occupant is the end of a line at a unit in the province, other than the actor if there is one.
func (lay *layout) occupant(id, from mapdata.ID, actor *placedUnit) end {
	var found *placedUnit
	for _, p := range lay.units {
		// A unit that was supported there and then dislodged comes after its attacker.
		if p.province == id && p != actor && (found == nil || p.marks.has(dislodged)) {
			found = p
		}
	}
	return lay.endIn(mapdata.Place{Province: id}, from, found)
}

func (r router) movePath(a arrow, from end, actor *placedUnit) line {
	if a.From == a.To {
		return nil
	}
	to := r.endIn(mapdata.Place{Province: a.To, Coast: a.ToCoast}, a.From, actor)
	if a.Failed {
		to.clear = max(to.clear+1, 9)
	}
	switch {
	case a.Kind == voyage:
		if seas := r.chain(journey{a.From, a.To}); seas != nil {
			r.carried[journey{a.From, a.To}] = seas
			return r.through(from, to, seas)
		}
		return r.route(from, to, arched)
	case a.Kind == flight && a.Via != 0:
		return r.through(from, to, []mapdata.ID{a.Via})
	case a.Kind == flight, a.Kind == transit:
		return r.route(from, to, arched)
	case r.scene.hasArrow(func(b arrow) bool { return b.Kind.travels() && b.From == a.To && b.To == a.From }):
		return r.route(from, to, passing, a.From, a.To)
	}
	return r.route(from, to, gentle, a.From, a.To)
}

// shortOfCode stops a path before a province's code, if its head and the code would hide each other.
func (lay *layout) shortOfCode(path line, id mapdata.ID) line {
	const head, shortest = 12, 18
	if path == nil {
		return nil
	}
	onCode := func(along float64) bool {
		at, _ := path.At(along)
		return slices.ContainsFunc(lay.plan.labels, func(l label) bool {
			return l.province == id && !l.yields && l.inset(-2).holds(lay.near(at, l.centre))
		})
	}
	for length := path.Len(); length >= shortest; length -= 2 {
		if !onCode(length) && !onCode(length-head/2) && !onCode(length-head) {
			return path.Cut(0, length)
		}
	}
	return path
}

// chain is the shortest row of seas whose fleets are ordered to carry a journey.
func (r router) chain(j journey) []mapdata.ID {
	var fleets []mapdata.ID
	for _, s := range r.scene.Sides {
		for _, a := range s.Arrows {
			if a.Kind == convoy && a.Via == j.from && a.To == j.to {
				fleets = append(fleets, a.From)
			}
		}
	}
	for queue := [][]mapdata.ID{{j.from}}; len(queue) > 0; queue = queue[1:] {
		row := queue[0]
		last := row[len(row)-1]
		if len(row) > 1 && r.Adjacent(last, j.to) {
			return row[1:]
		}
		for _, sea := range fleets {
			if r.Adjacent(last, sea) {
				queue = append(queue, append(slices.Clip(row), sea))
			}
		}
		fleets = slices.DeleteFunc(fleets, func(sea mapdata.ID) bool { return r.Adjacent(last, sea) })
	}
	return nil
}

// through is a smooth path by way of provinces.
func (r router) through(from, to end, stops []mapdata.ID) line {
	path := line{from.at}
	for _, id := range stops {
		path = append(path, r.near(r.occupant(id, 0, nil).at, path[len(path)-1]))
	}
	path = append(path, r.near(to.at, path[len(path)-1])).Smooth()
	return r.claim(trim(path, from.clear, to.clear))
}

// convoyPath joins a fleet to the move that it would carry, unless that is drawn through the fleet.
func (r router) convoyPath(a arrow, fleet end, power board.Power) line {
	if a.Via == 0 || a.To == 0 || slices.Contains(r.carried[journey{a.Via, a.To}], a.From) {
		return nil
	}
	return r.route(fleet, end{at: r.joinPoint(journey{a.Via, a.To}, fleet.at, power)}, gentle)
}

// joinPoint is the point on a move's arrow that help joins it at. If no such move
// is known, the one that the helper expected is sketched in.
func (r router) joinPoint(j journey, helper point, power board.Power) point {
	path := r.paths[j]
	if path == nil {
		from, to := r.endIn(mapdata.Place{Province: j.from}, j.to, nil), r.endIn(mapdata.Place{Province: j.to}, j.from, nil)
		path = r.route(from, to, gentle, j.from, j.to)
		r.paths[j] = path
		r.strokes = append(r.strokes, stroke{style{kind: expected, power: power}, path})
	}
	length := path.Len()
	at, _ := path.At(max(length*0.3, length-42))
	return r.near(at, helper)
}

// castPath leads to a spell's target, unless that is the caster's own place or a link already shows it.
func (r router) castPath(a arrow, caster end) line {
	linked := func(e effect) bool { return e.Spell == a.Spell && e.At == a.From && e.To == a.To }
	if a.To == 0 || a.To == a.From || slices.ContainsFunc(r.scene.Effects, linked) {
		return nil
	}
	target := r.occupant(a.To, a.From, nil)
	target.clear += 4
	return r.route(caster, target, gentle, a.From, a.To)
}

// The bends that a line may take, as parts of its length, in order of preference.
var (
	gentle = []float64{0, 0.2, -0.2, 0.4, -0.4, 0.7, -0.7, 1.1, -1.1}
	arched = []float64{0.3, -0.3, 0.5, -0.5, 0.15, -0.15}
	// passing keeps to the right of a move that comes the other way.
	passing = []float64{0.3, 0.45, 0.7}
)

// route finds the curve that covers least, and that keeps best to the provinces, if any are given.
func (lay *layout) route(from, to end, bends []float64, within ...mapdata.ID) line {
	const shortest = 24 // that shows a head and some shaft
	a, b := from.at, lay.near(to.at, from.at)
	var best line
	least := math.Inf(1)
	for rank, bend := range bends {
		path := trim(raster.Curve(a, a.Mix(b, 0.5).Add(b.Sub(a).Right().Mul(bend)), b), from.clear, to.clear)
		cost := 0.04*float64(rank) + 0.5*math.Abs(bend) + max(0, shortest-path.Len())/14
		if cost < least {
			cost += lay.clutter(path, within)
		}
		if cost < least {
			best, least = path, cost
		}
	}
	return lay.claim(best)
}

// trim takes lengths off a path's ends, but always leaves a little of it.
func trim(path line, head, tail float64) line {
	const least = 12
	length := path.Len()
	if over := head + tail + least - length; over > 0 {
		head, tail = max(0, head-over/2), max(0, tail-over/2)
	}
	return path.Cut(head, length-tail)
}

// clutter is how much a path is in the way of, on average along it.
func (lay *layout) clutter(path line, within []mapdata.ID) (cost float64) {
	length := path.Len()
	samples := min(4+int(length/8), 40)
	for n := range samples {
		at, _ := path.At(length * (float64(n) + 0.5) / float64(samples))
		i := lay.room.indexOf(at)
		switch {
		case i < 0:
			cost += 8
		case lay.room.used[i]&bySymbol != 0:
			cost += 4
		case lay.room.used[i]&(byCode|byArrow) != 0:
			cost += 2.2
		case lay.room.used[i]&byName != 0:
			cost += 0.4
		}
		if i >= 0 && len(within) > 0 && lay.room.owners[i] != 0 && !slices.Contains(within, lay.room.owners[i]) {
			cost++
		}
	}
	return cost / float64(samples)
}

func (lay *layout) claim(path line) line {
	for along, length := 0.0, path.Len(); along < length; along += 6 {
		at, _ := path.At(along)
		lay.room.take(box{at, 7, 7}, byArrow)
	}
	return path
}
