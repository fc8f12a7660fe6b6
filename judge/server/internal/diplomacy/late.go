package diplomacy

import (
	"fmt"
	"slices"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

// deadlines does what the clock says is due. It is the game's hosted.Clock.
type deadlines struct {
	state   *state
	members *members
	archive *archive
	logbook *logbook
	clock   *clock
	mailer  *mailer
	book    *orderBook
	seating *seating
	phases  *phases
}

// missesAllowed is how many phases in a row a power may miss before its seat is offered.
const missesAllowed = 1

func (d *deadlines) remind() {
	for power, s := range d.members.seats() {
		if !s.ready() {
			d.mailer.notify(s.Address, "reminder: "+d.state.Phase.String(), d.plea(power))
		}
	}
}

// plea asks a power's player for what is missing.
func (d *deadlines) plea(power board.Power) string {
	address := d.members.Seats[power].Address
	how := "Reply to this mail with your orders."
	if d.mailer.needsPassword(address) {
		how = "Reply to this mail with your orders, below this line with your password in it:\n\n    SIGNON " + d.state.Name + " " + hosted.PasswordHere
	}
	return d.book.standing(power) + "\n\n" + d.clock.deadlineSentence(d.members.zoneOf(address)) + "\n\n" + how
}

// chase tells everyone that the deadline has passed with orders missing.
func (d *deadlines) chase() {
	d.logbook.log(theJudge, "late: "+d.state.named(d.book.late(board.GM)))
	for _, address := range d.members.readers() {
		viewer := d.members.viewerOf(address)
		late := d.book.late(viewer)
		switch {
		case slices.Contains(late, viewer):
			d.mailer.notify(address, "your orders for "+d.state.Phase.String()+" are late", d.plea(viewer))
		case viewer != board.Observer || d.members.isMaster(address):
			d.mailer.notify(address, d.state.Phase.String()+" is waiting for late orders",
				choose(late == nil, "Some orders are late.", "Late: "+d.state.named(late)+".")+"\n\n"+d.clock.deadlineSentence(d.members.zoneOf(address)))
		}
	}
}

// stall makes the game wait past its grace, and offers the seats that have sent nothing.
func (d *deadlines) stall() {
	d.clock.Stalled = true
	silent := d.members.powersWhere((*seat).silent)
	d.logbook.log(theJudge, "waiting for "+d.state.named(silent))
	d.mailer.announce("the game is waiting", "The grace for %s has ended with orders missing. The game waits for them, or for the GM to send PROCESS or REPLACE.", d.state.Phase)
	for _, power := range silent {
		d.mailer.notify(d.members.Seats[power].Address, "the game is waiting for you", d.plea(power))
		if d.book.openlyDue(power) {
			d.seating.offer(power)
			continue
		}
		for _, master := range d.members.Masters {
			if d.members.isReferee(master) {
				d.mailer.notify(master, "waiting for "+d.state.name(power), fmt.Sprintf(
					"%s has sent nothing. Its seat is not offered, since that would show that it has orders to give.", d.state.name(power)))
			}
		}
	}
}

func (d *deadlines) promptMasters() {
	if d.clock.Prompted {
		return
	}
	d.clock.Prompted = true
	for _, master := range d.members.Masters {
		d.mailer.notify(master, d.state.Phase.String()+" waits for you", fmt.Sprintf("%s The game is MANUAL, so to play the phase, reply with:\n\n    PROCESS %s",
			choose(d.clock.Ready.IsZero(), "The grace has ended.", "All are ready."), d.state.Phase))
	}
}

func (d *deadlines) Period() string { return fmt.Sprint(d.state.Stage, " ", d.state.Serial) }

func (d *deadlines) Tick(c *hosted.Call) error {
	if due := d.Due(); due.IsZero() || due.After(c.Now) {
		return nil
	}
	if err := d.archive.open(); err != nil {
		return err
	}
	d.confirmQuiet(c.Now)
	if due := d.clock.due(); due.IsZero() || due.After(c.Now) {
		return nil
	}
	k := d.clock
	ripe := !d.clock.playAt().After(c.Now)
	switch {
	case ripe && d.clock.waitsForSilent():
		d.stall()
	case ripe && d.state.Settings.Manual:
		d.promptMasters()
	case ripe && d.state.Unattended >= mostUnattended:
		k.Paused = c.Now
		d.mailer.announce("the game is paused", "Nobody has written for %d phases, so the game is paused until the GM sends RESUME.", d.state.Unattended)
	case ripe:
		d.state.Unattended++
		d.logbook.log(theJudge, "played "+d.state.Phase.String())
		return d.phases.play()
	case !k.Deadline.After(c.Now):
		d.chase()
	default:
		d.remind()
	}
	k.Reminded, k.Chased = true, k.Chased || !k.Deadline.After(c.Now)
	d.mailer.sendNews("")
	return nil
}

func (d *deadlines) GiveBack(_ *hosted.Call, from, until time.Time) error {
	if d.clock.paused() && d.clock.Paused.Before(until) {
		until = d.clock.Paused // RESUME gives back the rest
	}
	from = latest(from, d.clock.Opened)
	if d.state.Stage != playing || !until.After(from) {
		return nil
	}
	const worthTelling = 10 * time.Minute
	lost := until.Sub(from)
	if d.clock.giveBack(from, lost) && lost >= worthTelling {
		d.logbook.log(theJudge, fmt.Sprintf("gave back %s", lost.Round(time.Minute)))
		d.mailer.announceDeadline("the deadline has moved", "The judge was out of touch with its mail for a while, and has given the time back.")
		d.mailer.sendNews("")
	}
	return nil
}
