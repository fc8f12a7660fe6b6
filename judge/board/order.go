package board

import (
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// Ref names a unit by what can be seen of it. It holds no ID, since a gap in
// IDs would betray an unseen build.
type Ref struct {
	At    mapdata.Place
	Power Power // who controls it; Nobody if an order did not say
	Kind  Kind
	// Number counts from 1 among its power's units in the province that the viewer
	// sees (R7.5). It is 0 for a unit alone there, or if an order did not say.
	Number uint8
}

// IsZero reports whether r names no unit.
func (r Ref) IsZero() bool { return r.At.Province == 0 }

// Order is an order whose names have been looked up on a map. Set-ups and
// spell lists are not orders of this kind: see Choices.
type Order struct {
	Verb orders.Verb // a retreat is a Move; a removal is a Disband
	Unit Ref         // who acts, or what is built

	// Other is the unit supported or convoyed, or the form that a Change takes.
	// In a Permit it holds only the power that may pass.
	Other Ref
	// To ends a move, a supported or convoyed move, or a spell's link, or is a spell's target.
	To       mapdata.Place
	Over     mapdata.ID // the province that a flight names on its way
	ByConvoy bool
	Removal  bool  // a Disband in Winter
	Canal    uint8 // of a Permit: an index into the map's canals
	Spell    Spell
}

// Choices are what a power sends in Pre-1930 (R3). Any of them may be missing.
type Choices struct {
	Setups [3][]Ref // best first
	Spells []Spell
}
