package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

const (
	far           = 40 // the distance to where a unit cannot get
	longestConvoy = 3  // fleets
)

// gait is a way of getting about.
type gait uint8

const (
	walking gait = iota
	sailing
	amphibious
	flying
	gaits
)

func gaitOf(kind board.Kind, flies bool) gait {
	switch {
	case flies || kind.Flies():
		return flying
	case !kind.Swims():
		return walking
	case !kind.Walks():
		return sailing
	}
	return amphibious
}

func (g gait) at(place mapdata.Place) route.Mover {
	kinds := [gaits]board.Kind{board.Army, board.Fleet, board.OldOne, board.Byakhee}
	return route.Mover{At: place, Kind: kinds[g], Flies: g == flying}
}

// atlas measures journeys over the map as the viewer knows it.
type atlas struct {
	route.Ground
	ferries []bool // the seas in which the viewer has a fleet that could convoy
	beside  []bool // the provinces that border a unit of the viewer's
	first   []int  // by province, the index of its first place in a table of places
	onward  [gaits][][]mapdata.Place
	fields  map[origin]field
}

type origin struct {
	gait gait
	at   mapdata.Place
}

// field holds the moves between one place and every other.
type field struct {
	first []int
	moves []uint8
}

// to gives the moves to a place, or with no coast named, to the nearest of its coasts.
func (f field) to(p mapdata.Place) int { return int(f.moves[f.first[p.Province]+int(p.Coast)]) }

func newAtlas(v *view.View, memory Memory) *atlas {
	m := v.Map
	a := &atlas{
		Ground: route.Ground{Map: m}, ferries: make([]bool, m.Len()+1), beside: make([]bool, m.Len()+1),
		first: make([]int, m.Len()+2), fields: map[origin]field{},
	}
	for _, p := range m.IDs() {
		a.first[p+1] = a.first[p] + 1 + len(m.Province(p).Coasts)
	}
	for _, e := range v.Effects {
		a.Alter(e.Spell, e.At, e.To, !e.Secret || e.Power == v.Viewer)
	}
	for i, canal := range m.Canals() {
		withholds := func(u view.Unit) bool {
			permit := deal.Deal{Kind: deal.Permit, With: u.Power, Canal: uint8(i)}
			return u.Power.Plays() && u.Power != v.Viewer && !slices.ContainsFunc(memory.Deals, permit.Same)
		}
		banks := slices.Concat(v.UnitsAt(canal.Banks[0]), v.UnitsAt(canal.Banks[1]))
		open := len(banks) < 2 || slices.ContainsFunc(banks, func(u view.Unit) bool { return u.Power == v.Viewer || u.Power == board.Humans })
		if !open && slices.ContainsFunc(banks, withholds) { // R6.2
			a.Severed = append(a.Severed, canal.Seas)
		}
	}
	for _, u := range v.Mine() {
		a.ferries[u.At.Province] = a.ferries[u.At.Province] || canConvoy(m, u)
		for _, p := range m.Neighbours(u.At.Province) {
			a.beside[p] = true
		}
	}
	return a
}

func canConvoy(m *mapdata.Map, u view.Unit) bool {
	return gaitOf(u.Kind, u.Flies) == sailing && !u.Sealed && m.Province(u.At.Province).Terrain.Water()
}

func (a *atlas) index(p mapdata.Place) int { return a.first[p.Province] + int(p.Coast) }

func (a *atlas) places() int { return a.first[len(a.first)-1] }

// steps lists the places across a border, canal or gate.
func (a *atlas) steps(g gait, from mapdata.Place) []mapdata.Place {
	if a.onward[g] == nil {
		a.onward[g] = make([][]mapdata.Place, a.places())
	}
	steps := &a.onward[g][a.index(from)]
	if *steps == nil {
		*steps = a.Steps(g.at(from))
	}
	return *steps
}

// crossing is a convoy that the viewer's fleets could give from where they are.
type crossing struct {
	to   mapdata.ID
	seas []mapdata.ID
}

// crossings lists the shortest convoy to each shore that an army could not walk to in one move.
func (a *atlas) crossings(from mapdata.ID) (found []crossing) {
	var seen []mapdata.ID
	for queue := []crossing{{to: from}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, next := range a.Map.Fleet(mapdata.Place{Province: at.to}) {
			p := next.Province
			afloat := a.ferries[p] && len(at.seas) < longestConvoy
			ashore := len(at.seas) > 0 && a.Map.Coastal(p) && p != from && !slices.Contains(a.Map.Army(from), p)
			if !afloat && !ashore || slices.Contains(seen, p) || a.Cut(at.to, p) || a.Walled(p) {
				continue
			}
			seen = append(seen, p)
			if afloat {
				queue = append(queue, crossing{p, append(slices.Clip(at.seas), p)})
			} else {
				found = append(found, crossing{p, at.seas})
			}
		}
	}
	return found
}

// around measures outwards from a place. Borders run both ways, so it serves for journeys there too.
func (a *atlas) around(g gait, from mapdata.Place) field {
	if f, ok := a.fields[origin{g, from}]; ok {
		return f
	}
	f := field{a.first, slices.Repeat([]uint8{far}, a.places())}
	queue := make([]mapdata.Place, 0, len(f.moves))
	visit := func(p mapdata.Place, moves uint8) {
		if i, whole := a.index(p), a.first[p.Province]; moves < f.moves[i] {
			f.moves[i], f.moves[whole] = moves, min(moves, f.moves[whole])
			queue = append(queue, p)
		}
	}
	starts := []mapdata.Place{from}
	if from.Coast == 0 {
		starts = g.at(from).Landings(a.Map, from.Province).Places(from.Province, nil)
	}
	for _, p := range starts {
		visit(p, 0)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		moves := f.moves[a.index(queue[0])] + 1
		for _, p := range a.steps(g, queue[0]) {
			visit(p, moves)
		}
		if g == walking {
			for _, c := range a.crossings(queue[0].Province) {
				visit(mapdata.Place{Province: c.to}, moves)
			}
		}
	}
	a.fields[origin{g, from}] = f
	return f
}
