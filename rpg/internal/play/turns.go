package play

import "cthulhoid/rpg/internal/table"

// Place says where a runner is. Players learn the actions of characters only, since those give away MOV.
func (x *Scene) Place(r table.Runner) {
	const format = "%s is at location %d, with %s left."
	left := Plural(max(r.Left, 0), "action", "actions")
	x.Say(format, r.Name, r.Location, left)
	if x.Table.Sheets[r.Name].Open() {
		x.Hint(format, r.Name, r.Location, left)
	} else {
		x.Hint("%s is at location %d.", r.Name, r.Location)
	}
}
