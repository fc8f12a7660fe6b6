package phase

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/spell"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
)

// endSeason does what follows a season's retreats (R5, R13.4).
func endSeason(c *state.Change) {
	if c.Phase.Season != board.Autumn {
		spell.Expire(c)
		return
	}
	before := slices.Clone(c.Standings)
	for i := range c.Units {
		occupy(c, &c.Units[i])
	}
	c.Count()
	c.Tell(state.Everyone, view.Event{What: view.Counted, N: c.Phase.Year})
	for _, p := range c.Roster().Powers() {
		if c.Standings[p].Centres == 0 {
			eliminate(c, p, before[p].Centres > 0)
		}
	}
	spell.Expire(c)
	c.Winner = winner(&c.State)
	if c.Winner != board.Nobody {
		c.Tell(state.Everyone, view.Event{What: view.Won, Power: c.Winner, N: int(c.Standings[c.Winner].Centres)})
	}
}

// occupy gives u's power the centre that it stands in, or lays it waste if u is an Outer God.
func occupy(c *state.Change, u *state.Unit) {
	centre := u.At.Province
	owner := c.Owners[centre]
	if owner == u.Power || !c.Map.Province(centre).Centre || u.Power == board.Humans {
		return
	}
	taken := view.Event{What: view.Captured, Power: u.Power, Other: owner, At: centre}
	gainer, told := u.Power, state.Everyone
	if u.Kind == board.OuterGod {
		taken.What, gainer = view.Razed, board.Nobody
	}
	switch {
	case owner == gainer:
		return
	case owner != board.Nobody:
		c.Appear(u) // R11.2 d
		if i := slices.IndexFunc(c.Results, func(r state.Result) bool { return r.Unit == u.ID }); i >= 0 {
			show(c, i)
		}
	case !u.Shown:
		told = c.Seers(u)
		if told != state.Everyone {
			c.Secrets = append(c.Secrets, state.Secret{At: centre, Known: told}) // R11.4
		}
	}
	c.Give(centre, gainer)
	c.Tell(told, taken)
}

// eliminate ends a power with no centres (R5.3). In standard Diplomacy its units wait for Winter.
func eliminate(c *state.Change, p board.Power, hadCentres bool) {
	owned := func(u state.Unit) bool { return u.Owner == p }
	if hadCentres || slices.ContainsFunc(c.Units, owned) {
		c.Tell(state.Everyone, view.Event{What: view.Eliminated, Power: p})
	}
	if !c.Ruleset().Spells {
		return
	}
	spell.End(c, func(e state.Effect) bool { return e.Spell == board.Dominate && e.Power == p })
	for _, u := range slices.Clone(c.Units) {
		if owned(u) {
			c.Remove(u.ID)
		}
	}
	c.Standings[p].Spells, c.Standings[p].Returns = nil, 0
}

// winner is who has won after a count, if anyone (R5.4).
func winner(s *state.State) board.Power {
	var leaders []board.Power
	for _, p := range s.Roster().Powers() {
		if s.Standings[p].Rank == 0 {
			leaders = append(leaders, p)
		}
	}
	most := s.Standings[leaders[0]].Centres
	tied := slices.ContainsFunc(s.Roster().Powers(), func(p board.Power) bool { return p != leaders[0] && s.Standings[p].Centres == most })
	switch last := s.Ruleset().LastYear; {
	case last != 0 && s.Phase.Year >= last:
		return leaders[s.Lots(forVictory).IntN(len(leaders))]
	case int(most) >= s.Map.Victory() && !tied:
		return leaders[0]
	}
	return board.Nobody
}
