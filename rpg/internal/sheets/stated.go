package sheets

import (
	"fmt"
	"slices"
	"strconv"

	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

func (e entry) isWorkedOut() bool {
	name := syntax.Fold(table.CoC.UsualName(e.label.String()))
	return slices.Contains([]string{"hp", "maxhp", "mp", "sanity", "mov", "build", "db", "damagebonus"}, name)
}

// compareStated passes over a stated value that agrees with the rules. Any other is a fault,
// unless the sheet was pasted: then it is kept, with a warning.
func (d *draft) compareStated() {
	s := d.sheet
	for _, e := range d.stated {
		changed := s.Clone()
		name, usual, stated := "DB", s.DamageBonus(), ""
		isDice, err := e.storeText(changed)
		if isDice {
			stated = changed.DamageBonus()
		} else {
			name = s.System.UsualName(e.label.String())
			least, most := s.System.Bounds(name)
			var n int
			n, err = e.value.Number(name, least, most)
			changed.Set(name, n)
			usual, stated = strconv.Itoa(s.Get(name)), strconv.Itoa(n)
			if name == "HP" && n > s.Get("Max HP") {
				changed.Set("Max HP", n)
			}
		}
		switch {
		case err != nil:
			d.note(err)
		case stated == usual && !d.rolled:
		case d.pasted && !d.rolled:
			*s = *changed
			d.warnings = append(d.warnings, fmt.Sprintf("%s is kept at %s, though the characteristics give %s", name, stated, usual))
		default:
			d.note(fmt.Errorf("%s is worked out, or changes in play; leave it out, and use EDIT afterwards", name))
		}
	}
}
