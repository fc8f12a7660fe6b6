package view

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// Sheet collects one power's legal orders for one phase. It checks each against
// the view alone, so a refusal says nothing of what the power cannot see (R11.5).
type Sheet struct {
	view   *View
	roster board.Roster
	ground route.Ground

	orders  []board.Order   // oldest first
	earlier int             // how many of them came in earlier messages
	room    [12]board.Order // holds most powers' orders, to save an allocation

	choices  board.Choices
	fresh    [3]bool // the set-ups that came in this message
	unranked int     // the set-ups so far in this message
}

// Receipt is what became of one written order.
type Receipt struct {
	Text       string // as it was written
	Understood string // in its plainest spelling, if it was taken
	Warning    string
	Err        error // why it was refused; orders.ErrProse if it was no order at all
}

// NewSheet returns an empty sheet for the viewer's orders in the coming phase.
func (v *View) NewSheet() *Sheet {
	s := &Sheet{view: v, roster: v.Roster(), ground: v.ground(v.Viewer)}
	s.orders = s.room[:0]
	return s
}

// View returns the view that the sheet checks orders against.
func (s *Sheet) View() *View { return s.view }

// NextMessage marks the end of a message. Within one, a surplus order is
// refused; in a later one, it replaces an earlier order.
func (s *Sheet) NextMessage() {
	s.earlier, s.fresh, s.unranked = len(s.orders), [3]bool{}, 0
}

// Read parses one line, and takes each legal order in it. A line that starts with "#" is a comment.
func (s *Sheet) Read(line string) []Receipt {
	if strings.HasPrefix(strings.TrimSpace(line), "#") {
		return nil
	}
	items := s.spellOut(s.view.Reader().Line(line))
	receipts := make([]Receipt, len(items))
	for i := range items {
		item, receipt := &items[i], &receipts[i]
		receipt.Text, receipt.Err = item.Text, item.Err
		if item.Err == nil {
			receipt.Warning, receipt.Err = s.Add(&item.Order)
		}
		if receipt.Err == nil {
			receipt.Understood = s.latest(&item.Order)
		}
	}
	if len(items) > 1 && (items[0].Order.Verb == orders.Permit || items[0].Order.Verb == orders.Waive && strings.ContainsFunc(items[0].Text, unicode.IsDigit)) {
		// "Waive 5" and "Permit ALL" are several orders, and one refusal does for them all.
		return slices.CompactFunc(receipts, func(a, b Receipt) bool { return a.Err != nil && b.Err != nil && a.Text == b.Text })
	}
	return receipts
}

func (s *Sheet) latest(written *orders.Order) string {
	switch written.Verb {
	case orders.Setup:
		return s.view.formatSetup(s.unranked, s.choices.Setups[s.unranked-1])
	case orders.Spells:
		return formatSpells(s.choices.Spells)
	}
	return s.view.Format(s.orders[len(s.orders)-1])
}

// Put takes an order whose names are already looked up, if it is legal.
func (s *Sheet) Put(o board.Order) (warning string, err error) {
	if err := s.open(); err != nil {
		return "", err
	}
	if err := s.onMap(&o); err != nil {
		return "", err
	}
	return s.put(&o, nil)
}

func (s *Sheet) open() error {
	switch v := s.view; {
	case v.Phase.IsZero():
		return errors.New("the game is over")
	case !s.roster.Has(v.Viewer):
		return errors.New("only a power gives orders")
	}
	return nil
}

// onMap guards against an order that was not made for this map.
func (s *Sheet) onMap(o *board.Order) error {
	m := s.view.Map
	needsUnit := o.Verb != orders.Permit && o.Verb != orders.Waive
	needsOther := o.Verb == orders.Support || o.Verb == orders.Convoy || o.Verb == orders.Change
	switch {
	case !s.holds(o.Unit) || o.Other != board.Ref{} && !s.holds(o.Other) || !s.holdsPlace(o.To) || int(o.Over) > m.Len():
		return errors.New("the order names a place, power or kind of unit that does not exist")
	case needsUnit && o.Unit.IsZero(), needsOther && o.Other.IsZero():
		return errors.New("the order names no unit")
	case o.Verb == orders.Permit && int(o.Canal) >= len(m.Canals()):
		return errors.New("the order names no canal")
	}
	return nil
}

func (s *Sheet) holds(ref board.Ref) bool {
	return ref.Kind <= board.OuterGod && (ref.Power <= board.Humans || s.roster.Has(ref.Power)) && s.holdsPlace(ref.At)
}

func (s *Sheet) holdsPlace(at mapdata.Place) bool {
	m := s.view.Map
	return int(at.Province) <= m.Len() && int(at.Coast) <= len(m.Province(at.Province).Coasts)
}

func (s *Sheet) put(o *board.Order, via journey) (warning string, err error) {
	v := s.view
	if named := o.Unit.Power; named != board.Nobody && named != v.Viewer && o.Verb != orders.Disband {
		return "", fmt.Errorf("you give orders for %s, not for %s", v.Roster().Name(v.Viewer), v.Roster().Name(named))
	}
	switch v.Phase.Step {
	case board.Movement:
		return s.putMovement(o, via)
	case board.Retreat:
		return s.putRetreat(o)
	case board.Adjustment:
		return s.putAdjustment(o)
	}
	return "", errors.New("this phase takes only set-ups and spells, as in: " + v.Example()[0])
}

// record adds an order in place of those that it supersedes.
func (s *Sheet) record(o *board.Order, supersedes func(*board.Order) bool) {
	for i := len(s.orders) - 1; i >= 0; i-- {
		if supersedes(&s.orders[i]) {
			s.drop(i)
		}
	}
	s.orders = append(s.orders, *o)
}

// drop copies the list, since Orders may have handed it out.
func (s *Sheet) drop(i int) {
	s.orders = slices.Concat(s.orders[:i], s.orders[i+1:])
	if i < s.earlier {
		s.earlier--
	}
}

// Orders returns the orders that stand, oldest first. The slice must not be changed.
func (s *Sheet) Orders() []board.Order { return slices.Clip(s.orders) }

// Choices returns the set-ups and spells that stand.
func (s *Sheet) Choices() board.Choices { return s.choices }

// Lines writes out the sheet. Read into a new sheet, they give the same one.
func (s *Sheet) Lines() []string { return s.view.Lines(s.choices, s.orders) }

// Missing lists what the power has still to order.
func (s *Sheet) Missing() (missing []string) {
	v := s.view
	if s.open() != nil {
		return nil
	}
	switch v.Phase.Step {
	case board.Placement:
		return s.missingChoices()
	case board.Adjustment:
		return s.missingAdjustments()
	}
	for _, u := range s.commanded() {
		if u.Power == v.Viewer && !u.Sealed && !slices.ContainsFunc(s.orders, func(o board.Order) bool { return o.Unit == u.Ref }) {
			missing = append(missing, v.Name(u.Ref))
		}
	}
	return missing
}
