package draw

import (
	"cmp"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// Moves is the board after a phase, with arrows for how it came to be so.
func Moves(r *view.Report) Scene {
	c := compose(r.After)
	c.Title, c.Overview = r.Played.String()+": results", true
	for _, e := range r.Events {
		c.addLoss(e)
	}
	for _, result := range r.Results {
		c.addResult(result, r.Played.Step)
	}
	for _, e := range r.Events {
		c.addCast(e)
	}
	c.addOptions()
	return c.scene()
}

// addLoss draws the ghost of a unit that the event took off the board.
func (c *composer) addLoss(e view.Event) {
	switch e.What {
	case view.Destroyed, view.Stranded:
		c.add(e.Unit, lost)
	case view.Trapped, view.Routed:
		c.add(e.Unit, lost, dislodged)
	}
}

func (c *composer) addCast(e view.Event) {
	switch e.What {
	case view.Cast:
		c.addSpell(e.Unit, e.Spell, e.To)
	case view.Fizzled, view.Smothered, view.Contested:
		if s := c.side(e.Power); s != nil {
			for i, a := range s.Arrows {
				s.Arrows[i].Failed = a.Failed || a.Kind == cast && a.Spell == e.Spell
			}
		}
	}
}

func (c *composer) addSpell(caster board.Ref, spell board.Spell, target mapdata.ID) {
	n := cmp.Or(c.find(caster, false), c.find(caster, true))
	c.addArrow(caster, arrow{Kind: cast, Unit: n, To: target, Spell: spell})
	if spell == board.Curse {
		c.addEffect(view.Effect{Spell: spell, Power: caster.Power, At: cmp.Or(target, caster.At.Province)})
	}
}

func (c *composer) addResult(r view.Result, step board.Step) {
	o, failed := r.Order, r.Verdict.Failed()
	switch {
	case o.Verb == orders.Build && failed, o.Verb == orders.Disband && step == board.Adjustment:
		c.add(o.Unit, lost)
	case o.Verb == orders.Build:
		c.mark(o.Unit.Power, c.claim(o.Unit, false), built)
	case o.Verb == orders.Disband:
		c.add(o.Unit, lost, dislodged)
	case o.Verb == orders.Change && !failed:
		o.Unit.Kind = o.Other.Kind
		c.mark(o.Unit.Power, c.claim(o.Unit, false), changed)
	case step == board.Retreat && failed:
		c.add(o.Unit, lost, dislodged)
		c.addOrder(o, retreat, c.claim(o.Unit, true), true)
	default:
		c.addManoeuvre(r, step)
	}
}

// addManoeuvre draws an order of a movement phase, or a retreat that worked.
func (c *composer) addManoeuvre(r view.Result, step board.Step) {
	o, now := r.Order, r.Order.Unit
	if o.Verb == orders.Move && r.Verdict == board.Moved {
		now.At = o.To
	}
	n := c.claim(now, r.Dislodged)
	if n == 0 && r.Dislodged {
		c.add(now, lost, dislodged)
		n = c.claim(now, true)
	}
	kind := routeArrows[r.Route]
	if step == board.Retreat {
		kind = retreat
	}
	c.addOrder(o, cmp.Or(kind, move), n, r.Verdict.Failed())
}

var routeArrows = map[view.Route]arrowKind{view.ByConvoy: voyage, view.ByAir: flight, view.ByGate: transit}

// addOrder draws the arrow of a move, which is of the given kind, or of a support or convoy.
func (c *composer) addOrder(o board.Order, kind arrowKind, n int, failed bool) {
	a := arrow{Kind: kind, Unit: n, Via: o.Over, To: o.To.Province, ToCoast: o.To.Coast, Failed: failed}
	switch o.Verb {
	case orders.Move:
	case orders.Support:
		a.Kind, a.Via = support, o.Other.At.Province
	case orders.Convoy:
		a.Kind, a.Via = convoy, o.Other.At.Province
	default:
		return
	}
	c.addArrow(o.Unit, a)
}
