package lookup

// The tables of 1-2-3 Cthulhu.
var (
	PoolArmor = Table{"armor", "Wounds stopped by armour", []Row{
		{"", "Kevlar vest", 1, "heavy"},
		{"", "bulletproof glass", 3, "bullet proof"},
	}}

	PoolSanity = Table{"sanity", "Sanity lost on a success/failure", []Row{
		{"", "a corpse or part of a body; an animal's mangled carcass; blood running in a stream", "0/1", "flow"},
		{"", "waking in a coffin; the violent death of a friend; a mangled human corpse; " +
			"a Byakhee, a Deep One, an Elder Thing or a ghoul; the Zanthu Tablets", "1/2", "awake trapped witness"},
		{"", "torture; a corpse leaving its grave; meeting someone who is dead; Gnoph-Keh or a Dark Young; " +
			"the Book of Eibon; Cultes des Goules; the Pnakotic Manuscripts", "1/3", "severe undergo rise rising know"},
		{"", "Revelations of Glaaki, or De Vermis Mysteriis", "2/4", "vermiis"},
		{"", "Nameless Cults", "2/5", ""},
		{"", "a shoggoth", "2/6", ""},
		{"", "the Necronomicon", "3/6", ""},
		{"", "Great Cthulhu", "6/30", "master r'lyeh"},
	}}

	// Coping's values are each row's lowest number on a d20.
	Coping = Table{"bout", "Coping mechanisms, by d20", []Row{
		{"1", "faints, or screams and screams", 1, "fainting screaming fit"},
		{"3", "bolts in panic", 3, "flee"},
		{"5", "babbles, or talks without a pause", 5, "babbling speech incoherent"},
		{"6", "hysterics: cannot stop laughing or crying", 6, "outburst"},
		{"7", "is frozen by fear, or keeps a lasting one", 7, "intense petrifying"},
		{"8", "is driven to kill, or to die", 8, "homicidal suicidal mania"},
		{"9", "sees what is not there, or suspects everyone", 9, "hallucinations delusions paranoia"},
		{"10", "copies every word and gesture of those nearby", 10, "repeat imitate"},
		{"11", "craves what is not food, gorges, or starves", 11, "eating urges binge anorexia cannibalism dirt slime"},
		{"12", "curls up, and responds to nothing", 12, "foetal position catatonic numb"},
		{"13", "is seized by indecent urges", 13, "sexual"},
		{"14", "loses sight, hearing or another sense", 14, "blind deaf"},
		{"15", "loses their memory, or becomes someone else", 15, "amnesia loss dissociative identity disorder"},
		{"16", "lays the blame on anyone, without reason", 16, ""},
		{"17", "clings to an object or a ritual, and checks it over and over", 17, "obsession compulsion safety blanket checking"},
		{"18", "turns cruel, to themselves or to companions", 18, "abuse abusive"},
		{"19", "loses control of bladder or bowels", 19, "wet soil incontinence"},
		{"20", "must go and find the one thing that will solve it all", 20, "irrational obsession problem"},
	}}

	// Weapons' values are their pools.
	Weapons = Table{"weapon", "Attack dice", []Row{
		{"unarmed", "bashing", "strength+fighting", "fist punch"},
		{"knife", "lethal", "dexterity+fighting+1", ""},
		{"nightstick", "bashing", "strength+fighting+1", "club"},
		{"handgun", "lethal", "dexterity+perception+guns", "pistol"},
		{"rifle", "lethal", "dexterity+perception+guns+1", ""},
		{"shotgun", "lethal", "dexterity+perception+guns+2", ""},
		{"grenade", "thrown first, with Dexterity+Athletics", 12, "hand"},
		{"dynamite", "thrown first, with Dexterity+Athletics", 15, "stick"},
	}}
)

// CopingByPair gives the d20 number for two d6s, the lower first.
var CopingByPair = map[[2]int]int{
	{1, 1}: 1, {2, 2}: 1, {1, 2}: 3, {1, 3}: 5, {1, 4}: 6, {1, 5}: 7, {1, 6}: 8,
	{2, 3}: 9, {2, 4}: 10, {2, 5}: 11, {2, 6}: 12, {3, 3}: 13, {4, 4}: 13, {3, 4}: 14,
	{3, 5}: 15, {3, 6}: 16, {4, 5}: 17, {4, 6}: 18, {5, 5}: 19, {6, 6}: 19, {5, 6}: 20,
}

// ByNumber returns the last row of a numbered table whose value is at most n.
func (t Table) ByNumber(n int) (found Row) {
	for _, row := range t.Rows {
		if from, ok := row.Value.(int); ok && from <= n {
			found = row
		}
	}
	return found
}
