package phase

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/engine/visibility"
	"cthulhoid/orders"
)

// winterDue reports whether a Winter is played: if anyone has something to order, or may have unseen (R1.4).
func winterDue(c *state.Change) bool {
	if c.Ruleset().Secrets && slices.ContainsFunc(c.Units, func(u state.Unit) bool { return c.Hidden(&u) }) {
		return true
	}
	powers := c.Roster().Powers()
	if slices.ContainsFunc(powers, func(p board.Power) bool { return c.Balance(p) < 0 }) {
		return true
	}
	return slices.ContainsFunc(powers, func(p board.Power) bool {
		return c.Balance(p) > 0 && len(visibility.View(&c.State, p).Buildable()) > 0
	})
}

// adjust plays a Winter (R5.1, R5.2). Everyone's orders take effect at once.
func adjust(before *state.State, c *state.Change, given *Orders) {
	var builds []board.Order
	for _, p := range c.Roster().Powers() {
		for _, o := range inOrder(given.Given[p]) {
			switch o.Verb {
			case orders.Build:
				builds = append(builds, o)
			case orders.Waive:
				c.Results = append(c.Results, state.NewResult(o, 0, board.Waived, state.Private(p)))
			default:
				if i := named(before, p, o.Unit); i != state.None {
					remove(before, c, &before.Units[i], false)
				}
			}
		}
		for c.Balance(p) < 0 {
			remove(before, c, expendable(&c.State, p), true)
		}
	}
	for _, o := range builds {
		build(before, c, o)
	}
}

func remove(before *state.State, c *state.Change, u *state.Unit, unordered bool) {
	r := state.NewResult(board.Order{Verb: orders.Disband, Unit: u.Ref(), Removal: true}, u.ID, board.Disbanded, before.Watchers(u))
	r.Unordered = unordered
	c.Results = append(c.Results, r)
	c.Remove(u.ID)
}

// expendable is the unit that a power loses if it orders no removal.
func expendable(s *state.State, p board.Power) *state.Unit {
	units := slices.DeleteFunc(slices.Clone(s.Units), func(u state.Unit) bool { return u.Owner != p || u.Kind.Upkeep() == 0 })
	name := func(u state.Unit) string { return strings.ToLower(s.Map.Province(u.At.Province).Name) }
	first := slices.MinFunc(units, func(a, b state.Unit) int {
		return cmp.Or(
			trueLast(a.Kind.Great(), b.Kind.Great()),
			trueLast(a.Power != p, b.Power != p),
			cmp.Compare(remoteness(s, b), remoteness(s, a)),
			trueLast(a.Kind != board.Fleet, b.Kind != board.Fleet),
			cmp.Compare(name(a), name(b)),
			cmp.Compare(b.ID, a.ID),
		)
	})
	return &first
}

// trueLast sorts whatever is true after whatever is false.
func trueLast(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// remoteness is how far u is from the nearest centre that its owner has.
func remoteness(s *state.State, u state.Unit) int {
	nearest := math.MaxInt
	for _, centre := range s.Map.Centres() {
		if s.Owners[centre] == u.Owner {
			nearest = min(nearest, s.Map.Distance(u.At.Province, centre))
		}
	}
	return nearest
}

// build adds a unit, unless one that its builder could not see stands there (R11.2 b).
func build(before *state.State, c *state.Change, o board.Order) {
	p := o.Unit.Power
	r := state.NewResult(o, 0, board.Built, c.Watchers(&state.Unit{At: o.Unit.At, Kind: o.Unit.Kind, Owner: p, Power: p}))
	for _, blocker := range before.In(o.Unit.At.Province) {
		r.Verdict = board.Blocked
		if u := c.Unit(blocker.ID); u != nil {
			c.Appear(u)
		} else if i := slices.IndexFunc(c.Results, func(gone state.Result) bool { return gone.Unit == blocker.ID }); i >= 0 {
			c.Results[i].Told, r.Cause = state.Everyone, i
		}
	}
	if r.Verdict == board.Built {
		r.Unit = c.Add(o.Unit).ID
		if o.Unit.Kind.Great() {
			c.Standings[p].Returns = 0
		}
	}
	c.Results = append(c.Results, r)
}
