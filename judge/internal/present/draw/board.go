package draw

import (
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Board is the position as the viewer knows it.
func Board(v *view.View) Scene {
	c := compose(v)
	switch {
	case !v.Phase.IsZero():
		c.Title = v.Phase.String()
	case v.Winner != board.Nobody:
		c.Title = v.Roster().Name(v.Winner) + " has won"
	default:
		c.Title = "The final position"
	}
	c.addOptions()
	return c.scene()
}

// Atlas is a map with no game on it. It shows who starts with each centre.
func Atlas(m *mapdata.Map) Scene {
	v := &view.View{Map: m, Rules: board.Standard.Rules(), Owners: make([]board.Power, m.Len()+1)}
	for _, id := range m.Centres() {
		if owner, ok := v.Roster().Parse(m.Province(id).Owner); ok {
			v.Owners[id] = owner
			if owner <= board.GM {
				v.Tally[owner]++
			}
		}
	}
	c := compose(v)
	c.Title = m.Name()
	c.Subtitle = fmt.Sprintf("%d provinces, %d centres, %d to win", m.Len(), len(m.Centres()), m.Victory())
	if !slices.ContainsFunc(v.Owners, board.Power.Plays) {
		c.Sides, c.Continents = nil, true
	}
	return c.scene()
}

// A composer builds a scene on one view.
type composer struct {
	Scene
	view *view.View
	// claimed holds the units that an order has been matched with.
	claimed map[unitKey]bool
}

// A unitKey is a unit's place in the scene. Its unit counts from 1.
type unitKey struct {
	power board.Power
	unit  int
}

func compose(v *view.View) *composer {
	c := &composer{view: v, claimed: map[unitKey]bool{}}
	c.Scene = Scene{Version: sceneVersion, Viewer: v.Viewer, Subtitle: seenBy(v), Continents: v.Phase.Step == board.Placement}
	for _, p := range slices.Concat(v.Roster().Powers(), []board.Power{board.Humans}) {
		c.Sides = append(c.Sides, side{Power: p, Tally: v.Centres(p)})
	}
	for id, owner := range v.Owners {
		if s := c.side(owner); s != nil && owner.Plays() {
			s.Centres = append(s.Centres, mapdata.ID(id))
		}
	}
	for _, u := range v.Units {
		c.addSeen(u)
	}
	for _, d := range v.Dislodged {
		c.addSeen(d.Unit, dislodged)
	}
	for _, e := range v.Effects {
		c.addEffect(e)
	}
	return c
}

func seenBy(v *view.View) string {
	switch {
	case !ruleset.Of(v.Rules).Secrets:
		return ""
	case v.Phase.IsZero():
		return "Everything is shown"
	case v.Viewer == board.GM:
		return "The GM's view, with every secret"
	case v.Roster().Has(v.Viewer):
		return "As " + v.Roster().Name(v.Viewer) + " sees it"
	}
	return "The public view"
}

func (c *composer) addSeen(u view.Unit, marks ...mark) {
	if u.Unseen {
		marks = append(marks, c.sight(u.Power))
	}
	if u.Flies && !u.Kind.Flies() {
		marks = append(marks, levitating)
	}
	if u.Sealed {
		marks = append(marks, sealed)
	}
	if u.Waiting {
		marks = append(marks, waiting)
	}
	added := c.add(u.Ref, marks...)
	if added != nil && u.Owner != u.Power {
		added.Owner = u.Owner
	}
}

// sight is the mark for an unseen unit of the power's.
func (c *composer) sight(p board.Power) mark {
	if p == c.Viewer || c.Viewer == board.GM || c.view.Phase.IsZero() {
		return unseen
	}
	return glimpsed
}

func (c *composer) add(r board.Ref, marks ...mark) *unit {
	s := c.side(r.Power)
	if s == nil || r.IsZero() {
		return nil
	}
	s.Units = append(s.Units, unit{At: r.At.Province, Coast: r.At.Coast, Kind: r.Kind, Number: r.Number, Marks: marks})
	return &s.Units[len(s.Units)-1]
}

func (c *composer) addEffect(e view.Effect) {
	switch e.Spell {
	case board.Gate, board.Sign, board.Barrier, board.Curse, board.Mist:
		if e.At != 0 || len(e.Area) > 0 {
			c.Effects = append(c.Effects, effect{Spell: e.Spell, Power: e.Power, At: e.At, To: e.To, Area: slices.Clone(e.Area), Secret: e.Secret})
		}
	}
}

// addOptions shows where the viewer's dislodged units may go.
func (c *composer) addOptions() {
	for _, d := range c.view.Dislodged {
		n := c.find(d.Ref, true)
		for _, to := range d.Options {
			c.addArrow(d.Ref, arrow{Kind: option, Unit: n, To: to.Province, ToCoast: to.Coast})
		}
	}
}

func (c *composer) addArrow(actor board.Ref, a arrow) {
	if s := c.side(actor.Power); s != nil && !actor.IsZero() {
		a.From, a.FromCoast = actor.At.Province, actor.At.Coast
		s.Arrows = append(s.Arrows, a)
	}
}

// find numbers from 1 the drawn unit that best fits r, or returns 0. Numbers in a
// stack change as units come and go, so it prefers one that no order has claimed.
func (c *composer) find(r board.Ref, isDislodged bool) int {
	s := c.side(r.Power)
	if s == nil {
		return 0
	}
	best, bestFit := 0, -1
	for i, u := range s.Units {
		if u.At != r.At.Province || r.Kind != 0 && u.Kind != r.Kind || u.has(dislodged) != isDislodged {
			continue
		}
		fit := 0
		if !c.claimed[unitKey{r.Power, i + 1}] {
			fit += 2
		}
		if u.Number == r.Number {
			fit++
		}
		if fit > bestFit {
			best, bestFit = i+1, fit
		}
	}
	return best
}

// claim is find for a unit's one order.
func (c *composer) claim(r board.Ref, isDislodged bool) int {
	n := c.find(r, isDislodged)
	c.claimed[unitKey{r.Power, n}] = true
	return n
}

// mark marks the power's nth unit, if n is not 0.
func (c *composer) mark(p board.Power, n int, m mark) {
	if n > 0 {
		u := &c.side(p).Units[n-1]
		u.Marks = append(u.Marks, m)
	}
}

func (u unit) has(m mark) bool { return slices.Contains(u.Marks, m) }

// scene finishes the scene, folding the plain human armies into a list.
func (c *composer) scene() Scene {
	if humans := c.side(board.Humans); humans != nil && ruleset.Of(c.view.Rules).Humans {
		var marked []unit
		for _, u := range humans.Units {
			if len(u.Marks) == 0 {
				humans.Armies = append(humans.Armies, u.At)
			} else {
				marked = append(marked, u)
			}
		}
		humans.Units = marked
	}
	return c.Scene
}
