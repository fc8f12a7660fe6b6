// Package route says where units can go. Checking an order and playing it both
// ask here, the one with what a viewer knows and the other with the truth.
package route

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// Link joins two provinces, in either direction.
type Link [2]mapdata.ID

// Joins reports whether l is between a and b.
func (l Link) Joins(a, b mapdata.ID) bool { return l == Link{a, b} || l == Link{b, a} }

// Ground is a map as spells have altered it, for one power.
type Ground struct {
	Map      *mapdata.Map
	Severed  []Link
	Gates    []Link
	Barriers []mapdata.ID
}

// Mover is what decides where a unit can go.
type Mover struct {
	At    mapdata.Place
	Kind  board.Kind
	Flies bool
}

// HasCoast reports whether the unit keeps to one coast of a province that has two.
func (u Mover) HasCoast() bool { return u.Kind == board.Fleet && !u.Flies }

// Rides reports whether the unit can be convoyed (R2.2, R10.4).
func (u Mover) Rides() bool { return u.Kind.Walks() && !u.Flies }

// Stands reports whether the unit could be in province p.
func (u Mover) Stands(m *mapdata.Map, p mapdata.ID) bool {
	switch terrain := m.Province(p).Terrain; {
	case u.Flies || u.Kind.Flies():
		return true
	case terrain == mapdata.Land:
		return u.Kind.Walks() || m.Coastal(p)
	default:
		return terrain != mapdata.Impassable && u.Kind.Swims()
	}
}

// Coasts is a set of a province's coasts. A province with one coast, or none, has only coast 0.
type Coasts uint32

// Has reports whether c is in the set.
func (s Coasts) Has(c mapdata.Coast) bool { return s&(1<<c) != 0 }

// Landings returns the coasts on which the unit could stand in province p.
func (u Mover) Landings(m *mapdata.Map, p mapdata.ID) Coasts {
	named := len(m.Province(p).Coasts)
	switch {
	case !u.Stands(m, p):
		return 0
	case named == 0 || !u.HasCoast():
		return 1
	}
	return (1<<named - 1) << 1
}

// Places lists the set as places in province p.
func (s Coasts) Places(p mapdata.ID, list []mapdata.Place) []mapdata.Place {
	for c := mapdata.Coast(0); s>>c != 0; c++ {
		if s.Has(c) {
			list = append(list, mapdata.Place{Province: p, Coast: c})
		}
	}
	return list
}

// Cut reports whether the border between a and b is severed.
func (g *Ground) Cut(a, b mapdata.ID) bool { return joined(g.Severed, a, b) }

// Walled reports whether a barrier stands in p.
func (g *Ground) Walled(p mapdata.ID) bool { return slices.Contains(g.Barriers, p) }

func joined(links []Link, a, b mapdata.ID) bool {
	return slices.ContainsFunc(links, func(l Link) bool { return l.Joins(a, b) })
}

// Border returns the coasts of province to that the unit reaches over a border or canal.
func (g *Ground) Border(u Mover, to mapdata.ID) Coasts {
	from := u.At.Province
	switch {
	case g.Cut(from, to) || g.Walled(to):
		return 0
	case u.Flies && g.Map.Adjacent(from, to), u.Kind.Walks() && slices.Contains(g.Map.Army(from), to):
		return 1
	case !u.Kind.Swims():
		return 0
	}
	var coasts Coasts
	for _, next := range g.Map.Fleet(u.At) {
		if next.Province == to {
			coasts |= 1 << next.Coast
		}
	}
	if coasts != 0 && !u.HasCoast() {
		return 1
	}
	return coasts
}

// Step is Border with the gates added: where the unit may move directly, or support.
func (g *Ground) Step(u Mover, to mapdata.ID) Coasts {
	if joined(g.Gates, u.At.Province, to) && !g.Walled(to) {
		return u.Landings(g.Map, to)
	}
	return g.Border(u, to)
}

// Steps lists every place that Step allows.
func (g *Ground) Steps(u Mover) []mapdata.Place {
	from := u.At.Province
	neighbours := g.Map.Neighbours(from)
	places := make([]mapdata.Place, 0, len(neighbours)+1)
	for _, to := range neighbours {
		places = g.Border(u, to).Places(to, places)
	}
	for i, gate := range g.Gates {
		if end := slices.Index(gate[:], from); end >= 0 && !joined(g.Gates[:i], gate[0], gate[1]) {
			places = g.Step(u, gate[1-end]).Places(gate[1-end], places)
		}
	}
	return places
}

// Overs lists the provinces that a flight between from and to could pass over (R10.2).
func (g *Ground) Overs(from, to mapdata.ID) []mapdata.ID {
	if from == to || g.Walled(to) {
		return nil
	}
	var overs []mapdata.ID
	for _, over := range g.Map.Neighbours(from) {
		if over != to && g.Map.Adjacent(over, to) && !g.Cut(from, over) && !g.Cut(over, to) {
			overs = append(overs, over)
		}
	}
	return overs
}

// Alter applies a spell in force to the ground. A gate counts only if it is usable.
func (g *Ground) Alter(spell board.Spell, at, to mapdata.ID, usable bool) {
	switch {
	case spell == board.Sign:
		g.Severed = append(g.Severed, Link{at, to})
	case spell == board.Barrier:
		g.Barriers = append(g.Barriers, at)
	case spell == board.Gate && usable:
		g.Gates = append(g.Gates, Link{at, to})
	}
}
