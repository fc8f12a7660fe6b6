package visibility

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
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
		t.veilObstacle(i, &result)
	case orders.Support, orders.Convoy:
		t.veilHelp(i, &result)
	}
	return result
}
