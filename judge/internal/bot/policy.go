package bot

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

const (
	alarmingShare = 40 * percent  // of the centres for victory, from which the mightiest power is everyone's enemy
	alarmingLead  = 125 * percent // if it is this much mightier than the next
	closingYears  = 3             // before a game's last, in which the largest power is, by any lead
	inReach       = 2             // borders, to a centre that a power could soon attack
	hungerPerUnit = 50 * percent  // centres in reach that the bot wants to be free to attack
)

// What a centre adds to the threat that its owner poses.
const (
	flyingMight   = 145 * percent // any unit can join any fight
	unseenMight   = 120 * percent
	brittleMight  = 85 * percent // its units cannot retreat
	seaboundMight = 70 * percent
)

// What sways the wish to fight a power.
const (
	loyalty      = 40 * percent  // the share that is left while there is peace
	keptLoyalty  = 2 * percent   // less, for each season in which it kept its word
	grudgeWeight = 3 * percent   // more, for each point of grudge
	whim         = 150 * percent // more, at the greatest dislike
	smallPower   = 3 * one
	shelterPower = 3 // to which its shelter is raised
)

// policy is whom a bot means to fight. It would have peace with everyone else.
type policy struct {
	leader  board.Power // a rival that is running away with the game, or Nobody
	enemies map[board.Power]bool
	frontiers
	targets []board.Power // the enemies, worst first
}

// frontiers holds, for each power, how soon it could attack each other's centres.
type frontiers struct {
	reach   map[[2]board.Power]fixed // attacker, then owner
	exposed map[board.Power]fixed    // the sum over an owner's attackers
	nearby  map[board.Power]int      // by owner, its centres within the bot's reach
}

func newFrontiers(v *view.View, me board.Power) frontiers {
	f := frontiers{map[[2]board.Power]fixed{}, map[board.Power]fixed{}, map[board.Power]int{}}
	bases := map[board.Power][]mapdata.ID{}
	for _, p := range v.Map.Centres() {
		bases[v.Owners[p]] = append(bases[v.Owners[p]], p)
	}
	for _, u := range v.Units {
		if p := u.At.Province; v.Owners[p] != u.Power {
			bases[u.Power] = append(bases[u.Power], p)
		}
	}
	for _, attacker := range v.Roster().Powers() {
		from := bases[attacker]
		for _, centre := range v.Map.Centres() {
			owner, nearest := v.Owners[centre], far
			if owner == attacker || seabound(attacker) && !v.Map.Coastal(centre) {
				continue
			}
			for _, base := range from {
				nearest = min(nearest, v.Map.Distance(base, centre))
			}
			if nearest > 2*inReach {
				continue
			}
			f.reach[[2]board.Power{attacker, owner}] += soon(nearest)
			f.exposed[owner] += soon(nearest)
			if attacker == me && nearest <= inReach {
				f.nearby[owner]++
			}
		}
	}
	return f
}

// shelter is high for a power whose centres are out of most rivals' way, as in a corner. It can grow with few units left on guard.
func (f frontiers) shelter(v *view.View, p board.Power) fixed {
	centres := whole(v.Centres(p))
	return 3 * centres.over(centres+f.exposed[p])
}

// borders reports whether two powers are near enough to fight.
func (f frontiers) borders(a, b board.Power) bool {
	return f.reach[[2]board.Power{a, b}]+f.reach[[2]board.Power{b, a}] >= one
}

// newPolicy picks enemies, those that it most wants to fight first, until they have centres enough to keep the bot busy.
func newPolicy(v *view.View, m Memory) policy {
	p := policy{leader: runaway(v), enemies: map[board.Power]bool{}, frontiers: newFrontiers(v, m.Power)}
	if p.leader == m.Power {
		p.leader = board.Nobody
	}
	f, wish := p.frontiers, map[board.Power]fixed{}
	var rivals []board.Power
	for _, rival := range v.Roster().Powers() {
		if rival != m.Power && v.Centres(rival) > 0 {
			rivals = append(rivals, rival)
			wish[rival] = m.wishToFight(v, rival, f)
		}
	}
	slices.SortStableFunc(rivals, func(a, b board.Power) int { return cmp.Compare(wish[b], wish[a]) })
	if i := slices.Index(rivals, p.leader); i > 0 {
		rivals = slices.Concat(rivals[i:i+1], rivals[:i], rivals[i+1:])
	}
	hunger := hungerPerUnit*fixed(v.Centres(m.Power)) - whole(f.nearby[board.Nobody])
	for _, rival := range rivals {
		if len(p.targets) == 0 && wish[rival] > 0 || rival == p.leader || hunger > 0 && f.nearby[rival] > 0 {
			p.enemies[rival], p.targets = true, append(p.targets, rival)
			hunger -= whole(f.nearby[rival])
		}
	}
	return p
}

// wishToFight is high for a rival that is near, large, hostile, and that few others are placed to check.
func (m *Memory) wishToFight(v *view.View, rival board.Power, f frontiers) fixed {
	reach, record := f.reach[[2]board.Power{m.Power, rival}], m.Records[rival]
	if reach == 0 {
		return 0
	}
	wish := reach.times(reach.over(f.exposed[rival]))
	// A centre's lead means little while powers are small.
	wish = wish.times(one+(might(v, rival)+smallPower).over(might(v, m.Power)+smallPower)) / 2
	for range shelterPower {
		wish = wish.times(f.shelter(v, rival))
	}
	wish = wish.times(one + grudgeWeight*fixed(record.Grudge))
	wish = wish.times(one + whim*fixed(record.Dislike)/100)
	switch {
	case m.atPeace(rival):
		return wish.times(loyalty - keptLoyalty*fixed(min(record.Kept, 10)))
	case m.alliedAgainst(rival):
		return 2 * wish
	}
	return wish
}

// might counts a power's centres, by what the units that they feed can do.
func might(v *view.View, p board.Power) fixed {
	each := one
	switch nature := p.Nature(); {
	case nature.Leader.Flies():
		each = flyingMight
	case nature.Unseen:
		each = unseenMight
	case nature.NoRetreat:
		each = brittleMight
	case seabound(p):
		each = seaboundMight
	}
	return each * fixed(v.Centres(p))
}

// seabound reports whether a power builds nothing that can go inland.
func seabound(p board.Power) bool {
	return !slices.ContainsFunc(p.Nature().Builds, func(k board.Kind) bool { return k.Walks() || k.Flies() })
}

// runaway is the power that all should combine against, if there is one.
func runaway(v *view.View) board.Power {
	size, lead := might, alarmingLead
	if last := ruleset.Of(v.Rules).LastYear; last != 0 && v.Phase.Year >= last-closingYears {
		size, lead = func(v *view.View, p board.Power) fixed { return whole(v.Centres(p)) }, one
	}
	powers := slices.Clone(v.Roster().Powers())
	slices.SortStableFunc(powers, func(a, b board.Power) int { return cmp.Compare(size(v, b), size(v, a)) })
	first, second := size(v, powers[0]), size(v, powers[1])
	if first <= lead.times(second) || lead > one && first < alarmingShare*fixed(v.Map.Victory()) {
		return board.Nobody
	}
	return powers[0]
}
