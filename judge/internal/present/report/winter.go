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

func (w *writer) adjustments() (example []string) {
	if w.balance() < 0 {
		return w.removals()
	}
	return w.builds()
}

func (w *writer) builds() (example []string) {
	buildable, left := w.v.Buildable(), w.balance()
	var choices doc.List
	for _, id := range w.v.Map.Centres() {
		here := filter(buildable, func(u board.Ref) bool { return u.At.Province == id })
		if len(here) == 0 {
			continue
		}
		choices = append(choices, doc.Item{Term: w.v.Map.Province(id).Name, Says: wording.Series(each(here, w.v.Name), "or")})
		u := suggestedBuild(here, len(example) == 0)
		if u.Kind.Upkeep() <= left {
			example = append(example, w.v.Format(board.Order{Verb: orders.Build, Unit: u}))
			left -= u.Kind.Upkeep()
		}
	}
	w.Add(doc.Paragraph("You have "+wording.Count(w.balance(), "build")+". Each of these centres has room for one unit:"), choices)
	help := `"Waive" gives up a build for this year.`
	if slices.Contains(w.me.Nature().Builds, board.DoubleArmy) {
		help = "A 2A takes two builds. " + help
	}
	w.Add(doc.Aside(help))
	return example
}

// suggestedBuild is a banished Great Old One if it may return, and otherwise the plainest unit.
func suggestedBuild(choices []board.Ref, first bool) board.Ref {
	if i := slices.IndexFunc(choices, func(u board.Ref) bool { return u.Kind.Great() }); i >= 0 && first {
		return choices[i]
	}
	return slices.MinFunc(choices, func(a, b board.Ref) int { return cmp.Compare(a.Kind, b.Kind) })
}

func (w *writer) removals() (example []string) {
	units := filter(w.v.Units, func(u view.Unit) bool { return u.Owner == w.me && u.Kind.Upkeep() > 0 })
	w.Add(doc.Paragraph("Your units need "+wording.Count(-w.balance(), "centre")+" more than you own, so some must go. You have "+
		wording.Series(each(units, func(u view.Unit) string { return w.v.Name(u.Ref) }), "and")+"."),
		doc.Aside("If you remove too few, the judge takes those furthest from your centres."))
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
