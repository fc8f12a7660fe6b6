// Package ruleset says which rules a game is played by, so that other code asks for a rule and not for a variant.
package ruleset

import "cthulhoid/judge/board"

// Set holds the rules in which the variants differ.
type Set struct {
	Placement     bool // powers choose their set-ups in Pre-1930 (R3)
	Monsters      bool // there are units other than armies and fleets, and some fly (R2)
	Humans        bool // human armies hold the neutral centres
	Spells        bool // R13
	Secrets       bool // a viewer may not see every unit, centre, spell or retreat (R11)
	Deserts       bool // a unit waits a season in a desert
	BuildAnywhere bool // a power has no home, and builds in any centre that it owns (R5.1)
	Draws         bool // players may vote for a draw or a concession
	LastYear      int  // after whose Autumn the largest power wins (R5.4), or 0
}

// Of returns the rules that go with a game's settings.
func Of(r board.Rules) Set {
	if r.Variant == board.Standard {
		return Set{Draws: true, LastYear: r.LastYear}
	}
	return Set{
		Placement: true, Monsters: true, Humans: true, Spells: true, Secrets: true, Deserts: true,
		BuildAnywhere: true, LastYear: board.LastYear,
	}
}
