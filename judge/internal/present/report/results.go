package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

const unseenPart = "something unseen took part"

// plainVerdicts are those whose words depend on nothing else.
var plainVerdicts = map[board.Verdict]string{
	board.Supported: "support given",
	board.Convoyed:  "convoy given",
	board.Changed:   "changed form",
	board.Built:     "built",
	board.Waived:    "build not used",
	board.Permitted: "passage allowed",
	board.Untold:    "result not shown: it may have helped an unseen unit",
	board.Unneeded:  "not needed: the unit went overland",
	board.NoRoute:   "failed: no chain of fleets was ordered to carry it",
	board.Ambiguous: "void: it fitted the orders of several powers' units, and did not name the power",
}

func (w *writer) resultsOf(r *view.Report, p board.Power) doc.List {
	var items doc.List
	for i := range r.Results {
		res := &r.Results[i]
		if res.Order.Unit.Power != p {
			continue
		}
		it := doc.Item{Tone: doc.Good, Term: r.After.Format(res.Order), Says: w.outcome(r, res)}
		switch {
		case res.Verdict.Failed() || res.Dislodged:
			it.Tone = doc.Bad
		case res.Verdict == board.Untold || res.Unordered:
			it.Tone = doc.Neutral
		}
		items = append(items, it)
	}
	return items
}

// outcome says what came of an order and why.
func (w *writer) outcome(r *view.Report, res *view.Result) string {
	var clauses []string
	if !res.Dislodged || res.Verdict != board.Held {
		clauses = append(clauses, w.verdict(r, res))
	}
	if res.Dislodged {
		clauses = append(clauses, w.dislodgement(r, res))
	}
	says := strings.Join(clauses, "; ")
	if res.Unordered && res.Order.Unit.Power != board.Humans {
		says += " (no order given)"
	}
	if p := res.Order.Unit.Power; res.Unseen && p != w.me && w.sight(p) != "" {
		says = "(" + w.sight(p) + ") " + says
	}
	return says
}

func (w *writer) verdict(r *view.Report, res *view.Result) string {
	switch res.Verdict {
	case board.Held:
		return w.held(r, res)
	case board.Moved:
		return w.moved(r, res)
	case board.Disbanded:
		if r.Played.Step == board.Adjustment {
			return "removed"
		}
		return "disbanded"
	case board.Bounced:
		return w.defeat("bounced", res)
	case board.Repelled:
		return w.defeat("repelled", res)
	case board.Opposed:
		return w.defeat("stopped head to head", res)
	}
	return cmp.Or(plainVerdicts[res.Verdict], w.obstacle(res), string(res.Verdict))
}

func (w *writer) held(r *view.Report, res *view.Result) string {
	var attackers []string
	for i := range r.Results {
		if other := &r.Results[i]; other.Verdict == board.Repelled && other.Order.To.Province == res.Order.Unit.At.Province {
			attackers = append(attackers, w.unit(other.Order.Unit))
		}
	}
	if len(attackers) == 0 {
		return "held"
	}
	return "held off " + wording.Series(attackers, "and")
}

var routeWords = map[view.Route]string{
	view.ByConvoy: " by convoy", view.ByAir: " by air", view.ByGate: " through a gate", view.ByCanal: " through the canal",
}

func (w *writer) moved(r *view.Report, res *view.Result) string {
	says := "moved"
	if r.Played.Step == board.Retreat {
		says = "retreated"
	}
	if to := res.Order.To.Province; res.Order.Unit.Power == w.me && to != 0 {
		says += " to " + w.v.Map.Province(to).Name
	}
	says += routeWords[res.Route]
	if res.Against.Unit.IsZero() {
		return says
	}
	for i := range r.Results {
		if ally := &r.Results[i]; ally.Verdict == board.Moved && ally.Order.To == res.Order.To && ally.Ours.Strength() > res.Ours.Strength() {
			return says + " behind " + w.v.Name(ally.Order.Unit) + ", which won the battle"
		}
	}
	fate := " and dislodged "
	if res.Against.Unit.Power == board.Humans {
		fate = " and destroyed "
	}
	says += fate + w.unit(res.Against.Unit) + ", " + strengths(res.Ours, res.Against)
	return w.explained(says, res, res.Ours.Strength() > res.Against.Strength())
}

func (w *writer) defeat(how string, res *view.Result) string {
	if res.Against.Unit.IsZero() {
		return w.explained(fmt.Sprintf("%s by %s, with a strength of %d", how, unseenUnit, res.Ours.Strength()), res, true)
	}
	says := how + ", " + strengths(res.Ours, res.Against) + " (" + w.unit(res.Against.Unit) + ")"
	return w.explained(says, res, res.Ours.Strength() <= res.Against.Strength())
}

// explained adds the supports that were lost, and owns up if the figures do not account for the result.
func (w *writer) explained(says string, res *view.Result, addsUp bool) string {
	clauses := append([]string{says}, each(slices.Concat(res.Ours.Lost, res.Against.Lost), w.lostSupport)...)
	if !addsUp {
		clauses = append(clauses, unseenPart)
	}
	return strings.Join(clauses, "; ")
}

func strengths(ours, theirs view.Force) string {
	return fmt.Sprintf("%d against %d", ours.Strength(), theirs.Strength())
}

func (w *writer) lostSupport(lost view.LostSupport) string {
	support := "a support"
	if !lost.Supporter.IsZero() {
		support = w.code(lost.Supporter.At.Province) + "'s support"
	}
	switch {
	case lost.Why == board.Cursed:
		return support + " was cut by the curse"
	case lost.Why == board.Barred:
		return support + " was barred at the canal"
	case lost.Why == board.Paradox:
		return support + " was cut to settle a paradox"
	case lost.Why == board.OwnUnit:
		return support + " does not count against its own power"
	case lost.CutBy.IsZero():
		return support + " was cut by " + unseenUnit
	}
	return support + " was cut from " + w.code(lost.CutBy.At.Province)
}

func (w *writer) dislodgement(r *view.Report, res *view.Result) string {
	says := "dislodged by " + w.unit(res.DislodgedBy)
	if res.Order.Unit.Power == board.Humans {
		says = "destroyed by " + w.unit(res.DislodgedBy)
	}
	for i := range r.Results {
		attack := &r.Results[i]
		if attack.Order.Unit != res.DislodgedBy || attack.Verdict != board.Moved || attack.Against.Unit.IsZero() {
			continue
		}
		says += ", " + strengths(attack.Ours, attack.Against)
		if attack.Ours.Strength() <= attack.Against.Strength() {
			says += "; " + unseenPart
		}
	}
	return says
}

// obstacle explains a failure that no contest of strength decided.
func (w *writer) obstacle(res *view.Result) string {
	verb, cause := res.Order.Verb, w.unit(res.Cause)
	switch res.Verdict {
	case board.OwnUnit:
		return w.ownUnit(res)
	case board.Disrupted:
		return w.disrupted(res)
	case board.Paradox:
		if verb == orders.Support {
			return "cut to settle a paradox"
		}
		return "failed: the convoy was part of a paradox, which stops it"
	case board.Barred:
		if len(res.Withholders) == 0 {
			return "barred at the canal, for want of a permit"
		}
		return "barred at the canal: " + wording.Series(each(res.Withholders, w.unit), "and") + " gave no permit"
	case board.Blocked:
		if verb == orders.Build {
			return "not built: " + cause + " stood there"
		}
		return "blocked: it could not fly over " + cause
	case board.Cursed:
		if verb == orders.Support {
			return "cut by the " + board.Curse.Lore().Name
		}
		return "stopped by the " + board.Curse.Lore().Name
	case board.Cut:
		if res.Dislodged && (res.Cause.IsZero() || res.Cause == res.DislodgedBy) {
			return "cut"
		}
		return "cut by " + cause
	case board.Void:
		return w.void(res.Order)
	case board.Interrupted:
		return "not changed: " + cause + " attacked it"
	case board.Clashed:
		return "disbanded: " + cause + " retreated there too"
	}
	return ""
}

func (w *writer) ownUnit(res *view.Result) string {
	blocker := cmp.Or(res.Against.Unit, res.Cause)
	switch {
	case blocker.IsZero():
		return "stopped: a power does not dislodge its own unit"
	case blocker.Power == w.me:
		return "stopped by your own " + w.v.Name(blocker) + ", which was still there"
	}
	return "stopped by " + w.whose(blocker.Power) + " own " + w.v.Name(blocker)
}

func (w *writer) disrupted(res *view.Result) string {
	switch {
	case res.Dislodged && res.Order.Verb == orders.Convoy:
		return "convoy broken"
	case res.Cause.IsZero():
		return "convoy broken: one of its fleets was dislodged"
	}
	return "convoy broken: " + w.unit(res.Cause) + " was dislodged"
}

func (w *writer) void(o board.Order) string {
	from := w.code(o.Other.At.Province)
	switch {
	case o.Verb == orders.Convoy:
		return "void: no army went this way from " + from + " to " + w.code(o.To.Province)
	case o.To.Province == 0:
		return "void: no such unit was holding in " + from
	}
	return "void: no such move was made from " + from + " to " + w.code(o.To.Province)
}
