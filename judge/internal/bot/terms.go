package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// mostDeals bounds what one power can make a bot remember.
const mostDeals = 20

// diplomat is a bot while it talks. It is given an observer's view, so that no word or silence of its can tell a secret.
type diplomat struct {
	Memory
	public *view.View
	policy policy
}

func (m Memory) diplomat(public *view.View, seed uint64) *diplomat {
	m = m.clone()
	rng := stream(seed, m.Power, "dislikes")
	for _, p := range public.Roster().Powers() {
		if p != m.Power {
			m.note(p, func(r *Record) { r.Dislike = rng.IntN(100) })
		}
	}
	return &diplomat{m, public, newPolicy(public, m)}
}

func (b *diplomat) holds(d deal.Deal) bool {
	return b.has(func(held *deal.Deal) bool { return held.Same(d) && !held.Ending })
}

// accepts reports whether the bot would agree to a proposal.
func (b *diplomat) accepts(d deal.Deal) bool { return b.holds(d) || b.canKeep(d) && b.serves(d) }

// agree takes on a deal. Peace is a deal of its own, so that it can outlast an alliance.
func (b *diplomat) agree(d deal.Deal) {
	if d.Kind == deal.Alliance {
		b.agree(deal.Deal{Kind: deal.Peace, With: d.With})
	}
	if !b.holds(d) {
		b.Deals = append(slices.DeleteFunc(b.Deals, d.Same), d)
	}
	b.note(d.With, func(r *Record) { r.Quiet, r.Breach = 0, "" })
}

// canKeep reports whether a deal squares with all the bot's others.
func (b *diplomat) canKeep(d deal.Deal) bool {
	held := 0
	for _, other := range b.Deals {
		if b.clash(d, other) || b.clash(other, d) {
			return false
		}
		if other.With == d.With {
			held++
		}
	}
	return held < mostDeals && !b.clash(d, d)
}

// clash reports whether keeping deal d would break deal e.
func (b *diplomat) clash(d, e deal.Deal) bool {
	if d.Kind == deal.Alliance && e.Peaceful() && e.With == d.Against {
		return true
	}
	for _, o := range d.Orders(b.public, b.Power) {
		sameUnit := func(other board.Order) bool {
			return other.Unit == o.Unit || other.To.Province != 0 && other.To == o.To
		}
		if e.BrokenBy(b.public, e.With, o) || o.Verb != orders.Permit && !d.Same(e) && slices.ContainsFunc(e.Orders(b.public, b.Power), sameUnit) {
			return true
		}
	}
	return false
}

// serves reports whether a deal is, or still is, to the bot's advantage.
func (b *diplomat) serves(d deal.Deal) bool {
	v, record := b.public, b.Records[d.With]
	if record.Broken > 1 || record.Broken > 0 && record.Grudge > attackGrudge {
		return false
	}
	friendly := !b.policy.enemies[d.With]
	switch d.Kind {
	case deal.Peace:
		return friendly && (b.holds(d) || !b.entangled(d.With))
	case deal.Alliance:
		return b.policy.enemies[d.Against] && b.serves(deal.Deal{Kind: deal.Peace, With: d.With})
	case deal.DMZ:
		outmatched := d.With != b.policy.leader && v.Centres(d.With) > v.Centres(b.Power)
		return (friendly || outmatched) && b.canSpare(d.At, d.With)
	case deal.Permit:
		return friendly || !d.Gives
	}
	if d.Gives {
		return friendly && b.worthHelping(d)
	}
	return d.To == 0 || v.Owners[d.To] != b.Power && !b.needed(d.At, d.To)
}

// entangled reports whether the bot or another power stands in one of the other's centres.
func (b *diplomat) entangled(other board.Power) bool {
	return slices.ContainsFunc(b.public.Units, func(u view.Unit) bool {
		owner := b.public.Owners[u.At.Province]
		return u.Power == b.Power && owner == other || u.Power == other && owner == b.Power
	})
}

// canSpare reports whether the bot can do without a province: it is empty, and no centre that the bot has or could soon take.
func (b *diplomat) canSpare(p mapdata.ID, partner board.Power) bool {
	v := b.public
	if slices.ContainsFunc(v.UnitsAt(p), func(u view.Unit) bool { return u.Power.Plays() }) {
		return false
	}
	if !v.Map.Province(p).Centre || v.Owners[p] == partner {
		return true
	}
	return v.Owners[p] != b.Power && !slices.ContainsFunc(v.Units, func(u view.Unit) bool {
		return u.Power == b.Power && v.Map.Distance(u.At.Province, p) <= inReach
	})
}

// worthHelping holds if the help hurts an enemy or aids a friend, and costs the bot no centre.
func (b *diplomat) worthHelping(d deal.Deal) bool {
	v := b.public
	if d.To != 0 && v.Owners[d.To] == b.Power || slices.ContainsFunc(d.By, func(p mapdata.ID) bool { return b.guards(p, d.To) }) {
		return false
	}
	hurtsEnemy := b.policy.enemies[v.Owners[d.To]] || slices.ContainsFunc(v.UnitsAt(d.To), func(u view.Unit) bool { return b.policy.enemies[u.Power] })
	return hurtsEnemy || b.atPeace(d.With) || v.Centres(d.With) <= v.Centres(b.Power) && !v.Map.Province(d.Into()).Centre
}

// guards reports whether the bot's unit in a province stands beside a centre of its own that a foe, other than one in a given place, could take.
func (b *diplomat) guards(at, besides mapdata.ID) bool {
	return slices.ContainsFunc(b.public.Map.Neighbours(at), func(p mapdata.ID) bool {
		return b.public.Owners[p] == b.Power && b.foesBeside(p, besides) > len(b.public.UnitsAt(p))
	})
}

// needed reports whether the bot's unit should stay in its province: to take it, or to guard it from a foe other than one in a given place.
func (b *diplomat) needed(at, besides mapdata.ID) bool {
	return b.public.Map.Province(at).Centre && (b.public.Owners[at] != b.Power || b.foesBeside(at, besides) > 0) || b.guards(at, besides)
}

func (b *diplomat) foesBeside(p, besides mapdata.ID) (n int) {
	for _, next := range b.public.Map.Neighbours(p) {
		for _, u := range b.public.UnitsAt(next) {
			if next != besides && u.Power.Plays() && u.Power != b.Power && !b.atPeace(u.Power) && b.public.Reaches(u, p) {
				n++
			}
		}
	}
	return n
}
