package diplomacy

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// An orderEntry takes the orders in one message.
type orderEntry struct {
	heading    string   // names a phase, and no order has yet followed it
	overruled  []string // by a later order in the same message
	filing     filing
	lastEvents []view.Event // of the last phase, once they are needed
	acted      bool
	erred      bool // in an order
	listed     bool // ORDERS has shown what is on file

	// tried remembers what the grammar has said of each line.
	tried      map[string]prose.Fit
	triedBytes int

	commands *command.Set
	sender   *sender
	state    *state
	members  *members
	archive  *archive
	clock    *clock
	mailer   *mailer
	book     *orderBook
	seating  *seating
}

// A filing is where a message's orders for one seat and one phase are written.
type filing struct {
	sheet    *view.Sheet
	phase    board.Phase // as named by PHASE
	branches []branch    // the open IFs
	// barred is why no order can be taken just now, and refused says that one has been told so.
	barred  error
	refused bool
	headed  bool              // a phase has been named
	ahead   map[string]string // its orders in advance, by phase, unit and conditions
	given   []string          // the message's orders that stand
	// stale is what the guard against orders for a past phase said, once vetted.
	stale  error
	vetted bool
	// doubt is a warning that orders which are taken may have been meant for the last phase.
	doubt   string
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

// viewInHand is the sender's view, while they may give orders for the phase in hand.
func (e *orderEntry) viewInHand() *view.View {
	if e.state.Stage != playing || e.sender.power == board.Nobody || e.filing.phase.Compare(e.state.Phase) > 0 {
		return nil
	}
	return e.sheet().View()
}

// takeOrders handles a line that is no command. A Mistake is about the whole line.
func (e *orderEntry) takeOrders(st prose.Statement) error {
	if st.Doubtful && st.Fit == prose.Botched {
		return hosted.Mistake("this is a sentence")
	}
	phase, text := cutPhase(st.Text)
	if phase != "" {
		e.takeHeading(phase)
	}
	heading := e.heading
	e.heading = ""
	if err := e.mayOrder(); err != nil {
		e.filing.refused = true
		return err
	}
	if heading != "" && (heading != "moves" || e.filing.phase != e.state.Phase) {
		e.acceptPhase()
	}
	switch {
	case e.viewInHand() == nil:
		e.keepOrders(st, slices.DeleteFunc(e.state.reader().Line(text), isProse))
	case e.filing.holds(e.sheet().View()):
		return e.fileOrders(st, e.sheet().Read(text))
	default:
		e.sender.reply.Accept("(not taken, since its condition does not hold) " + text)
	}
	return nil
}

// bar refuses the orders below, up to the next PHASE.
func (e *orderEntry) bar(why error) { e.filing.barred, e.filing.refused = why, false }

// noteError keeps the power from being ready. A GM's slip alone must not make a ready power late.
func (e *orderEntry) noteError() {
	e.erred, e.filing.touched = true, e.filing.touched || e.sender.actingFor == board.Nobody
}

func (e *orderEntry) refuse(st prose.Statement, text string, cause error) {
	e.noteError()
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
		return hosted.Mistake("not taken, since the condition above it could not be read; HELP IF shows how to write one")
	case !e.filing.phase.IsZero():
		return nil
	case !e.filing.vetted:
		e.filing.vetted, e.filing.stale = true, e.stale()
	}
	return e.filing.stale
}

func (e *orderEntry) fileOrders(st prose.Statement, receipts []view.Receipt) error {
	if st.Doubtful && !slices.ContainsFunc(receipts, func(r view.Receipt) bool { return r.Err == nil }) {
		return hosted.Mistake("this is no order of yours")
	}
	turn := &e.sender.seat().Turn
	e.filing.given = slices.DeleteFunc(e.filing.given, func(order string) bool { return !slices.Contains(turn.Orders, order) })
	for _, receipt := range receipts {
		switch {
		case receipt.Err == nil:
			e.sender.change("%s", receipt.Understood)
			e.acted, e.filing.touched, turn.Fresh = true, true, false
			e.filing.taken++
			e.filing.given = with(e.filing.given, receipt.Understood)
			if receipt.Warning != "" {
				e.sender.reply.Warn(receipt.Understood + ": " + receipt.Warning)
			}
		case !errors.Is(receipt.Err, orders.ErrProse):
			e.refuse(st, receipt.Text, e.explain(receipt))
		}
	}
	turn.Heard = turn.Heard || e.filing.touched
	turn.file(e.sheet())
	e.noteOverruled(turn.Orders)
	return nil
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
		if e.filing.touched || e.listed {
			e.warn()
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
