package report

import "cthulhoid/judge/internal/present/draw"

// A document is what a mail says. The text and the HTML are two printings of
// it, so they cannot disagree.
type document []block

// A block holds plain strings. Only the printers know of columns and markup.
type block interface {
	text(*textPrinter)
	html(*htmlPrinter)
}

// A tone says how a line bears on its reader.
type tone uint8

const (
	neutral tone = iota
	good
	bad
	urgent // calls for something to be done
)

type (
	title      struct{ main, sub string }
	heading    string
	subheading struct {
		name  string
		badge draw.Badge // if it names a power
	}
	paragraph string
	aside     string   // small print
	copyable  []string // orders, never wrapped
	panel     []item   // what must be seen at once
	list      []item
	picture   struct {
		alt   string
		scene draw.Scene
		width int // the most that it takes, in CSS pixels
	}
)

const narrow, wide = 520, 1000

// An item is a sentence, or a term such as an order and what there is to say of it.
type item struct {
	tone       tone
	term, says string
}

// A table has a column of names and then columns of figures.
type table struct {
	head   []string
	rows   []row
	barred bool // the first figure is also drawn as a bar
}

type row struct {
	cells []string
	mine  bool
	badge draw.Badge // if the row is a power's
	bar   int        // per cent
}

func (d *document) add(blocks ...block) { *d = append(*d, blocks...) }

// section adds a list under a heading, or nothing if the list is empty.
func (d *document) section(name string, items list) {
	if len(items) > 0 {
		d.add(heading(name), items)
	}
}
