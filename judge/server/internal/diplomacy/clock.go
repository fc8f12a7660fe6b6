package diplomacy

import (
	"fmt"
	"slices"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

// mostUnattended stops a standard game of bots and empty seats from running for ever. All of Cthulhoid is shorter.
const mostUnattended = 150

// A clock is the timetable of the phase in hand.
type clock struct {
	Opened   time.Time `json:"opened,omitzero"`
	Deadline time.Time `json:"deadline,omitzero"`
	Grace    time.Time `json:"grace,omitzero"`
	// Ready is when the last power became ready, and Heard when the last silent one spoke after the grace.
	Ready  time.Time `json:"ready,omitzero"`
	Heard  time.Time `json:"heard,omitzero"`
	Paused time.Time `json:"paused,omitzero"`
	// Pinned says that the GM named the deadline during this pause, so RESUME leaves it be.
	Pinned bool `json:"pinned,omitempty"`
	// Rewound holds a phase that was rolled back until its deadline.
	Rewound bool `json:"rewound,omitempty"`

	// What has been done about the deadline.
	Reminded bool `json:"reminded,omitempty"`
	Chased   bool `json:"chased,omitempty"`
	Stalled  bool `json:"stalled,omitempty"`
	Prompted bool `json:"prompted,omitempty"` // the GM of a manual game knows that it could be played
}

func (c *clock) paused() bool { return !c.Paused.IsZero() }

func (g *game) rule() schedule.Rule {
	switch g.Phase.Step {
	case board.Retreat:
		return g.Settings.Retreats
	case board.Adjustment:
		return g.Settings.Builds
	}
	return g.Settings.Moves
}

// absences are those of every player still in the game, since who has orders due can be a secret.
func (g *game) absences() (all []schedule.Absence) {
	for _, s := range g.seats() {
		if !s.Out {
			all = append(all, g.People[s.Address].Absences...)
		}
	}
	return all
}

func (g *game) avoidAbsences(deadline time.Time) time.Time {
	return g.rule().Avoid(deadline, schedule.Zone(g.Settings.Zone), g.absences())
}

// freshDeadline is a whole phase's time from now.
func (g *game) freshDeadline() time.Time {
	return g.avoidAbsences(g.rule().Deadline(g.call.Now, schedule.Zone(g.Settings.Zone)))
}

// startClock times a phase that opens now.
func (g *game) startClock() {
	g.Clock = clock{Opened: g.call.Now, Paused: choose(g.Clock.paused(), g.call.Now, time.Time{})}
	g.moveDeadline(g.freshDeadline(), g.rule().Grace)
}

func (g *game) moveDeadline(deadline time.Time, grace time.Duration) {
	c := &g.Clock
	c.Deadline, c.Grace = deadline.UTC(), deadline.Add(grace).UTC()
	c.Reminded = g.rule().Remind == 0 || !deadline.Add(-g.rule().Remind).After(g.call.Now)
	c.Chased, c.Stalled, c.Prompted, c.Heard = false, false, false, time.Time{}
}

// postpone moves the deadline to a later time, and the grace with it.
func (g *game) postpone(deadline time.Time) bool {
	later := deadline.After(g.Clock.Deadline)
	if later {
		g.moveDeadline(deadline, g.Clock.Grace.Sub(g.Clock.Deadline))
	}
	return later
}

// settle notes when all have become ready. Every change ends with it.
func (g *game) settle() {
	c := &g.Clock
	switch {
	case g.Stage != playing:
		return
	case g.unready() != nil:
		c.Ready = time.Time{}
	case c.Ready.IsZero():
		c.Ready, c.Prompted = g.call.Now, false
	}
	if c.Stalled && !g.waitsForSilent() {
		c.Stalled, c.Heard = false, g.call.Now
	}
}

// waitsForSilent reports whether the end of the grace is not enough to play the phase.
func (g *game) waitsForSilent() bool {
	firstMovement := choose(g.variant() == board.Cthulhoid, 1, 0)
	return (g.Settings.NoNMR || g.Turns <= firstMovement) && g.powersWhere((*seat).silent) != nil
}

// playAt is when the phase is to be played, if nothing more is heard.
func (g *game) playAt() time.Time {
	c, rule := &g.Clock, g.rule()
	// However short the timetable, a phase is never played in the instant that opened it.
	earliest := c.Opened.Add(time.Second)
	if c.Ready.IsZero() {
		return latest(earliest, c.Grace, c.Heard.Add(rule.Delay))
	}
	at := latest(c.Ready.Add(rule.Delay), c.Opened.Add(rule.Min))
	held := g.powersWhere(func(s *seat) bool { return !s.Out && s.Turn.Wait || s.Turn.Due && (s.Turn.Fresh || s.vacant()) })
	if at.After(c.Deadline) || c.Rewound || held != nil {
		at = c.Deadline
	}
	return latest(earliest, at, c.Ready)
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

func (g *game) Due() time.Time {
	c := &g.Clock
	if g.Stage != playing || c.paused() {
		return time.Time{}
	}
	var times []time.Time
	if !c.Stalled && (!g.Settings.Manual || !c.Prompted) {
		times = append(times, g.playAt())
	}
	if c.Ready.IsZero() && !c.Reminded {
		times = append(times, c.Deadline.Add(-g.rule().Remind))
	}
	if c.Ready.IsZero() && !c.Chased {
		times = append(times, c.Deadline)
	}
	if times == nil {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}

func (g *game) Tick(c *hosted.Call) error {
	if due := g.Due(); due.IsZero() || due.After(c.Now) {
		return nil
	}
	if err := g.open(c); err != nil {
		return err
	}
	k := &g.Clock
	ripe := !g.playAt().After(c.Now)
	switch {
	case ripe && g.waitsForSilent():
		g.stall()
	case ripe && g.Settings.Manual:
		g.promptMasters()
	case ripe && g.Unattended >= mostUnattended:
		k.Paused = c.Now
		g.announce("the game is paused", "Nobody has written for %d phases, so the game is paused until the GM sends RESUME.", g.Unattended)
	case ripe:
		g.Unattended++
		g.log(theJudge, "played "+g.Phase.String())
		return g.play()
	case !k.Deadline.After(c.Now):
		g.chase()
	default:
		g.remind()
	}
	k.Reminded, k.Chased = true, k.Chased || !k.Deadline.After(c.Now)
	g.sendNews("")
	return nil
}

func (g *game) GiveBack(c *hosted.Call, from, until time.Time) error {
	g.call = c
	if g.Clock.paused() && g.Clock.Paused.Before(until) {
		until = g.Clock.Paused // RESUME gives back the rest
	}
	if from = latest(from, g.Clock.Opened); g.Stage != playing || !until.After(from) {
		return nil
	}
	const worthTelling = 10 * time.Minute
	lost := until.Sub(from)
	if g.giveBack(from, lost) && lost >= worthTelling {
		g.log(theJudge, fmt.Sprintf("gave back %s", lost.Round(time.Minute)))
		g.announceDeadline("the deadline has moved", "The judge was out of touch with its mail for a while, and has given the time back.")
		g.sendNews("")
	}
	return nil
}

// giveBack moves later whatever had not yet fallen due at from, and reports whether that included the grace.
func (g *game) giveBack(from time.Time, lost time.Duration) bool {
	c := &g.Clock
	for _, t := range []*time.Time{&c.Ready, &c.Heard} {
		if !t.IsZero() && !t.After(from) {
			*t = t.Add(lost)
		}
	}
	switch {
	case c.Grace.Before(from):
		return false
	case c.Deadline.Before(from):
		c.Grace = c.Grace.Add(lost)
	default:
		deadline := g.avoidAbsences(c.Deadline.Add(lost)).UTC()
		c.Deadline, c.Grace = deadline, deadline.Add(c.Grace.Sub(c.Deadline))
	}
	return true
}
