package diplomacy

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// An orderEntry takes the orders in one message.
type orderEntry struct {
	statements []syntax.Statement
	filing     filing
	acted      bool
	erred      bool // in something that a player may do
	listed     bool // ORDERS has shown what is on file

	sender  *sender
	state   *state
	members *members
	archive *archive
	clock   *clock
	mailer  *mailer
	book    *orderBook
	seating *seating
}

// A filing is where a message's orders for one seat and one phase are written.
type filing struct {
	sheet    *view.Sheet
	phase    board.Phase // as named by PHASE
	branches []branch    // the open IFs
	// barred is why no order can be taken just now.
	barred error
	// stale is what the guard against orders for a past phase said, once vetted.
	stale   error
	vetted  bool
	touched bool
	taken   int
	kept    bool // an order in advance was kept since the last PHASE
}

// overlay reads lines into a sheet as one message, and gives those that it refuses.
func overlay(sheet *view.Sheet, lines []string) (refused []string) {
	for _, line := range lines {
		for _, receipt := range sheet.Read(line) {
			if receipt.Err != nil {
				refused = append(refused, fmt.Sprintf("%s (%v)", receipt.Text, receipt.Err))
			}
		}
	}
	sheet.NextMessage()
	return refused
}

func (t *turnState) file(sheet *view.Sheet) {
	t.Orders, t.Missing = sheet.Lines(), len(sheet.Missing()) > 0
}

func (e *orderEntry) sheet() *view.Sheet {
	if e.filing.sheet == nil {
		e.filing.sheet = e.book.sheetOf(e.sender.power)
	}
	return e.filing.sheet
}

func isOrder(item orders.Item) bool { return item.Err == nil }

// takeOrders handles a line that is no command.
func (e *orderEntry) takeOrders(st syntax.Statement) error {
	barred := e.mayOrder()
	if barred != nil && !hosted.IsMistake(barred) {
		return barred
	}
	later := e.filing.phase.Compare(e.state.Phase) > 0
	counts := barred == nil && !later && e.filing.holds(e.sheet().View())
	var receipts []view.Receipt
	if counts {
		receipts = e.sheet().Read(st.Line.Text)
	}
	var items []orders.Item
	if !slices.ContainsFunc(receipts, func(r view.Receipt) bool { return r.Err == nil }) {
		// What the sheet took for prose need not be parsed again.
		if !counts || slices.ContainsFunc(receipts, func(r view.Receipt) bool { return !errors.Is(r.Err, orders.ErrProse) }) {
			items = e.state.attempts(st)
		}
		if !slices.ContainsFunc(items, isOrder) && e.isNoOrder(st, len(items) > 0) {
			return nil
		}
	}
	switch {
	case barred != nil:
		e.refuse(st, st.Line.Text, barred)
	case later:
		e.keepOrders(st, items)
	case counts:
		e.fileOrders(st, receipts)
	default:
		e.sender.reply.Accept("(not taken, since its condition does not hold) " + st.Line.Text)
	}
	return nil
}

// isNoOrder deals with a line that the grammar cannot read, unless it is a botched order.
func (e *orderEntry) isNoOrder(st syntax.Statement, orderShaped bool) bool {
	switch {
	case st.Err != nil && !st.Doubtful && !st.Aside:
		e.erred = true
		e.sender.reply.Fail(st.Line, st.Err.Error())
		e.barAfter(st.Meant)
	case !orderShaped:
	case st.Aside || syntax.IsSentence(st.Line.Text):
		e.warnProse(st)
	default:
		return false
	}
	return true
}

// barAfter keeps the orders below a failed PHASE or BECOME from going to the wrong phase or power.
func (e *orderEntry) barAfter(failed string) {
	if failed == "PHASE" || failed == "BECOME" {
		e.filing.barred = hosted.Mistake("not taken, since the " + failed + " above it failed")
	}
}

func (e *orderEntry) warnProse(st syntax.Statement) {
	e.sender.reply.Warn(fmt.Sprintf("Line %d was read as prose. If it holds an order, send that on a line of its own.", st.Line.Number))
}

func (e *orderEntry) refuse(st syntax.Statement, text string, cause error) {
	if st.Aside {
		e.warnProse(st)
		return
	}
	// A GM's slip alone must not make a ready power late.
	e.erred, e.filing.touched = true, e.filing.touched || e.sender.actingFor == board.Nobody
	e.sender.reply.Fail(hosted.Line{Number: st.Line.Number, Text: text}, cause.Error())
}

// mayOrder says why orders cannot be taken at this point of the message, if they cannot.
func (e *orderEntry) mayOrder() error {
	switch {
	case e.state.Stage != playing:
		return e.state.notInPlay()
	case e.filing.barred != nil:
		return e.filing.barred
	case e.sender.power == board.Nobody && e.sender.who.Has(command.Referee):
		return hosted.Mistake("to give a power's orders, put BECOME and its name above them")
	case e.sender.power == board.Nobody:
		return hosted.Mistake("only a player gives orders" + e.sender.otherPassword(command.Player))
	case slices.ContainsFunc(e.filing.branches, func(b branch) bool { return b.broken }):
		return hosted.Mistake("not taken, since the condition above it could not be read")
	case !e.filing.phase.IsZero():
		return nil
	case !e.filing.vetted:
		e.filing.vetted, e.filing.stale = true, e.stale()
	}
	return e.filing.stale
}

func (e *orderEntry) fileOrders(st syntax.Statement, receipts []view.Receipt) {
	turn := &e.sender.seat().Turn
	for _, receipt := range receipts {
		switch {
		case receipt.Err == nil:
			e.sender.change("%s", receipt.Understood)
			e.acted, e.filing.touched, turn.Fresh = true, true, false
			e.filing.taken++
			if receipt.Warning != "" {
				e.sender.reply.Warn(receipt.Understood + ": " + receipt.Warning)
			}
		case !errors.Is(receipt.Err, orders.ErrProse):
			e.refuse(st, receipt.Text, receipt.Err)
		}
	}
	turn.Heard = turn.Heard || e.filing.touched
	turn.file(e.sheet())
}

// leaveSeat ends what the message has to say for one seat in one phase.
func (e *orderEntry) leaveSeat() {
	e.closeBranches()
	if seat := e.sender.seat(); seat != nil && e.state.Stage == playing {
		// A GM who only looks at a seat leaves it as it was.
		if e.sender.actingFor == board.Nobody && (e.acted || e.erred) || e.filing.touched {
			seat.Turn.Erred = e.erred
		}
		if e.sender.actingFor == board.Nobody && (e.filing.taken > 0 || e.filing.kept) {
			e.welcomeBack()
		}
		if e.acted && e.filing.touched || e.filing.kept {
			e.sender.awaitQuiet()
		}
		if e.filing.taken > 0 && e.filing.taken != len(seat.Turn.Orders) && !e.listed {
			e.sender.reply.Show(plain(e.book.ordersText(e.sender.power)))
		}
	}
	e.sender.tellPlayer()
	e.filing, e.erred = filing{}, false
}

// welcomeBack withdraws the offer of a seat whose player has returned.
func (e *orderEntry) welcomeBack() {
	seat := e.sender.seat()
	seat.Missed = 0
	if seat.Offered {
		seat.Offered = false
		e.seating.turnAway(e.sender.power, fmt.Sprintf("%s's player has returned, so the seat is no longer open.", e.state.name(e.sender.power)))
		e.mailer.announce(e.state.name(e.sender.power)+" is back", "%s's player has returned, and the seat is no longer open.", e.state.name(e.sender.power))
	}
}
