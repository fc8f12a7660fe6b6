package report

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/view"
)

// A writer builds one reader's document.
type writer struct {
	document
	Context
	v  *view.View
	me board.Power
}

func newWriter(c Context, v *view.View) *writer { return &writer{Context: c, v: v, me: v.Viewer} }

func (w *writer) body(subject string) Body {
	if w.Game != "" {
		subject = "[" + w.Game + "] " + subject
	}
	return w.document.body(subject, w.TextOnly)
}

// opening is the first screen: the title, the gist, and whatever the GM has to say.
func (w *writer) opening(name string, gist []item) {
	w.add(title{name, w.seat()})
	for _, note := range w.Notes {
		gist = append(gist, item{says: note})
	}
	if w.Comment != "" {
		gist = append(gist, item{says: "From the GM: " + w.Comment})
	}
	if len(gist) > 0 {
		w.add(panel(gist))
	}
}

func (w *writer) seat() string {
	seat := "You are " + w.me.String() + "."
	switch w.me {
	case board.GM:
		seat = "The GM's view, with every secret."
	case board.Observer:
		seat = "The public view."
	}
	if w.Game == "" {
		return seat
	}
	return "Game " + w.Game + ". " + seat
}

// maps adds a scene, after its close-up, which is the one that a phone can show.
func (w *writer) maps(subject string, scene func() draw.Scene) {
	if w.TextOnly {
		return
	}
	whole := scene()
	if near, ok := whole.CloseUp(); ok {
		w.add(picture{"Close-up of " + subject, near, narrow})
	}
	w.add(picture{"Map of " + subject, whole, wide})
}

func (w *writer) board() { w.maps("the board", func() draw.Scene { return draw.Board(w.v) }) }

// played adds all that happened in a phase, the reader's own part first.
func (w *writer) played(r *view.Report) {
	mine := w.resultsOf(r, w.me)
	w.section("Your orders", mine)
	w.maps(r.Played.String(), func() draw.Scene { return draw.Moves(r) })
	events := w.events(r.Events)
	w.section("Events", events)
	switch {
	case len(mine) < len(r.Results) && len(mine) > 0:
		w.add(heading("The other orders"))
	case len(mine) < len(r.Results):
		w.add(heading("Orders"))
	case len(mine) == 0 && len(events) == 0:
		w.add(paragraph("Nothing was seen to happen."))
	}
	for _, p := range w.sides() {
		if p != w.me {
			w.underPower(p, w.resultsOf(r, p))
		}
	}
}

func (w *writer) underPower(p board.Power, items list) {
	if len(items) > 0 {
		w.add(subheading{p.String(), draw.BadgeOf(p)}, items)
	}
}

func (w *writer) powers() []board.Power { return w.v.Rules.Variant.Powers() }

// sides are all who may have units.
func (w *writer) sides() []board.Power { return append(w.powers(), board.Humans) }
