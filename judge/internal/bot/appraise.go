package bot

import (
	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

const (
	blunder      = 5 * one      // the cost of orders that get in each other's way
	uncutShare   = 30 * percent // of a support that is attacked, since the attack may come from where it is aimed
	routWorth    = 20 * percent // of dislodging a rival's unit, or of being dislodged, for each point of strength
	deathWorth   = 50 * percent // the cost of being dislodged, for a unit that cannot retreat
	clearedWorth = 35 * percent // of destroying a human army before the centre can be taken
	tapWorth     = 2 * percent  // of attacking a rival's unit that could support against us
)

// front is what a plan puts into one province.
type front struct {
	lead     int   // 1 plus the index of the piece that stays or goes there
	stack    fixed // the strength of those that stay
	support  fixed // less what is likely to be cut
	resident int   // 1 plus the index of a piece that starts there
}

// appraise gives the expected worth of the plan as it stands.
func (p *planner) appraise() (worth fixed) {
	worth -= blunder * fixed(p.deploy())
	for i := range p.pieces {
		worth += p.prospects(i)
	}
	for _, centre := range p.exposed {
		worth -= p.risk(centre)
	}
	return worth
}

// deploy fills in the fronts, and counts the plan's blunders.
func (p *planner) deploy() (blunders int) {
	for _, at := range p.touched {
		p.fronts[at] = front{resident: p.fronts[at].resident}
	}
	p.touched = p.touched[:0]
	for i := range p.pieces {
		u, o := &p.pieces[i], p.chosen(i)
		to := o.to.Province
		f := &p.fronts[to]
		if f.lead != 0 && (!p.shares(&u.Unit, to) || !p.shares(&p.pieces[f.lead-1].Unit, to)) || to == p.shunned && o.verb == orders.Move {
			blunders++
		}
		if u.pinned && o.verb != orders.Hold && o.verb != orders.Support || u.promise != nil && p.plan[i] != len(u.options)-1 {
			blunders++
		}
		if f.lead == 0 || o.verb != orders.Move {
			f.lead = 1 + i
		}
		p.touched = append(p.touched, to)
		if o.verb != orders.Move {
			f.stack += u.strength
		}
		if o.verb == orders.Support {
			p.fronts[o.helps].support += u.strength.times(uncutShare + (one - uncutShare).times(p.sites[to].attack[0]))
			p.touched = append(p.touched, o.helps)
		}
	}
	return blunders + p.embark()
}

// embark notes whom each fleet carries. A fleet that convoys is one whose option is to hold.
func (p *planner) embark() (blunders int) {
	clear(p.cargo)
	for i := range p.pieces {
		for _, fleet := range p.chosen(i).carriers {
			if p.plan[fleet] != 0 || p.cargo[fleet] != 0 || p.pieces[fleet].pinned || p.pieces[fleet].promise != nil {
				blunders++
			}
			p.cargo[fleet] = 1 + i
		}
	}
	return blunders
}

// prospects is the expected worth of one piece's order.
func (p *planner) prospects(i int) fixed {
	u, o := &p.pieces[i], p.chosen(i)
	here := &p.sites[u.here()]
	if o.verb != orders.Move {
		f := &p.fronts[u.here()]
		stands := here.attack.atMost(f.stack + f.support)
		return o.post + p.standing(u, stands)
	}
	there, arrives := &p.sites[o.to.Province], p.chance(i, len(p.pieces))
	stands := here.attack.atMost(u.strength)
	worth := arrives.times(o.post+p.takings(u, there)) + (one - arrives).times(u.options[0].post+p.standing(u, stands))
	if there.garrison > 0 {
		worth += p.blow(o.to.Province, arrives)
	}
	return worth
}

// standing is the expected worth of a piece that is left where it began, given the chance that it is not dislodged.
func (p *planner) standing(u *piece, stands fixed) fixed {
	return stands.times(p.takings(u, &p.sites[u.here()])) - (one - stands).times(routCost(u))
}

func (p *planner) takings(u *piece, s *site) fixed {
	if u.Kind == board.OuterGod { // it gains no centre, but takes one from a rival
		return max(0, s.prize-one)
	}
	return s.prize.times(p.urgency())
}

func routCost(u *piece) fixed {
	if u.Owner.Nature().NoRetreat && !u.Kind.Great() {
		return deathWorth
	}
	return routWorth.times(u.strength)
}

// blow is the worth of attacking the units in a province, apart from getting in.
func (p *planner) blow(at mapdata.ID, dislodges fixed) fixed {
	if p.UnitsAt(at)[0].Power == board.Humans {
		return dislodges.times(clearedWorth)
	}
	worth := dislodges.times(routWorth)
	for _, next := range p.Map.Neighbours(at) {
		if f := &p.fronts[next]; f.lead != 0 && f.support > 0 && p.Map.Province(next).Centre {
			return (worth + tapWorth) * fixed(p.sites[at].garrison)
		}
	}
	return worth * fixed(p.sites[at].garrison)
}

// chance is how likely a piece's move is to succeed. It follows a column of our own units for at most depth places.
func (p *planner) chance(i, depth int) fixed {
	u, o := &p.pieces[i], p.chosen(i)
	to := o.to.Province
	f, strength := &p.fronts[to], u.strength
	if f.lead == 1+i {
		strength += f.support
	}
	chance := p.sites[to].defence.atMost(strength - one)
	for _, fleet := range o.carriers {
		chance = chance.times(p.sites[p.pieces[fleet].here()].attack[1])
	}
	if f.resident == 0 {
		return chance
	}
	switch ahead := p.chosen(f.resident - 1); {
	case ahead.verb == orders.Move && ahead.to.Province == u.here():
		return 0
	case p.shares(&u.Unit, to):
		return chance
	case ahead.verb != orders.Move, depth == 0:
		return 0
	}
	return chance.times(p.chance(f.resident-1, depth-1))
}

// risk is the expected cost of a rival's entering a centre of ours. A move there that is stood off guards it too.
func (p *planner) risk(centre mapdata.ID) fixed {
	var guard fixed
	if f := &p.fronts[centre]; f.lead != 0 {
		guard = p.pieces[f.lead-1].strength + f.support
	}
	site := &p.sites[centre]
	return (one - site.attack.atMost(guard)).times(site.loss.times(p.urgency()))
}
