package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// The seasons for which a bot lets a power be, after a proposal that comes to nothing.
const (
	quietForBot    = 1
	quietForPerson = 4
)

// Memories holds each bot's memory, by its power.
type Memories map[board.Power]Memory

// Press is what a bot says to one power.
type Press struct {
	From, To board.Power
	Text     string
	Proposes bool // it awaits a person's answer
}

// Observe returns every bot's memory after a phase: see [Memory.Observe].
func (all Memories) Observe(before *view.View, r *view.Report) Memories {
	after := Memories{}
	for power, m := range all {
		after[power] = m.Observe(before, r)
	}
	return after
}

// Confer lets the bots speak as a phase opens, given an observer's view. Each gives notice of the deals
// that no longer serve it. Then, if proposals are allowed, each makes at most one to every other
// bot, which answers at once, and to every power among people.
func (all Memories) Confer(public *view.View, seed uint64, proposals bool, people []board.Power) (Memories, []Press) {
	c := conference{bots: map[board.Power]*diplomat{}}
	var speakers []*diplomat
	for _, power := range public.Roster().Powers() {
		if m, ok := all[power]; ok && public.Centres(power) > 0 && public.Phase.Step == board.Movement {
			c.bots[power] = m.diplomat(public, seed)
			speakers = append(speakers, c.bots[power])
		}
	}
	rng := stream(seed, board.Nobody, public.Phase.String())
	rng.Shuffle(len(speakers), func(i, j int) { speakers[i], speakers[j] = speakers[j], speakers[i] })
	for _, b := range speakers {
		c.giveNotice(b)
	}
	for _, b := range speakers {
		for _, other := range public.Roster().Powers() {
			if proposals && other != b.Power && (c.bots[other] != nil || slices.Contains(people, other)) {
				c.approach(b, other)
			}
		}
	}
	after := Memories{}
	for power, m := range all {
		if b := c.bots[power]; b != nil {
			m = b.Memory
		}
		after[power] = m
	}
	return after, c.press
}

type conference struct {
	bots  map[board.Power]*diplomat
	press []Press
}

func (c *conference) giveNotice(b *diplomat) {
	for _, other := range b.public.Roster().Powers() {
		if breach := b.Records[other].Breach; breach != "" {
			b.note(other, func(r *Record) { r.Breach = "" })
			c.press = append(c.press, Press{From: b.Power, To: other, Text: reproach(breach)})
			if partner := c.bots[other]; partner != nil {
				partner.Deals = slices.DeleteFunc(partner.Deals, func(d deal.Deal) bool { return d.With == b.Power })
			}
		}
		ended := b.end(other, func(d deal.Deal) bool { return !b.serves(d) })
		if ended == nil {
			continue
		}
		c.press = append(c.press, Press{From: b.Power, To: other, Text: b.voice().notice(ended)})
		if partner := c.bots[other]; partner != nil {
			partner.end(b.Power, func(d deal.Deal) bool { return slices.ContainsFunc(ended, d.Mirror(other).Same) })
		}
	}
}

// end marks as ending, and lists, the standing deals with a power that pass a test.
func (b *diplomat) end(with board.Power, test func(deal.Deal) bool) (ended []deal.Deal) {
	for i, d := range b.Deals {
		if d.With == with && d.Stands() && !d.Ending && test(d) {
			b.Deals[i].Ending, ended = true, append(ended, d)
		}
	}
	return ended
}

func (c *conference) approach(b *diplomat, other board.Power) {
	d, found := b.proposal(other)
	if !found {
		return
	}
	partner := c.bots[other]
	c.press = append(c.press, Press{From: b.Power, To: other, Text: b.voice().propose(d), Proposes: partner == nil})
	if partner == nil {
		b.Offers = append(b.Offers, d)
		b.note(other, func(r *Record) { r.Quiet = quietForPerson })
		return
	}
	theirs := d.Mirror(b.Power)
	agreed := partner.accepts(theirs)
	c.press = append(c.press, Press{From: other, To: b.Power, Text: partner.voice().answer(theirs, agreed)})
	if agreed {
		b.agree(d)
		partner.agree(theirs)
	} else {
		b.note(other, func(r *Record) { r.Quiet = quietForBot })
	}
}

// proposal is what the bot most wants of a neighbour: peace, then help against an enemy, then an alliance.
func (b *diplomat) proposal(other board.Power) (deal.Deal, bool) {
	if !b.policy.borders(b.Power, other) || b.Records[other].Quiet > 0 {
		return deal.Deal{}, false
	}
	var wishes []deal.Deal
	for _, enemy := range b.policy.targets {
		if b.atPeace(other) {
			wishes = append(wishes, b.jointAttacks(other, enemy)...)
		}
		if (b.atPeace(other) || enemy == b.policy.leader) && b.policy.borders(other, enemy) {
			wishes = append(wishes, deal.Deal{Kind: deal.Alliance, With: other, Against: enemy})
		}
	}
	wishes = append(wishes, deal.Deal{Kind: deal.Peace, With: other})
	i := slices.IndexFunc(wishes, func(d deal.Deal) bool { return !b.holds(d) && b.accepts(d) })
	if i < 0 {
		return deal.Deal{}, false
	}
	return wishes[i], true
}

// jointAttacks lists the supports that a friend could give the bot against an enemy's units in centres.
func (b *diplomat) jointAttacks(friend, enemy board.Power) (attacks []deal.Deal) {
	v := b.public
	for _, target := range v.Map.Centres() {
		if deal.UnitOf(v, enemy, target) == nil || v.Owners[target] == friend {
			continue
		}
		for _, from := range v.Map.Neighbours(target) {
			if u := deal.UnitOf(v, b.Power, from); u == nil || !slices.ContainsFunc(v.Steps(*u), func(p mapdata.Place) bool { return p.Province == target }) {
				continue
			}
			if d, err := (deal.Deal{Kind: deal.Support, With: friend, At: from, To: target}).Staff(v, b.Power); err == nil {
				attacks = append(attacks, d)
			}
		}
	}
	return attacks
}
