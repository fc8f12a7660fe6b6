package view

import (
	"cmp"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// Warnings names the orders on the sheet that are legal but must fail, by what
// their power knows. A later order can mend an earlier one, so ask once all are in.
func (s *Sheet) Warnings() (warnings []string) {
	for i := range s.orders {
		var warning string
		switch o := &s.orders[i]; o.Verb {
		case orders.Move:
			warning = cmp.Or(s.crowded(o, s.orders[:i]), s.obstructed(o), s.stranded(o))
		case orders.Support, orders.Convoy:
			warning = s.contradicted(o)
		case orders.Cast:
			warning = s.wasted(o)
		}
		if warning != "" {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// orderOf is what the unit is to do besides casting, or nil if it has no order yet.
func (s *Sheet) orderOf(unit board.Ref) *board.Order {
	i := slices.IndexFunc(s.orders, func(o board.Order) bool { return o.Unit == unit && o.Verb != orders.Cast })
	if i < 0 {
		return nil
	}
	return &s.orders[i]
}

// mover is the unit that a movement order is for.
func (s *Sheet) mover(o *board.Order) *Unit {
	units := s.commanded()
	return &units[slices.IndexFunc(units, func(u Unit) bool { return u.Ref == o.Unit })]
}

// roomy reports whether several of the viewer's units may be in a province (R7.1, R9.1).
func (s *Sheet) roomy(p mapdata.ID) bool {
	terrain := s.view.Map.Province(p).Terrain
	return terrain == mapdata.HighSea || terrain == mapdata.Sea && s.view.Viewer.Nature().Stacks
}

func (s *Sheet) crowded(move *board.Order, earlier []board.Order) string {
	v, to := s.view, move.To.Province
	i := slices.IndexFunc(earlier, func(o board.Order) bool { return o.Verb == orders.Move && o.To.Province == to })
	if i < 0 || s.roomy(to) {
		return ""
	}
	both := fmt.Sprintf("%s and %s are both ordered to %s", v.Name(earlier[i].Unit), v.Name(move.Unit), v.code(to))
	if v.Phase.Step == board.Retreat {
		return both + ", so both will be disbanded"
	}
	return both + ", so they will bounce unless one has more strength; to make one attack, have the other support it"
}

// obstructed warns of a move that the power's own unit or curse will stop.
func (s *Sheet) obstructed(move *board.Order) string {
	v, to := s.view, move.To.Province
	if v.Phase.Step != board.Movement {
		return ""
	}
	if s.curses(to) {
		return fmt.Sprintf("%s will fail: your own curse stops every move into %s", v.Format(*move), v.code(to))
	}
	for _, u := range v.UnitsAt(to) {
		switch other := s.orderOf(u.Ref); {
		case other == nil:
		case other.Verb != orders.Move && !s.roomy(to):
			return fmt.Sprintf("%s will fail: you have ordered %s, so it stays in the way", v.Format(*move), v.Format(*other))
		case other.Verb == orders.Move && other.To.Province == move.Unit.At.Province && to < other.To.Province && s.overland(move) && s.overland(other):
			return fmt.Sprintf("%s and %s will both fail: two units swap places only if one is convoyed", v.Format(*move), v.Format(*other))
		}
	}
	return ""
}

func (s *Sheet) curses(p mapdata.ID) bool {
	return slices.ContainsFunc(s.orders, func(o board.Order) bool {
		return o.Verb == orders.Cast && o.Spell == board.Curse && o.To.Province == p
	})
}

// overland reports whether a move crosses one border, with no sign that a convoy is meant.
func (s *Sheet) overland(move *board.Order) bool {
	convoyed := slices.ContainsFunc(s.orders, func(o board.Order) bool { return o.Verb == orders.Convoy && fits(&o, move) })
	return !convoyed && !move.ByConvoy && s.ground.Step(s.mover(move).mover(), move.To.Province) != 0
}

// stranded warns of a move by sea whose fleets the power has ordered to do something else.
func (s *Sheet) stranded(move *board.Order) string {
	v, u := s.view, s.mover(move)
	if v.Phase.Step != board.Movement || !u.mover().Rides() || s.ground.Step(u.mover(), move.To.Province) != 0 {
		return ""
	}
	voyage := route.Voyage{Ground: &s.ground, From: u.At.Province, To: move.To.Province, Seas: s.fleets(0)}
	if !voyage.Possible() {
		return "" // checkPassage has warned of this
	}
	voyage.Seas = nil
	for i := range v.Units {
		fleet := &v.Units[i]
		if order := s.orderOf(fleet.Ref); s.canConvoy(fleet) && (order == nil || order.Verb == orders.Convoy && fits(order, move)) {
			voyage.Seas = append(voyage.Seas, fleet.At.Province)
		}
	}
	if voyage.Possible() {
		return ""
	}
	return v.Format(*move) + " needs a convoy, but you have ordered a fleet on its way to do something else"
}

// fits reports whether an order is the one that a support or convoy describes.
func fits(help, o *board.Order) bool {
	if o.Unit.At.Province != help.Other.At.Province {
		return false
	}
	if o.Verb != orders.Move {
		return help.To.Province == 0
	}
	sameCoast := help.To.Coast == 0 || o.To.Coast == 0 || help.To.Coast == o.To.Coast
	return help.To.Province == o.To.Province && sameCoast
}

// contradicted warns of a support or convoy that the power's other orders defeat.
func (s *Sheet) contradicted(help *board.Order) string {
	v := s.view
	if here := help.Unit.At.Province; help.Verb == orders.Support && s.curses(here) {
		return fmt.Sprintf("%s will be cut by your own curse on %s", v.Format(*help), v.code(here))
	}
	var contrary *board.Order
	for _, u := range v.UnitsAt(help.Other.At.Province) {
		if u.Ref == help.Unit || !answersTo(&u, &help.Other) {
			continue
		}
		contrary = s.orderOf(u.Ref)
		if contrary == nil || fits(help, contrary) {
			return ""
		}
	}
	if contrary == nil {
		return ""
	}
	return fmt.Sprintf("%s will be void: you have ordered %s", v.Format(*help), v.Format(*contrary))
}

// wasted warns of a spell that has nothing to act on, or only its own power's unit (R13.3).
func (s *Sheet) wasted(cast *board.Order) string {
	v := s.view
	there, code := s.expected(cast.To.Province), v.code(cast.To.Province)
	var cause string
	switch cast.Spell {
	case board.Call:
		if len(there) > 0 {
			cause = fmt.Sprintf("it needs an empty province, and %s will be in %s unless that changes this season", v.Name(there[0].Ref), code)
		}
	case board.Dominate:
		if len(there) != 1 || !s.dominable(there[0]) {
			cause = "it needs a rival's ordinary unit alone in " + code + ", and fails on Humans, stacks, Great Old Ones and Outer Gods"
		}
	case board.Shambler, board.Wave, board.Winds, board.Barrier:
		victims := slices.DeleteFunc(there, func(u Unit) bool { return u.Sealed || cast.Spell == board.Winds && !u.Flies })
		if i := slices.IndexFunc(victims, func(u Unit) bool { return u.Power == v.Viewer }); i >= 0 {
			return fmt.Sprintf("%s will strike your own %s", v.Format(*cast), v.Name(victims[i].Ref))
		}
		if len(victims) == 0 {
			cause = "you see nothing in " + code + " for it to act on, so it works only if a target moves in, or is there unseen"
		}
	}
	if cause == "" {
		return ""
	}
	return fmt.Sprintf("%s looks set to waste the spell: %s", v.Format(*cast), cause)
}

// expected lists the units in a province once the power's own have moved, if nobody else does.
func (s *Sheet) expected(p mapdata.ID) (there []Unit) {
	for _, u := range s.view.Units {
		at := u.At.Province
		if order := s.orderOf(u.Ref); order != nil && order.Verb == orders.Move {
			at = order.To.Province
		}
		if at == p {
			there = append(there, u)
		}
	}
	return there
}

func (s *Sheet) dominable(u Unit) bool {
	ordinary := !u.Kind.Great() && u.Kind != board.OuterGod && !u.Sealed
	return ordinary && u.Owner.Plays() && u.Owner != s.view.Viewer && u.Power == u.Owner
}
