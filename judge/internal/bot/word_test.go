package bot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// trespass says, apart from the bot's own reckoning, whether an order goes against a standing deal with a partner.
func trespass(v *view.View, d deal.Deal, partner board.Power, o board.Order) bool {
	theirs := func(p mapdata.ID) bool {
		return slices.ContainsFunc(v.UnitsAt(p), func(u view.Unit) bool { return u.Power == partner })
	}
	to := o.To.Province
	if o.Verb == orders.Build {
		return d.Kind == deal.DMZ && o.Unit.At.Province == d.At
	}
	if to == 0 || (o.Verb == orders.Support || o.Verb == orders.Convoy) && theirs(o.Other.At.Province) {
		return false
	}
	return d.Kind == deal.DMZ && to == d.At ||
		(d.Kind == deal.Peace || d.Kind == deal.Alliance) && v.Map.Province(to).Terrain != mapdata.HighSea && (theirs(to) || v.Owners[to] == partner)
}

// defaults says whether orders leave out something that a deal has the bot do.
func defaults(d deal.Deal, given []board.Order) bool {
	has := func(test func(board.Order) bool) bool { return slices.ContainsFunc(given, test) }
	switch {
	case d.Kind == deal.Permit && d.Gives:
		return !has(func(o board.Order) bool {
			return o.Verb == orders.Permit && o.Other.Power == d.With && o.Canal == d.Canal
		})
	case d.Stands():
		return false
	case !d.Gives:
		return !has(func(o board.Order) bool { return o.Unit.At.Province == d.At && o.To.Province == d.To })
	}
	return slices.ContainsFunc(d.By, func(by mapdata.ID) bool {
		return !has(func(o board.Order) bool {
			return o.Unit.At.Province == by && o.Other.At.Province == d.At && o.To.Province == d.To
		})
	})
}

// pleas are what a person might ask of any bot, given the board.
func pleas(v *view.View, person board.Power, rng *rand.Rand) []string {
	code := func(p mapdata.ID) string { return v.Map.Province(p).Name }
	texts := []string{"Peace", "Yes", "Alliance against " + v.Roster().Name(pick(rng, v.Roster().Powers())), "Permit Suez"}
	for _, u := range v.Units {
		if u.Power == person {
			at := u.At.Province
			next := pick(rng, v.Map.Neighbours(at))
			texts = append(texts, "DMZ "+code(next), fmt.Sprintf("Support %s - %s", code(at), code(next)), "Support "+code(at),
				fmt.Sprintf("Convoy %s - %s", code(at), code(pick(rng, v.Map.Neighbours(next)))))
		}
	}
	rng.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	return texts[:min(len(texts), 8)]
}

// An audit follows one game, in which a person who plays at random pleads with the bots.
type audit struct {
	*testing.T
	seed   uint64
	person board.Power
	bots   Memories
	// warned holds the pairs between which notice has been given in this season.
	warned map[[2]board.Power]bool
	kept   map[deal.Kind]int
	ended  int
}

func (a *audit) talk(public *view.View) {
	var said []Press
	before := a.bots
	a.bots, said = a.bots.Confer(public, a.seed, true, []board.Power{a.person})
	if public.Phase.Step == board.Movement {
		clear(a.warned)
	}
	proposals := map[[2]board.Power]int{}
	for _, p := range said {
		pair := [2]board.Power{p.From, p.To}
		if strings.Contains(p.Text, "I give notice") {
			a.warned[pair], a.warned[[2]board.Power{p.To, p.From}] = true, true
		}
		proposals[pair] += strings.Count(p.Text, "I propose")
		if proposals[pair] > 1 || strings.Contains(p.Text, "broken your word") && p.To != a.person {
			a.Errorf("seed %d, %s, %s to %s: %s", a.seed, public.Phase, p.From, p.To, p.Text)
		}
	}
	rng := stream(a.seed, a.person, public.Phase.String())
	for _, power := range public.Roster().Powers() {
		if m, ok := a.bots[power]; ok && public.Phase.Step == board.Movement && rng.IntN(2) == 0 {
			a.bots[power], _ = m.Hear(public, a.seed, a.person, strings.Join(pleas(public, a.person, rng), ".\n"))
		}
		for _, d := range before[power].Deals {
			if !slices.ContainsFunc(a.bots[power].Deals, d.Same) {
				a.Errorf("seed %d, %s: %s has talked its way out of %+v", a.seed, public.Phase, power, d)
			}
		}
	}
}

func (a *audit) orders(v *view.View) *view.Sheet {
	m, isBot := a.bots[v.Viewer]
	if !isBot {
		return Random(v, a.seed)
	}
	sheet := m.decide(v, a.seed)
	if sheet.refused != nil {
		a.Errorf("seed %d, %s, %s: %v", a.seed, v.Phase, v.Viewer, sheet.refused)
	}
	checkSheet(a.T, sheet.Sheet, a.seed)
	for _, d := range m.Deals {
		due := v.Phase.Step == board.Movement && len(v.NewSheet().Missing()) > 0
		if due && defaults(d, sheet.Orders()) || slices.ContainsFunc(sheet.Orders(), func(o board.Order) bool { return trespass(v, d, d.With, o) }) {
			a.Errorf("seed %d, %s: %s breaks %+v with %q", a.seed, v.Phase, v.Viewer, d, sheet.Lines())
		}
		a.kept[d.Kind]++
	}
	return sheet.Sheet
}

// observe checks that a bot forgets a standing deal only after notice, the other side's breach, or a power's end.
func (a *audit) observe(public *view.View, r *view.Report, persons []board.Order) {
	before := a.bots
	a.bots = a.bots.Observe(public, r)
	for power, m := range before {
		breached := slices.ContainsFunc(m.Deals, func(d deal.Deal) bool {
			return d.With == a.person && slices.ContainsFunc(persons, func(o board.Order) bool {
				return trespass(public, d, power, o) || !d.Stands() && !d.Gives && defaults(d.Mirror(power), persons)
			})
		})
		for _, d := range m.Deals {
			out := r.After.Centres(power) == 0 || r.After.Centres(d.With) == 0 || d.Kind == deal.Alliance && r.After.Centres(d.Against) == 0
			if !d.Stands() || out || slices.ContainsFunc(a.bots[power].Deals, d.Same) {
				continue
			}
			a.ended++
			if !a.warned[[2]board.Power{power, d.With}] && (!breached || d.With != a.person) {
				a.Errorf("seed %d, %s: %s has dropped %+v without notice", a.seed, r.Played, power, d)
			}
		}
	}
}

func TestNoBotBreaksADealWithoutNotice(t *testing.T) {
	a := audit{T: t, warned: map[[2]board.Power]bool{}, kept: map[deal.Kind]int{}}
	for _, variant := range []board.Variant{board.Standard, board.Cthulhoid} {
		m, _ := mapdata.Builtin(variant.MapName())
		for seed := range uint64(*games) {
			position, err := judge.Start(variant.Rules(), m, seed)
			if err != nil {
				t.Fatal(err)
			}
			powers := position.Roster().Powers()
			a.seed, a.person, a.bots = seed, powers[int(seed+1)%len(powers)], Memories{}
			for _, power := range powers {
				a.bots[power] = Memory{Power: power}
			}
			delete(a.bots, a.person)
			for last := position.Phase().Year + 9; !position.Phase().IsZero() && position.Phase().Year <= last; {
				public := position.ViewFor(board.Observer)
				a.talk(public)
				persons := a.orders(position.ViewFor(a.person))
				sheets := []*view.Sheet{persons}
				for power := range a.bots {
					sheets = append(sheets, a.orders(position.ViewFor(power)))
				}
				turn := position.Play(sheets...)
				a.observe(public, turn.ReportFor(board.Observer), persons.Orders())
				position = turn.After()
			}
		}
	}
	for _, kind := range []deal.Kind{deal.Peace, deal.Alliance, deal.DMZ, deal.Support, deal.Permit} {
		if a.kept[kind] == 0 || a.ended == 0 {
			t.Errorf("the games tried too little: %v kept, and %d ended", a.kept, a.ended)
		}
	}
}
