package guide

import (
	"strings"

	"cthulhoid/judge/internal/present/doc"
)

// A lesson explains one rule.
type lesson struct {
	title string
	names []string // for HELP, besides the title; the index shows the first
	text  string   // a paragraph to a line
	// eldritch is added in Cthulhoid Diplomacy.
	eldritch string
	// europe and world are examples on the two boards. A lesson needs none for a game that lacks it.
	europe, world example
	// more adds what depends on the game in hand.
	more func(Game) doc.Document
}

// An example is one power's orders, one to a line, and what comes of them.
type example struct{ orders, outcome string }

func (e example) document() doc.Document {
	if e.orders == "" {
		return nil
	}
	return doc.Document{doc.Copyable(strings.Split(e.orders, "\n")), doc.Paragraph(e.outcome)}
}

func (g Game) teach(l lesson) doc.Document {
	text, shown := l.text, l.europe
	if g.ruleset().Monsters {
		text, shown = text+"\n"+l.eldritch, l.world
	}
	d := doc.Document{doc.Heading(l.title)}
	for paragraph := range strings.Lines(strings.TrimSpace(text)) {
		d.Add(doc.Paragraph(strings.TrimSpace(paragraph)))
	}
	if l.more != nil {
		d.Add(l.more(g)...)
	}
	return append(d, shown.document()...)
}
