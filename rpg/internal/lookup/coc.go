package lookup

// The tables of Call of Cthulhu.
var (
	Armor = Table{"armor", "Points of armour", []Row{
		{"", "jacket of thick leather", 1, "heavy"},
		{"", "helmet of the Great War", 2, "ww1 wwi"},
		{"", "hardwood, an inch of it", 3, "wood"},
		{"", "modern US helmet", 5, "present u.s."},
		{"", "Kevlar vest", 8, "heavy"},
		{"", "a soldier's body armour", 12, "military armor"},
		{"", "bulletproof glass, an inch and a half", 15, ""},
		{"", "steel plate, an inch of it", 19, ""},
		{"", "big sandbag", 20, "large sand bag"},
		{"", "concrete, six inches", 25, ""},
	}}

	Sanity = Table{"sanity", "Sanity lost on a success/failure", []Row{
		{"", "an animal's mangled carcass", "0/1d2", ""},
		{"", "a corpse, or part of a body", "0/1d3", ""},
		{"", "blood running in a stream", "0/1d4", "flowing"},
		{"", "a human corpse, badly mangled", "1/1d4+1", "horrifically"},
		{"", "waking inside a coffin", "0/1d6", "awake trapped"},
		{"", "the violent death of a friend", "0/1d6", "witness"},
		{"", "a ghoul", "0/1d6", ""},
		{"", "meeting someone who is dead", "1/1d6+1", "meet know"},
		{"", "torture", "0/1d10", "severe undergo"},
		{"", "a corpse leaving its grave", "1/1d10", "rise rising"},
		{"", "a giant's severed head dropping out of the sky", "2/2d10+1", "gigantic fall"},
		{"", "Great Cthulhu", "1d10/1d100", ""},
	}}

	Bouts = Numbered("bout", "Bouts of madness in real time, for 1d10 rounds",
		"amnesia: everything since the last safe place is gone",
		"psychosomatic disability: eyes, ears or a limb stop working",
		"violence: lashes out at friend, foe and furniture",
		"paranoia: everyone is in on it",
		"significant person: takes someone here for someone from the backstory",
		"faint: drops senseless",
		"flee in panic: runs, by any means to hand",
		"hysterics: a helpless outburst of laughter, tears or screams",
		"phobia: a new fear, whose object seems to be here",
		"mania: a new compulsion, to be indulged at once")

	Summaries = Numbered("summary", "Bouts of madness in summary, for 1d10 hours",
		"amnesia: wakes somewhere strange with no name; memory seeps back",
		"robbed: wakes unhurt but stripped of valuables; a Luck roll saves a treasured possession",
		"battered: wakes bruised, at half their former HP, with no major wound and nothing stolen",
		"violence: has been on a rampage, and may not recall it",
		"ideology: has carried one of the backstory's beliefs to extremes",
		"significant people: has set out to reach someone from the backstory",
		"institutionalized: wakes in an asylum or a cell",
		"flee in panic: wakes a long way off, lost or still travelling",
		"phobia: has a new fear, and has spent the time hiding from it",
		"mania: has a new compulsion, and has spent the time feeding it")

	Credit = Table{"credit", "Living standard by Credit Rating", []Row{
		{"", "0", "penniless", "penniless"},
		{"", "1 to 9", "poor", "poor"},
		{"", "10 to 49", "average", "average"},
		{"", "50 to 89", "wealthy", "wealthy"},
		{"", "90 to 98", "rich", "rich"},
		{"", "99 and up", "super rich", "super"},
	}}

	Barriers = Table{"barrier", "Hit points of barriers", []Row{
		{"", "inside door, or flimsy fence", 5, "internal thin wooden"},
		{"", "ordinary back door", 10, "standard"},
		{"", "stout front door", 15, "strong domestic external"},
		{"", "brick wall, nine inches", 25, ""},
		{"", "full-grown tree", 50, "mature"},
		{"", "concrete pier of a bridge", 100, "support"},
	}}

	Injuries = Table{"injury", "Damage from mishaps; a fall counts once for each 10 feet", []Row{
		{"minor", "a punch, kick or head-butt; weak acid; smoke; a thrown rock; a fall into swamp", "1d3", "smoky atmosphere mild fist soft"},
		{"moderate", "a club, arrow or small bullet; a torch; strong acid; drowning or vacuum; a fall on grass", "1d6", "water fire exposure"},
		{"severe", "an axe or .38 bullet; a flamethrower or burning room; a blast 6 to 9 yards off; mild poison; a fall on concrete", "1d10", "fire grenade dynamite"},
		{"deadly", "a car at 30 mph; a blast 3 to 6 yards off; strong poison", "2d10", "30mph grenade dynamite"},
		{"terminal", "a speeding car; a blast within 3 yards; lethal poison", "4d10", "grenade dynamite"},
		{"splat", "a train; a head-on collision at speed", "8d10", "high"},
	}}

	Collisions = Table{"collision", "Build lost in a collision", []Row{
		{"minor", "most Regular hazards: a glancing knock, a bollard, a scraped lamppost, a person", "1d3-1", "grazing blow creature"},
		{"moderate", "most Hard hazards: a cow or deer, a big motorbike, a small car", "1d6", "economy heavy large"},
		{"severe", "most Extreme hazards: a full-sized car, a lamppost, a tree", "1d10", "standard"},
		{"mayhem", "a truck or a coach", "2d10", ""},
		{"roadkill", "a juggernaut, a train or a meteor", "5d10", ""},
	}}

	Firearms = Table{"firearms", "Difficulty by range, then bonus (1) and penalty (-1) dice", []Row{
		{"base", "within the gun's range", "regular", ""},
		{"long", "up to twice its range", "hard", ""},
		{"very long", "up to four times its range", "extreme", ""},
		{"DIVE", "the target dodged into cover", -1, "diving"},
		{"CONCEALED", "the target is partly hidden", -1, "partially"},
		{"POINTBLANK", "no more than DEX/5 feet away", 1, "point blank"},
		{"AIM", "a round spent aiming", 1, ""},
		{"FAST", "the target is running at MOV 8 or more", -1, "full speed"},
		{"SMALL", "the target has Build -2", -1, ""},
		{"LARGE", "the target has Build 4 or more", 1, ""},
		{"LOAD", "loading a bullet and firing it in one round", -1, ""},
		{"SHOTS", "each of two or three shots in a round", -1, "semi auto handgun"},
		{"MELEE", "into a brawl, where a fumble hits an ally", -1, ""},
		{"MOVING", "the shooter is on the move", -1, ""},
		{"TIRE", "at a tyre: armour 3, 2 HP", -1, ""},
	}}

	Magic = Table{"magic", "Pages of the Keeper Rulebook; play these with CHECK, SAN, EDIT and NOTE", []Row{
		{"", "first reading of a tome", 173, "initial"},
		{"", "full study of a tome", 174, ""},
		{"", "Mythos rating", 175, ""},
		{"", "learning spells", 176, "spell"},
		{"", "casting spells", 177, "spell"},
	}}

	Phobias = Numbered("phobia", "Phobias",
		"deep water", "mirrors", "cellars", "the open night sky", "bells", "being touched", "moths",
		"locked doors", "wet footprints", "old books", "sleep", "crowds", "corners and sharp angles", "fog",
		"teeth", "telephones", "stairs that lead down", "dolls", "silence", "one's own handwriting")

	Manias = Numbered("mania", "Manias",
		"counting steps", "washing", "hoarding keys", "drawing one symbol", "lighting lamps", "confessing",
		"digging", "charting the stars", "tasting things", "listening at walls", "writing everything down",
		"burning papers", "following strangers", "winding clocks", "giving money away", "humming one tune",
		"salting thresholds", "walking to the sea", "collecting bones", "measuring rooms")
)

// Standard is the row of Credit for a Credit Rating (C10).
func Standard(rating int) Row {
	row := 0
	for _, from := range []int{1, 10, 50, 90, 99} {
		if rating >= from {
			row++
		}
	}
	return Credit.Rows[row]
}
