// Package view holds what one viewer knows of a game, and checks orders against
// that knowledge. A view is built by adding what is known, and has no pointer
// back to the true position, so nothing made from one can leak a secret.
package view

import (
	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// View is the board as one viewer knows it, ready for the next phase's orders.
// Its slices may be shared between views, and must not be changed.
type View struct {
	Rules  board.Rules
	Map    *mapdata.Map
	Viewer board.Power // a power, board.Observer or board.GM
	Phase  board.Phase // the phase to be ordered; zero once the game is over
	Winner board.Power

	Units     []Unit      // by province and then by power; human armies too
	Dislodged []Dislodged // awaiting a retreat, and not among Units
	Owners    []board.Power
	Tally     board.PerPower[int] // true counts, which Owners may not add up to (R11.4); see [View.Centres]
	Effects   []Effect

	// Accounts holds the viewer's own account, and for the GM or once the game is over, everyone's.
	Accounts []Account
}

// Unit is a unit that the viewer sees.
type Unit struct {
	board.Ref
	Owner   board.Power // differs from Power while it is dominated
	Flies   bool        // by nature or by spell
	Sealed  bool        // in a barrier: it takes no order
	Waiting bool        // in the Sahara: it cannot move in the coming movement phase
	// Unseen marks a unit that others do not ordinarily see. On another power's
	// unit it means that the viewer has only a glimpse.
	Unseen bool
}

// Dislodged is a unit that awaits a retreat.
type Dislodged struct {
	Unit
	Options []mapdata.Place // told only to its own power and the GM (R11.5)
}

// Effect is a spell in force that the viewer knows of.
type Effect struct {
	Spell board.Spell
	Power board.Power // who cast it
	At    mapdata.ID  // where it lies, or the near end of its link; 0 if it goes with Unit or is not known
	To    mapdata.ID  // the far end of its link
	Unit  board.Ref   // the unit that it is on, if the viewer sees one
	Area  []mapdata.ID
	// Until is the movement phase of its last season. It is zero if there is no fixed end.
	Until  board.Phase
	Secret bool // a gate that only its caster knows of
	// Strands warns that Unit will be lost if it is still there when the spell ends.
	Strands bool
}

// Account is what only a power and the GM know of that power.
type Account struct {
	Power  board.Power
	Spells []board.Spell // unspent
	// Balance is its centres less those that its units need: builds in Winter, or removals if negative.
	Balance int
	// Returns is the first year in whose Winter its banished Great Old One may be built, or 0.
	Returns int
	// Lent lists its own units that another power dominates. One that it cannot see has a Kind and no place.
	Lent []board.Ref
}
