package orders

import (
	"strconv"
	"strings"
)

// class is a kind of token.
type class uint8

const (
	tProvince class = iota + 1 // a name, whether or not it is on the map
	tCoast
	tKind
	tNumber // "#2"
	tCount  // "2"
	tPower
	tSpell
	tCanal
	tVia
	tJunk
	tBlanket // an order for every unit at once
	tProxy
	tWith

	// The verbs.
	tHold
	tMove
	tSupport
	tConvoy
	tConvoyed
	tChange
	tCast
	tPermit
	tBuild
	tDisband
	tWaive
	tSetup
	tSpells

	// These never reach the grammar.
	tFiller
	tBreak
	tStop
)

func (c class) isVerb() bool { return c >= tHold && c <= tSpells }

// verbSpellings and the tables below are parted by commas.
var verbSpellings = map[class]string{
	tHold:     "h, hold, holds, holding, to hold, stand, stands, stay, stays, stay put, stays put, hold position, holds position, remain, remains, hld, std, xxx",
	tMove:     "m, move, moves, moving, to, into, go, goes, attack, attacks, fly, flies, sail, sails, march, marches, advance, advances, r, ret, retreat, retreats",
	tSupport:  "s, sup, supp, support, supports, supporting, to support, sh, support hold, supports hold, support to hold, supports to hold, support hold to, support move, supports move, supports the move",
	tConvoy:   "c, convoy, convoys, convoying, to convoy, t, transport, transports, ferry, ferries, fast ferry, ff",
	tConvoyed: "convoyed, is convoyed",
	tChange:   "change, changes, become, becomes, transform, transforms, trafo, tr, turns into, changes form, change form, converts, morphs",
	tCast:     "cast, casts, casting, to cast, uses, summons, calls, creates",
	tPermit:   "permit, permits, allow, allows, let, lets, i permit, i allow",
	tBuild:    "build, builds, rebuild",
	tDisband:  "d, disband, disbands, remove, removes, removal, removals, rem, dis, disbanded, is disbanded, removed, is removed, debuild, destroy, otb, off the board",
	tWaive:    "w, waive, waives, waived, waive a build",
	tSetup:    "setup, set up, setups, set ups, choice, option, preference",
	tSpells:   "spells, spell, spells are, spell list, spell choices",
}

var otherSpellings = map[class]string{
	tVia: "via, by, over, through",
	tFiller: "the, an, my, in, at, on, onto, upon, against, targeting, on itself, on self, between, in place, unit, great old one, old one, goo, (, ), [, ], :, : - ), ; - ), : - (, " +
		"orders :, order :, please, pls, thanks, thank you, cheers, regards, hi, hello, ok, okay, sorry, actually, also, instead, " +
		"north america, south america, europe, africa, asia, australasia", // a set-up is often headed by its continent
	tBlanket: "all hold, all holds, all units, all my units, all others, hold all, everyone holds, everything holds, the rest hold, " +
		"waive all, waive the rest, waive remaining, waive the remaining, waive the other, no build, no builds, build nothing, skip build, skip builds",
	tProxy: "proxy, give proxy",
	tWith:  "with, using",
	tBreak: "and, then, &, +, ;",
}

var kindSpellings = map[string]string{
	"A":    "a, army, armies, an army, a army",
	"F":    "f, fleet, fleets, a fleet, deep one, a deep one",
	"B":    "b, byakhee, a byakhee",
	"2A":   "2a, 2 a, double army, a double army, a 2a",
	"2B":   "2b, 2 b, a 2b",
	"2A/F": "2a/f, 2af, 2 a/f, 2 af, a/f, af, 2f/a, army/fleet, a 2a/f",
	"3A/F": "3a/f, 3af, 3 a/f, 3 af, outer god",
}

// originMark is the value of the filler that marks where a move starts.
const originMark = "from"

var compass = []string{"north", "south", "east", "west"}

var keywords = func() *phrases {
	root := &phrases{}
	add := func(spellings string, c class, value string) {
		for spelling := range strings.SplitSeq(spellings, ", ") {
			root.add(spelling, c, value)
		}
	}
	for c, spellings := range verbSpellings {
		add(spellings, c, "")
	}
	for c, spellings := range otherSpellings {
		add(spellings, c, "")
	}
	for kind, spellings := range kindSpellings {
		add(spellings, tKind, kind)
	}
	for _, point := range compass {
		coast := point[:1] + "c"
		for _, spelling := range []string{coast, point + " coast", point + "ern coast", point + " coast of", point[:1] + " coast"} {
			add(spelling+", / "+spelling, tCoast, coast)
		}
		add("/ "+point+", / "+point[:1]+", ( "+point+" ), ( "+point[:1]+" ), ( "+point[:1]+" c )", tCoast, coast)
	}
	for i, count := range []string{"one", "two", "three"} {
		add(count, tCount, strconv.Itoa(i+1))
	}
	add("from, from the", tFiller, originMark)
	root.add(",", tBreak, "")
	return root
}()

// permitFillers are the words of "Permit Yig to pass through the Suez Canal" that say nothing.
var permitFillers = phrasesOf(strings.Fields("to use of move pass passage through via the canal for in at : ( ) /"), tFiller)
