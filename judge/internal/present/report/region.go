package report

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Region is a close-up of some provinces, the chief one first, with what the reader sees in each.
func Region(c Context, v *view.View, name string, provinces []mapdata.ID) Body {
	w := newWriter(c, v)
	w.opening(positionName(v), nil)
	scene := draw.Board(v).Around(provinces)
	scene.Title = name
	w.Add(doc.Picture{Name: "closeup", Alt: "Close-up of " + name, Scene: scene, Width: doc.Narrow})
	var items doc.List
	for _, id := range provinces {
		facts := each(v.UnitsAt(id), func(u view.Unit) string {
			if u.Power == board.Humans && u.Kind == board.Army && w.rules.Humans {
				return "a human army" + w.condition(u)
			}
			return w.unit(u.Ref) + w.condition(u)
		})
		switch owner := v.Owners[id]; {
		case !v.Map.Province(id).Centre:
		case owner.Plays():
			facts = slices.Insert(facts, 0, w.whose(owner)+" centre")
		default:
			facts = slices.Insert(facts, 0, "a neutral centre")
		}
		items = append(items, doc.Item{Term: w.place(id), Says: commas(facts)})
	}
	w.Section(name, items)
	return w.body("Map of " + name)
}
