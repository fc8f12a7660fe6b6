package diplomacy

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// This file notices what a message did, or failed to do, that its writer may not expect.

// noteOverruled says which of the message's orders a later one in it has replaced.
func (e *orderEntry) noteOverruled(standing []string) {
	for _, order := range e.filing.given {
		if !slices.Contains(standing, order) {
			// The order that replaced it starts most like it.
			later := slices.MaxFunc(e.filing.given, func(a, b string) int { return likeness(order, a, standing) - likeness(order, b, standing) })
			e.overrule(order, later)
		}
	}
}

func likeness(order, other string, standing []string) (n int) {
	if !slices.Contains(standing, other) {
		return -1
	}
	for n < min(len(order), len(other)) && order[n] == other[n] {
		n++
	}
	return n
}

func (e *orderEntry) overrule(earlier, later string) {
	const most = 10
	if note := fmt.Sprintf("%s, not %s", later, earlier); len(e.overruled) < most && !slices.Contains(e.overruled, note) {
		e.overruled = append(e.overruled, note)
	}
}

// overruledText is for the top of the reply.
func (e *orderEntry) overruledText() string {
	if e.overruled == nil {
		return ""
	}
	return "\n\n" + strings.TrimSuffix(indented("Your message has two different orders for one unit, and the later stands:", e.overruled), "\n")
}

// editedInQuote gives a legal order that stands in the message's quote, and is not on file.
func (e *orderEntry) editedInQuote() string {
	v := e.viewInHand()
	if v == nil || e.sender.message.Quote == nil {
		return ""
	}
	for _, line := range e.sender.message.Quote() {
		for _, receipt := range v.NewSheet().Read(line) {
			if receipt.Err == nil && !slices.Contains(e.sender.seat().Turn.Orders, receipt.Understood) {
				return receipt.Understood
			}
		}
	}
	return ""
}

// mostlyOrders reports whether more than half of the lines are orders for the sender's own units.
func (e *orderEntry) mostlyOrders(lines []hosted.Line) bool {
	v := e.viewInHand()
	if v == nil {
		return false
	}
	mine := func(item orders.Item) bool {
		if o := item.Order; o.Unit.At.Name != "" && o.Verb != orders.Build {
			at, err := v.Map.Find(o.Unit.At.Name)
			return err == nil && (slices.ContainsFunc(v.UnitsAt(at), func(u view.Unit) bool { return u.Power == v.Viewer }) ||
				slices.ContainsFunc(v.Dislodged, func(d view.Dislodged) bool { return d.Power == v.Viewer && d.At.Province == at }))
		}
		_, err := v.NewSheet().Add(&item.Order)
		return err == nil
	}
	reader, lead := e.reader(), 0 // of orders over other lines
	for _, line := range lines {
		st := reader.Line(line.Text)
		_, text := cutPhase(st.Text)
		switch {
		case st.Text == "", st.Implied():
		case st.Fit != prose.None && slices.ContainsFunc(v.Reader().Line(text), func(item orders.Item) bool { return isOrder(item) && mine(item) }):
			lead++
		default:
			lead--
		}
	}
	return lead > 0
}

func (s *seating) Names() (names []string) {
	for _, power := range s.state.roster().Powers() {
		names = append(names, s.state.roster().Names(power)...)
	}
	return names
}

// noteOverruledInAdvance is noteOverruled for an order that is about to be kept for a later phase.
func (e *orderEntry) noteOverruledInAdvance(item orders.Item) {
	at, err := e.state.atlas.Find(item.Order.Unit.At.Name)
	if err != nil || item.Order.Verb == orders.Cast {
		return
	}
	key := fmt.Sprint(e.filing.phase, at, item.Order.Unit.Number, e.filing.conditions())
	if earlier, had := e.filing.ahead[key]; had && !strings.EqualFold(earlier, item.Text) {
		e.overrule(earlier, item.Text)
	}
	if e.filing.ahead == nil {
		e.filing.ahead = map[string]string{}
	}
	e.filing.ahead[key] = item.Text
}
