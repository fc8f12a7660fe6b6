// Package deal holds the agreements that a bot can make: what each binds its
// two parties to, how one is read from a person's words, and how it is restated.
package deal

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// Kind is a kind of deal. It is stored by name.
type Kind string

// The kinds. Support and Convoy are for one movement phase, and the rest stand until they are ended.
const (
	Peace    Kind = "peace"    // neither goes against the other's units or centres
	Alliance Kind = "alliance" // peace, and neither makes peace with a third
	DMZ      Kind = "dmz"      // neither enters a province
	Support  Kind = "support"
	Convoy   Kind = "convoy"
	Permit   Kind = "permit" // one lets the other through a canal
)

// Deal is an agreement, or a proposal for one, as one of its two parties holds it.
type Deal struct {
	Kind Kind        `json:"kind"`
	With board.Power `json:"with"`

	Against board.Power `json:"against,omitzero"` // of an alliance
	At      mapdata.ID  `json:"at,omitempty"`     // the DMZ, or where the unit stands that is supported or convoyed
	To      mapdata.ID  `json:"to,omitempty"`     // where that unit moves, unless it holds
	Canal   uint8       `json:"canal,omitempty"`

	// Gives says that the holder is the one who supports, convoys or permits, and By where the units stand that do.
	Gives bool         `json:"gives,omitempty"`
	By    []mapdata.ID `json:"by,omitempty"`

	// Ending says that notice has been given. The deal binds both until the coming season has been played.
	Ending bool `json:"ending,omitempty"`
}

// Mirror returns the deal as its other party holds it.
func (d Deal) Mirror(holder board.Power) Deal {
	d.With = holder
	if d.Kind == Support || d.Kind == Convoy || d.Kind == Permit {
		d.Gives = !d.Gives
	}
	return d
}

// Same reports whether two deals have the same terms, whichever units give the help.
func (d Deal) Same(e Deal) bool {
	return d.Kind == e.Kind && d.With == e.With && d.Against == e.Against && d.At == e.At && d.To == e.To && d.Canal == e.Canal && d.Gives == e.Gives
}

// Stands reports whether the deal outlasts the phase in hand.
func (d Deal) Stands() bool { return d.Kind != Support && d.Kind != Convoy }

// Peaceful reports whether the deal includes peace.
func (d Deal) Peaceful() bool { return d.Kind == Peace || d.Kind == Alliance }

// Closes reports whether the deal keeps one party out of a province, for the sake of the other.
func (d Deal) Closes(v *view.View, other board.Power, p mapdata.ID) bool {
	switch {
	case d.Kind == DMZ:
		return p == d.At
	case !d.Peaceful() || v.Map.Province(p).Terrain == mapdata.HighSea:
		return false
	}
	return v.Owners[p] == other || UnitOf(v, other, p) != nil
}

// BrokenBy reports whether one party's order, given in a view, goes where the deal keeps it out.
func (d Deal) BrokenBy(v *view.View, other board.Power, o board.Order) bool {
	helpsOther := o.Verb != orders.Move && o.Verb != orders.Cast && UnitOf(v, other, o.Other.At.Province) != nil
	return o.To.Province != 0 && !helpsOther && d.Closes(v, other, o.To.Province)
}

// Orders lists what the deal has its holder order in a movement phase. The holder's units must be in the view.
func (d Deal) Orders(v *view.View, holder board.Power) (promised []board.Order) {
	to := mapdata.Place{Province: d.To}
	switch {
	case d.Kind == Permit && d.Gives:
		return []board.Order{{Verb: orders.Permit, Other: board.Ref{Power: d.With}, Canal: d.Canal}}
	case d.Stands():
		return nil
	case !d.Gives:
		return d.journey(v, holder)
	}
	verb, helped := orders.Support, UnitOf(v, d.With, d.At)
	if d.Kind == Convoy {
		verb = orders.Convoy
	}
	for _, p := range d.By {
		if u := UnitOf(v, holder, p); u != nil && helped != nil {
			promised = append(promised, board.Order{Verb: verb, Unit: u.Ref, Other: helped.Ref, To: to})
		}
	}
	return promised
}

// journey is the order of the unit that is helped.
func (d Deal) journey(v *view.View, holder board.Power) []board.Order {
	u := UnitOf(v, holder, d.At)
	switch {
	case u == nil:
		return nil
	case d.To == 0:
		return []board.Order{{Verb: orders.Hold, Unit: u.Ref}}
	}
	move := board.Order{Verb: orders.Move, Unit: u.Ref, To: mapdata.Place{Province: d.To}, ByConvoy: d.Kind == Convoy}
	steps := v.Steps(*u)
	if i := slices.IndexFunc(steps, func(p mapdata.Place) bool { return p.Province == d.To }); i >= 0 {
		move.To = steps[i]
	}
	return []board.Order{move}
}

// UnitOf returns a power's first unit in a province, or nil.
func UnitOf(v *view.View, power board.Power, p mapdata.ID) *view.Unit {
	here := v.UnitsAt(p)
	for i := range here {
		if here[i].Power == power {
			return &here[i]
		}
	}
	return nil
}
