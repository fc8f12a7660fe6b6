package draw

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// Preview is the position with the viewer's orders drawn on it, before they are played.
func Preview(v *view.View, given []board.Order) Scene {
	c := compose(v)
	c.Title, c.Overview = v.Phase.String()+": orders so far", true
	retreating := v.Phase.Step == board.Retreat
	for _, o := range given {
		if o.Unit.Power == board.Nobody {
			o.Unit.Power = v.Viewer
		}
		switch o.Verb {
		case orders.Build:
			c.add(o.Unit, built)
		case orders.Disband:
			c.mark(o.Unit.Power, c.claim(o.Unit, retreating), lost)
		case orders.Change:
			c.mark(o.Unit.Power, c.claim(o.Unit, false), changed)
		case orders.Cast:
			c.addSpell(o.Unit, o.Spell, o.To.Province)
		default:
			c.addOrder(o, c.likelyRoute(o), c.claim(o.Unit, retreating), false)
		}
	}
	if retreating || v.Phase.Step == board.Movement {
		c.markUnordered(retreating)
	}
	return c.scene()
}

// likelyRoute is how a move would travel, as far as the viewer can tell beforehand.
func (c *composer) likelyRoute(o board.Order) arrowKind {
	v, from, to := c.view, o.Unit.At.Province, o.To.Province
	gated := func(e view.Effect) bool {
		return e.Spell == board.Gate && (e.At == from && e.To == to || e.At == to && e.To == from)
	}
	switch {
	case v.Phase.Step == board.Retreat:
		return retreat
	case o.ByConvoy:
		return voyage
	case o.Verb != orders.Move || v.Map.Adjacent(from, to):
		return move
	case o.Over == 0 && slices.ContainsFunc(v.Effects, gated):
		return transit
	case slices.ContainsFunc(v.Units, func(u view.Unit) bool { return u.Ref == o.Unit && u.Flies }):
		return flight
	}
	return voyage
}

func (c *composer) markUnordered(retreating bool) {
	own := c.side(c.Viewer)
	if own == nil {
		return
	}
	for i, u := range own.Units {
		if !c.claimed[unitKey{c.Viewer, i + 1}] && u.has(dislodged) == retreating && !u.has(sealed) {
			c.mark(c.Viewer, i+1, unordered)
		}
	}
}
