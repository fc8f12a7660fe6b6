package deal

import (
	"errors"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Staff fills in By with units in the view that could give a support or convoy, or says why there are none.
// If By names one already, it must be among them. The error is worded for the other party.
func (d Deal) Staff(v *view.View, holder board.Power) (Deal, error) {
	helper, helped := d.With, holder
	if d.Gives {
		helper, helped = holder, d.With
	}
	switch {
	case v.Phase.Step != board.Movement:
		return d, errors.New("help is agreed only in the movement phase that it is for")
	case UnitOf(v, helped, d.At) == nil:
		return d, errors.New("the unit that is helped must be yours or mine, and in plain sight")
	}
	for _, by := range d.candidates(v, helper, helped) {
		if len(d.By) > 0 && !slices.Contains(by, d.By[0]) {
			continue
		}
		staffed := d
		staffed.By = by
		if staffed.legal(v, holder) && staffed.Mirror(holder).legal(v, d.With) {
			return staffed, nil
		}
	}
	return d, errors.New("as far as can be seen, that order cannot be given")
}

func (d Deal) candidates(v *view.View, helper, helped board.Power) (sets [][]mapdata.ID) {
	const mostChains = 16
	var ferries []mapdata.ID
	for _, u := range v.Units {
		at := u.At.Province
		if d.Kind == Support && u.Power == helper && v.Reaches(u, d.Into()) {
			sets = append(sets, []mapdata.ID{at})
		}
		// A bot gives no convoy order for its own unit that it has not promised, so it must be carried all the way.
		aboard := u.Power == helper || u.Power == helped && d.Gives
		if aboard && u.Kind == board.Fleet && v.Map.Province(at).Terrain.Water() && !slices.Contains(ferries, at) {
			ferries = append(ferries, at)
		}
	}
	if d.Kind == Convoy && d.To != 0 {
		voyage := route.Voyage{Ground: &route.Ground{Map: v.Map}, From: d.At, To: d.To, Seas: ferries}
		voyage.Chains(func(chain []mapdata.ID) bool {
			if own := slices.DeleteFunc(slices.Clone(chain), func(p mapdata.ID) bool { return UnitOf(v, helper, p) == nil }); len(own) > 0 {
				sets = append(sets, own)
			}
			return len(sets) < mostChains
		})
	}
	return sets
}

// legal reports whether the holder's part would be taken, with no doubt raised, if it knew only what the view shows.
func (d Deal) legal(v *view.View, holder board.Power) bool {
	seat := *v
	seat.Viewer = holder
	sheet := seat.NewSheet()
	return !slices.ContainsFunc(d.Orders(v, holder), func(o board.Order) bool {
		warning, err := sheet.Put(o)
		return err != nil || warning != ""
	})
}

// Into is the province in which the unit that is helped is to end.
func (d Deal) Into() mapdata.ID {
	if d.To == 0 {
		return d.At
	}
	return d.To
}
