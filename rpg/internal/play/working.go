package play

import (
	"fmt"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/table"
)

// Say adds a line of working. Players do not see it if the scene is veiled.
func (x *Scene) Say(format string, args ...any) {
	if x.Live() {
		x.full = append(x.full, fmt.Sprintf(format, args...))
	}
}

// Hint adds a line that only those who cannot see a veiled scene's working get.
func (x *Scene) Hint(format string, args ...any) {
	if x.Live() {
		x.veiled = append(x.veiled, fmt.Sprintf(format, args...))
	}
}

// Tell adds a line that everyone may see.
func (x *Scene) Tell(format string, args ...any) {
	x.Say(format, args...)
	x.Hint(format, args...)
}

// About adds a line that holds one sheet's numbers and no other's.
func (x *Scene) About(s *table.Sheet, format string, args ...any) {
	x.Say(format, args...)
	if s.Open() {
		x.Hint(format, args...)
	}
}

// Unsay forgets the working so far.
func (x *Scene) Unsay() { x.full, x.veiled = nil, nil }

// Working returns the text in full, and as players may see it.
func (x *Scene) Working() (full, public string) {
	full = strings.Join(x.full, "\n")
	if x.Veiled {
		return full, strings.Join(x.veiled, "\n")
	}
	return full, full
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

// Place says where a runner is. Players learn the actions of characters only, since those give away MOV.
func (x *Scene) Place(r table.Runner) {
	const format = "%s is at location %d, with %s left."
	left := Count(max(r.Left, 0), "action")
	x.Say(format, r.Name, r.Location, left)
	if x.Table.Sheets[r.Name].Open() {
		x.Hint(format, r.Name, r.Location, left)
	} else {
		x.Hint("%s is at location %d.", r.Name, r.Location)
	}
}
