package bot

import (
	"cmp"
	"slices"

	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/mapdata"
)

const (
	samples  = 32
	teamwork = 30 * percent // the chance that a rival's unit looks first for a friend's attack to support
)

// A reply is one guess at the rivals' orders, as the adjudicator takes them. Its first units are left blank, for ours.
type reply []resolve.Unit

// foresee samples replies from the rivals that could affect some provinces, and notes the odds that they give.
func (s *survey) foresee(ours int, matters []bool) []reply {
	near := slices.DeleteFunc(slices.Clone(s.rivals), func(r rival) bool {
		return !slices.ContainsFunc(r.aims, func(a aim) bool { return matters[a.at] })
	})
	slices.SortStableFunc(near, func(a, b rival) int { return cmp.Compare(a.Power, b.Power) })
	var sides [][]*rival
	for i := range near {
		if i == 0 || near[i].Power != near[i-1].Power {
			sides = append(sides, nil)
		}
		sides[len(sides)-1] = append(sides[len(sides)-1], &near[i])
	}
	g := guesser{survey: s, bound: make([]int, len(s.sites))}
	replies := make([]reply, samples)
	for n := range replies {
		g.reply = make(reply, ours, ours+len(near))
		for _, side := range sides {
			g.order(side)
		}
		replies[n] = g.reply
	}
	s.countOdds(replies, ours)
	return replies
}

// guesser builds a reply, one side at a time.
type guesser struct {
	*survey
	reply reply
	units []*rival // the side's that are present, as they stand in the reply
	bound []int    // by province, 1 plus the index of the side's unit that is to end there
}

func (g *guesser) order(side []*rival) {
	first := len(g.reply)
	g.units = g.units[:0]
	clear(g.bound)
	g.rng.Shuffle(len(side), func(i, j int) { side[i], side[j] = side[j], side[i] })
	for _, r := range side {
		if r.present == one || upTo(g.rng, one) < r.present {
			g.units = append(g.units, r)
			g.reply = append(g.reply, g.choose(r))
			g.bound[cmp.Or(g.reply[len(g.reply)-1].To, r.At.Province)] = len(g.reply)
		}
	}
	// Nobody walks into a friend who stays, or stands idle beside one who needs help.
	for n, r := range g.units {
		u := &g.reply[first+n]
		if u.To != 0 && g.bound[u.To] != 1+first+n && !u.There.Admits(u.There) {
			g.bound[u.At], u.To = 1+first+n, 0
		}
		if u.To == 0 && u.Supports == resolve.None {
			u.Supports = g.friendInNeed(r, false)
		}
	}
}

func (g *guesser) choose(r *rival) resolve.Unit {
	here := r.At.Province
	u := resolve.Unit{Side: uint8(r.Power), Strength: r.Kind.Strength(), At: here, Here: g.company(&r.Unit, here), Supports: resolve.None}
	if upTo(g.rng, one) < teamwork {
		if u.Supports = g.friendInNeed(r, true); u.Supports != resolve.None {
			return u
		}
	}
	switch a := r.draw(g.rng.IntN(r.pulls)); {
	case a.at == here:
	case g.bound[a.at] != 0 && !a.distant:
		u.Supports = g.bound[a.at] - 1
	case g.bound[a.at] == 0 && !r.Waiting:
		u.To, u.There, u.Direct, u.Aloft = a.at, g.company(&r.Unit, a.at), !a.distant, a.distant
	}
	return u
}

func (r *rival) draw(lot int) aim {
	for _, a := range r.aims {
		lot -= a.pull
		if lot < 0 {
			return a
		}
	}
	return r.aims[0]
}

// friendInNeed draws a unit that the rival could support where we might oppose it, or gives resolve.None.
func (g *guesser) friendInNeed(r *rival, attacking bool) int {
	friend, pulls := resolve.None, 0
	for _, a := range r.aims[1:] {
		i := g.bound[a.at] - 1
		if i < 0 || a.distant || attacking && g.reply[i].To == 0 || !g.besieged(a.at) && len(g.UnitsAt(a.at)) == 0 {
			continue
		}
		pulls += a.pull
		if g.rng.IntN(pulls) < a.pull {
			friend = i
		}
	}
	return friend
}

// countOdds notes, for each province, how often each strength attacks it or is met in it.
func (s *survey) countOdds(replies []reply, ours int) {
	type tally struct{ attack, hold int }
	tallies, share := make([]tally, len(s.sites)), ratio(1, len(replies))
	var strengths []int
	for _, reply := range replies {
		strengths = strengths[:0]
		for _, u := range reply {
			strengths = append(strengths, u.Strength)
		}
		for _, u := range reply[ours:] {
			if u.Supports != resolve.None && (reply[u.Supports].To != 0 || reply[u.Supports].Here != resolve.Everyone) {
				strengths[u.Supports] += u.Strength
			}
		}
		for i := ours; i < len(reply); i++ {
			switch u := &reply[i]; {
			case u.To == 0:
				tallies[u.At].hold += strengths[i]
			case strengths[i] == 1 && len(s.UnitsAt(u.To)) > 0: // it will most likely bounce
				tallies[u.At].hold += u.Strength
				fallthrough
			default:
				tallies[u.To].attack = max(tallies[u.To].attack, strengths[i])
			}
		}
		for _, u := range reply[ours:] {
			for _, p := range [...]mapdata.ID{u.At, u.To} {
				t, site := tallies[p], &s.sites[p]
				if t == (tally{}) || s.Map.Province(p).Terrain == mapdata.HighSea {
					continue
				}
				site.attack.add(t.attack, share)
				site.defence.add(max(t.attack, t.hold), share)
				site.settled += share * fixed(min(t.hold, 1))
				tallies[p] = tally{}
			}
		}
	}
}
