package report

import (
	"fmt"
	"slices"
	"strconv"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// standing adds the state of the game: the tally, the units and the spells.
func (w *writer) standing() {
	if w.v.Phase.Step == board.Placement {
		w.players()
		return
	}
	w.tally()
	w.Add(doc.Heading("The board"))
	for _, p := range w.sides() {
		w.underPower(p, w.holdings(p))
	}
	if slices.ContainsFunc(w.v.Units, func(u view.Unit) bool { return u.Unseen && w.sight(u.Power) == glimpsed }) {
		w.Add(doc.Aside("A glimpsed unit is an unseen one that gave itself away. The next report may not show it."))
	}
	w.Section("Spells in force", w.effects())
	w.accounts()
}

func (w *writer) terminalPosition() {
	w.standing()
	if len(w.v.Dislodged) > 0 {
		w.Section("Retreats", w.retreatOptions(filter(w.v.Dislodged, func(d view.Dislodged) bool { return len(d.Options) > 0 })))
	}
	if w.v.Phase.IsZero() {
		w.Add(doc.Paragraph("The game is over."))
		return
	}
	w.Add(doc.Paragraph("Next: " + w.v.Phase.String() + "."))
}

func (w *writer) players() {
	var items doc.List
	for _, p := range append(w.powers(), board.GM) {
		if w.Players[p] != "" {
			items = append(items, doc.Item{Term: w.name(p), Says: w.Players[p]})
		}
	}
	w.Section("Players", items)
}

func (w *writer) ranking() []board.Power {
	powers := slices.Clone(w.powers())
	slices.SortStableFunc(powers, func(a, b board.Power) int { return w.v.Centres(b) - w.v.Centres(a) })
	return powers
}

func (w *writer) tally() {
	t := doc.Table{Head: []string{"Power", "Centres", "Units"}, Barred: true}
	if w.rules.Secrets && w.me != board.GM && !w.v.Phase.IsZero() {
		t.Head[2] = "Units seen"
	}
	victory := max(w.v.Map.Victory(), 1)
	for _, p := range w.ranking() {
		centres, units := w.v.Centres(p), len(w.unitsOf(p))+len(w.dislodgedOf(p))
		t.Rows = append(t.Rows, doc.Row{
			Cells: []string{w.name(p), strconv.Itoa(centres), strconv.Itoa(units)},
			Mine:  p == w.me, Badge: draw.BadgeOf(w.v.Map, p), Bar: min(100, 100*centres/victory),
		})
	}
	w.Add(doc.Heading("Centres"), t, doc.Aside(fmt.Sprintf("%d of the %d centres win.", victory, len(w.v.Map.Centres()))))
}

func (w *writer) unitsOf(p board.Power) []view.Unit {
	return filter(w.v.Units, func(u view.Unit) bool { return u.Power == p })
}

func (w *writer) dislodgedOf(p board.Power) []view.Dislodged {
	return filter(w.v.Dislodged, func(d view.Dislodged) bool { return d.Power == p })
}

func (w *writer) holdings(p board.Power) doc.List {
	var items doc.List
	note := func(term string, words []string) {
		if len(words) > 0 {
			items = append(items, doc.Item{Term: term, Says: commas(words)})
		}
	}
	if p == board.Humans && ruleset.Of(w.v.Rules).Humans {
		note("Armies", sorted(each(w.unitsOf(p), func(u view.Unit) string { return w.code(u.At.Province) + w.condition(u) })))
		return items
	}
	if w.Players[p] != "" {
		note("Player", []string{w.Players[p]})
	}
	note("Units", each(w.unitsOf(p), func(u view.Unit) string { return w.v.Name(u.Ref) + w.condition(u) }))
	note("Dislodged", each(w.dislodgedOf(p), func(d view.Dislodged) string { return w.v.Name(d.Ref) }))
	centres := sorted(each(filter(w.v.Map.Centres(), func(id mapdata.ID) bool { return w.v.Owners[id] == p }), w.code))
	if hidden := w.v.Centres(p) - len(centres); hidden > 0 {
		centres = append(centres, strconv.Itoa(hidden)+" not known")
	}
	note("Centres", centres)
	return items
}

// condition is what sets a unit apart from others of its kind, in brackets.
func (w *writer) condition(u view.Unit) string {
	var states []string
	if u.Owner != u.Power && u.Owner.Plays() {
		states = append(states, "taken from "+w.who(u.Owner))
	}
	if u.Sealed {
		states = append(states, "sealed")
	}
	if u.Flies && !u.Kind.Flies() {
		states = append(states, "flying")
	}
	if u.Waiting {
		states = append(states, "must wait")
	}
	if sight := w.sight(u.Power); u.Unseen && sight != "" {
		states = append(states, sight)
	}
	if len(states) == 0 {
		return ""
	}
	return " (" + commas(states) + ")"
}

// sight is the word for a power's unseen unit, or empty where that goes without saying.
func (w *writer) sight(p board.Power) string {
	switch {
	case p != w.me && w.me != board.GM && !w.v.Phase.IsZero():
		return glimpsed
	case p.Nature().Unseen:
		return ""
	}
	return "unseen"
}

// accounts adds the secrets that the reader may know: their own, or everyone's.
func (w *writer) accounts() {
	var items doc.List
	for _, a := range w.v.Accounts {
		if a.Power == w.me && !w.v.Phase.IsZero() {
			w.Section("Your spells", w.spellbook(a.Spells))
			w.Section("Your missing units", w.absent(a))
			continue
		}
		var facts []string
		if len(a.Spells) > 0 {
			facts = append(facts, "unspent: "+commas(each(a.Spells, func(s board.Spell) string { return string(s) })))
		}
		if a.Returns > 0 {
			facts = append(facts, fmt.Sprintf("banished until Winter %d", a.Returns))
		}
		if w.v.Phase.Step == board.Adjustment && a.Balance != 0 {
			facts = append(facts, balance(a.Balance))
		}
		if len(facts) > 0 {
			items = append(items, doc.Item{Term: w.name(a.Power), Says: wording.Series(facts, "and")})
		}
	}
	if !w.rules.Secrets {
		w.Section("Adjustments", items)
		return
	}
	w.Section("The powers' secrets", items)
}

func balance(n int) string {
	if n < 0 {
		return wording.Count(-n, "removal") + " due"
	}
	return wording.Count(n, "build") + " due"
}

func (w *writer) absent(a view.Account) doc.List {
	var items doc.List
	if a.Returns > 0 {
		items = append(items, doc.Item{Term: w.me.Nature().Leader.String(),
			Says: fmt.Sprintf("is banished. From Winter %d one build brings it back.", a.Returns)})
	}
	for _, lent := range a.Lent {
		it := doc.Item{Term: lent.Kind.String(), Says: "is dominated, somewhere unseen. It still needs a centre of yours."}
		if !lent.IsZero() {
			it = doc.Item{Term: w.v.Name(lent), Says: "is dominated. It still needs a centre of yours."}
		}
		items = append(items, it)
	}
	return items
}
