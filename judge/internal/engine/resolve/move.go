package resolve

// moves is whether u's move succeeds.
func (r *resolver) moves(u int) truth {
	if to := r.units[u].To; r.firstAt(to) == None && r.firstTo(to) == u && r.nodes[u].nextTo == None {
		return r.arrives(u) // nothing is there, and nobody else is coming
	}
	through := r.getsThrough(u)
	if through == no {
		return no
	}
	switch r.units[u].There {
	case Everyone:
		return through
	case Alone:
		return min(through, r.forcesEntry(u))
	}
	return min(through, r.stackEnters(u))
}

// arrives is whether u reaches its destination to attack it.
func (r *resolver) arrives(u int) truth {
	switch mover := &r.units[u]; {
	case mover.Halted:
		return no
	case mover.Direct || mover.Aloft:
		return yes
	}
	return r.afloat(u)
}

// headToHead is whether u and o, which stands in its way, meet on their border.
func (r *resolver) headToHead(u, o int) truth {
	mover, other := &r.units[u], &r.units[o]
	if other.To != mover.At || !mover.Direct || !other.Direct {
		return no
	}
	mark := r.mark()
	return r.since(mark, not(max(r.afloat(u), r.afloat(o))))
}

// getsThrough is whether u arrives and wins each of its head-to-head battles.
func (r *resolver) getsThrough(u int) truth {
	mark := r.mark()
	through := r.arrives(u)
	for o := r.firstAt(r.units[u].To); o != None && through != no; o = r.nodes[o].nextAt {
		battle := r.mark()
		if meets := r.headToHead(u, o); meets != no {
			through = min(through, r.since(battle, max(not(meets), r.outfights(u, o))))
		}
	}
	return r.since(mark, through)
}

func (r *resolver) outfights(u, o int) truth {
	side := r.units[o].Side
	if side == r.units[u].Side {
		return no
	}
	return r.strength(u, side).exceeds(r.defence(o, u))
}

// contends is whether u has any effect on its destination: the loser of a head-to-head battle has none.
func (r *resolver) contends(u int) truth {
	mark := r.mark()
	contends := r.arrives(u)
	for o := r.firstAt(r.units[u].To); o != None; o = r.nodes[o].nextAt {
		if meets := r.headToHead(u, o); meets != no {
			contends = min(contends, not(min(meets, r.known(o))))
		}
	}
	return r.since(mark, contends)
}

// forcesEntry is whether u beats both what stays in its destination and every rival for it.
func (r *resolver) forcesEntry(u int) truth {
	mark := r.mark()
	attack := r.attack(u)
	siege := r.mark()
	wins := r.since(siege, attack.exceeds(r.hold(u)))
	if wins != no {
		wins = min(wins, r.outstrips(u, attack, r.units[u].There))
	}
	return r.since(mark, wins)
}

// outstrips is whether attack beats every other mover to u's destination, but for those of one Company.
func (r *resolver) outstrips(u int, attack span, but Company) truth {
	wins := yes
	for rival := r.firstTo(r.units[u].To); rival != None; rival = r.nodes[rival].nextTo {
		if rival != u && !but.Admits(r.units[rival].There) {
			race := r.mark()
			wins = min(wins, r.since(race, attack.exceeds(r.prevention(rival))))
		}
	}
	return wins
}

// stackEnters is whether the units moving with u to one sea get in, which they do together (R9.3).
func (r *resolver) stackEnters(u int) truth {
	mark := r.mark()
	enters := r.anchored(u)
	for v := r.firstTo(r.units[u].To); v != None; v = r.nodes[v].nextTo {
		if r.units[u].There.Admits(r.units[v].There) {
			lead := r.mark()
			enters = max(enters, r.since(lead, min(r.getsThrough(v), r.forcesEntry(v))))
		}
	}
	return r.since(mark, enters)
}

// anchored is whether u's destination has units of its stack that were not
// ordered to move, and that need no help from failed leavers or entrants (R9.3).
func (r *resolver) anchored(u int) truth {
	mover := &r.units[u]
	mark := r.mark()
	var holders span
	for o := r.firstAt(mover.To); o != None; o = r.nodes[o].nextAt {
		if mover.There.Admits(r.units[o].Here) && r.units[o].To == 0 {
			holders = holders.plus(r.strength(o, anySide))
		}
	}
	if holders.most == 0 {
		return no
	}
	safe := yes
	for a := r.firstTo(mover.To); a != None; a = r.nodes[a].nextTo {
		if r.units[a].Side != mover.Side {
			threat := r.mark()
			attack := r.strength(a, mover.Side)
			safe = min(safe, not(r.since(threat, min(r.contends(a), attack.exceeds(holders), r.outstrips(a, attack, mover.There)))))
		}
	}
	return r.since(mark, safe)
}
