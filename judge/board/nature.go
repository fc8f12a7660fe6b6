package board

// Nature is what sets a power apart. Its slices are shared and must not be changed.
type Nature struct {
	Leader   Kind   // its Great Old One; none in standard Diplomacy
	Servants int    // the other units that it starts with
	Starts   []Kind // what they may be
	Mixed    bool   // they must include one of each
	Builds   []Kind
	Spells   int

	Stacks    bool // its units share seas (R9)
	Unseen    bool // R11
	Changes   bool // its armies and fleets turn into each other (R12.1)
	NoRetreat bool // its servants are disbanded when dislodged (R12.3)

	Summary string // for its player, in a sentence or two
}

var (
	armyOrFleet = []Kind{Army, Fleet}
	mortal      = Nature{Builds: armyOrFleet}

	natures = PerPower[*Nature]{
		Cthulhu: {
			Leader: OldOne, Servants: 2, Starts: []Kind{Fleet}, Builds: []Kind{Fleet}, Spells: 3, Stacks: true,
			Summary: "Your Deep Ones are all fleets. Any number of them, and Cthulhu himself, may share a sea, and they defend it with their summed strength.",
		},
		Hastur: {
			Leader: FlyingOldOne, Servants: 2, Starts: []Kind{Byakhee}, Builds: []Kind{Byakhee}, Spells: 3,
			Summary: "Hastur and his Byakhee fly. They move over land and sea alike, and may stand in any province.",
		},
		Ithaqua: {
			Leader: OldOne, Servants: 2, Starts: armyOrFleet, Builds: armyOrFleet, Spells: 3, Unseen: true,
			Summary: "Your units are unseen. Others glimpse one only when it fights, casts a spell or takes a centre from a power.",
		},
		Tsathoggua: {
			Leader: OldOne, Servants: 2, Starts: armyOrFleet, Builds: armyOrFleet, Spells: 3, Changes: true,
			Summary: "On a coast your formless spawn can spend a season turning from army to fleet or back, unless attacked.",
		},
		Nyogtha: {
			Leader: OldOne, Servants: 2, Starts: armyOrFleet, Builds: armyOrFleet, Spells: 6,
			Summary: "Your witches know six spells, where every other power knows three.",
		},
		Glaaki: {
			Leader: OldOne, Servants: 4, Starts: armyOrFleet, Mixed: true, Builds: armyOrFleet, Spells: 3, NoRetreat: true,
			Summary: "You start with five units instead of three, but your undead servants cannot retreat: if dislodged, they are lost. Glaaki himself can.",
		},
		Yig: {
			Leader: OldOne, Servants: 2, Starts: armyOrFleet, Builds: []Kind{Army, Fleet, DoubleArmy}, Spells: 3,
			Summary: "You may spend two builds on a 2A, a Hound of Tindalos, which has strength 2 and needs two centres.",
		},
		Humans: {NoRetreat: true},
	}
)

// Nature returns the power's starting units and abilities, which must not be changed.
func (p Power) Nature() *Nature {
	if p <= GM && natures[p] != nil {
		return natures[p]
	}
	return &mortal
}
