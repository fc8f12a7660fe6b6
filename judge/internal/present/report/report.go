// Package report puts one viewer's knowledge of a game into words, as
// 72-column text and as HTML for mail programs. It works from views alone, so
// it cannot tell a secret.
package report

import (
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/view"
)

// Context is what a mail says that a view does not hold.
type Context struct {
	Game            string
	Deadline, Grace time.Time              // zero if there is none to show
	Zone            *time.Location         // the reader's; nil is UTC
	Comment         string                 // the GM's
	Notes           []string               // sentences to show near the top
	Players         map[board.Power]string // those that the reader may know
	Pending         []string               // the reader's orders on file for the coming phase
	NeedsPassword   bool                   // a reply must begin with SIGNON
	// Judge is the address, and Tag what a subject needs, for a new mail to count as a reply.
	Judge, Tag string
	Page       string // the address of the game's web page, if it has one
	TextOnly   bool   // no HTML and no pictures
}

// Body is the content of a mail.
type Body struct {
	Subject, Text string
	HTML          string // a fragment for doc.Page, or empty for a mail of text alone
	Pictures      []doc.Picture
	Attachments   []Attachment
}

// Attachment is a file of plain text.
type Attachment struct{ Name, Text string }

// Season reports a phase that has just been played, and says what to do next.
func Season(c Context, r *view.Report) Body {
	w := newWriter(c, r.After)
	w.summons(r.Played.String(), w.news(r))
	w.played(r)
	w.standing()
	w.nextTurn()
	return w.body(r.Played.String() + " results")
}

// Past reports a phase without asking for orders, for a look back or a forecast.
func Past(c Context, r *view.Report) Body {
	w := newWriter(c, r.After)
	w.opening(r.Played.String(), w.news(r))
	w.played(r)
	w.standing()
	return w.body(r.Played.String() + " results")
}

// Position shows the board as it stands, and what is due from the reader.
func Position(c Context, v *view.View) Body {
	w := newWriter(c, v)
	w.summons(positionName(v), nil)
	w.board()
	w.standing()
	w.nextTurn()
	return w.body(positionName(v))
}

// Preview shows the reader's orders on the map, before they are played.
func Preview(c Context, v *view.View, orders []board.Order) Body {
	w := newWriter(c, v)
	w.opening("Preview of "+v.Phase.String(), nil)
	w.maps("your orders", func() draw.Scene { return draw.Preview(v, orders) })
	var lines doc.Copyable
	for _, o := range orders {
		lines = append(lines, v.Format(o))
	}
	if len(lines) == 0 {
		w.Add(doc.Paragraph("You have no orders to draw."))
	} else {
		w.Add(doc.Paragraph("Your orders, which nobody has played yet:"), lines)
	}
	return w.body("Preview of " + v.Phase.String())
}

// Text is a phase's results and the position after it, for a terminal.
func Text(r *view.Report) string {
	w := newWriter(Context{TextOnly: true}, r.After)
	w.Add(doc.Title{Main: r.Played.String()})
	w.played(r)
	w.terminalPosition()
	return w.Text()
}

// PositionText is the board as it stands, for a terminal.
func PositionText(v *view.View) string {
	w := newWriter(Context{TextOnly: true}, v)
	w.Add(doc.Title{Main: positionName(v)})
	w.terminalPosition()
	return w.Text()
}
