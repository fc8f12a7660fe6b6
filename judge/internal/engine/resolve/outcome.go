package resolve

import (
	"slices"

	"cthulhoid/judge/board"
)

// Outcome is what came of one unit's order.
type Outcome struct {
	// Verdict is empty for a unit that neither moved nor supported.
	Verdict board.Verdict
	// Ours and Against explain a lost battle, or one that dislodged a unit.
	Ours, Against Force
	Cause         int // the unit that cut its support or the fleet lost from its convoy, or None
	DislodgedBy   int // or None

	Arrived  bool // its move reached its destination, to enter or to be stood off
	Afloat   bool // by convoy
	StoodOff bool // its failed move closes its destination to retreats
}

// Force is one side of a battle.
type Force struct {
	Unit         int // for a stack, the first; None if there was no battle
	Own, Support int
}

func (r *resolver) outcomes() []Outcome {
	outcomes := make([]Outcome, len(r.units))
	for i := range r.units {
		out := &outcomes[i]
		out.Ours.Unit, out.Against.Unit, out.Cause, out.DislodgedBy = None, None, None, None
		switch u := &r.units[i]; {
		case u.To != 0:
			r.explainMove(i, out)
		case u.Supports != None:
			r.explainSupport(i, out)
		}
		if out.Verdict != board.Moved {
			out.DislodgedBy = r.intruder(i)
		}
	}
	return outcomes
}

// intruder is the strongest unit to enter u's province that cannot share it, or None.
func (r *resolver) intruder(u int) int {
	best := None
	for a := r.firstTo(r.units[u].At); a != None; a = r.nodes[a].nextTo {
		if r.nodes[a].value == yes && !r.units[a].There.Admits(r.units[u].Here) &&
			(best == None || r.attack(a).least > r.attack(best).least) {
			best = a
		}
	}
	return best
}

func (r *resolver) explainSupport(s int, out *Outcome) {
	out.Verdict = board.Supported
	if r.nodes[s].value == yes {
		return
	}
	out.Verdict = board.Paradox
	for a := r.firstTo(r.units[s].At); a != None; a = r.nodes[a].nextTo {
		if r.cuts(a, s) == yes {
			out.Verdict, out.Cause = board.Cut, a
			return
		}
	}
}

func (r *resolver) explainMove(u int, out *Outcome) {
	out.Arrived, out.Afloat = r.arrives(u) == yes, r.units[u].Routes != nil && r.afloat(u) == yes
	switch {
	case r.nodes[u].value == yes:
		out.Verdict = board.Moved
		if r.firstAt(r.units[u].To) == None {
			return
		}
		if against := r.resistance(u); against.Unit != None {
			out.Ours, out.Against = r.force(u, r.attack(u)), against
		}
	case !out.Arrived:
		r.explainConvoy(u, out)
	default:
		out.StoodOff = r.contends(u) == yes
		r.explainBattle(u, out)
	}
}

func (r *resolver) explainConvoy(u int, out *Outcome) {
	out.Verdict = board.NoRoute
	for _, route := range r.units[u].Routes {
		lost := slices.IndexFunc(route, func(fleet int) bool { return r.nodes[fleet].value == no })
		switch {
		case r.held(route):
			out.Verdict, out.Cause = board.Paradox, None
			return
		case lost >= 0:
			out.Verdict, out.Cause = board.Disrupted, route[lost]
		}
	}
}

// explainBattle names the first obstacle that u did not overcome: head to head, then the occupants, then rivals.
func (r *resolver) explainBattle(u int, out *Outcome) {
	mover := &r.units[u]
	for o := r.firstAt(mover.To); o != None; o = r.nodes[o].nextAt {
		if r.headToHead(u, o) == yes && r.outfights(u, o) == no {
			r.lose(out, board.Opposed, r.force(u, r.strength(u, r.units[o].Side)), r.force(o, r.defence(o, u)))
			return
		}
	}
	attack := r.attack(u)
	if attack.exceeds(r.hold(u)) == no {
		r.lose(out, board.Repelled, r.force(u, attack), r.resistance(u))
		return
	}
	out.Verdict, out.Ours = board.Bounced, r.force(u, attack)
	strongest := 0
	for rival := r.firstTo(mover.To); rival != None; rival = r.nodes[rival].nextTo {
		if strength := r.prevention(rival); rival != u && !mover.There.Admits(r.units[rival].There) && strength.least > strongest {
			strongest, out.Against = strength.least, r.force(rival, strength)
		}
	}
}

func (r *resolver) lose(out *Outcome, verdict board.Verdict, ours, against Force) {
	if against.Unit != None && r.units[against.Unit].Side == r.units[ours.Unit].Side {
		out.Verdict, out.Cause = board.OwnUnit, against.Unit
		return
	}
	out.Verdict, out.Ours, out.Against = verdict, ours, against
}

// resistance is the strongest force that met u in its destination: all that stayed, or one unit head to head.
func (r *resolver) resistance(u int) Force {
	mover := &r.units[u]
	stayed, duel := Force{Unit: None}, Force{Unit: None}
	for o := r.firstAt(mover.To); o != None; o = r.nodes[o].nextAt {
		if mover.There.Admits(r.units[o].Here) || r.stays(o, u) == no {
			continue
		}
		if stayed.Unit == None {
			stayed.Unit = o
		}
		stayed.Own += r.units[o].Strength
		if r.headToHead(u, o) == yes && r.defence(o, u).least > duel.Own+duel.Support {
			duel = r.force(o, r.defence(o, u))
		}
	}
	if stayed.Unit == None {
		return stayed
	}
	hold := r.hold(u).least
	stayed.Support = hold - stayed.Own
	if duel.Own+duel.Support > hold {
		return duel
	}
	return stayed
}

func (r *resolver) force(u int, total span) Force {
	own := r.units[u].Strength
	return Force{Unit: u, Own: own, Support: total.least - own}
}
