package report

import (
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// due says what the reader has to send, or is empty if there is nothing.
func (w *writer) due() string {
	if !w.me.Plays() {
		return ""
	}
	switch w.v.Phase.Step {
	case board.Placement:
		return "three set-ups and your spells"
	case board.Movement:
		if n := len(w.orderable()); n > 0 {
			return "orders for your " + wording.Count(n, "unit")
		}
	case board.Retreat:
		if n := len(w.dislodgedOf(w.me)); n > 0 {
			return wording.Count(n, "retreat")
		}
	case board.Adjustment:
		return w.adjustmentsDue()
	}
	return ""
}

// nextTurn ends a mail with the reader's choices, the deadline, and orders to copy.
func (w *writer) nextTurn() {
	if w.v.Phase.IsZero() {
		return
	}
	w.Add(doc.Heading("Next: " + w.v.Phase.String()))
	if w.due() == "" {
		if w.me.Plays() {
			w.Add(doc.Paragraph(w.idle()))
		}
		w.deadline()
		if w.Deadline.IsZero() && !w.me.Plays() {
			w.Add(doc.Paragraph("The powers are writing their orders."))
		}
		return
	}
	switch w.v.Phase.Step {
	case board.Placement:
		w.placement()
	case board.Movement:
		w.movement()
	case board.Retreat:
		w.Add(w.retreatOptions(w.dislodgedOf(w.me)), doc.Aside("A unit with no order is disbanded. So are units that retreat to the same province."))
	case board.Adjustment:
		w.adjustments()
	}
	w.deadline()
	w.toCopy()
}

func (w *writer) idle() string {
	switch {
	case w.v.Centres(w.me) == 0 && len(w.unitsOf(w.me)) == 0:
		return "You are out of the game."
	case w.v.Phase.Step == board.Adjustment && w.balance() > 0:
		return "You have centres to spare, but no vacant one that you can build in. Nothing is due from you."
	}
	return "Nothing is due from you."
}

func (w *writer) deadline() {
	if w.Deadline.IsZero() {
		return
	}
	deadline := doc.Panel{{Tone: doc.Urgent, Term: "Deadline:", Says: wording.When(w.Deadline, w.Zone) + "."}}
	if w.due() == "" {
		deadline[0].Tone = doc.Neutral
	}
	if w.Grace.After(w.Deadline) {
		deadline[0].Says += " Late orders count until " + wording.When(w.Grace, w.Zone) + "."
	}
	w.Add(deadline)
}

func (w *writer) orderable() []view.Unit {
	return filter(w.unitsOf(w.me), func(u view.Unit) bool { return !u.Sealed })
}

func (w *writer) movement() {
	var choices doc.List
	for _, u := range w.orderable() {
		choices = append(choices, doc.Item{Term: w.v.Name(u.Ref), Says: w.reach(u)})
	}
	w.Add(choices, doc.Aside(w.crib()))
}

func (w *writer) holds() []string {
	return each(w.orderable(), func(u view.Unit) string { return w.v.Format(board.Order{Verb: orders.Hold, Unit: u.Ref}) })
}

func (w *writer) reach(u view.Unit) string {
	in := "in " + w.v.Map.Province(u.At.Province).Name
	if u.Waiting {
		return in + " must wait a season, but may support."
	}
	steps := each(w.v.Steps(u), w.v.Map.Label)
	if len(steps) == 0 {
		return in + " has no border that it can cross."
	}
	says := in + " can move to " + commas(steps)
	if flights := w.v.Flights(u); len(flights) > 0 {
		says += ", or fly on to " + commas(each(flights, w.code))
	}
	return says + "."
}

// crib reminds the reader how orders are written, with one of their own units.
func (w *writer) crib() string {
	crib := w.sampleOrders()
	if w.me.Nature().Changes {
		crib += ` On a coast, "A PLACE - F PLACE" turns an army into a fleet, and the reverse turns it back.`
	}
	if a := w.v.Account(w.me); a != nil && len(a.Spells) > 0 {
		crib += " You may cast one spell, on a line of its own, with a unit that holds or supports."
	}
	return crib + " Send HELP ORDERS for the rest, or RULES to learn the game."
}

// sampleOrders shows a hold, a move and a support, with real units as far as the reader has them.
func (w *writer) sampleOrders() string {
	const form = `"%s H" holds, "%s" moves, and "%s S %[2]s" supports that move.`
	sample := fmt.Sprintf(form, "UNIT", "UNIT - PLACE", "OTHER UNIT")
	units := w.orderable()
	for _, u := range units {
		for _, step := range w.v.Steps(u) {
			if slices.ContainsFunc(units, func(own view.Unit) bool { return own.At.Province == step.Province }) {
				continue
			}
			name, move := w.v.Name(u.Ref), w.v.Format(board.Order{Verb: orders.Move, Unit: u.Ref, To: step})
			helps := func(other view.Unit) bool { return other.At != u.At && w.v.Reaches(other, step.Province) }
			if i := slices.IndexFunc(units, helps); i >= 0 {
				return fmt.Sprintf(form, name, move, w.v.Name(units[i].Ref))
			}
			sample = fmt.Sprintf(form, name, move, "OTHER UNIT")
		}
	}
	return sample
}

func (w *writer) exampleRetreats() (example []string) {
	var taken []mapdata.ID
	for _, d := range w.dislodgedOf(w.me) {
		order := board.Order{Verb: orders.Disband, Unit: d.Ref}
		if i := slices.IndexFunc(d.Options, func(p mapdata.Place) bool { return !slices.Contains(taken, p.Province) }); i >= 0 {
			order.Verb, order.To = orders.Move, d.Options[i]
			if w.v.Map.Province(order.To.Province).Terrain != mapdata.HighSea {
				taken = append(taken, order.To.Province)
			}
		}
		example = append(example, w.v.Format(order))
	}
	return example
}

func (w *writer) retreatOptions(dislodged []view.Dislodged) doc.List {
	var choices doc.List
	for _, d := range dislodged {
		says := "must disband."
		if len(d.Options) > 0 {
			says = "can retreat to " + wording.Series(each(d.Options, w.v.Map.Label), "or") + ", or disband."
		}
		choices = append(choices, doc.Item{Term: w.v.Name(d.Ref), Says: says})
	}
	return choices
}
