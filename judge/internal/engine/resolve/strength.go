package resolve

// anySide excludes no side's supports.
const anySide = 0

// strength is u's own with its supports, leaving out those given by one side.
func (r *resolver) strength(u int, without uint8) span {
	total := exactly(r.units[u].Strength)
	for s := r.nodes[u].firstSupporter; s != None; s = r.nodes[s].nextSupporter {
		if r.units[s].Side != without {
			total = total.plus(exactly(r.units[s].Strength).when(r.known(s)))
		}
	}
	return total
}

// stays is whether occupant o is still there to resist u.
func (r *resolver) stays(o, u int) truth {
	if r.units[o].To == 0 {
		return yes
	}
	mark := r.mark()
	return r.since(mark, max(r.headToHead(u, o), not(r.known(o))))
}

// attack is u's strength against whatever stays in its way. No side dislodges
// its own unit, or helps another to.
func (r *resolver) attack(u int) span {
	mover := &r.units[u]
	mark := r.mark()
	resisted, side := no, uint8(anySide)
	for o := r.firstAt(mover.To); o != None; o = r.nodes[o].nextAt {
		if !mover.There.Admits(r.units[o].Here) {
			resisted, side = max(resisted, r.stays(o, u)), r.units[o].Side
		}
	}
	if resisted == no {
		return r.strength(u, anySide)
	}
	if side != mover.Side && !r.supportedBy(u, side) {
		r.since(mark, yes) // it is as strong whether or not anything stays
		return r.strength(u, anySide)
	}
	var strength span
	if side != mover.Side {
		strength = r.strength(u, side)
	}
	if resisted == maybe {
		strength.most = r.strength(u, anySide).most
	}
	return strength
}

func (r *resolver) supportedBy(u int, side uint8) bool {
	for s := r.nodes[u].firstSupporter; s != None; s = r.nodes[s].nextSupporter {
		if r.units[s].Side == side {
			return true
		}
	}
	return false
}

// hold is the strength that keeps u out: one sum for a lone unit and a stack (R9.2).
func (r *resolver) hold(u int) (total span) {
	mover := &r.units[u]
	for o := r.firstAt(mover.To); o != None; o = r.nodes[o].nextAt {
		switch occupant := &r.units[o]; {
		case mover.There.Admits(occupant.Here):
		case occupant.To == 0:
			total = total.plus(r.strength(o, anySide))
		default: // a failed mover has no support
			total = total.plus(exactly(occupant.Strength).when(r.stays(o, u)))
		}
	}
	return total
}

// defence is o's strength head to head with u. A side's support never counts
// against its own unit leaving a High Sea (R7.2).
func (r *resolver) defence(o, u int) span {
	if r.units[u].Here == Everyone {
		return r.strength(o, r.units[u].Side)
	}
	return r.strength(o, anySide)
}

// prevention is the strength with which u keeps other movers out.
func (r *resolver) prevention(u int) span {
	return r.strength(u, anySide).when(r.contends(u))
}
