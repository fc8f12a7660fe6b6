package report

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
)

// A writer builds one reader's document.
type writer struct {
	doc.Document
	Context
	v     *view.View
	me    board.Power
	rules ruleset.Set
}

func newWriter(c Context, v *view.View) *writer {
	return &writer{Context: c, v: v, me: v.Viewer, rules: ruleset.Of(v.Rules)}
}

func (w *writer) body(subject string) Body {
	if w.Game != "" {
		subject = "[" + w.Game + "] " + subject
	}
	b := Body{Subject: wording.Printable(subject), Text: w.Text()}
	if !w.TextOnly {
		b.HTML, b.Pictures = w.HTML(b.Text)
	}
	return b
}

// opening is the first screen: the title, the gist, and whatever the GM has to say.
func (w *writer) opening(name string, gist []doc.Item) {
	w.Add(doc.Title{Main: name, Sub: w.seat()})
	w.gist(gist)
}

// summons is an opening that first says what is to be done and by when, and gives buttons to do it.
func (w *writer) summons(name string, gist []doc.Item) {
	w.Add(doc.Title{Main: name, Sub: w.seat()})
	if alerts := w.alerts(); len(alerts) > 0 {
		w.Add(doc.Panel(alerts))
	}
	w.buttons()
	w.gist(gist)
}

func (w *writer) gist(gist []doc.Item) {
	for _, note := range w.Notes {
		gist = append(gist, doc.Item{Says: note})
	}
	if w.Comment != "" {
		gist = append(gist, doc.Item{Says: "From the GM: " + w.Comment})
	}
	if len(gist) > 0 {
		w.Add(doc.Panel(gist))
	}
}

func (w *writer) seat() string {
	seat := "You are " + w.name(w.me) + "."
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
		w.Add(doc.Picture{Name: "closeup", Alt: "Close-up of " + subject, Scene: near, Width: doc.Narrow})
	}
	w.Add(doc.Picture{Name: "map", Alt: "Map of " + subject, Scene: whole, Width: doc.Wide})
}

func (w *writer) board() { w.maps("the board", func() draw.Scene { return draw.Board(w.v) }) }

// played adds all that happened in a phase, the reader's own part first.
func (w *writer) played(r *view.Report) {
	mine := w.resultsOf(r, w.me)
	w.Section("Your orders", mine)
	w.maps(r.Played.String(), func() draw.Scene { return draw.Moves(r) })
	events := w.events(r.Events)
	w.Section("Events", events)
	switch {
	case len(mine) < len(r.Results) && len(mine) > 0:
		w.Add(doc.Heading("The other orders"))
	case len(mine) < len(r.Results):
		w.Add(doc.Heading("Orders"))
	case len(mine) == 0 && len(events) == 0:
		w.Add(doc.Paragraph("Nothing was seen to happen."))
	}
	for _, p := range w.sides() {
		if p != w.me {
			w.underPower(p, w.resultsOf(r, p))
		}
	}
}

func (w *writer) underPower(p board.Power, items doc.List) {
	if len(items) > 0 {
		w.Add(doc.Subheading{Name: w.name(p), Badge: draw.BadgeOf(w.v.Map, p)}, items)
	}
}

func (w *writer) powers() []board.Power { return w.v.Roster().Powers() }

// sides are all who may have units.
func (w *writer) sides() []board.Power { return append(w.powers(), board.Humans) }
