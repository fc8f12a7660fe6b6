package report

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/view"
)

// An Account is a phase in the words of its report, for a page to lay out beside the map.
type Account struct {
	Gist, Events doc.List
	// Results match the report's own, one for one.
	Results doc.List
}

// AccountOf words a phase for its viewer.
func AccountOf(r *view.Report) Account {
	w := newWriter(Context{}, r.After)
	a := Account{Gist: w.news(r), Events: w.events(r.Events)}
	byPower := map[board.Power]doc.List{}
	for _, p := range w.sides() {
		byPower[p] = w.resultsOf(r, p)
	}
	for _, result := range r.Results {
		p := result.Order.Unit.Power
		a.Results, byPower[p] = append(a.Results, byPower[p][0]), byPower[p][1:]
	}
	return a
}

// Standing is the state of the game in words: the tally, the units and the spells.
func Standing(c Context, v *view.View) doc.Document {
	w := newWriter(c, v)
	w.standing()
	return w.Document
}
