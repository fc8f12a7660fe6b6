package report

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
)

// events puts events into sentences. A power's starting units make one
// sentence between them, as do its drawn spells and the centres that it took.
func (w *writer) events(events []view.Event) doc.List {
	var items doc.List
	for i, e := range events {
		if e.What == view.Routed && e.Unit.Power == board.Humans {
			continue // its own result says so
		}
		group := events[i : i+1]
		if e.What == view.Placed || e.What == view.Drawn || e.What == view.Captured {
			alike := func(other view.Event) bool { return other.What == e.What && other.Power == e.Power }
			if slices.ContainsFunc(events[:i], alike) {
				continue
			}
			group = filter(events, alike)
		}
		items = append(items, doc.Item{Tone: w.bearing(e), Says: wording.Sentence(w.happening(group))})
	}
	return items
}

// bearing says whether an event is good or bad for the reader, or not about them.
func (w *writer) bearing(e view.Event) doc.Tone {
	var gainer, loser board.Power
	switch e.What {
	case view.Cast, view.Summoned, view.Captured, view.Won, view.Placed:
		gainer = e.Power
	case view.Dominated, view.Razed:
		gainer, loser = e.Power, e.Other
	case view.Destroyed, view.Sealed, view.Exposed, view.Stranded, view.Trapped, view.Routed:
		loser = e.Unit.Power
	case view.Fizzled, view.Smothered, view.Contested, view.NotCast, view.Banished, view.Eliminated, view.Displaced:
		loser = e.Power
	}
	switch w.me {
	case loser:
		return doc.Bad
	case gainer:
		return doc.Good
	}
	return doc.Neutral
}

func (w *writer) happening(group []view.Event) string {
	e := group[0]
	who := w.who(e.Power)
	switch e.What {
	case view.Placed:
		return who + " started with " + wording.Series(each(group, func(e view.Event) string { return w.v.Name(e.Unit) }), "and")
	case view.Chosen:
		if e.N < 1 || e.N > len(ranks) {
			return "the judge drew " + w.whose(e.Power) + " set-up by lot"
		}
		return who + " got the " + ranks[e.N-1] + " choice of set-up"
	case view.Displaced:
		return w.unit(e.Unit) + " started there because " + w.place(e.At) + " was taken"
	case view.Drawn:
		return "the judge drew " + w.whose(e.Power) + " spells by lot: " + commas(each(group, func(e view.Event) string { return string(e.Spell) }))
	case view.Trapped:
		return w.unit(e.Unit) + " had nowhere to retreat, and was disbanded"
	case view.Routed:
		return w.unit(e.Unit) + " never retreats, so it was disbanded"
	case view.Captured:
		return who + " took " + w.captures(group)
	case view.Razed:
		return w.whose(e.Power) + " Outer God laid waste " + w.whose(e.Other) + " centre " + w.place(e.At) + ", which is now neutral"
	case view.Discovered:
		return w.place(e.At) + " turned out to belong to " + who
	case view.Counted:
		return fmt.Sprintf("the centres were counted after Autumn %d", e.N)
	case view.Eliminated:
		return who + " had no centres left, and went out of the game"
	case view.Won:
		return who + " won the game, with " + wording.Count(e.N, "centre")
	}
	return w.sorcery(e)
}

var ranks = [...]string{"first", "second", "third"}

// captures lists centres, with those from one loser together.
func (w *writer) captures(group []view.Event) string {
	var parts []string
	for _, loser := range append([]board.Power{board.Nobody}, w.powers()...) {
		taken := filter(group, func(e view.Event) bool { return e.Other == loser || !e.Other.Plays() && !loser.Plays() })
		if len(taken) == 0 {
			continue
		}
		part := wording.Series(each(taken, func(e view.Event) string { return w.place(e.At) }), "and")
		if loser.Plays() {
			part += " from " + w.who(loser)
		}
		parts = append(parts, part)
	}
	if last := len(parts) - 1; last > 0 {
		parts[last] = "and " + parts[last]
	}
	return strings.Join(parts, "; ")
}

func (w *writer) sorcery(e view.Event) string {
	who, whose, unit := w.who(e.Power), w.whose(e.Power), w.unit(e.Unit)
	spell := whose + " " + e.Spell.Lore().Name
	switch e.What {
	case view.Cast:
		if e.Unit.IsZero() {
			unit = who
		}
		return unit + " cast " + spellName(e.Spell) + w.target(e)
	case view.Fizzled:
		return spell + w.target(e) + " found nothing to act on, and is spent"
	case view.Smothered:
		return spell + " is spent and did nothing, because " + unit + " was dislodged"
	case view.Contested:
		return spell + w.target(e) + " failed, because a rival cast it there too"
	case view.NotCast:
		return spell + " was not cast, and is not spent: " + unit + " was ordered to do something other than hold or support"
	case view.Destroyed:
		return unit + " was destroyed by " + e.Spell.Lore().Name
	case view.Banished:
		return fmt.Sprintf("%s Great Old One was banished, and may be built again from Winter %d", whose, e.N)
	case view.Sealed:
		return whose + " barrier sealed " + unit
	case view.Dominated:
		if e.Unit.IsZero() {
			return who + " took control of a unit of " + w.who(e.Other)
		}
		return who + " took control of " + w.whose(e.Other) + " " + w.v.Name(e.Unit)
	case view.Summoned:
		return who + " summoned an Outer God" + w.standingIn(e.Unit)
	case view.Exposed:
		return whose + " powder revealed " + unit
	case view.GateShown:
		return whose + " gate between " + w.place(e.At) + " and " + w.place(e.To) + " was seen, and anyone may now use it"
	case view.GateSensed:
		return w.name(e.Power) + " casts gate (???) - ???: something unseen went through a secret gate"
	case view.Ended:
		return w.ending(e)
	case view.Stranded:
		return unit + " could fly no longer, had nowhere to stand, and was lost"
	}
	return string(e.What)
}

func (w *writer) target(e view.Event) string {
	switch {
	case e.To == 0:
		return ""
	case e.Spell.Lore().Aim == board.AtLink:
		return " towards " + w.place(e.To)
	}
	return " on " + w.place(e.To)
}

func (w *writer) standingIn(u board.Ref) string {
	if u.IsZero() {
		return ""
	}
	return " in " + w.place(u.At.Province)
}
