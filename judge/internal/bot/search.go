package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

const (
	triesPerUnit = 80
	mostTries    = 5000        // so that the search costs no more than in proportion to the units, on a vast map
	boldness     = 8 * percent // how much worse a plan the search will step to, at its start
)

// planner searches for a movement phase's orders.
type planner struct {
	*survey
	pieces  []piece
	plan    []int        // each piece's option
	exposed []mapdata.ID // our centres that a rival could enter
	replies []reply
	shunned mapdata.ID // the target of our own spell

	// These follow from the plan, and deploy fills them in.
	fronts  []front
	touched []mapdata.ID
	cargo   []int // by piece, 1 plus the index of the piece that it convoys
}

func (s *survey) move(sheet *draft) {
	units := slices.DeleteFunc(s.Mine(), func(u view.Unit) bool { return u.Sealed })
	if len(units) == 0 {
		return
	}
	p := &planner{
		survey: s, pieces: s.pieces(units, s.muster(units).targets),
		plan: make([]int, len(units)), cargo: make([]int, len(units)), fronts: make([]front, len(s.sites)),
	}
	for i := range p.pieces {
		p.fronts[p.pieces[i].here()].resident = 1 + i
		if p.pieces[i].promise != nil {
			p.plan[i] = len(p.pieces[i].options) - 1
		}
	}
	p.replies = s.foresee(len(units), p.theatre())
	for _, centre := range s.Map.Centres() {
		if site := &s.sites[centre]; site.ours() && site.attack[0] < one {
			p.exposed = append(p.exposed, centre)
		}
	}
	p.improve(boldness)
	cast, casting := p.bestCast()
	if casting {
		p.prepare(cast)
		p.improve(0)
	}
	p.rehearse()
	p.deploy()
	for i := range units {
		sheet.give(p.order(i))
	}
	if casting {
		sheet.give(p.castOrder(cast))
	}
}

// theatre marks the provinces in which a rival's order could matter to us.
func (p *planner) theatre() []bool {
	matters := slices.Clone(p.atlas.beside)
	for i := range p.pieces {
		for _, o := range p.pieces[i].options {
			matters[o.to.Province] = true
		}
	}
	for _, centre := range p.Map.Centres() {
		matters[centre] = matters[centre] || p.sites[centre].ours()
	}
	return matters
}

func (p *planner) chosen(i int) *option { return &p.pieces[i].options[p.plan[i]] }

// improve tries changes at random, and keeps those that lose less than an allowance that shrinks to nothing.
func (p *planner) improve(allowance fixed) {
	tries := min(mostTries, triesPerUnit*len(p.pieces))
	kept, worth := slices.Clone(p.plan), p.appraise()
	for try := range tries {
		p.vary()
		if slices.Equal(kept, p.plan) {
			continue
		}
		slack := allowance.times(max(0, one-ratio(3*try, 2*tries)))
		if tried := p.appraise(); tried > worth-upTo(p.rng, slack) {
			worth = tried
			copy(kept, p.plan)
		} else {
			copy(p.plan, kept)
		}
	}
}

// vary changes one piece's order, and often those of others that would go with it.
func (p *planner) vary() {
	i := p.rng.IntN(len(p.pieces))
	p.plan[i] = p.rng.IntN(len(p.pieces[i].options))
	o := p.chosen(i)
	for _, fleet := range o.carriers {
		p.plan[fleet] = 0
	}
	p.makeWay(i)
	for p.rng.IntN(2) == 0 {
		if !p.recruit(orders.Support, o.to.Province) {
			break
		}
	}
	if o.verb == orders.Move && p.rng.IntN(3) == 0 {
		p.recruit(orders.Move, p.pieces[i].here())
	}
}

// makeWay finds something else to do for a piece that was to end where piece i now is to.
func (p *planner) makeWay(i int) {
	to := p.chosen(i).to.Province
	for j := range p.pieces {
		other := &p.pieces[j]
		if j == i || p.chosen(j).to.Province != to || p.shares(&other.Unit, to) {
			continue
		}
		if support := other.option(orders.Support, to); support >= 0 && p.rng.IntN(2) == 0 {
			p.plan[j] = support
		} else if len(other.moves) > 0 {
			p.plan[j] = pick(p.rng, other.moves)
		}
	}
}

// recruit turns one more piece to supporting into, or moving to, a province, if any can.
func (p *planner) recruit(verb orders.Verb, to mapdata.ID) bool {
	first := p.rng.IntN(len(p.pieces))
	for n := range p.pieces {
		i := (first + n) % len(p.pieces)
		if !p.Map.Adjacent(p.pieces[i].here(), to) || p.chosen(i).to.Province == to {
			continue
		}
		if option := p.pieces[i].option(verb, to); option >= 0 && option != p.plan[i] {
			p.plan[i] = option
			return true
		}
	}
	return false
}

// order writes out a piece's part in the deployed plan.
func (p *planner) order(i int) board.Order {
	u, o := &p.pieces[i], p.chosen(i)
	switch {
	case u.promise != nil:
		return *u.promise
	case o.verb == orders.Move:
		return board.Order{Verb: orders.Move, Unit: u.Ref, To: o.to, ByConvoy: o.carriers != nil}
	case o.verb == orders.Change:
		return board.Order{Verb: orders.Change, Unit: u.Ref, Other: board.Ref{Kind: o.form, At: o.to}}
	case p.cargo[i] != 0:
		return p.aid(orders.Convoy, u, p.cargo[i]-1)
	case o.verb == orders.Support && p.fronts[o.helps].lead != 0:
		return p.aid(orders.Support, u, p.fronts[o.helps].lead-1)
	}
	return board.Order{Verb: orders.Hold, Unit: u.Ref}
}

func (p *planner) aid(verb orders.Verb, helper *piece, helped int) board.Order {
	order := board.Order{Verb: verb, Unit: helper.Ref, Other: p.pieces[helped].Ref}
	order.Other.Power = board.Nobody // its own is understood (R7.6)
	if o := p.chosen(helped); o.verb == orders.Move {
		order.To.Province = o.to.Province
	}
	return order
}
