package state

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// Effect is a spell in force. One that touches several units has an Effect for each.
type Effect struct {
	Spell  board.Spell
	Power  board.Power // who cast it
	Unit   UnitID      // the unit that it goes with, if any
	At, To mapdata.ID
	Until  int // its last Season, or 0 if it has no fixed end

	Open   bool // a gate that all may use
	Sensed bool // a gate whose use by an unseen unit has been reported
	Risen  bool // its first whole season has begun
}

// Under reports whether a spell is in force on u.
func (s *State) Under(u *Unit, spell board.Spell) bool {
	return slices.ContainsFunc(s.Effects, func(e Effect) bool { return e.Unit == u.ID && e.Spell == spell })
}

// Covers reports whether a spell's area, centred on one province, takes in another (R13.2).
func (s *State) Covers(spell board.Spell, centre, p mapdata.ID) bool {
	return s.Map.Province(p).Terrain != mapdata.HighSea && s.Map.Distance(centre, p) <= spell.Lore().Area
}
