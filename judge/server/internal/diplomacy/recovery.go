package diplomacy

import (
	"fmt"
	"time"

	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/hosted"
)

// Restored tells each reader where the game stands. It shows the board, since
// a phase that was replayed without the page's orders may have had other results.
func (g *game) Restored(_ *hosted.Call, backup time.Time) error {
	if g.state.Stage == over {
		return nil
	}
	if err := g.archive.open(); err != nil {
		return err
	}
	g.logbook.log(theJudge, "was restored from a backup")
	for _, address := range g.members.readers() {
		text := fmt.Sprintf("%s\n\nThe game now stands at: %s.", hosted.RestoredNews(backup), g.clock.progress(g.members.zoneOf(address)))
		if g.state.Stage != playing {
			g.mailer.notify(address, "restored from a backup", text)
			continue
		}
		text += " If that, or the board below, is not as in your last report, tell your GM."
		viewer := g.members.viewerOf(address)
		if g.members.Seats[viewer] != nil {
			text += "\n\nPlease check your orders, and send again any that are missing.\n\n" + g.book.ordersText(viewer)
		}
		g.mailer.notify(address, "restored from a backup", text)
		c := g.mailer.context(address, viewer)
		c.TextOnly = true
		g.call.Letters[len(g.call.Letters)-1].Text += "\n" + report.Position(c, g.archive.position.ViewFor(viewer)).Text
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
