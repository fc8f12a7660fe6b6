// Package menu lists a power's legal orders as a tree of taps. It proposes
// candidates, and offers only those that a sheet takes, so it holds no rule of its own.
package menu

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// A Choice is one tap. It completes an Order, or leads to the Next choices, or to those that come After a part of a line.
type Choice struct {
	Label string `json:"label"`
	Note  string `json:"note,omitempty"`
	// At is the province in which a tap makes this choice.
	At mapdata.ID `json:"at,omitempty"`
	// Usual marks the action that a tap on one of its targets implies.
	Usual bool `json:"usual,omitempty"`

	Order string   `json:"order,omitempty"`
	Ask   string   `json:"ask,omitempty"`
	Next  []Choice `json:"next,omitempty"`
	After string   `json:"after,omitempty"`

	// Given is the orders on file that began with this choice, and Due says that it still needs one.
	Given []string `json:"given,omitempty"`
	Due   bool     `json:"due,omitempty"`
}

// Of gives the choices of a sheet's power.
func Of(sheet *view.Sheet) Choice {
	m := menu{View: sheet.View(), sheet: sheet}
	if !m.Roster().Has(m.Viewer) {
		return Choice{}
	}
	switch m.Phase.Step {
	case board.Placement:
		return m.placement()
	case board.Movement:
		return m.movement()
	case board.Retreat:
		return m.retreats()
	case board.Adjustment:
		return m.adjustments()
	}
	return Choice{}
}

type menu struct {
	*view.View
	sheet *view.Sheet
}

// offer adds a choice that gives an order, if the order is legal.
func (m menu) offer(list []Choice, c Choice, o board.Order) []Choice {
	sheet := m.NewSheet()
	if _, err := sheet.Put(o); err != nil {
		return list
	}
	c.Order = sheet.Lines()[0]
	return append(list, c)
}

// branch adds a choice that leads to others, if there are any.
func branch(list []Choice, c Choice, next []Choice) []Choice {
	if c.Next = next; len(next) == 0 {
		return list
	}
	return append(list, c)
}

func (m menu) place(at mapdata.Place) Choice {
	return Choice{Label: m.Map.Label(at), Note: m.Map.Province(at.Province).Name, At: at.Province}
}

func (m menu) unit(u board.Ref) Choice {
	c := m.place(u.At)
	if c.Label = m.Name(u); u.Power != m.Viewer {
		c.Note = m.Roster().Name(u.Power) + ", in " + c.Note
	}
	return c
}

// given lists the orders on file that pass a test.
func (m menu) given(fits func(board.Order) bool) (lines []string) {
	for _, o := range m.sheet.Orders() {
		if fits(o) {
			lines = append(lines, m.Format(o))
		}
	}
	return lines
}

// own is the choice of a unit that takes an order in this phase.
func (m menu) own(u board.Ref, ask string) Choice {
	c := m.unit(u)
	c.Ask, c.Given = ask, m.given(func(o board.Order) bool { return o.Unit == u })
	c.Due = slices.Contains(m.sheet.Missing(), m.Name(u))
	return c
}

func (m menu) retreats() Choice {
	var units []Choice
	for _, d := range m.Dislodged {
		if d.Power != m.Viewer {
			continue
		}
		var ways []Choice
		for _, to := range d.Options {
			ways = m.offer(ways, m.place(to), board.Order{Verb: orders.Move, Unit: d.Ref, To: to})
		}
		ways = m.offer(ways, Choice{Label: "Disband"}, board.Order{Verb: orders.Disband, Unit: d.Ref})
		units = branch(units, m.own(d.Ref, "Retreat to where?"), ways)
	}
	return Choice{Ask: "Tap a dislodged unit.", Next: units}
}

func (m menu) adjustments() Choice {
	if m.Account(m.Viewer).Balance < 0 {
		return m.removals()
	}
	var sites []Choice
	due, builds := len(m.sheet.Missing()) > 0, m.Buildable()
	for _, centre := range m.Map.Centres() {
		var kinds []Choice
		for _, u := range builds {
			if u.At.Province == centre {
				kinds = m.offer(kinds, Choice{Label: m.Name(u), Note: kindNames[u.Kind]}, board.Order{Verb: orders.Build, Unit: u})
			}
		}
		site := m.place(mapdata.Place{Province: centre})
		site.Ask, site.Given = "Build what?", m.given(func(o board.Order) bool { return o.Unit.At.Province == centre })
		site.Due = due && site.Given == nil
		sites = branch(sites, site, kinds)
	}
	if sites != nil {
		waive := Choice{Label: "Waive", Note: "Leave a build unused", Given: m.given(func(o board.Order) bool { return o.Verb == orders.Waive })}
		sites = m.offer(sites, waive, board.Order{Verb: orders.Waive})
	}
	return Choice{Ask: "Tap a centre to build in.", Next: sites}
}

func (m menu) removals() Choice {
	var units []Choice
	for _, u := range m.Units {
		if u.Owner != m.Viewer {
			continue
		}
		// Whether a dominated unit may go depends on what has been removed already.
		sheet, o := m.NewSheet(), board.Order{Verb: orders.Disband, Unit: u.Ref, Removal: true}
		for _, earlier := range m.sheet.Orders() {
			_, _ = sheet.Put(earlier) // a sheet has taken it before
		}
		sheet.NextMessage()
		if _, err := sheet.Put(o); err == nil {
			c := m.own(u.Ref, "Remove it?")
			c.Due = c.Given == nil && len(m.sheet.Missing()) > 0
			units = branch(units, c, []Choice{{Label: "Remove", Order: m.Format(o)}})
		}
	}
	return Choice{Ask: "Tap a unit to remove.", Next: units}
}

var kindNames = map[board.Kind]string{
	board.Army: "Army", board.Fleet: "Fleet", board.Byakhee: "Byakhee", board.DoubleArmy: "Double army",
	board.OldOne: "Great Old One", board.FlyingOldOne: "Great Old One",
}
