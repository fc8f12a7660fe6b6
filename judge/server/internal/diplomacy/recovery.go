package diplomacy

import (
	"fmt"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

// Restored tells each reader where the game stands, and each player which orders it holds.
func (g *game) Restored(_ *hosted.Call, backup time.Time) error {
	if g.state.Stage == over {
		return nil
	}
	g.logbook.log(theJudge, "was restored from a backup")
	for _, address := range g.members.readers() {
		text := fmt.Sprintf("%s\n\nThe game now stands at: %s.", hosted.RestoredNews(backup), g.clock.progress(g.members.zoneOf(address)))
		if g.state.Stage == playing {
			text += " If you have already had the results of that phase, it will be played again; tell your GM."
		}
		if power := g.members.powerOf(address); g.state.Stage == playing && power != board.Nobody {
			text += "\n\nPlease check your orders, and send again any that are missing.\n\n" + g.book.ordersText(power)
		}
		g.mailer.notify(address, "restored from a backup", text)
	}
	return nil
}

func (d *deadlines) SetBack(c *hosted.Call, by time.Duration) error {
	t := &d.clock.timetable
	if d.state.Stage != playing || t.paused() && !t.Paused.After(c.Now) {
		return nil // a game that was paused all along never went by the wrong clock
	}
	t.Deadline, t.Grace = t.Deadline.Add(-by), t.Grace.Add(-by)
	for _, at := range []*time.Time{&t.Opened, &t.Ready, &t.Heard, &t.Paused} {
		if at.After(c.Now) {
			*at = at.Add(-min(by, at.Sub(c.Now)))
		}
	}
	d.logbook.log(theJudge, fmt.Sprintf("its clock was set back by %s", by.Round(time.Minute)))
	d.mailer.announceDeadline("the deadline has moved", "The judge's clock was wrong, and has been put right. You have as much time left as you had.")
	d.mailer.sendNews("")
	return nil
}
