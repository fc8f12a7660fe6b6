package sight

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// teller tells one viewer a phase's results.
type teller struct {
	lens    // on the state before
	results []state.Result
	refs    []board.Ref // each result's unit as the viewer numbers it; zero if it is not told
}

// Report is what the viewer is told of the phase that led from one state to the next.
func Report(before, after *state.State, log *state.Log, viewer board.Power) *view.Report {
	report := &view.Report{Played: before.Phase, After: View(after, viewer)}
	t := teller{lens: lens{before, lensOf(after, viewer).eyes}, results: log.Results, refs: make([]board.Ref, len(log.Results))}
	for _, i := range t.numberTold() {
		r := &t.results[i]
		if r.Order.Unit.Power == board.Humans && r.DislodgedBy == state.None {
			continue
		}
		result := t.result(i)
		if blockers := report.After.UnitsAt(r.Order.Unit.At.Province); r.Order.Verb == orders.Build && r.Verdict == board.Blocked && len(blockers) > 0 {
			result.Cause = blockers[0].Ref
		}
		report.Results = append(report.Results, result)
	}
	for _, e := range log.Events {
		if e.Told.Has(t.eyes) {
			report.Events = append(report.Events, e.Event)
		}
	}
	return report
}

func (t *teller) told(i int) bool { return i != state.None && t.results[i].Told.Has(t.eyes) }

func (t *teller) ref(i int) board.Ref {
	if i == state.None {
		return board.Ref{}
	}
	return t.refs[i]
}

// numberTold lists the results that are told, by power and then province, and numbers their units among themselves.
func (t *teller) numberTold() (told []int) {
	for i := range t.results {
		if t.told(i) {
			told = append(told, i)
			t.refs[i] = t.results[i].Order.Unit
			t.refs[i].Number = 0
		}
	}
	// Permits and waives name no province, and come last.
	slices.SortStableFunc(told, func(a, b int) int {
		return cmp.Or(cmp.Compare(t.refs[a].Power, t.refs[b].Power), cmp.Compare(t.refs[a].At.Province-1, t.refs[b].At.Province-1))
	})
	if t.Phase.Step != board.Adjustment {
		units := slices.DeleteFunc(slices.Clone(told), func(i int) bool { return t.refs[i].IsZero() })
		number(len(units), func(n int) *board.Ref { return &t.refs[units[n]] })
	}
	return told
}

func (t *teller) result(i int) view.Result {
	r := &t.results[i]
	result := view.Result{
		Order: r.Order, Verdict: r.Verdict, Unordered: r.Unordered, Route: r.Route, Cause: t.ref(r.Cause),
		Dislodged: r.DislodgedBy != state.None, DislodgedBy: t.ref(r.DislodgedBy),
	}
	result.Order.Unit = t.refs[i]
	if u := t.Unit(r.Unit); u != nil {
		result.Unseen = t.KnownHidden(u, t.eyes)
	} else if r.Verdict == board.Built {
		result.Unseen = r.Order.Unit.Power.Nature().Unseen
	}
	switch r.Order.Verb {
	case orders.Move:
		result.Ours, result.Against = t.force(i, r.Ours), t.force(i, r.Against)
		t.veilVoyage(i, &result)
	case orders.Support, orders.Convoy:
		t.veilHelp(i, &result)
	}
	return result
}

// veilVoyage keeps quiet about a convoy to a neighbour that only unseen fleets gave.
func (t *teller) veilVoyage(i int, result *view.Result) {
	o := &result.Order
	if result.Route != view.ByConvoy || !t.Map.Adjacent(o.Unit.At.Province, o.To.Province) {
		return
	}
	for f := range t.results {
		if t.results[f].Helps == i && t.results[f].Order.Verb == orders.Convoy && t.told(f) {
			return
		}
	}
	result.Route = ""
}

// veilHelp withholds a verdict that would say whether an unseen unit had the order that was helped (R11.3).
func (t *teller) veilHelp(i int, result *view.Result) {
	r, other := &t.results[i], &result.Order.Other
	if t.told(r.Helps) {
		other.Number = min(other.Number, 1) * t.refs[r.Helps].Number
		return
	}
	if t.eyes == board.GM || t.Rules.Variant == board.Standard {
		return
	}
	if !t.privy(r.Order.Unit.Power) {
		// The sender's sheet may have filled these in from what it saw.
		other.Kind, other.Number, other.At.Coast, result.Order.To.Coast = 0, 0, 0, 0
	}
	ownFault := r.Order.Verb == orders.Support && (r.Verdict == board.Barred || r.Verdict == board.Cursed)
	if !ownFault && (r.Helps != state.None || !t.plainlyVoid(r)) {
		result.Verdict, result.Cause = board.Untold, board.Ref{}
	}
}

// plainlyVoid reports whether the viewer can tell, from the orders told, that a support or convoy helped nobody.
func (t *teller) plainlyVoid(r *state.Result) bool {
	other := r.Order.Other
	var fitting board.Power
	for o := range t.results {
		seen := &t.results[o].Order
		if !t.told(o) || seen.Unit.At.Province != other.At.Province {
			continue
		}
		terrain := t.Map.Province(other.At.Province).Terrain
		if terrain != mapdata.HighSea && (terrain != mapdata.Sea || !seen.Unit.Power.Nature().Stacks || t.privy(seen.Unit.Power)) {
			return true // nothing unseen can have stood beside it
		}
		moves := seen.Verb == orders.Move && seen.To.Province == r.Order.To.Province
		if r.Verdict == board.Ambiguous && t.privy(r.Order.Unit.Power) && moves && (other.Kind == 0 || other.Kind == seen.Unit.Kind) {
			if fitting != board.Nobody && fitting != seen.Unit.Power {
				return true
			}
			fitting = seen.Unit.Power
		}
	}
	return other.Power == t.eyes
}
