package guide

import (
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
)

// gifts put in the third person what each Nature's Summary tells its own player.
var gifts = map[board.Power]struct {
	says  string
	shown example
}{
	board.Cthulhu: {"Only fleets, which may share a sea and defend it together.",
		example{"F GOM - CAR\nF GUB - CAR", "Both fleets enter the Caribbean, and will hold it with a strength of 2. See HELP STACKS."}},
	board.Hastur: {"Every unit flies.",
		example{"B Bog - CAR\nB SEP - Lim", "A Byakhee goes over land and sea alike. See HELP FLYING."}},
	board.Ithaqua: {"Every unit is unseen.",
		example{"A Paz - Mat", "If it meets nobody, no other power learns of this move. See HELP UNSEEN."}},
	board.Tsathoggua: {"Armies and fleets turn into each other.",
		example{"F Dak - A Dak", "The fleet in Dakar becomes an army, unless it is attacked."}},
	board.Nyogtha: {"Six spells instead of three.",
		example{"Spells: sds, gate, woo, cog, dca, dominate", "In Pre-1930 Nyogtha lists six. See HELP SPELLS."}},
	board.Glaaki: {"Starts with five units. His servants cannot retreat, though he can.",
		example{"A Paz H\nA Bog S A Paz", "A dislodged servant is lost, so they do well to support each other."}},
	board.Yig: {"May build armies of strength 2.",
		example{"Build 2A Paz", "In Winter this takes two builds."}},
}

// Gifts lists what sets each power apart.
func Gifts(roster board.Roster) doc.List {
	var powers doc.List
	for _, p := range roster.Powers() {
		powers = append(powers, doc.Item{Term: roster.Name(p), Says: gifts[p].says})
	}
	return powers
}

var kindNames = map[board.Kind]string{board.Army: "A (army)", board.Fleet: "F (fleet)", board.Byakhee: "B (Byakhee)"}

// Forces lists the units that a Great Old One starts with, for its player.
func Forces(nature *board.Nature) string {
	goes := "by land or sea"
	if nature.Leader.Flies() {
		goes = "by air"
	}
	var kinds []string
	for _, kind := range nature.Starts {
		kinds = append(kinds, kindNames[kind])
	}
	says := fmt.Sprintf("your Great Old One, %s, which has strength %d and goes %s, and %d more, each %s",
		nature.Leader, nature.Leader.Strength(), goes, nature.Servants, wording.Series(kinds, "or"))
	if nature.Mixed {
		says += ", with at least one of each"
	}
	return says
}

func (g Game) power(p board.Power) doc.Document {
	name := g.roster().Name(p)
	d := doc.Document{doc.Heading(name)}
	if g.ruleset().Placement {
		nature := p.Nature()
		d.Add(doc.Paragraph(fmt.Sprintf("As %s you start with %s. You know %s.", name, Forces(nature), wording.Count(nature.Spells, "spell"))),
			doc.Paragraph(nature.Summary))
		return append(d, gifts[p].shown.document()...)
	}
	var homes []string
	var holds doc.Copyable
	for _, id := range g.Map.IDs() {
		province := g.Map.Province(id)
		if province.Home == name {
			homes = append(homes, g.place(id))
		}
		if province.StartPower == name {
			holds = append(holds, province.Start[:1]+" "+province.Code+province.Start[1:]+" H")
		}
	}
	slices.Sort(homes)
	if homes != nil {
		d.Add(doc.Paragraph(fmt.Sprintf("The home centres of %s are %s.", name, wording.Series(homes, "and"))))
	}
	if holds != nil {
		d.Add(doc.Paragraph("These orders would hold the units that it starts with:"), holds)
	}
	return d
}
