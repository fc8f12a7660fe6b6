package play

import "strings"

// A Layout is a sheet in parts, for a reader who is not given it as plain text.
type Layout struct {
	Name, About string
	Parts       []Part
}

// A Part is some named values or, with no names, some sentences.
type Part struct {
	Title string
	Items [][2]string
}

// Show adds a sheet's text to the working, and keeps its layout. Several have none.
func (x *Scene) Show(text string, layout Layout) {
	x.Shown = &layout
	for _, l := range x.lines {
		if l.laidOut {
			x.Shown = nil
		}
	}
	x.write(line{full: true, laidOut: true}, "%s", []any{text})
}

// Layout is the sheet that was shown, with the rest of the working below it, or nil.
func (x *Scene) Layout() *Layout {
	if x.Shown == nil {
		return nil
	}
	layout, rest := *x.Shown, Part{Title: "Remarks"}
	for text := range strings.Lines(x.join(func(l line) bool { return l.full && !l.laidOut })) {
		rest.Items = append(rest.Items, [2]string{"", strings.TrimSpace(text)})
	}
	if len(rest.Items) > 0 {
		layout.Parts = append(layout.Parts, rest)
	}
	return &layout
}
