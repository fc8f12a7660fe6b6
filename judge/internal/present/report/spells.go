package report

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/guide"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// spellbook says what each spell does and how to write its cast.
func (w *writer) spellbook(spells []board.Spell) doc.List {
	var items doc.List
	for _, s := range spells {
		it := guide.Spell(s.Lore())
		if cast, ok := w.sampleCast(s); ok {
			it.Says += ` For example, "` + w.v.Format(cast) + `".`
		} else if w.v.Phase.Step == board.Movement {
			it.Says += " No unit of yours has a good cast for it now. HELP " + string(s) + " shows how one is written."
		}
		items = append(items, it)
	}
	return items
}

// sampleCast is a cast that draws no warning now, and spares the reader's own units.
func (w *writer) sampleCast(s board.Spell) (board.Order, bool) {
	if w.v.Phase.Step != board.Movement {
		return board.Order{}, false
	}
	sheet := w.v.NewSheet()
	for _, u := range w.orderable() {
		for _, target := range w.targets(s.Lore(), u.At.Province) {
			if slices.ContainsFunc(w.v.UnitsAt(target), func(there view.Unit) bool { return there.Power == w.me }) {
				continue
			}
			cast := board.Order{Verb: orders.Cast, Unit: u.Ref, Spell: s, To: mapdata.Place{Province: target}}
			_, err := sheet.Put(cast)
			if err == nil && sheet.Warnings() == nil {
				return cast, true
			}
		}
	}
	return board.Order{}, false
}

func (w *writer) targets(lore board.Lore, from mapdata.ID) []mapdata.ID {
	switch {
	case lore.Aim == board.AtSelf:
		return []mapdata.ID{0}
	case lore.Near > 1:
		return w.v.Map.Centres()
	}
	return w.v.Map.Neighbours(from)
}

func (w *writer) effects() doc.List {
	var items doc.List
	for _, e := range w.v.Effects {
		says := w.effect(e)
		switch {
		case !e.Until.IsZero():
			says += " until the end of " + seasonName(e.Until)
		case e.Spell == board.Sign || e.Spell == board.Barrier:
			says += " for good"
		}
		says = wording.Sentence(says)
		if e.Secret {
			says += " It is still secret."
		}
		if len(e.Area) > 0 {
			says += " It covers " + commas(each(e.Area, w.code)) + "."
		}
		items = append(items, doc.Item{Says: says})
	}
	return items
}

func (w *writer) effect(e view.Effect) string {
	whose, unit := w.whose(e.Power), w.unit(e.Unit)
	switch {
	case e.Spell == board.Gate && e.To != 0:
		return whose + " gate links " + w.place(e.At) + " and " + w.place(e.To)
	case e.Spell == board.Sign && e.To != 0:
		return whose + " Elder Sign closes the border between " + w.place(e.At) + " and " + w.place(e.To)
	case e.Spell == board.Hunter && e.At != 0:
		return whose + " Spectral Hunter" + w.whereabouts(e.Unit, 0, 0) + " is unseen until a rival Great Old One enters " + w.place(e.At)
	case e.Spell == board.Mist && e.Unit.IsZero():
		return whose + " mist hides the units near its caster"
	case e.Spell == board.Mist:
		return whose + " mist hides the units near " + unit
	case e.Unit.IsZero():
	case e.Spell == board.Powder:
		return whose + " powder shows " + unit
	case e.Spell == board.Call:
		return whose + " " + w.v.Name(e.Unit) + " is an Outer God, and serves"
	case e.Spell == board.Barrier:
		return whose + " barrier seals " + unit
	case e.Spell == board.Dominate:
		return w.v.Name(e.Unit) + " is under " + whose + " control"
	case e.Spell == board.Levitate:
		return unit + " can fly"
	}
	return whose + " " + e.Spell.Lore().Name + w.whereabouts(e.Unit, e.At, e.To) + " is in force"
}

func (w *writer) ending(e view.Event) string {
	whose := w.whose(e.Power)
	switch {
	case e.Spell == board.Gate:
		return whose + " gate" + w.whereabouts(board.Ref{}, e.At, e.To) + " closed"
	case e.Spell == board.Mist:
		return whose + " mist lifted"
	case e.Spell == board.Call:
		return whose + " Outer God" + w.standingIn(e.Unit) + " departed"
	case e.Unit.IsZero():
	case e.Spell == board.Dominate:
		return whose + " control of " + w.v.Name(e.Unit) + " ended"
	case e.Spell == board.Hunter:
		return w.unit(e.Unit) + " stopped being a Spectral Hunter"
	case e.Spell == board.Powder:
		return whose + " powder wore off " + w.unit(e.Unit)
	case e.Spell == board.Levitate:
		return w.unit(e.Unit) + " stopped flying"
	case e.Spell == board.Barrier:
		return whose + " barrier round " + w.unit(e.Unit) + " fell"
	}
	return whose + " " + e.Spell.Lore().Name + w.whereabouts(e.Unit, e.At, e.To) + " ended"
}

// whereabouts says as much as is known of where a spell lies.
func (w *writer) whereabouts(on board.Ref, at, to mapdata.ID) string {
	switch {
	case at != 0 && to != 0:
		return " between " + w.place(at) + " and " + w.place(to)
	case !on.IsZero():
		return " (" + w.v.Name(on) + ")"
	case at != 0:
		return " in " + w.place(at)
	}
	return ""
}
