package diplomacy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
)

// Page is built from the view that the reader's mail would be.
func (g *game) Page(_ *hosted.Call, r hosted.Reader, q hosted.Query) (hosted.Page, error) {
	if err := g.archive.open(); err != nil {
		return hosted.Page{}, err
	}
	s := g.newSession(hosted.Message{From: r.Address, Roles: r.Roles})
	out := &hosted.GamePage{Started: g.archive.position != nil, Turns: g.state.Turns, Comment: g.state.Settings.Comment}
	page := hosted.Page{Seat: s.sender.seatName(), Status: s.pageStatus(), Game: out}
	if err := s.press().fillPage(out, q.Press); err != nil {
		return page, err
	}
	if !out.Started {
		out.View = &view.View{Rules: g.state.Rules, Map: g.state.atlas, Viewer: board.Observer, Owners: make([]board.Power, g.state.atlas.Len()+1)}
		out.Sheet = out.View.NewSheet()
		return page, nil
	}
	viewer := s.sender.viewer()
	out.Sheet = g.archive.position.ViewFor(viewer).NewSheet()
	out.View = out.Sheet.View()
	if g.state.Stage == playing && !g.clock.paused() {
		out.Deadline = g.clock.Deadline
	}
	if seat := s.sender.seat(); seat != nil && g.state.Stage == playing {
		overlay(out.Sheet, seat.Turn.Orders)
		out.Warnings, out.Ready, out.Waits = warningsOf(out.Sheet), seat.ready(), seat.Turn.Wait
		out.Alone = s.sender.who.Has(command.GM) && len(g.members.powersWhere(isHuman)) == 1
	}
	if q.Standing {
		var c report.Context // the web is trawled for addresses, so only members are shown the players
		if s.sender.who != command.Stranger {
			c = g.mailer.context(r.Address, viewer)
		}
		out.Standing = report.Standing(c, out.View)
	}
	return page, g.archive.fillPast(out, viewer, q.Turn)
}

// warningsOf gives those that the orders drew one by one, and then those that they draw together.
func warningsOf(sheet *view.Sheet) (warnings []string) {
	again := sheet.View().NewSheet()
	for _, o := range sheet.Orders() {
		if warning, _ := again.Put(o); warning != "" {
			warnings = append(warnings, sheet.View().Format(o)+": "+warning+".")
		}
	}
	return append(warnings, sheet.Warnings()...)
}

func (p press) fillPage(page *hosted.GamePage, whole bool) error {
	if p.sender.who == command.Stranger {
		return nil
	}
	parties, err := p.parties()
	for _, who := range parties {
		page.Letters += p.log().number(who.series())
	}
	if err != nil || !whole {
		return err
	}
	entries, err := p.log().read(parties, func(loggedPress) bool { return true })
	for _, e := range entries {
		page.Press = append(page.Press, hosted.Press{At: e.At, With: p.correspondent(e), Heading: e.Heading, Mine: e.Mine, Text: e.Text})
	}
	return err
}

// correspondent names the others in a piece of press, as PRESS TO would.
func (p press) correspondent(e loggedPress) string {
	switch {
	case e.Grey:
		return "Grey"
	case e.To.Everyone:
		return "Everyone"
	}
	var names []string
	for _, who := range append([]party{e.From}, e.To.Named...) {
		if who != p.speaker() {
			names = append(names, choose(who == theGM, "GM", p.title(who)))
		}
	}
	slices.Sort(names)
	return cmp.Or(strings.Join(slices.Compact(names), ", "), "Yourself")
}

func isHuman(s *seat) bool { return !s.Bot }

func (a *archive) fillPast(page *hosted.GamePage, viewer board.Power, turn int) error {
	if a.state.Turns == 0 {
		return nil
	}
	var last struct{ Phase board.Phase }
	err := a.read(turnSeries, a.state.Turns, &last)
	page.Played = last.Phase
	if err != nil || turn < 1 || turn > a.state.Turns {
		return err
	}
	story, err := a.story(viewer, turn, turn)
	if err == nil {
		page.Report = story[0]
	}
	return err
}

func (s *sender) seatName() string {
	switch {
	case s.power != board.Nobody:
		return "You are " + s.state.name(s.power)
	case s.who.Has(command.GM):
		return "You are the GM"
	case s.who.Has(command.Player):
		return "You have joined"
	}
	return ""
}

// pageStatus is a reply's verdict, less what the page shows in its own way.
func (s *session) pageStatus() string {
	seat := s.sender.seat()
	switch {
	case s.game.state.Stage == recruiting && s.sender.who == command.Stranger:
		return fmt.Sprintf("%s is %s. To play, send %s this line, with a password of your own:\n\nJOIN %[1]s password",
			s.game.state.Name, s.game.clock.progress(time.UTC), s.game.call.Judge)
	case s.game.state.Stage != playing || s.sender.who.Has(command.Referee):
		s.conclude(false)
		return s.sender.reply.Verdict
	case seat != nil && (seat.Out || seat.Turn.Erred && !seat.Turn.Missing):
		return s.game.book.standing(s.sender.power)
	case s.game.clock.paused():
		return noDeadline
	case seat != nil && len(s.game.members.powersWhere(isHuman)) > 1:
		return s.earlyPlay()
	}
	return ""
}

// stalePage refuses orders from a page that showed another phase.
func stalePage(shown string, now board.Phase) error {
	if phase, err := board.ParsePhase(shown); err != nil {
		return hosted.Refuse("not taken: %v", err)
	} else if phase != now {
		return hosted.Refuse("not taken: it was for %s, and it is now %s", phase, now)
	}
	return nil
}

// quietMinute is how long after the last tap its orders are confirmed, so that many taps make one mail.
const quietMinute = time.Minute

// awaitQuiet puts off the mail that confirms orders from the page. If the phase is played first, its report does that.
func (s *sender) awaitQuiet() {
	if seat := s.seat(); seat != nil && s.message.Thread.Kind == hosted.FromPage && s.actingFor == board.Nobody {
		seat.Turn.Confirm = s.call.Now.Add(quietMinute)
	}
}

// Due is the sooner of what the clock says and the next mail that confirms orders.
func (d *deadlines) Due() time.Time {
	times := []time.Time{d.clock.due()}
	for _, s := range d.members.seats() {
		times = append(times, s.Turn.Confirm)
	}
	times = slices.DeleteFunc(times, time.Time.IsZero)
	if len(times) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}

func (d *deadlines) confirmQuiet(now time.Time) {
	for power, s := range d.members.seats() {
		if s.Turn.Confirm.IsZero() || s.Turn.Confirm.After(now) {
			continue
		}
		s.Turn.Confirm = time.Time{}
		if d.state.Stage == playing {
			d.mailer.notify(s.Address, d.state.Phase.String()+", your orders from the page", d.book.standing(power)+"\n\n"+d.book.ordersText(power)+"\n"+
				d.clock.deadlineSentence(d.members.zoneOf(s.Address))+" To change them, reply to this mail or use the page.")
		}
	}
}
