// Package resolve decides which moves succeed. It knows no map, power or spell:
// routes, shared provinces and lost supports reach it as facts about units.
//
// Each unit has one decision: whether its move succeeds, its support is given,
// or its convoying fleet survives. Decisions are made from partial knowledge
// until none is left, or only a loop is; loops.go settles those.
package resolve

import "cthulhoid/mapdata"

// None stands for no unit.
const None = -1

// Company says whom a unit may share a province with: any unit of the same Company.
type Company uint8

// Any other Company is the side whose units stack.
const (
	Alone    Company = 0
	Everyone Company = 255
)

// Admits is the one test of whether two units may stand in one province.
func (c Company) Admits(other Company) bool { return c != Alone && c == other }

// Unit is a unit and its order. Units refer to each other by index.
type Unit struct {
	Side     uint8 // never 0
	Strength int
	At       mapdata.ID
	Here     Company

	To     mapdata.ID // 0 unless it was ordered to move
	There  Company
	Direct bool    // it can cross a border, and so can meet a unit head to head
	Aloft  bool    // it arrives by air
	Routes [][]int // chains of fleets that carry it; given one that stands, it does not go Direct
	Halted bool    // it attacks nothing, but still defends head to head

	Supports int // None, or a unit whose order it matches
}

// Rules are the points on which the rulebooks differ (R1.2).
type Rules struct {
	EveryRoute   bool // a convoy fails if any of its routes is disrupted
	SpareSupport bool // a convoyed attack never cuts a support for an attack on its own fleets
}

// node is the resolver's own record of a unit.
type node struct {
	value                         truth
	convoys                       bool // it is on a convoy route
	overruled                     bool // a loop was settled against its convoy or support
	nextAt, nextTo                int
	firstSupporter, nextSupporter int
}

type resolver struct {
	Rules
	units []Unit
	nodes []node
	// at and to head each province's lists of occupants and of movers into it.
	at, to []int32

	tracing bool
	asked   []int // while tracing, the open decisions that mattered to this one
}

// Resolve adjudicates one movement on a map of the given number of provinces.
func Resolve(units []Unit, provinces int, rules Rules) []Outcome {
	r := resolver{Rules: rules, units: units}
	r.index(provinces)
	for !r.propagate() {
		r.settle(r.loop())
	}
	return r.outcomes()
}

func (r *resolver) index(provinces int) {
	heads := make([]int32, 2*(provinces+1))
	r.at, r.to = heads[:provinces+1], heads[provinces+1:]
	r.nodes = make([]node, len(r.units))
	for i := range r.nodes {
		r.nodes[i].firstSupporter = None
	}
	for i := len(r.units) - 1; i >= 0; i-- {
		u, n := &r.units[i], &r.nodes[i]
		n.nextAt, r.at[u.At] = r.firstAt(u.At), int32(i+1)
		if u.To != 0 {
			n.value = maybe
			n.nextTo, r.to[u.To] = r.firstTo(u.To), int32(i+1)
		}
		if u.Supports != None {
			n.value = maybe
			helped := &r.nodes[u.Supports]
			n.nextSupporter, helped.firstSupporter = helped.firstSupporter, i
		}
		for _, route := range u.Routes {
			for _, fleet := range route {
				r.nodes[fleet].convoys, r.nodes[fleet].value = true, maybe
			}
		}
	}
}

// The heads are stored plus one, so that a fresh slice means None.
func (r *resolver) firstAt(p mapdata.ID) int { return int(r.at[p]) - 1 }
func (r *resolver) firstTo(p mapdata.ID) int { return int(r.to[p]) - 1 }

// propagate makes every decision that can be made, and reports whether that was all.
func (r *resolver) propagate() bool {
	for {
		open, progress := false, false
		for i := range r.nodes {
			if r.nodes[i].value != maybe {
				continue
			}
			r.nodes[i].value = r.decide(i)
			if r.nodes[i].value == maybe {
				open = true
			} else {
				progress = true
			}
		}
		if !open || !progress {
			return !open
		}
	}
}

func (r *resolver) decide(i int) truth {
	switch {
	case r.units[i].To != 0:
		return r.moves(i)
	case r.nodes[i].convoys:
		return r.survives(i)
	}
	return r.supports(i)
}

// known is what has been decided about unit i so far.
func (r *resolver) known(i int) truth {
	value := r.nodes[i].value
	if value == maybe && r.tracing {
		r.asked = append(r.asked, i)
	}
	return value
}

// mark and since bracket a question, so that once it has a sure answer the open
// decisions that it looked at no longer count as part of a loop.
func (r *resolver) mark() int { return len(r.asked) }

func (r *resolver) since(mark int, answer truth) truth {
	if answer != maybe {
		r.asked = r.asked[:mark]
	}
	return answer
}
