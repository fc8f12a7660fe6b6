package report

import (
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/guide"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Opening is the mail that starts a game.
func Opening(c Context, v *view.View) Body {
	w := newWriter(c, v)
	gist := []doc.Item{{Says: guide.Game{Rules: v.Rules, Map: v.Map}.Goal() + " Send RULES to learn the game."}}
	if summary := w.me.Nature().Summary; summary != "" {
		gist = append(gist, doc.Item{Says: summary})
	}
	if w.me.Nature().Leader.Flies() && v.Rules.Flight > 1 {
		gist = append(gist, doc.Item{Says: "In this game a flying unit may also pass over one empty province to reach the next."})
	}
	w.summons("The game begins", gist)
	w.board()
	if v.Phase.Step == board.Placement {
		w.Section("The seven powers", guide.Gifts(v.Roster()))
	}
	w.standing()
	w.nextTurn()
	return w.body("The game begins: " + v.Phase.String())
}

func (w *writer) placement() {
	nature := w.me.Nature()
	w.Add(doc.Subheading{Name: "Choose where to start"},
		doc.Paragraph("Send three set-ups, best first, each on a different continent. The judge gives you one, keeping the powers far apart. "+
			"A set-up puts each of your units in a different centre of one continent: "+guide.Forces(nature)+"."),
		w.continents())
	if slices.Contains(nature.Starts, board.Fleet) {
		w.Add(doc.Aside("A fleet needs a centre on a coast. Every centre that nobody starts in has a human army."))
	}
	w.Add(doc.Subheading{Name: "Choose " + wording.Count(nature.Spells, "spell")},
		doc.Paragraph("They must all differ. Each can be cast once, and is secret until then."), guide.Spells())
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
