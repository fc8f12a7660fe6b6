package diplomacy

import (
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

var orderCommands = group("Orders", (*session).orderEntry, []row[*orderEntry]{
	{(*orderEntry).showOrders, command.Spec{Name: "ORDERS", Args: "[power]", Who: command.Player | command.Referee, When: command.Playing, Most: 20, Costly: true,
		Also: []string{"SHOW ORDERS", "LIST ORDERS"}, Example: "ORDERS",
		Help: "Shows the orders that the judge holds for you. The GM sees everyone's, or one power's."}},
	{(*orderEntry).clearOrders, command.Spec{Name: "CLEAR", Args: "[unit|SPELL|order|phase]", Who: command.Player, When: command.Playing, Most: 100,
		Also: []string{"CLEAR ORDERS", "CLEAR ALL"}, Example: "CLEAR",
		Help: "Withdraws one unit's order (CLEAR A Paz), your cast, any one line that ORDERS shows, or one phase's orders. Alone, it withdraws all your orders, those in advance too."}},
	{(*orderEntry).preview, command.Spec{Name: "PREVIEW", Who: command.Player, When: command.Playing, Most: 7, Costly: true,
		Example: "PREVIEW",
		Help:    "Sends a map of your orders."}},
	{(*orderEntry).setWait, command.Spec{Name: "SET WAIT", Who: command.Player, When: command.Playing,
		Also: []string{"WAIT"}, Off: []string{"SET NOWAIT", "NOWAIT"}, Example: "SET WAIT",
		Help: "Holds this phase until its deadline, even if all are ready. Nobody but the GM is told."}},
})

func (e *orderEntry) showOrders(st syntax.Statement) error {
	powers := []board.Power{e.sender.power}
	if st.Args != "" {
		power, err := syntax.Power(e.state.roster(), st.Args)
		if err != nil {
			return err
		}
		if power != e.sender.power && !e.sender.who.Has(command.Referee) {
			return hosted.Mistake("you may see only your own orders")
		}
		powers[0] = power
	} else if e.sender.power == board.Nobody {
		powers = e.state.roster().Powers()
	}
	e.sender.accept("ORDERS")
	e.listed = true
	var texts []string
	for _, power := range powers {
		texts = append(texts, e.book.ordersText(power))
	}
	e.sender.reply.Show(plain(strings.Join(texts, "\n")))
	return nil
}

func (e *orderEntry) preview(syntax.Statement) error {
	c := e.mailer.context(e.sender.message.From, e.sender.power)
	c.TextOnly = false // the picture is what was asked for
	e.sender.accept("PREVIEW")
	return e.sender.show(report.Preview(c, e.sheet().View(), e.sheet().Orders()))
}

func (e *orderEntry) setWait(st syntax.Statement) error {
	if e.filing.phase.Compare(e.state.Phase) > 0 {
		return hosted.Mistake("WAIT is for the phase in hand; put it above PHASE")
	}
	e.sender.seat().Turn.Wait = !st.Off
	e.sender.change("%s", choose(st.Off, "SET NOWAIT: this phase may be played once all are ready", "SET WAIT: this phase will not be played before its deadline"))
	return nil
}
