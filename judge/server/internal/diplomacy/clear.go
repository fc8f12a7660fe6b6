package diplomacy

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders"
)

var betweenUnits = regexp.MustCompile(`(?i)[,;] *(and )?| and `)

const mostCleared = 20 // by one line

func (e *orderEntry) clearOrders(st syntax.Statement) error {
	what := strings.TrimPrefix(st.Args, "for ")
	if _, err := board.ParsePhase(strings.TrimRight(what, ":")); err == nil {
		phase, err := e.state.comingPhase(what)
		if err != nil {
			return err
		}
		e.clearPhase(phase)
		return nil
	}
	if err := e.mayOrder(); err != nil {
		return err
	}
	if what == "" {
		e.clearPhase(board.Phase{})
		return nil
	}
	several := betweenUnits.Split(what, mostCleared)
	if slices.ContainsFunc(several, func(one string) bool { _, err := e.namedOrder(one); return err != nil }) {
		return e.clearOne(what) // a set-up has commas of its own
	}
	for _, one := range several {
		if err := e.clearOne(one); err != nil {
			return err
		}
	}
	return nil
}

// clearPhase withdraws a phase's orders, or with the zero Phase all of them.
func (e *orderEntry) clearPhase(phase board.Phase) {
	seat := e.sender.seat()
	seat.Advance = slices.DeleteFunc(seat.Advance, func(o futureOrder) bool { return phase.IsZero() || o.Phase == phase })
	if phase.IsZero() || phase == e.state.Phase {
		e.refile(nil)
		e.filing.taken = 0
	}
	e.sender.change("CLEAR: %s are withdrawn", choose(phase.IsZero(), "all orders", "the orders for "+phase.String()))
}

func (e *orderEntry) refile(lines []string) {
	turn := &e.sender.seat().Turn
	turn.Orders, e.filing.sheet, e.filing.touched = lines, nil, true
	turn.file(e.sheet())
}

// clearOne withdraws one order from the phase that the message has reached.
func (e *orderEntry) clearOne(what string) error {
	wanted, err := e.namedOrder(what)
	if err != nil {
		return err
	}
	seat := e.sender.seat()
	if phase := e.filing.phase; phase.Compare(e.state.Phase) > 0 {
		before := len(seat.Advance)
		seat.Advance = slices.DeleteFunc(seat.Advance, func(o futureOrder) bool { return o.Phase == phase && wanted(o.Text) })
		if len(seat.Advance) == before {
			return hosted.Refuse("there is no such order on file for %s; ORDERS shows what there is", phase)
		}
		e.sender.change("CLEAR %s: withdrawn from %s", what, phase)
		return nil
	}
	found := slices.Compact(slices.DeleteFunc(slices.Clone(seat.Turn.Orders), func(line string) bool { return !wanted(line) }))
	switch {
	case !e.filing.holds(e.sheet().View()):
		e.sender.reply.Accept("(not done, since its condition does not hold) CLEAR " + what)
	case len(found) == 0:
		return hosted.Mistake("there is no such order on file; ORDERS shows what there is")
	case len(found) > 1:
		return hosted.Refuse("that could be %s; write the one that you mean after CLEAR", strings.Join(found, " or "))
	default:
		at := slices.Index(seat.Turn.Orders, found[0])
		e.refile(slices.Delete(seat.Turn.Orders, at, at+1))
		e.sender.change("CLEAR: %s is withdrawn", found[0])
	}
	return nil
}

// oneOrder reads text that is exactly one order.
func (g *state) oneOrder(text string) (orders.Order, bool) {
	items := g.reader().Line(text)
	if len(items) != 1 || items[0].Err != nil {
		return orders.Order{}, false
	}
	return items[0].Order, true
}

// namedOrder reads what follows CLEAR, and gives a test for the lines on file that it names.
func (e *orderEntry) namedOrder(what string) (func(line string) bool, error) {
	g := e.state
	where := func(test func(orders.Order) bool) func(string) bool {
		return func(line string) bool {
			filed, ok := g.oneOrder(line)
			return ok && test(filed)
		}
	}
	word := strings.NewReplacer(" ", "", "-", "").Replace(strings.TrimPrefix(strings.ToLower(what), "my "))
	switch word {
	case "spell", "spells", "cast":
		return where(func(o orders.Order) bool { return o.Verb == orders.Cast || o.Verb == orders.Spells }), nil
	case "permit":
		return where(func(o orders.Order) bool { return o.Verb == orders.Permit }), nil
	case "setup1", "setup2", "setup3":
		return where(func(o orders.Order) bool { return o.Verb == orders.Setup && "setup"+strconv.Itoa(o.Rank) == word }), nil
	}
	named, ok := g.oneOrder(what)
	if !ok {
		named, ok = g.oneOrder(grammar{e}.Expand(what + " H")) // a unit alone
	}
	if !ok {
		return nil, hosted.Mistake("CLEAR takes a unit, SPELL, one order as ORDERS shows it, or a phase. Alone, it withdraws all your orders")
	}
	if err := g.checkNames(named); err != nil {
		return nil, hosted.Blame(err)
	}
	return where(func(filed orders.Order) bool { return g.sameSlot(named, filed) }), nil
}

// unitless are the orders that are not a unit's own.
var unitless = []orders.Verb{orders.Cast, orders.Permit, orders.Waive, orders.Setup, orders.Spells}

// sameSlot reports whether two orders are for the same thing: one unit's order, the cast, a permit or a set-up.
func (g *state) sameSlot(named, filed orders.Order) bool {
	if slices.Contains(unitless, filed.Verb) || slices.Contains(unitless, named.Verb) {
		return named.Verb == filed.Verb && named.Rank == filed.Rank && strings.EqualFold(named.Power+named.Canal, filed.Power+filed.Canal)
	}
	at, err := g.atlas.Find(named.Unit.At.Name)
	filedAt, _ := g.atlas.Find(filed.Unit.At.Name)
	if err != nil || at != filedAt {
		return false
	}
	stacked := filed.Unit.Number != 0
	return !stacked || (named.Unit.Number == 0 || named.Unit.Number == filed.Unit.Number) && (named.Unit.Kind == "" || named.Unit.Kind == filed.Unit.Kind)
}
