package report

import (
	"fmt"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
)

// news is the gist of a phase for its reader: how their orders went, and what they won and lost.
func (w *writer) news(r *view.Report) []doc.Item {
	mine := filter(r.Results, func(res view.Result) bool { return res.Order.Unit.Power == w.me })
	var items []doc.Item
	if len(mine) > 0 {
		items = append(items, score(mine))
	}
	for _, res := range mine {
		if res.Dislodged {
			items = append(items, doc.Item{Tone: doc.Bad, Says: wording.Sentence(w.unit(res.DislodgedBy) + " dislodged " + w.unit(res.Order.Unit))})
		}
	}
	items = append(items, w.events(filter(r.Events, func(e view.Event) bool {
		return w.bearing(e) != doc.Neutral || e.What == view.Won || e.What == view.Eliminated
	}))...)
	lost := filter(r.Events, func(e view.Event) bool { return e.What == view.Captured && e.Other == w.me })
	if len(lost) > 0 {
		losses := each(lost, func(e view.Event) string { return w.place(e.At) + " to " + w.name(e.Power) })
		items = append(items, doc.Item{Tone: doc.Bad, Says: "You lost " + wording.Series(losses, "and") + "."})
	}
	if _, counted := countedYear(r); counted && w.v.Centres(w.me) > 0 {
		items = append(items, doc.Item{Says: fmt.Sprintf("You have %s, and %d would win.", wording.Count(w.v.Centres(w.me), "centre"), w.v.Map.Victory())})
	}
	return items
}

func score(mine []view.Result) doc.Item {
	given := filter(mine, func(res view.Result) bool { return !res.Unordered })
	failed := len(filter(given, func(res view.Result) bool { return res.Verdict.Failed() || res.Dislodged }))
	it := doc.Item{Tone: doc.Good}
	switch {
	case len(given) == 0:
		return doc.Item{Tone: doc.Bad, Says: "The judge had no orders from you."}
	case len(given) == 1 && failed == 0:
		it.Says = "Your order worked."
	case len(given) == 1:
		it = doc.Item{Tone: doc.Bad, Says: "Your order failed."}
	case failed == 0:
		it.Says = fmt.Sprintf("All %d of your orders worked.", len(given))
	default:
		it = doc.Item{Tone: doc.Bad, Says: fmt.Sprintf("%d of your %d orders failed.", failed, len(given))}
	}
	if idle := len(mine) - len(given); idle > 0 {
		it.Says += " " + wording.Count(idle, "unit") + " had no order."
	}
	return it
}

func countedYear(r *view.Report) (year int, counted bool) {
	for _, e := range r.Events {
		if e.What == view.Counted {
			return e.N, true
		}
	}
	return 0, false
}

// alerts are what the reader must act on: units about to fall, and the orders that are due.
func (w *writer) alerts() []doc.Item {
	if w.v.Phase.IsZero() {
		return nil
	}
	next := doc.Item{Term: "Next: " + w.v.Phase.String() + "."}
	switch due := w.due(); {
	case due != "" && len(w.Pending) > 0 && len(w.sheet(w.Pending).Missing()) == 0:
		next.Says = "Your orders are in. Until they are played, a reply can change them."
	case due != "" && w.Deadline.IsZero():
		next.Tone, next.Says = doc.Urgent, "Reply with "+due+"."
	case due != "":
		next.Tone, next.Says = doc.Urgent, "Reply with "+due+" by "+wording.When(w.Deadline, w.Zone)+"."
	case w.me.Plays():
		next.Says = "Nothing is due from you."
	case !w.Deadline.IsZero():
		next.Says = "Orders are due by " + wording.When(w.Deadline, w.Zone) + "."
	}
	return append([]doc.Item{next}, w.levitationWarnings()...)
}

func (w *writer) levitationWarnings() []doc.Item {
	var items []doc.Item
	for _, e := range w.v.Effects {
		if e.Spell != board.Levitate || e.Unit.Power != w.me {
			continue
		}
		ends := wording.Sentence(w.unit(e.Unit) + " stops flying after " + seasonName(e.Until))
		switch {
		case e.Strands:
			items = append(items, doc.Item{Tone: doc.Urgent, Says: ends + " It cannot stand where it is, and will be lost if it is still there."})
		case e.Until == w.v.Phase:
			items = append(items, doc.Item{Tone: doc.Urgent, Says: ends + " It will be lost if it ends the season where it cannot stand."})
		}
	}
	return items
}
