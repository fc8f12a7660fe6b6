package deal

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Examples gives a line for each kind of deal that one power might propose to another, from an observer's view.
func Examples(v *view.View, reader, writer board.Power) []string {
	lines := []string{"Peace"}
	if i := slices.IndexFunc(v.Roster().Powers(), func(p board.Power) bool { return p != reader && p != writer }); i >= 0 {
		lines = append(lines, "Alliance against "+v.Roster().Name(v.Roster().Powers()[i]))
	}
	from, to := nearestStep(v, writer, reader)
	lines = append(lines, "DMZ "+v.Map.Province(to).Name, "Support "+from+" - "+v.Map.Province(to).Code, "Convoy (army) - (province)")
	if canals := v.Map.Canals(); len(canals) > 0 {
		lines = append(lines, "Permit me through "+canals[0].Name)
	}
	return lines
}

// nearestStep gives the move into an empty province that takes one power's unit nearest to another's. Failing that, it makes one up.
func nearestStep(v *view.View, mover, towards board.Power) (unit string, to mapdata.ID) {
	unit, to = "(unit)", v.Map.Centres()[0]
	nearest := v.Map.Len()
	for _, u := range v.Units {
		if u.Power != mover {
			continue
		}
		for _, step := range v.Steps(u) {
			for _, other := range v.Units {
				if d := v.Map.Distance(step.Province, other.At.Province); other.Power == towards && d < nearest && len(v.UnitsAt(step.Province)) == 0 {
					unit, to, nearest = v.Name(u.Ref), step.Province, d
				}
			}
		}
	}
	return unit, to
}
