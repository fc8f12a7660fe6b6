package view

import (
	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// Report is what one viewer is told of a phase that has been played.
type Report struct {
	Played  board.Phase
	Results []Result // by power, then by province; human armies only if they were dislodged
	Events  []Event  // in the order in which they happened
	After   *View
}

// Result is one order and what came of it. Units are named as they stood when the phase began.
type Result struct {
	Order     board.Order // Order.Unit.Power gave it
	Verdict   board.Verdict
	Unordered bool // the judge supplied the order: a hold, disband or removal by default
	Unseen    bool // others do not ordinarily see this unit
	Route     Route

	// Ours and Against are the sides of a failed move's battle, or of the battle in which a move dislodged a unit.
	Ours, Against Force
	// Cause is the unit that cut, barred, blocked, interrupted or clashed with the order,
	// or the dislodged fleet of its convoy. It is zero if there is none that the viewer may know of.
	Cause board.Ref
	// Withholders are all the units that barred it at a canal, Cause among them.
	Withholders []board.Ref

	Dislodged   bool
	DislodgedBy board.Ref
}

// Route is how a move or support travels.
type Route string

// The routes. The zero Route is over an ordinary border.
const (
	ByConvoy Route = "convoy"
	ByAir    Route = "air" // an overflight
	ByGate   Route = "gate"
	ByCanal  Route = "canal"
)

// Force is one side of a battle, as far as the viewer sees it.
type Force struct {
	Unit         board.Ref // for a stack, its first unit; zero if the viewer cannot see it
	Own, Support int
	Lost         []LostSupport
}

// Strength is the force's whole strength.
func (f Force) Strength() int { return f.Own + f.Support }

// LostSupport is a support that was ordered for a force and did not count.
type LostSupport struct {
	Supporter board.Ref
	// Why is Cut, Cursed, Barred or Paradox, or OwnUnit for a support against the supporter's own power.
	Why   board.Verdict
	CutBy board.Ref
}

// Event is something that happened besides the orders' results.
type Event struct {
	What  Happening
	Power board.Power
	Other board.Power
	Unit  board.Ref
	Spell board.Spell
	At    mapdata.ID
	To    mapdata.ID
	N     int
}

// Happening is a kind of Event. Each says which fields it uses.
type Happening string

// The happenings.
const (
	Placed    Happening = "placed"    // Power's Unit starts the game
	Chosen    Happening = "chosen"    // Power got its set-up of rank N; N is 0 for one that the judge drew
	Displaced Happening = "displaced" // Power's Unit starts where it does because At was taken
	Drawn     Happening = "drawn"     // the judge drew Spell for Power, which sent no list

	Cast       Happening = "cast"        // Power's Unit cast Spell at To, if it has a target
	Fizzled    Happening = "fizzled"     // that Spell of Power's, at To, found no valid target
	Smothered  Happening = "smothered"   // that Spell of Power's did nothing, its caster Unit being dislodged
	Contested  Happening = "contested"   // that Spell of Power's failed, since a rival cast it at To as well
	NotCast    Happening = "not cast"    // Power's Unit had another order, so Spell is unspent
	Destroyed  Happening = "destroyed"   // Spell destroyed Unit
	Banished   Happening = "banished"    // Power's Great Old One may return in the Winter of year N
	Sealed     Happening = "sealed"      // Unit is in Power's barrier
	Dominated  Happening = "dominated"   // Power took Unit from Other
	Summoned   Happening = "summoned"    // Power's Outer God is Unit
	Exposed    Happening = "exposed"     // Power's powder shows Unit
	GateShown  Happening = "gate shown"  // Power's gate from At to To is now open to all
	GateSensed Happening = "gate sensed" // an unseen unit used a secret gate: "Power casts gate (???) - ???"
	Ended      Happening = "ended"       // Power's Spell ended; Unit, At and To as in its Effect, where known
	Stranded   Happening = "stranded"    // Unit was lost when it could fly no longer

	Trapped    Happening = "trapped"    // dislodged Unit had nowhere to go
	Routed     Happening = "routed"     // dislodged Unit is of a kind that never retreats
	Captured   Happening = "captured"   // Power took the centre At from Other, who may be Nobody
	Razed      Happening = "razed"      // Power's Outer God turned Other's centre At neutral
	Discovered Happening = "discovered" // the centre At turns out to be Power's
	Counted    Happening = "counted"    // centres were counted after the Autumn of year N
	Eliminated Happening = "eliminated" // Power has no centres left
	Won        Happening = "won"        // Power won, with N centres
)
