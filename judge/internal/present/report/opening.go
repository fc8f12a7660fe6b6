package report

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Opening is the mail that starts a game.
func Opening(c Context, v *view.View) Body {
	w := newWriter(c, v)
	gist := []doc.Item{{Says: w.goal()}}
	if summary := w.me.Nature().Summary; summary != "" {
		gist = append(gist, doc.Item{Says: summary})
	}
	w.opening("The game begins", append(gist, w.alerts()...))
	w.board()
	if v.Phase.Step == board.Placement {
		w.Section("The seven powers", w.rivals())
	}
	w.standing()
	w.nextTurn()
	return w.body("The game begins: " + v.Phase.String())
}

func (w *writer) goal() string {
	goal := fmt.Sprintf("The first power to own %d of the %d supply centres wins.", w.v.Map.Victory(), len(w.v.Map.Centres()))
	if w.rules.LastYear != 0 {
		goal += fmt.Sprintf(" Failing that, the largest after %d does.", w.rules.LastYear)
	}
	return goal
}

// abilities puts in the third person what each Nature's Summary tells its own player.
var abilities = board.PerPower[string]{
	board.Cthulhu:    "Only fleets, which may share a sea and defend it together.",
	board.Hastur:     "Every unit flies.",
	board.Ithaqua:    "Every unit is unseen.",
	board.Tsathoggua: "Armies and fleets turn into each other.",
	board.Nyogtha:    "Six spells instead of three.",
	board.Glaaki:     "Starts with five units, but only Glaaki can retreat.",
	board.Yig:        "May build armies of strength 2.",
}

func (w *writer) rivals() doc.List {
	var powers doc.List
	for _, p := range w.powers() {
		powers = append(powers, doc.Item{Term: w.name(p), Says: abilities[p]})
	}
	return powers
}

func (w *writer) placement() (example []string) {
	nature := w.me.Nature()
	w.Add(doc.Subheading{Name: "Choose where to start"},
		doc.Paragraph("Send three set-ups, best first, each on a different continent. The judge gives you one, keeping the powers far apart. "+
			"A set-up puts each of your units in a different centre of one continent: "+forces(nature)+"."),
		w.continents())
	if slices.Contains(nature.Starts, board.Fleet) {
		w.Add(doc.Aside("A fleet needs a centre on a coast. Every centre that nobody starts in has a human army."))
	}
	var spells doc.List
	for _, lore := range board.Grimoire() {
		spells = append(spells, doc.Item{Term: string(lore.Spell), Says: describe(lore)})
	}
	w.Add(doc.Subheading{Name: "Choose " + wording.Count(nature.Spells, "spell")},
		doc.Paragraph("They must all differ. Each can be cast once, and is secret until then."), spells)
	return w.v.Example()
}

var kindNames = map[board.Kind]string{board.Army: "A (army)", board.Fleet: "F (fleet)", board.Byakhee: "B (Byakhee)"}

func forces(nature *board.Nature) string {
	goes := "by land or sea"
	if nature.Leader.Flies() {
		goes = "by air"
	}
	says := fmt.Sprintf("your Great Old One, %s, which has strength %d and goes %s, and %d more, each %s",
		nature.Leader, nature.Leader.Strength(), goes, nature.Servants,
		wording.Series(each(nature.Starts, func(k board.Kind) string { return kindNames[k] }), "or"))
	if nature.Mixed {
		says += ", with at least one of each"
	}
	return says
}

func (w *writer) continents() doc.List {
	m := w.v.Map
	names := sorted(each(m.Centres(), func(id mapdata.ID) string { return m.Province(id).Continent }))
	var continents doc.List
	for _, name := range slices.Compact(names) {
		var parts []string
		for _, group := range []struct {
			label   string
			coastal bool
		}{{"On a coast: ", true}, {"Inland: ", false}} {
			centres := filter(m.Centres(), func(id mapdata.ID) bool {
				return m.Province(id).Continent == name && m.Coastal(id) == group.coastal
			})
			if len(centres) > 0 {
				parts = append(parts, group.label+commas(each(centres, w.place))+".")
			}
		}
		continents = append(continents, doc.Item{Term: name, Says: strings.Join(parts, " ")})
	}
	return continents
}
