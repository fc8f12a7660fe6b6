package view

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/orders"
)

// commanded returns the units of every power that take orders in this phase.
func (s *Sheet) commanded() []Unit {
	if s.view.Phase.Step != board.Retreat {
		return s.view.Units
	}
	units := make([]Unit, len(s.view.Dislodged))
	for i := range units {
		units[i] = s.view.Dislodged[i].Unit
	}
	return units
}

// answers reports whether u takes the viewer's orders: in Winter its owner's, and otherwise its controller's.
func (s *Sheet) answers(u *Unit) bool {
	if s.view.Phase.Step == board.Adjustment {
		return u.Owner == s.view.Viewer
	}
	return u.Power == s.view.Viewer
}

// actor finds the unit that an order is for, and names it in full in the order.
func (s *Sheet) actor(o *board.Order) (u *Unit, warning string, err error) {
	v, written := s.view, o.Unit
	here := v.UnitsAt(written.At.Province)
	if v.Phase.Step == board.Retreat {
		here = s.commanded()
	} else if len(here) == 1 && here[0].Kind == written.Kind && written.Number == 0 && s.answers(&here[0]) {
		o.Unit = here[0].Ref
		return &here[0], "", nil
	}
	var mine []*Unit
	for i := range here {
		if here[i].At.Province == written.At.Province && s.answers(&here[i]) {
			mine = append(mine, &here[i])
		}
	}
	switch {
	case len(mine) == 0:
		return nil, "", s.noUnit(written)
	case len(mine) == 1 && written.Number <= 1:
		u = mine[0]
		if written.Kind != 0 && written.Kind != u.Kind { // DATC 4.C.2
			warning = fmt.Sprintf("your unit there is %s, not %s", u.Kind, written.Kind)
		}
	default:
		if u, err = s.among(mine, o); err != nil {
			return nil, "", err
		}
	}
	o.Unit = u.Ref
	return u, warning, nil
}

// among picks one of a power's units in a province, by number or else in turn (R7.5).
func (s *Sheet) among(mine []*Unit, o *board.Order) (*Unit, error) {
	written, fits := o.Unit, 0
	mixed := slices.ContainsFunc(mine, func(u *Unit) bool { return u.Kind != mine[0].Kind })
	for _, u := range mine {
		if written.Kind != 0 && written.Kind != u.Kind || written.Number != 0 && written.Number != u.Number ||
			written.Kind == 0 && written.Number == 0 && mixed {
			continue
		}
		fits++
		if written.Number != 0 || o.Verb == orders.Cast || !s.justOrdered(u.Ref) {
			return u, nil
		}
	}
	names := make([]string, len(mine))
	for i, u := range mine {
		names[i] = s.view.Name(u.Ref)
	}
	if fits > 0 {
		return nil, fmt.Errorf("each %s already has an order in this message; to change one, give its number: %s",
			s.view.Name(written), strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("which unit is %s? You have %s", s.view.Name(written), strings.Join(names, ", "))
}

func (s *Sheet) justOrdered(unit board.Ref) bool {
	return slices.ContainsFunc(s.orders[s.earlier:], func(o board.Order) bool { return o.Unit == unit && o.Verb != orders.Cast })
}

func (s *Sheet) noUnit(written board.Ref) error {
	v, what := s.view, "unit"
	if v.Phase.Step == board.Retreat {
		what = "dislodged unit"
	}
	var near []string
	for _, u := range s.commanded() {
		if !s.answers(&u) {
			continue
		}
		if v.Phase.Step == board.Retreat || v.Map.Adjacent(u.At.Province, written.At.Province) {
			near = append(near, v.Name(u.Ref))
		}
	}
	if len(near) == 0 {
		return fmt.Errorf("you have no %s in %s", what, v.code(written.At.Province))
	}
	return fmt.Errorf("you have no %s in %s; did you mean %s?", what, v.code(written.At.Province), strings.Join(near, " or "))
}
