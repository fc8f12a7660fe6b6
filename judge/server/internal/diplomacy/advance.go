package diplomacy

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

var advanceCommands = group("Orders", (*session).orderEntry, []row[*orderEntry]{
	{(*orderEntry).setPhase, command.Spec{Name: "PHASE", Args: "phase", Who: command.Player, When: command.Playing,
		Example: "PHASE Autumn 1930 Movement",
		Help:    "Says which phase the orders below are for. Orders for a later one are kept, and checked when it opens. njudge's F1930M works too."}},
	{(*orderEntry).openIf, command.Spec{Name: "IF", Args: "condition", Who: command.Player, When: command.Playing, Most: 300,
		Example: "IF Yig A Paz AND NOT F Ama\nELSE\nENDIF",
		Help:    "Makes the orders below it depend on the board as you see it when their phase opens. A condition is [NOT] [power] [unit] province, or power OWNS province. AND and OR join conditions from left to right, and brackets group them."}},
	{(*orderEntry).openElse, command.Spec{Name: "ELSE", Args: "[IF condition]", Who: command.Player, When: command.Playing, Most: 300,
		Example: "IF Hastur Paz\nELSE IF Yig OWNS Paz\nENDIF",
		Help:    "Starts the orders that count when the IF above does not hold."}},
	{(*orderEntry).closeIf, command.Spec{Name: "ENDIF", Who: command.Player, When: command.Playing, Most: 300,
		Example: "IF Paz\nENDIF",
		Help:    "Ends an IF."}},
})

const (
	mostInAdvance  = 200 // orders for one seat
	yearsInAdvance = 3
	mostConditions = 10 // over one order
	longestClause  = 200
)

// A futureOrder waits for its phase, and counts then if all its conditions are met.
type futureOrder struct {
	Phase board.Phase `json:"phase"`
	Text  string      `json:"text"`
	When  []condition `json:"when,omitempty"`
	Opens bool        `json:"opens,omitempty"` // it is the first of its message
}

type condition struct {
	If  string `json:"if"`
	Not bool   `json:"not,omitempty"`
}

// A branch is an open IF: the conditions of its earlier arms negated, and then its own.
type branch struct {
	when   []condition
	last   bool // a plain ELSE
	broken bool
}

func (p *filing) conditions() (all []condition) {
	for _, b := range p.branches {
		all = append(all, b.when...)
	}
	return all
}

func (p *filing) holds(v *view.View) bool { return met(p.conditions(), v) }

func met(conditions []condition, v *view.View) bool {
	return !slices.ContainsFunc(conditions, func(c condition) bool {
		holds, err := syntax.Holds(c.If, v)
		return err != nil || holds == c.Not
	})
}

func (e *orderEntry) setPhase(st syntax.Statement) error {
	phase, err := e.state.comingPhase(st.Args)
	if err != nil {
		return err
	}
	e.closeBranches()
	e.bar(nil)
	e.filing.phase, e.filing.kept, e.filing.headed, e.heading = phase, false, true, ""
	e.acceptPhase()
	return nil
}

func (e *orderEntry) acceptPhase() {
	e.sender.accept("PHASE %s%s", e.filing.phase, choose(e.filing.phase == e.state.Phase, "", ": these orders are kept, and checked when it opens"))
}

func (e *orderEntry) openIf(st syntax.Statement) error {
	if _, err := syntax.Holds(st.Args, e.sheet().View()); err != nil && st.Doubtful {
		return err // "If Russia attacks, so be it."
	}
	e.filing.branches = append(e.filing.branches, branch{})
	return e.addCondition("IF", st.Args)
}

func (e *orderEntry) addCondition(verb, text string) error {
	b := &e.filing.branches[len(e.filing.branches)-1]
	_, err := syntax.Holds(text, e.sheet().View())
	if len(e.filing.conditions()) >= mostConditions || len(text) > longestClause {
		err = hosted.Refuse("an order may depend on at most %d conditions, of %d characters each", mostConditions, longestClause)
	}
	if err != nil {
		b.broken = true
		return err
	}
	b.when = append(b.when, condition{If: text})
	e.sender.accept("%s %s", verb, text)
	return nil
}

func (e *orderEntry) openElse(st syntax.Statement) error {
	if len(e.filing.branches) == 0 {
		if !st.Doubtful {
			e.filing.branches = []branch{{broken: true}}
		}
		return hosted.Mistake("ELSE has no IF above it")
	}
	b := &e.filing.branches[len(e.filing.branches)-1]
	word, rest, _ := strings.Cut(strings.TrimRight(st.Args, ":"), " ")
	switch {
	case b.last:
		b.broken = true
		return hosted.Mistake("this IF has had its ELSE; end it with ENDIF")
	case word != "" && !strings.EqualFold(word, "IF"):
		b.broken = true
		return hosted.Mistake("write ELSE, or ELSE IF and a condition, and put the orders on the lines below")
	case b.broken:
		return nil
	}
	b.when[len(b.when)-1].Not = true
	if word != "" {
		return e.addCondition("ELSE IF", rest)
	}
	b.last = true
	e.sender.accept("ELSE")
	return nil
}

func (e *orderEntry) closeIf(syntax.Statement) error {
	n := len(e.filing.branches)
	if n == 0 {
		return hosted.Mistake("ENDIF has no IF above it")
	}
	if !e.filing.branches[n-1].broken {
		e.sender.accept("ENDIF")
	}
	e.filing.branches = e.filing.branches[:n-1]
	return nil
}

func (e *orderEntry) closeBranches() {
	if len(e.filing.branches) > 0 && !e.filing.branches[0].broken {
		e.sender.reply.Warn("An IF had no ENDIF, so it governs all of that phase's orders below it.")
	}
	e.filing.branches = nil
}

// keepOrders stores orders for a later phase. Only their spelling can be checked before it opens.
func (e *orderEntry) keepOrders(st syntax.Statement, items []orders.Item) {
	seat := e.sender.seat()
	for _, item := range items {
		err := item.Err
		if err == nil {
			err = e.state.checkNames(item.Order)
		}
		if err == nil && (len(seat.Advance) >= mostInAdvance || len(item.Text) > longestClause) {
			err = hosted.Refuse("at most %d orders are kept in advance, of %d characters each; CLEAR and a phase withdraws some", mostInAdvance, longestClause)
		}
		if err != nil {
			e.refuse(st, item.Text, err)
			continue
		}
		e.noteOverruledInAdvance(item)
		seat.Advance = append(seat.Advance, futureOrder{Phase: e.filing.phase, Text: item.Text, When: e.filing.conditions(), Opens: !e.filing.kept})
		e.acted, e.filing.kept = true, true
		e.sender.change("%s (for %s)", item.Text, e.filing.phase)
	}
}

func advanceText(advance []futureOrder) string {
	var text strings.Builder
	var phase board.Phase
	for _, o := range slices.SortedStableFunc(slices.Values(advance), func(a, b futureOrder) int { return a.Phase.Compare(b.Phase) }) {
		if o.Phase != phase {
			phase = o.Phase
			fmt.Fprintf(&text, "In advance, for %s:\n", phase)
		}
		text.WriteString("    " + o.Text)
		for _, c := range o.When {
			text.WriteString(choose(c.Not, ", unless ", ", if ") + c.If)
		}
		text.WriteString("\n")
	}
	return text.String()
}
