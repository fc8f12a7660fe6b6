package diplomacy

import (
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
)

// missesAllowed is how many phases in a row a power may miss before its seat is offered.
const missesAllowed = 1

// openlyDue reports whether the public may know that a power has orders to give.
// In Cthulhoid, a retreat or a build can be all that betrays an unseen unit.
func (g *game) openlyDue(power board.Power) bool {
	switch {
	case g.variant() == board.Standard:
		return true
	case g.Phase.Step == board.Retreat:
		return slices.ContainsFunc(g.position.ViewFor(board.Observer).Dislodged, func(d view.Dislodged) bool { return d.Power == power })
	}
	return g.Phase.Step != board.Adjustment
}

// late lists the powers that are not ready, as far as the viewer may know.
func (g *game) late(viewer board.Power) []board.Power {
	return slices.DeleteFunc(g.unready(), func(power board.Power) bool {
		return viewer != board.GM && viewer != power && !g.openlyDue(power)
	})
}

func (g *game) remind() {
	for power, s := range g.seats() {
		if !s.ready() {
			g.notify(s.Address, "reminder: "+g.Phase.String(), g.plea(power))
		}
	}
}

// plea asks a power's player for what is missing.
func (g *game) plea(power board.Power) string {
	how := "Reply to this mail with your orders"
	if g.Settings.Passwords {
		how += `, below "SIGNON ` + g.Name + `" and your password`
	}
	return g.standing(power) + "\n\n" + g.deadlineSentence(g.zoneOf(g.Seats[power].Address)) + "\n\n" + how + "."
}

// chase tells everyone that the deadline has passed with orders missing.
func (g *game) chase() {
	g.log(theJudge, "late: "+named(g.late(board.GM)))
	for _, address := range g.readers() {
		viewer := g.viewerOf(address)
		late := g.late(viewer)
		switch {
		case slices.Contains(late, viewer):
			g.notify(address, "your orders for "+g.Phase.String()+" are late", g.plea(viewer))
		case viewer != board.Observer || g.isMaster(address):
			g.notify(address, g.Phase.String()+" is waiting for late orders",
				choose(late == nil, "Some orders are late.", "Late: "+named(late)+".")+"\n\n"+g.deadlineSentence(g.zoneOf(address)))
		}
	}
}

// stall makes the game wait past its grace, and offers the seats that have sent nothing.
func (g *game) stall() {
	g.Clock.Stalled = true
	silent := g.powersWhere((*seat).silent)
	g.log(theJudge, "waiting for "+named(silent))
	g.announce("the game is waiting", "The grace for %s has ended with orders missing. The game waits for them, or for the GM to send PROCESS or REPLACE.", g.Phase)
	for _, power := range silent {
		g.notify(g.Seats[power].Address, "the game is waiting for you", g.plea(power))
		if g.openlyDue(power) {
			g.offer(power)
			continue
		}
		for _, master := range g.Masters {
			if g.isReferee(master) {
				g.notify(master, "waiting for "+power.String(), fmt.Sprintf(
					"%s has sent nothing. Its seat is not offered, since that would show that it has orders to give.", power))
			}
		}
	}
}

func (g *game) offer(power board.Power) {
	s := g.Seats[power]
	if s.open() || s.Out {
		return
	}
	s.Offered = true
	g.announce(power.String()+" is open", "%s has sent no orders, so its seat is open until its player does. %s", power, g.howToTakeOver(power))
}

func (g *game) howToTakeOver(power board.Power) string {
	return fmt.Sprintf("A newcomer may send \"TAKEOVER %s password %s\".", g.Name, power)
}

// countMisses notes who has let the phase in hand be played without them.
func (g *game) countMisses() {
	for power, s := range g.seats() {
		s.Overtaken = !s.ready() && !g.Clock.Deadline.After(g.call.Now)
		switch {
		case !s.Turn.Due || !g.openlyDue(power):
		case !s.silent():
			s.Missed = 0
		case s.Overtaken: // a phase that the GM cut short is nobody's fault
			s.Missed++
		}
	}
}

func (g *game) promptMasters() {
	if g.Clock.Prompted {
		return
	}
	g.Clock.Prompted = true
	for _, master := range g.Masters {
		g.notify(master, g.Phase.String()+" waits for you", fmt.Sprintf("%s The game is MANUAL, so to play the phase, reply with:\n\n    PROCESS %s",
			choose(g.Clock.Ready.IsZero(), "The grace has ended.", "All are ready."), g.Phase))
	}
}
