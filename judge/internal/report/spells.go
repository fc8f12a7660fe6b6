package report

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// spellbook says what each spell does and how to write its cast.
func (w *writer) spellbook(spells []board.Spell) list {
	var items list
	for _, s := range spells {
		lore := s.Lore()
		cast := "UNIT casts " + string(s) + map[board.Aim]string{board.AtProvince: " PROVINCE", board.AtLink: " HERE - THERE"}[lore.Aim]
		items = append(items, item{term: string(s), says: describe(lore) + ` Write "` + cast + `".`})
	}
	return items
}

func describe(lore board.Lore) string {
	if name := spellName(lore.Spell); name == lore.Name {
		return lore.Summary // its code is its name
	}
	return lore.Name + ". " + lore.Summary
}

func (w *writer) effects() list {
	var items list
	for _, e := range w.v.Effects {
		says := w.effect(e)
		switch {
		case !e.Until.IsZero():
			says += ", to the end of " + seasonName(e.Until)
		case e.Spell == board.Sign || e.Spell == board.Barrier:
			says += ", for good"
		}
		says = sentence(says)
		if e.Secret {
			says += " It is still secret."
		}
		if len(e.Area) > 0 {
			says += " It covers " + commas(each(e.Area, w.code)) + "."
		}
		items = append(items, item{says: says})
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
	case e.Spell == board.Mist:
		return whose + " mist hides the units near " + unit
	case e.Unit.IsZero():
	case e.Spell == board.Powder:
		return whose + " powder shows " + unit
	case e.Spell == board.Call:
		return whose + " Outer God, " + w.v.Name(e.Unit) + ", stays"
	case e.Spell == board.Barrier:
		return whose + " barrier seals " + unit
	case e.Spell == board.Dominate:
		return w.v.Name(e.Unit) + " is under " + whose + " control"
	case e.Spell == board.Levitate:
		return unit + " can fly"
	}
	return whose + " " + e.Spell.Lore().Name + w.whereabouts(e.Unit, e.At, e.To) + " is in force"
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
