package resolve

import "slices"

// supports is whether s's support is given.
func (r *resolver) supports(s int) truth {
	given := yes
	for a := r.firstTo(r.units[s].At); a != None; a = r.nodes[a].nextTo {
		given = min(given, not(r.cuts(a, s)))
	}
	return given
}

// cuts is whether a, which moves to s's province, cuts its support.
func (r *resolver) cuts(a, s int) truth {
	attacker, supporter := &r.units[a], &r.units[s]
	helped := &r.units[supporter.Supports]
	into := helped.To
	if into == 0 {
		into = helped.At
	}
	switch {
	case attacker.Side == supporter.Side || supporter.Here == Everyone:
		return no
	case r.SpareSupport && helped.To != 0 && r.sailsBy(a, helped):
		return no
	case attacker.At == into:
		return r.known(a) // only by dislodging it
	}
	return r.arrives(a)
}

// sailsBy reports whether one of passenger's fleets stands where raider is going.
func (r *resolver) sailsBy(passenger int, raider *Unit) bool {
	return slices.ContainsFunc(r.units[passenger].Routes, func(route []int) bool {
		return slices.ContainsFunc(route, func(fleet int) bool { return r.units[fleet].At == raider.To })
	})
}

// survives is whether fleet f, which holds its place, is not dislodged.
func (r *resolver) survives(f int) truth {
	safe := yes
	for a := r.firstTo(r.units[f].At); a != None; a = r.nodes[a].nextTo {
		if !r.units[a].There.Admits(r.units[f].Here) {
			safe = min(safe, not(r.known(a)))
		}
	}
	return safe
}

// afloat is whether u's convoy stands. A route held by Szykman is no route, and spoils no other (R1.2).
func (r *resolver) afloat(u int) truth {
	if len(r.units[u].Routes) == 0 {
		return no
	}
	mark := r.mark()
	some, every := no, yes
	for _, route := range r.units[u].Routes {
		if r.held(route) {
			continue
		}
		leg, open := r.mark(), yes
		for _, fleet := range route {
			open = min(open, r.known(fleet))
		}
		some, every = max(some, r.since(leg, open)), min(every, open)
	}
	if r.EveryRoute {
		return r.since(mark, min(some, every))
	}
	return r.since(mark, some)
}

func (r *resolver) held(route []int) bool {
	return slices.ContainsFunc(route, func(fleet int) bool { return r.nodes[fleet].overruled })
}
