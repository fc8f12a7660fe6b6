package play

import (
	"fmt"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/table"
)

// A line is one line of working, and who may read it.
type line struct {
	text string
	// full is for whoever may read every sheet in the scene, and hint for all others.
	full, hint bool
	// about limits a hint to those who may read this sheet or, with instead, to those who may not.
	about   *table.Sheet
	instead bool
	// laidOut says that Scene.Shown holds the same.
	laidOut bool
}

func (x *Scene) write(l line, format string, args []any) {
	if x.Live() {
		l.text = fmt.Sprintf(format, args...)
		x.lines = append(x.lines, l)
	}
}

// Say adds a line of working, which only those see who may read every sheet in the scene.
func (x *Scene) Say(format string, args ...any) { x.write(line{full: true}, format, args) }

// Hint adds a line for those who cannot see the working.
func (x *Scene) Hint(format string, args ...any) { x.write(line{hint: true}, format, args) }

// HintAbout is Hint for a line that holds one sheet's numbers.
func (x *Scene) HintAbout(s *table.Sheet, format string, args ...any) {
	x.write(line{hint: s != nil, about: s}, format, args)
}

// Tell adds a line that everyone may see.
func (x *Scene) Tell(format string, args ...any) { x.write(line{full: true, hint: true}, format, args) }

// About adds a line that holds one sheet's numbers and no other's.
func (x *Scene) About(s *table.Sheet, format string, args ...any) {
	x.write(line{full: true, hint: s != nil, about: s}, format, args)
}

// Instead adds a line for those who may not read a sheet, in place of what is said About it.
func (x *Scene) Instead(s *table.Sheet, format string, args ...any) {
	x.write(line{hint: s != nil, about: s, instead: true}, format, args)
}

// Unsay forgets the working so far.
func (x *Scene) Unsay() { x.lines = nil }

// Working is the text in full.
func (x *Scene) Working() string { return x.join(func(l line) bool { return l.full }) }

// WorkingFor is the text as the player of some characters may see it.
func (x *Scene) WorkingFor(characters []string) string {
	if !x.HiddenFrom(characters) {
		return x.Working()
	}
	return x.join(func(l line) bool {
		return l.hint && (l.about == nil || x.Table.Shows(l.about, characters) != l.instead)
	})
}

func (x *Scene) join(keep func(line) bool) string {
	var kept []string
	for _, l := range x.lines {
		if keep(l) {
			kept = append(kept, l.text)
		}
	}
	return strings.Join(kept, "\n")
}

// Roll works out an expression, and gives its working as "2d6+1: [3 4] + 1 = 8".
func (x *Scene) Roll(e *dice.Expr) (int, string) {
	total, working := x.Dice.Roll(e)
	switch {
	case !x.Live():
		return total, ""
	case working == fmt.Sprint(total):
		return total, working
	case working == fmt.Sprintf("[%d]", total):
		return total, fmt.Sprintf("%s = %d", e, total)
	case e.Constant():
		return total, fmt.Sprintf("%s = %d", working, total)
	}
	return total, fmt.Sprintf("%s: %s = %d", e, working, total)
}

// Count writes a count with its noun, which takes an s.
func Count(n int, noun string) string { return Plural(n, noun, noun+"s") }

// Plural is Count for any other noun.
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Either picks one of two wordings.
func Either(holds bool, yes, no string) string {
	if holds {
		return yes
	}
	return no
}

// Whose is the start of a line about a sheet: "Ann: ", or nothing without one.
func Whose(s *table.Sheet) string {
	if s == nil {
		return ""
	}
	return s.Name + ": "
}

// Called is a sheet's name, or the fallback without one.
func Called(s *table.Sheet, fallback string) string {
	if s == nil {
		return fallback
	}
	return s.Name
}

// Place says where a runner is. Actions give away MOV, and so go with the sheet.
func (x *Scene) Place(r table.Runner) {
	s := x.Table.Sheets[r.Name]
	x.About(s, "%s is at location %d, with %s left.", r.Name, r.Location, Count(max(r.Left, 0), "action"))
	x.write(line{hint: true, about: s, instead: true}, "%s is at location %d.", []any{r.Name, r.Location})
}
