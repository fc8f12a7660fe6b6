package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/orders"
)

const (
	rehearsals = 16           // plans that are adjudicated, besides the first
	closeCall  = 15 * percent // how much worse the estimate may think a plan that is worth adjudicating
	batch      = 8            // replies, after each of which a plan that is behind is dropped
)

// rehearse adjudicates the plan and its close rivals against the sampled replies, and keeps the best.
// The estimate cannot see a support that we cut, a battle head to head, or two risks that exclude each other.
func (p *planner) rehearse() {
	kept, estimate := slices.Clone(p.plan), p.appraise()
	var best []fixed
	for tries, left := 0, rehearsals; left > 0 && tries < 20*rehearsals; tries++ {
		p.vary()
		if p.differsInBattle(kept) && p.appraise() > estimate-closeCall {
			left--
			if best == nil {
				best = p.resultsOf(kept)
			}
			if results := p.results(best); results != nil {
				best, estimate = results, p.appraise()
				copy(kept, p.plan)
			}
		}
		copy(p.plan, kept)
	}
}

// differsInBattle reports whether the plan departs from another at a province that a rival holds or attacks.
func (p *planner) differsInBattle(other []int) bool {
	for i := range p.pieces {
		if o := p.chosen(i); p.plan[i] != other[i] && p.sites[max(o.helps, o.target())].defence[0] < one {
			return true
		}
	}
	return false
}

func (p *planner) resultsOf(plan []int) []fixed {
	defer func(own []int) { p.plan = own }(p.plan)
	p.plan = plan
	return p.results(nil)
}

// results gives the plan's worth against each reply. Given those of another plan, it gives nil unless it does better.
func (p *planner) results(toBeat []fixed) []fixed {
	p.deploy()
	ours := p.asUnits()
	classic := p.Rules.Rulebook == 1971
	results, lead := make([]fixed, len(p.replies)), fixed(0)
	for n, reply := range p.replies {
		copy(reply, ours)
		results[n] = p.worthOf(reply, resolve.Resolve(reply, p.Map.Len(), resolve.Rules{EveryRoute: classic, SpareSupport: classic}))
		if toBeat == nil {
			continue
		}
		lead += results[n] - toBeat[n]
		if (n+1)%batch == 0 && lead <= 0 {
			return nil
		}
	}
	return results
}

// asUnits writes the deployed plan as the adjudicator takes it. An ally's promised support is counted as the unit's own strength.
func (p *planner) asUnits() []resolve.Unit {
	units := make([]resolve.Unit, len(p.pieces))
	for i := range p.pieces {
		u, o := &p.pieces[i], p.chosen(i)
		units[i] = resolve.Unit{
			Side: uint8(p.Viewer), Strength: int(u.strength / one), At: u.here(), Here: p.company(&u.Unit, u.here()), Supports: resolve.None,
		}
		switch o.verb {
		case orders.Support:
			units[i].Supports = p.fronts[o.helps].lead - 1
		case orders.Move:
			units[i].To, units[i].There = o.to.Province, p.company(&u.Unit, o.to.Province)
			units[i].Direct, units[i].Aloft = o.carriers == nil && !o.aloft, o.aloft
			if o.carriers != nil {
				units[i].Routes = [][]int{o.carriers}
			}
		}
	}
	return units
}

// worthOf values an adjudicated season in the terms of the estimate.
func (p *planner) worthOf(units reply, outcomes []resolve.Outcome) (worth fixed) {
	for i := range p.pieces {
		u, o := &p.pieces[i], p.chosen(i)
		if o.verb == orders.Move && outcomes[i].Verdict != board.Moved {
			o = &u.options[0]
		}
		worth += o.post
		if outcomes[i].DislodgedBy == resolve.None {
			worth += p.takings(u, &p.sites[o.to.Province])
		} else {
			worth -= routCost(u)
		}
	}
	for i := len(p.pieces); i < len(units); i++ {
		switch by := outcomes[i].DislodgedBy; {
		case outcomes[i].Verdict == board.Moved:
			worth -= p.sites[units[i].To].loss.times(p.urgency())
		case by == resolve.None || by >= len(p.pieces):
		case units[i].Side == uint8(board.Humans):
			worth += clearedWorth
		default:
			worth += routWorth * fixed(units[i].Strength)
		}
	}
	return worth
}
