package orders

// Verb says what an order asks for.
type Verb uint8

// The verbs. A retreat is a Move, and a disband or removal is a Disband.
const (
	Hold Verb = iota + 1
	Move
	Support
	Convoy
	Change
	Cast
	Permit
	Build
	Disband
	Waive
	Setup
	Spells
)

// Place is a province as it was written, which may be no province at all.
type Place struct {
	Name  string
	Coast string // in lower case and abbreviated, as in "nc"; empty if not given
}

// Unit is a unit as it was written. Only At is required.
type Unit struct {
	Power  string // a power's name or adjective
	Kind   string // "A", "F", "B", "2A", "2B", "2A/F" or "3A/F"
	Number int    // the 2 of "F#2 IND"
	At     Place
}

// Order is one order as it was written, not yet checked against any board.
type Order struct {
	Verb Verb
	Unit Unit // who acts, or what is built

	// Other is the unit that is supported or convoyed, or the form that a Change takes.
	Other Unit
	// To ends a move, a supported or convoyed move, or a spell's link, or is a spell's target.
	To Place
	// Via lists the provinces named between a move's ends.
	Via      []Place
	ByConvoy bool

	Spell string
	From  Place // the near end of a spell's link, if given

	Power, Canal string // of a Permit; Power is also the "YIG" that may open a set-up

	Rank   int // of a Setup; 0 if it has no number
	Units  []Unit
	Spells []string
}
