package bot

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

const (
	attackGrudge   = 10
	betrayalGrudge = 40
	grudgeKept     = 70 // in a hundred, from one season to the next
	habitSeasons   = 4
	glimpseSeasons = 3
)

// Observe returns the memory after a phase, given an observer's view before it and an observer's report of it.
func (m Memory) Observe(before *view.View, r *view.Report) Memory {
	m = m.clone()
	m.Offers = nil
	if r.Played.Step == board.Movement {
		m.age()
		m.noteHabits(before, r)
		m.noteHelp(r)
	}
	if r.Played.Step == board.Movement || r.Played.Step == board.Retreat {
		m.noteAttacks(before, r)
		m.noteGlimpses(r.After)
	}
	seasonOver := r.After.Phase.Step != board.Retreat && r.Played.Season != board.Winter && r.Played.Step != board.Placement
	gone := func(p board.Power) bool { return !r.After.Phase.IsZero() && r.After.Centres(p) == 0 }
	m.Deals = slices.DeleteFunc(m.Deals, func(d deal.Deal) bool {
		return !d.Stands() || d.Ending && seasonOver || m.Records[d.With].Breach != "" || gone(d.With) || gone(m.Power)
	})
	for i, d := range m.Deals {
		if d.Kind == deal.Alliance && gone(d.Against) {
			m.Deals[i].Kind, m.Deals[i].Against = deal.Peace, board.Nobody
		}
	}
	return m
}

// age moves everything on by a season.
func (m *Memory) age() {
	for p, record := range m.Records {
		record.Grudge, record.Quiet = record.Grudge*grudgeKept/100, max(0, record.Quiet-1)
		if m.has(func(d *deal.Deal) bool { return d.With == p }) {
			record.Kept++
		}
		m.Records[p] = record
	}
	for i := range m.Habits {
		m.Habits[i].Age++
	}
	for i := range m.Sightings {
		m.Sightings[i].Age++
	}
	m.Habits = slices.DeleteFunc(m.Habits, func(h Habit) bool { return h.Age >= habitSeasons })
	m.Sightings = slices.DeleteFunc(m.Sightings, func(s Sighting) bool { return s.Age > glimpseSeasons })
}

func (m *Memory) noteHabits(before *view.View, r *view.Report) {
	var ours []mapdata.ID
	for _, u := range before.Units {
		if u.Power == m.Power {
			ours = append(ours, u.At.Province)
		}
	}
	for i := range r.Results {
		result := &r.Results[i]
		o := &result.Order
		from := o.Unit.At.Province
		if !o.Unit.Power.Plays() || o.Unit.IsZero() {
			continue
		}
		if result.Verdict == board.Moved || result.Dislodged {
			m.Habits = slices.DeleteFunc(m.Habits, func(h Habit) bool { return h.From == from })
			continue
		}
		near := slices.ContainsFunc(ours, func(p mapdata.ID) bool { return before.Map.Distance(p, from) <= 2 })
		if near && o.Unit.Power != m.Power {
			m.Habits = append(m.Habits, Habit{From: from, Into: cmp.Or(o.To.Province, o.Other.At.Province, from)})
		}
	}
}

// noteHelp holds each power to the support or convoy that it promised.
func (m *Memory) noteHelp(r *view.Report) {
	for _, d := range m.Deals {
		if d.Stands() || d.Gives {
			continue
		}
		// A unit that the report does not show has the benefit of the doubt.
		i := slices.IndexFunc(r.Results, func(result view.Result) bool {
			o := result.Order
			return o.Unit.Power == d.With && o.Unit.Number <= 1 && slices.Contains(d.By, o.Unit.At.Province) &&
				(o.Other.At.Province != d.At || o.To.Province != d.To)
		})
		if i >= 0 {
			m.noteBreach(d.With, r.After.Format(r.Results[i].Order))
		}
	}
}

func (m *Memory) noteAttacks(before *view.View, r *view.Report) {
	judge := func(o board.Order) {
		by := o.Unit.Power
		if by == m.Power || !by.Plays() {
			return
		}
		if (deal.Deal{Kind: deal.Peace}).BrokenBy(before, m.Power, o) {
			m.note(by, func(r *Record) { r.Grudge += attackGrudge })
		}
		if m.has(func(d *deal.Deal) bool { return d.With == by && d.BrokenBy(before, m.Power, o) }) {
			m.noteBreach(by, before.Format(o))
		}
	}
	for i := range r.Results {
		judge(r.Results[i].Order)
	}
	for _, e := range r.Events {
		if e.What == view.Cast {
			judge(board.Order{Verb: orders.Cast, Unit: e.Unit, Spell: e.Spell, To: mapdata.Place{Province: e.To}})
		}
	}
}

func (m *Memory) noteBreach(by board.Power, order string) {
	m.note(by, func(r *Record) {
		if r.Breach == "" {
			r.Breach, r.Broken, r.Grudge = order, r.Broken+1, r.Grudge+betrayalGrudge
		}
	})
}

func (m *Memory) noteGlimpses(after *view.View) {
	for _, u := range after.Units {
		if !u.Unseen || u.Power == m.Power {
			continue
		}
		m.Sightings = slices.DeleteFunc(m.Sightings, func(s Sighting) bool {
			sameUnit := s.Age > 0 && s.Power == u.Power && s.Kind == u.Kind && after.Map.Distance(s.At, u.At.Province) <= 1
			return sameUnit || s.At == u.At.Province
		})
		m.Sightings = append(m.Sightings, Sighting{Power: u.Power, Kind: u.Kind, At: u.At.Province, Coast: u.At.Coast})
	}
}
