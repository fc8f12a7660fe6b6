// Package doc holds what a mail says as plain blocks, and prints them as
// 72-column text and as HTML for mail programs, so that the two cannot disagree.
// Only the printers know of columns and markup, and they escape every string.
package doc

import "cthulhoid/judge/internal/present/draw"

// A Document is its blocks, from the top.
type Document []Block

// A Block is one of the types of this package.
type Block interface {
	text(*textPrinter)
	html(*htmlPrinter)
}

// A Tone says how a line bears on its reader.
type Tone uint8

// The tones.
const (
	Neutral Tone = iota
	Good
	Bad
	Urgent // calls for something to be done
)

// The blocks of words.
type (
	// A Title opens a document.
	Title struct{ Main, Sub string }
	// A Heading opens a section.
	Heading string
	// A Subheading has a badge if it names a power.
	Subheading struct {
		Name  string
		Badge draw.Badge
	}
	// A Paragraph is prose.
	Paragraph string
	// An Aside is small print.
	Aside string
	// Copyable lines are orders, and are never wrapped.
	Copyable []string
	// A Panel is what must be seen at once.
	Panel []Item
	// A List lines up its terms.
	List []Item
)

// Buttons are links to tap, the chief one first.
type Buttons []Button

// A Button is a link. The text shows it only if it is a web address, which can be read.
type Button struct{ Label, URL string }

// An Item is a sentence, or a term such as an order and what there is to say of it.
type Item struct {
	Tone       Tone
	Term, Says string
}

// A Picture is a scene to paint. Only the HTML shows it.
type Picture struct {
	// Name starts the ID, and so the name of the file: "map", "closeup" or "chart".
	Name  string
	Alt   string
	Scene draw.Scene
	Width int // the most that it takes, in CSS pixels
	// ID is given by Document.HTML, whose markup refers to it as cid:ID.
	ID string
}

// The widths of pictures.
const (
	Narrow = 520
	Wide   = 1000
)

// A Table has a column of names and then columns of figures.
type Table struct {
	Head   []string
	Rows   []Row
	Barred bool // the first figure is also drawn as a bar
}

// A Row is one line of a Table.
type Row struct {
	Cells []string
	Mine  bool
	Badge draw.Badge // if the row is a power's
	Bar   int        // per cent
}

// Add appends blocks.
func (d *Document) Add(blocks ...Block) { *d = append(*d, blocks...) }

// Section adds a list under a heading, or nothing if the list is empty.
func (d *Document) Section(name string, items List) {
	if len(items) > 0 {
		d.Add(Heading(name), items)
	}
}
