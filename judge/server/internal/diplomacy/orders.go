package diplomacy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// A pad is where a message's orders for one seat and one phase are written.
type pad struct {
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

// sheetOf gives a power's orders on file, ready for its next message.
func (g *game) sheetOf(power board.Power) *view.Sheet {
	sheet := g.position.ViewFor(power).NewSheet()
	overlay(sheet, g.Seats[power].Turn.Orders)
	return sheet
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

// review checks a seat's orders against the position afresh, and gives those that no longer stand.
func (g *game) review(power board.Power) (dropped []string) {
	s, v := g.Seats[power], g.position.ViewFor(power)
	sheet := v.NewSheet()
	s.Turn.Due = len(sheet.Missing()) > 0
	s.Out = v.Phase.Step != board.Placement && v.Tally[power] == 0 && len(v.Mine()) == 0 && !s.Turn.Due
	dropped = overlay(sheet, s.Turn.Orders)
	s.Turn.file(sheet)
	s.Turn.Erred = s.Turn.Erred || dropped != nil
	return dropped
}

func (s *session) sheet() *view.Sheet {
	if s.pad.sheet == nil {
		s.pad.sheet = s.sheetOf(s.power)
	}
	return s.pad.sheet
}

func (g *game) reader() *orders.Reader { return (&view.View{Rules: g.Rules, Map: g.atlas}).Reader() }

// attempts gives the parts of a line that were meant as orders.
func (g *game) attempts(st command.Statement) []orders.Item {
	if strings.HasPrefix(st.Line.Text, "#") {
		return nil
	}
	return slices.DeleteFunc(g.reader().Line(st.Line.Text), func(item orders.Item) bool { return errors.Is(item.Err, orders.ErrProse) })
}

func isOrder(item orders.Item) bool { return item.Err == nil }

// takeOrders handles a line that is no command.
func (s *session) takeOrders(st command.Statement) error {
	barred := s.mayOrder()
	if isFault(barred) {
		return barred
	}
	later := s.pad.phase.Compare(s.Phase) > 0
	counts := barred == nil && !later && s.pad.holds(s.sheet().View())
	var receipts []view.Receipt
	if counts {
		receipts = s.sheet().Read(st.Line.Text)
	}
	var items []orders.Item
	if !slices.ContainsFunc(receipts, func(r view.Receipt) bool { return r.Err == nil }) {
		// What the sheet took for prose need not be parsed again.
		if !counts || slices.ContainsFunc(receipts, func(r view.Receipt) bool { return !errors.Is(r.Err, orders.ErrProse) }) {
			items = s.attempts(st)
		}
		if !slices.ContainsFunc(items, isOrder) && s.isNoOrder(st, len(items) > 0) {
			return nil
		}
	}
	switch {
	case barred != nil:
		s.refuse(st, st.Line.Text, barred)
	case later:
		s.keepOrders(st, items)
	case counts:
		s.fileOrders(st, receipts)
	default:
		s.reply.Accept("(not taken, since its condition does not hold) " + st.Line.Text)
	}
	return nil
}

// isNoOrder deals with a line that the grammar cannot read, unless it is a botched order.
func (s *session) isNoOrder(st command.Statement, orderShaped bool) bool {
	switch {
	case st.Err != nil && !st.Doubtful && !st.Aside:
		s.erred = true
		s.reply.Fail(st.Line, st.Err.Error())
		s.barAfter(st.Meant)
	case !orderShaped:
	case st.Aside || command.IsSentence(st.Line.Text):
		s.warnProse(st)
	default:
		return false
	}
	return true
}

// barAfter keeps the orders below a failed PHASE or BECOME from going to the wrong phase or power.
func (s *session) barAfter(failed string) {
	if failed == "PHASE" || failed == "BECOME" {
		s.pad.barred = errors.New("not taken, since the " + failed + " above it failed")
	}
}

func (s *session) warnProse(st command.Statement) {
	s.reply.Warn(fmt.Sprintf("Line %d was read as prose. If it holds an order, send that on a line of its own.", st.Line.Number))
}

func (s *session) refuse(st command.Statement, text string, cause error) {
	if st.Aside {
		s.warnProse(st)
		return
	}
	// A GM's slip alone must not make a ready power late.
	s.erred, s.pad.touched = true, s.pad.touched || s.puppet == board.Nobody
	s.reply.Fail(hosted.Line{Number: st.Line.Number, Text: text}, cause.Error())
}

// mayOrder says why orders cannot be taken at this point of the message, if they cannot.
func (s *session) mayOrder() error {
	switch {
	case s.Stage != playing:
		return s.notInPlay()
	case s.pad.barred != nil:
		return s.pad.barred
	case s.power == board.Nobody && s.who&command.Referee != 0:
		return errors.New("to give a power's orders, put BECOME and its name above them")
	case s.power == board.Nobody:
		return errors.New("only a player gives orders" + s.otherPassword(hosted.Player))
	case slices.ContainsFunc(s.pad.branches, func(b branch) bool { return b.broken }):
		return errors.New("not taken, since the condition above it could not be read")
	case !s.pad.phase.IsZero():
		return nil
	case !s.pad.vetted:
		s.pad.vetted, s.pad.stale = true, s.stale()
	}
	return s.pad.stale
}

func (s *session) fileOrders(st command.Statement, receipts []view.Receipt) {
	turn := &s.seat().Turn
	for _, receipt := range receipts {
		switch {
		case receipt.Err == nil:
			s.change("%s", receipt.Understood)
			s.acted, s.pad.touched, turn.Fresh = true, true, false
			s.pad.taken++
			if receipt.Warning != "" {
				s.reply.Warn(receipt.Understood + ": " + receipt.Warning)
			}
		case !errors.Is(receipt.Err, orders.ErrProse):
			s.refuse(st, receipt.Text, receipt.Err)
		}
	}
	turn.Heard = turn.Heard || s.pad.touched
	turn.file(s.sheet())
}

// leaveSeat ends what the message has to say for one seat in one phase.
func (s *session) leaveSeat() {
	s.closeBranches()
	if seat := s.seat(); seat != nil && s.Stage == playing {
		// A GM who only looks at a seat leaves it as it was.
		if s.puppet == board.Nobody && (s.acted || s.erred) || s.pad.touched {
			seat.Turn.Erred = s.erred
		}
		if s.puppet == board.Nobody && (s.pad.taken > 0 || s.pad.kept) {
			s.welcomeBack()
		}
		if s.pad.taken > 0 && s.pad.taken != len(seat.Turn.Orders) && s.spent["ORDERS"] == 0 {
			s.reply.Show(plain(s.ordersText(s.power)))
		}
	}
	s.reportPuppetry()
	s.pad, s.erred = pad{}, false
}

// welcomeBack withdraws the offer of a seat whose player has returned.
func (s *session) welcomeBack() {
	seat := s.seat()
	if seat.Missed = 0; seat.Offered {
		seat.Offered = false
		s.turnAway(s.power, fmt.Sprintf("%s's player has returned, so the seat is no longer open.", s.power))
		s.announce(s.power.String()+" is back", "%s's player has returned, and the seat is no longer open.", s.power)
	}
}

func (s *session) showOrders(st command.Statement) error {
	powers := []board.Power{s.power}
	if st.Args != "" {
		power, err := command.Power(s.variant(), st.Args)
		if err != nil {
			return err
		}
		if power != s.power && s.who&command.Referee == 0 {
			return errors.New("you may see only your own orders")
		}
		powers[0] = power
	} else if s.power == board.Nobody {
		powers = s.variant().Powers()
	}
	s.accept("ORDERS")
	var texts []string
	for _, power := range powers {
		texts = append(texts, s.ordersText(power))
	}
	s.reply.Show(plain(strings.Join(texts, "\n")))
	return nil
}

// ordersText lists all that the judge holds for a power.
func (g *game) ordersText(power board.Power) string {
	s := g.Seats[power]
	lines := slices.Clone(s.Turn.Orders)
	if len(lines) == 0 {
		lines = []string{choose(s.Bot, "(a bot's are made when the phase is played)", "(none)")}
	}
	if s.Turn.Wait {
		lines = append(lines, "SET WAIT")
	}
	if s.Turn.Draw != nil {
		lines = append(lines, "SET DRAW "+named(s.Turn.Draw))
	}
	if s.Turn.Concede != board.Nobody {
		lines = append(lines, "SET CONCEDE "+s.Turn.Concede.String())
	}
	return indented(fmt.Sprintf("%s's orders for %s:", power, g.Phase), lines) + advanceText(s.Advance)
}

func (s *session) clearOrders(st command.Statement) error {
	var phase board.Phase
	var err error
	if st.Args != "" {
		phase, err = s.comingPhase(st.Args)
	} else {
		err = s.mayOrder()
	}
	if err != nil {
		return err
	}
	seat := s.seat()
	seat.Advance = slices.DeleteFunc(seat.Advance, func(o futureOrder) bool { return phase.IsZero() || o.Phase == phase })
	if phase.IsZero() || phase == s.Phase {
		seat.Turn.Orders, seat.Turn.Missing = nil, seat.Turn.Due
		s.pad.sheet, s.pad.taken, s.pad.touched = nil, 0, true
	}
	s.change("CLEAR: %s withdrawn", choose(phase.IsZero(), "all orders are", "the orders for "+phase.String()+" are"))
	return nil
}

func (s *session) preview(command.Statement) error {
	c := s.context(s.message.From, s.power)
	c.TextOnly = false // the picture is what was asked for
	s.accept("PREVIEW")
	return s.show(report.Preview(c, s.sheet().View(), s.sheet().Orders()))
}

func (s *session) show(r report.Body) error {
	body, err := s.body(r)
	s.reply.Show(body)
	return err
}

func (s *session) setWait(st command.Statement) error {
	if s.pad.phase.Compare(s.Phase) > 0 {
		return errors.New("WAIT is for the phase in hand; put it above PHASE")
	}
	s.seat().Turn.Wait = !st.Off
	s.change("%s", choose(st.Off, "SET NOWAIT: this phase may be played once all are ready", "SET WAIT: this phase will not be played before its deadline"))
	return nil
}
