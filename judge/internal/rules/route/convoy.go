package route

import (
	"slices"

	"cthulhoid/mapdata"
)

// searchLimit bounds the listing of chains, whose number can grow exponentially on a GM's map.
const searchLimit = 200_000

// Voyage is a crossing from one coast to another, by some of the given seas.
type Voyage struct {
	Ground   *Ground
	From, To mapdata.ID
	Seas     []mapdata.ID
}

func (v *Voyage) touch(sea, p mapdata.ID) bool {
	m := v.Ground.Map
	return m.Adjacent(sea, p) && !v.Ground.Cut(sea, p) &&
		slices.ContainsFunc(m.Fleet(mapdata.Place{Province: sea}), func(next mapdata.Place) bool { return next.Province == p })
}

func (v *Voyage) ashore() bool {
	m := v.Ground.Map
	return v.From != v.To && m.Coastal(v.From) && m.Coastal(v.To) && !v.Ground.Walled(v.To)
}

// Possible reports whether any chain of the seas joins the two coasts.
func (v *Voyage) Possible() bool {
	if !v.ashore() {
		return false
	}
	// The seas are partitioned in place: those reached, then the rest.
	seas, reached := append(make([]mapdata.ID, 1, 16), v.Seas...), 1
	seas[0] = v.From
	for at := 0; at < reached; at++ {
		for i := reached; i < len(seas); i++ {
			if v.touch(seas[i], seas[at]) {
				if v.touch(seas[i], v.To) {
					return true
				}
				seas[i], seas[reached] = seas[reached], seas[i]
				reached++
			}
		}
	}
	return false
}

// Chains calls visit with each chain that has no sea to spare, until it returns
// false. It reports whether the listing was complete. The chain is only lent.
func (v *Voyage) Chains(visit func(chain []mapdata.ID) bool) bool {
	if !v.ashore() {
		return true
	}
	budget := searchLimit
	return v.extend(append(make([]mapdata.ID, 0, len(v.Seas)+1), v.From), &budget, visit)
}

func (v *Voyage) extend(path []mapdata.ID, budget *int, visit func([]mapdata.ID) bool) bool {
	last, earlier := path[len(path)-1], path[:len(path)-1]
	if len(earlier) > 0 && v.touch(last, v.To) {
		return visit(path[1:])
	}
	*budget--
	if *budget < 0 {
		return false
	}
	for _, sea := range v.Seas {
		if sea == last || !v.touch(sea, last) || slices.ContainsFunc(earlier, func(p mapdata.ID) bool { return p == sea || v.touch(sea, p) }) {
			continue
		}
		if !v.extend(append(path, sea), budget, visit) {
			return false
		}
	}
	return true
}

// Detour returns a chain through the sea, though others may do without it, or nil if there is none.
func (v *Voyage) Detour(sea mapdata.ID) []mapdata.ID {
	budget := searchLimit
	var wander func(chain []mapdata.ID, last mapdata.ID) []mapdata.ID
	wander = func(chain []mapdata.ID, last mapdata.ID) []mapdata.ID {
		if slices.Contains(chain, sea) && v.touch(last, v.To) {
			return chain
		}
		budget--
		for _, next := range v.Seas {
			if budget < 0 || slices.Contains(chain, next) || !v.touch(next, last) {
				continue
			}
			if found := wander(append(chain, next), next); found != nil {
				return found
			}
		}
		return nil
	}
	return wander(make([]mapdata.ID, 0, len(v.Seas)), v.From)
}

// Needs reports whether some chain cannot do without the sea (DATC 6.G.19).
// A search too long to finish gives the order the benefit of the doubt.
func (v *Voyage) Needs(sea mapdata.ID) bool {
	if v.ashore() && v.touch(sea, v.From) && v.touch(sea, v.To) {
		return true
	}
	return !v.Chains(func(chain []mapdata.ID) bool { return !slices.Contains(chain, sea) })
}
