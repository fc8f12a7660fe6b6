package state

import (
	"slices"
	"sort"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/mapdata"
)

// UnitID names a unit for its whole life. Later units have higher IDs; zero is none.
type UnitID uint32

// Unit is a unit on the board. What spells have done to it is in the effects.
type Unit struct {
	ID    UnitID
	At    mapdata.Place
	Kind  board.Kind
	Owner board.Power
	Power board.Power // who controls it

	Waiting bool     // it has entered a desert since the last movement began (R8.1)
	Shown   bool     // everyone saw it where it stands, after this season's movement (R11.4)
	Glimpse Audience // who the latest report showed it to, whether or not it is hidden
}

// Dislodged is a unit that awaits a retreat.
type Dislodged struct {
	Unit
	Exits []mapdata.Place // where it may retreat if there is room
}

// Ref names the unit without a number.
func (u *Unit) Ref() board.Ref { return board.Ref{At: u.At, Power: u.Power, Kind: u.Kind} }

// rank orders units by province, then power, then a Great Old One before the rest, then age. It fits in 48 bits.
func (u *Unit) rank() uint64 {
	rank := uint64(u.At.Province)<<38 | uint64(u.Power)<<32 | uint64(u.ID)
	if !u.Kind.Great() {
		rank |= 1 << 31
	}
	return rank
}

// All yields every unit, the dislodged ones last.
func (s *State) All(yield func(*Unit) bool) {
	for i := range s.Units {
		if !yield(&s.Units[i]) {
			return
		}
	}
	for i := range s.Dislodged {
		if !yield(&s.Dislodged[i].Unit) {
			return
		}
	}
}

// Unit finds a unit, dislodged or not. It is nil if the unit has left the board.
// The pointer is good until a unit is added or removed.
func (s *State) Unit(id UnitID) *Unit {
	for u := range s.All {
		if u.ID == id {
			return u
		}
	}
	return nil
}

// In returns the units in a province, but for dislodged ones.
func (s *State) In(p mapdata.ID) []Unit {
	return slices.DeleteFunc(slices.Clone(s.Units), func(u Unit) bool { return u.At.Province != p })
}

// Span gives the indexes of the units in a province, while they are in order.
func (s *State) Span(p mapdata.ID) (first, end int) {
	units := s.Units
	first = sort.Search(len(units), func(i int) bool { return units[i].At.Province >= p })
	end = first
	for end < len(units) && units[end].At.Province == p {
		end++
	}
	return first, end
}

// Mover is what decides where u can go.
func (s *State) Mover(u *Unit) route.Mover {
	return route.Mover{At: u.At, Kind: u.Kind, Flies: u.Kind.Flies() || s.Under(u, board.Levitate)}
}

// Company says whom u may share province p with (R7.1, R9.1).
func (s *State) Company(u *Unit, p mapdata.ID) resolve.Company {
	switch terrain := s.Map.Province(p).Terrain; {
	case terrain == mapdata.HighSea:
		return resolve.Everyone
	case terrain == mapdata.Sea && u.Owner.Nature().Stacks && u.Power == u.Owner && (u.Kind == board.Fleet || u.Kind.Great()):
		return resolve.Company(u.Power)
	}
	return resolve.Alone
}

// Share reports whether two units may stand together in province p.
func (s *State) Share(a, b *Unit, p mapdata.ID) bool {
	return s.Company(a, p).Admits(s.Company(b, p))
}

// Room reports whether u may join whatever stands in province p.
func (s *State) Room(u *Unit, p mapdata.ID) bool {
	for i := range s.Units {
		if other := &s.Units[i]; other.At.Province == p && other.ID != u.ID && !s.Share(u, other, p) {
			return false
		}
	}
	return true
}

// Options lists where a dislodged unit may retreat.
func (s *State) Options(d *Dislodged) []mapdata.Place {
	return slices.DeleteFunc(slices.Clone(d.Exits), func(exit mapdata.Place) bool { return !s.Room(&d.Unit, exit.Province) })
}

// Put stands u in a place, where a desert will keep it waiting.
func (s *State) Put(u *Unit, at mapdata.Place) {
	u.At, u.Shown = at, false
	u.Waiting = s.Map.Province(at.Province).Desert && s.Ruleset().Deserts
}

// Add puts a new unit on the board.
func (s *State) Add(ref board.Ref) *Unit {
	s.LastID++
	s.Units = append(s.Units, Unit{ID: s.LastID, At: ref.At, Kind: ref.Kind, Owner: ref.Power, Power: ref.Power})
	return &s.Units[len(s.Units)-1]
}
