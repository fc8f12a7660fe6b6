package report

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

func (w *writer) balance() int {
	if a := w.v.Account(w.me); a != nil {
		return a.Balance
	}
	return 0
}

func (w *writer) adjustmentsDue() string {
	switch n := w.balance(); {
	case n < 0:
		return wording.Count(-n, "removal")
	case n > 0 && len(w.v.Buildable()) > 0:
		return "up to " + wording.Count(n, "build")
	}
	return ""
}

func (w *writer) adjustments() {
	if w.balance() < 0 {
		w.Add(doc.Paragraph("Your units need "+wording.Count(-w.balance(), "centre")+" more than you own, so some must go. You have "+
			wording.Series(each(w.removable(), func(u view.Unit) string { return w.v.Name(u.Ref) }), "and")+"."),
			doc.Aside("If you remove too few, the judge takes those furthest from your centres."))
		return
	}
	var choices doc.List
	for _, site := range w.sites() {
		choices = append(choices, doc.Item{Term: w.v.Map.Province(site[0].At.Province).Name, Says: wording.Series(each(site, w.v.Name), "or")})
	}
	help := `"Waive" gives up a build for this year.`
	if slices.Contains(w.me.Nature().Builds, board.DoubleArmy) {
		help = "A 2A takes two builds. " + help
	}
	w.Add(doc.Paragraph("You have "+wording.Count(w.balance(), "build")+". Each of these centres has room for one unit:"), choices, doc.Aside(help))
}

// sites holds, for each centre with room, the units that could be built in it.
func (w *writer) sites() (sites [][]board.Ref) {
	buildable := w.v.Buildable()
	for _, id := range w.v.Map.Centres() {
		if here := filter(buildable, func(u board.Ref) bool { return u.At.Province == id }); len(here) > 0 {
			sites = append(sites, here)
		}
	}
	return sites
}

func (w *writer) exampleAdjustments() (example []string) {
	left := w.balance()
	if left < 0 {
		return w.exampleRemovals()
	}
	for _, site := range w.sites() {
		u := suggestedBuild(site, len(example) == 0)
		if u.Kind.Upkeep() <= left {
			example = append(example, w.v.Format(board.Order{Verb: orders.Build, Unit: u}))
			left -= u.Kind.Upkeep()
		}
	}
	return example
}

// suggestedBuild is a banished Great Old One if it may return, and otherwise the plainest unit.
func suggestedBuild(choices []board.Ref, first bool) board.Ref {
	if i := slices.IndexFunc(choices, func(u board.Ref) bool { return u.Kind.Great() }); i >= 0 && first {
		return choices[i]
	}
	return slices.MinFunc(choices, func(a, b board.Ref) int { return cmp.Compare(a.Kind, b.Kind) })
}

func (w *writer) removable() []view.Unit {
	return filter(w.v.Units, func(u view.Unit) bool { return u.Owner == w.me && u.Kind.Upkeep() > 0 })
}

func (w *writer) exampleRemovals() (example []string) {
	units := w.removable()
	slices.SortStableFunc(units, func(a, b view.Unit) int { return cmp.Compare(w.worth(a), w.worth(b)) })
	sheet, short := w.v.NewSheet(), -w.balance()
	for _, u := range units {
		if short <= 0 {
			break
		}
		order := board.Order{Verb: orders.Disband, Unit: u.Ref, Removal: true}
		_, err := sheet.Put(order)
		if err == nil {
			example = append(example, w.v.Format(order))
			short -= u.Kind.Upkeep()
		}
	}
	return example
}

// worth ranks units for the example of removals, which starts with the least missed.
func (w *writer) worth(u view.Unit) int {
	switch province := w.v.Map.Province(u.At.Province); {
	case u.Kind.Great():
		return 6
	case u.Power != w.me:
		return 5
	case u.Sealed:
		return 0
	case u.Kind.Upkeep() > 1:
		return 4
	case province.Centre:
		return 3
	case province.Terrain == mapdata.HighSea:
		return 1
	}
	return 2
}
