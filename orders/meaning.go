package orders

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
)

const maxNumber = 99

var errNoChange = errors.New("say what the unit changes into, as in F Dak - A Dak")

// parse returns the clause's order, and how many times it is given ("Waive 2").
func (c clause) parse() (order Order, times int, err error) {
	for _, t := range c.tokens {
		if t.class != tNumber && t.class != tCount {
			continue
		}
		if n, err := strconv.Atoi(t.value); err != nil || n > maxNumber || t.value[0] == '0' {
			return Order{}, 0, fmt.Errorf("the number %s is out of place; units, set-ups and builds count 1, 2, 3", quote(t.value))
		}
	}
	s, err := parseTokens(c.tokens)
	switch {
	case err != nil:
		return Order{}, 0, err
	case s.Waive != nil:
		return Order{Verb: Waive, Unit: Unit{Power: s.Power}}, max(1, number(s.Waive.Count)), nil
	case s.UnitFirst != nil && s.UnitFirst.Others != nil && !isSetup(s.UnitFirst):
		return Order{}, 0, stuck(len(c.tokens) - len(c.body()) + index(c.body(), tProvince) + 1)
	}
	order = s.order()
	switch order.Verb {
	case Setup, Spells:
		order.Power = cmp.Or(order.Power, s.Power)
	case Permit:
	default:
		order.Unit.Power = s.Power
	}
	if order.Verb == Change && order.Other.Kind == "" {
		return Order{}, 0, errNoChange
	}
	return order, 1, nil
}

// isSetup tells a bare list of units from "A Par Bur", a move without its dash.
func isSetup(p *unitFirst) bool {
	return p.Unit.Kind != "" && p.Others[0].Kind != ""
}

func (s *sentence) order() Order {
	switch {
	case s.Setup != nil:
		return Order{Verb: Setup, Rank: s.Setup.Rank, Power: s.Setup.Power, Units: units(s.Setup.Units)}
	case s.Spells != nil:
		return Order{Verb: Spells, Spells: s.Spells}
	case s.Permit != nil:
		return Order{Verb: Permit, Power: s.Permit.Power + s.Permit.PowerLast, Canal: s.Permit.Canal + s.Permit.CanalFirst}
	case s.Build != nil && s.Build.Waived:
		return Order{Verb: Waive}
	case s.Build != nil:
		return Order{Verb: Build, Unit: s.Build.Unit.unit("")}
	case s.Disband != nil:
		return Order{Verb: Disband, Unit: s.Disband.unit("")}
	case s.Hold != nil:
		return Order{Verb: Hold, Unit: s.Hold.unit("")}
	case s.Change != nil:
		return s.Change.Form.takenBy(s.Change.Unit.unit(""))
	case s.Move != nil:
		return s.Move.Route.along(Order{Verb: Move, Unit: s.Move.Unit.unit("")})
	}
	return s.UnitFirst.order()
}

func (p *unitFirst) order() Order {
	u := p.Unit.unit("")
	switch {
	case p.Hold:
		return Order{Verb: Hold, Unit: u}
	case p.Build:
		return Order{Verb: Build, Unit: u}
	case p.Disband, p.Move != nil && p.Move.Disband:
		return Order{Verb: Disband, Unit: u}
	case p.Move != nil && p.Move.Form != nil:
		return p.Move.Form.takenBy(u)
	case p.Move != nil:
		return p.Move.Route.along(Order{Verb: Move, Unit: u})
	case p.Carried != nil:
		return p.Carried.along(Order{Verb: Move, Unit: u, ByConvoy: true})
	case p.Support != nil:
		return p.Support.Route.along(Order{Verb: Support, Unit: u, Other: p.Support.Unit.unit(p.Support.Power)})
	case p.Convoy != nil:
		return p.Convoy.Move.Route.along(Order{Verb: Convoy, Unit: u, Other: p.Convoy.Move.Unit.unit(p.Convoy.Power)})
	case p.Change != nil:
		return p.Change.Form.takenBy(u)
	case p.Cast != nil:
		return p.Cast.by(u)
	}
	return Order{Verb: Setup, Units: append([]Unit{u}, units(p.Others)...)}
}

// along completes an order with the route, if there is one.
func (p *routePhrase) along(o Order) Order {
	if p == nil {
		return o
	}
	last := len(p.Steps) - 1
	o.To, o.ByConvoy = Place(p.Steps[last]), o.ByConvoy || p.Carried
	between := p.Steps[:last:last]
	if p.Via != nil {
		between = append(between, p.Via.Places...)
		o.ByConvoy = o.ByConvoy || p.Via.Convoy || len(p.Via.Places) == 0
	}
	for _, place := range between {
		o.Via = append(o.Via, Place(place))
	}
	return o
}

// takenBy gives the change into the form, or with none named, from army to fleet or back.
func (p *formPhrase) takenBy(u Unit) Order {
	if p == nil {
		p = &formPhrase{Kind: map[string]string{"A": "F", "F": "A"}[u.Kind]}
	}
	return Order{Verb: Change, Unit: u, Other: Unit{Kind: p.Kind, At: Place{Name: cmp.Or(p.Province, u.At.Name), Coast: p.Coast}}}
}

func (p *castPhrase) by(u Unit) Order {
	o := Order{Verb: Cast, Unit: u, Spell: p.Spell}
	switch {
	case p.Second != nil:
		o.From, o.To = Place(*p.First), Place(*p.Second)
	case p.First != nil:
		o.To = Place(*p.First)
	}
	return o
}

func (p *unitPhrase) unit(power string) Unit {
	return Unit{Power: power, Kind: p.Kind, Number: number(cmp.Or(p.Number, p.LateNumber)), At: Place(p.At)}
}

func units(list []unitPhrase) []Unit {
	all := make([]Unit, len(list))
	for i := range list {
		all[i] = list[i].unit("")
	}
	return all
}

func number(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}
