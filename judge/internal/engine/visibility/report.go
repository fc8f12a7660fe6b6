package visibility

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// reporter tells one viewer a phase's results.
type reporter struct {
	viewpoint // on the state before
	results   []state.Result
	refs      []board.Ref // each result's unit as the viewer numbers it; zero if it is not told
}

// Report is what the viewer is told of the phase that led from one state to the next.
func Report(before, after *state.State, log *state.Log, viewer board.Power) *view.Report {
	report := &view.Report{Played: before.Phase, After: View(after, viewer)}
	rep := reporter{viewpoint: viewpoint{before, viewpointOf(after, viewer).viewer}, results: log.Results, refs: make([]board.Ref, len(log.Results))}
	for _, i := range rep.numberTold() {
		r := &rep.results[i]
		if r.Order.Unit.Power == board.Humans && r.DislodgedBy == state.None {
			continue
		}
		result := rep.result(i)
		if blockers := report.After.UnitsAt(r.Order.Unit.At.Province); r.Order.Verb == orders.Build && r.Verdict == board.Blocked && len(blockers) > 0 {
			result.Cause = blockers[0].Ref
		}
		if result.Verdict == board.Barred && !result.Cause.IsZero() {
			result.Withholders = rep.withholders(i)
		}
		report.Results = append(report.Results, result)
	}
	for _, e := range log.Events {
		if e.Told.Has(rep.viewer) {
			report.Events = append(report.Events, e.Event)
		}
	}
	numberVictims(report.Events)
	return report
}

// numberVictims numbers the units of a stack that all meet one fate. Their events are in the stack's order.
func numberVictims(events []view.Event) {
	for _, fate := range []view.Happening{view.Sealed, view.Destroyed, view.Trapped} {
		var victims []*board.Ref
		for i := range events {
			if events[i].What == fate {
				victims = append(victims, &events[i].Unit)
			}
		}
		number(len(victims), func(i int) *board.Ref { return victims[i] })
	}
}

func (rep *reporter) told(i int) bool { return i != state.None && rep.results[i].Told.Has(rep.viewer) }

func (rep *reporter) ref(i int) board.Ref {
	if i == state.None {
		return board.Ref{}
	}
	return rep.refs[i]
}

// numberTold lists the results that are told, by power and then province, and numbers their units among themselves.
func (rep *reporter) numberTold() (told []int) {
	for i := range rep.results {
		if rep.told(i) {
			told = append(told, i)
			rep.refs[i] = rep.results[i].Order.Unit
			rep.refs[i].Number = 0
		}
	}
	// Permits and waives name no province, and come last.
	slices.SortStableFunc(told, func(a, b int) int {
		return cmp.Or(cmp.Compare(rep.refs[a].Power, rep.refs[b].Power), cmp.Compare(rep.refs[a].At.Province-1, rep.refs[b].At.Province-1))
	})
	if rep.Phase.Step != board.Adjustment {
		units := slices.DeleteFunc(slices.Clone(told), func(i int) bool { return rep.refs[i].IsZero() })
		number(len(units), func(n int) *board.Ref { return &rep.refs[units[n]] })
	}
	return told
}

func (rep *reporter) result(i int) view.Result {
	r := &rep.results[i]
	result := view.Result{
		Order: r.Order, Verdict: r.Verdict, Unordered: r.Unordered, Route: r.Route, Cause: rep.ref(r.Cause),
		Dislodged: r.DislodgedBy != state.None, DislodgedBy: rep.ref(r.DislodgedBy),
	}
	result.Order.Unit = rep.refs[i]
	if u := rep.Unit(r.Unit); u != nil {
		result.Unseen = rep.KnownHidden(u, rep.viewer)
	} else if r.Verdict == board.Built {
		result.Unseen = r.Order.Unit.Power.Nature().Unseen
	}
	switch r.Order.Verb {
	case orders.Move:
		result.Ours, result.Against = rep.force(i, r.Ours), rep.force(i, r.Against)
		rep.hideUnseenConvoy(i, &result)
		rep.hideUnseenObstacle(i, &result)
	case orders.Support, orders.Convoy:
		rep.hideUnseenHelped(i, &result)
	}
	return result
}
