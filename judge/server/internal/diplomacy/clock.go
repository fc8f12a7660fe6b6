package diplomacy

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

// A clock works out when things fall due. It sends no mail.
type clock struct {
	timetable

	call    *hosted.Call
	state   *state
	members *members
}

// mostUnattended stops a standard game of bots and empty seats from running for ever. All of Cthulhoid is shorter.
const mostUnattended = 150

// A timetable is what the clock stores of the phase in hand.
type timetable struct {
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

func (c *timetable) paused() bool { return !c.Paused.IsZero() }

func (c *clock) avoidAbsences(deadline time.Time) time.Time {
	return c.state.rule().Avoid(deadline, schedule.Zone(c.state.Settings.Zone), c.members.absences())
}

// freshDeadline is a whole phase's time from now.
func (c *clock) freshDeadline() time.Time {
	return c.avoidAbsences(c.state.rule().Deadline(c.call.Now, schedule.Zone(c.state.Settings.Zone)))
}

// startClock times a phase that opens now.
func (c *clock) startClock() {
	paused := c.paused()
	c.timetable = timetable{Opened: c.call.Now}
	if paused {
		c.Paused = c.call.Now
	}
	c.moveDeadline(c.freshDeadline(), c.state.rule().Grace)
}

func (c *clock) moveDeadline(deadline time.Time, grace time.Duration) {
	c.Deadline, c.Grace = deadline.UTC(), deadline.Add(grace).UTC()
	c.Reminded = c.state.rule().Remind == 0 || !deadline.Add(-c.state.rule().Remind).After(c.call.Now)
	c.Chased, c.Stalled, c.Prompted, c.Heard = false, false, false, time.Time{}
}

// postpone moves the deadline to a later time, and the grace with it.
func (c *clock) postpone(deadline time.Time) {
	if deadline.After(c.Deadline) {
		c.moveDeadline(deadline, c.Grace.Sub(c.Deadline))
	}
}

// settle notes when all have become ready. Every change ends with it.
func (c *clock) settle() {
	switch {
	case c.state.Stage != playing:
		return
	case c.members.unready() != nil:
		c.Ready = time.Time{}
	case c.Ready.IsZero():
		c.Ready, c.Prompted = c.call.Now, false
	}
	if c.Stalled && !c.waitsForSilent() {
		c.Stalled, c.Heard = false, c.call.Now
	}
}

// waitsForSilent reports whether the end of the grace is not enough to play the phase.
func (c *clock) waitsForSilent() bool {
	firstMovement := 0
	if ruleset.Of(c.state.Rules).Placement {
		firstMovement = 1
	}
	return (c.state.Settings.NoNMR || c.state.Turns <= firstMovement) && c.members.powersWhere((*seat).silent) != nil
}

// playAt is when the phase is to be played, if nothing more is heard.
func (c *clock) playAt() time.Time {
	rule := c.state.rule()
	// However short the timetable, a phase is never played in the instant that opened it.
	earliest := c.Opened.Add(time.Second)
	if c.Ready.IsZero() {
		return latest(earliest, c.Grace, c.Heard.Add(rule.Delay))
	}
	at := latest(c.Ready.Add(rule.Delay), c.Opened.Add(rule.Min))
	held := c.members.powersWhere(func(s *seat) bool { return !s.Out && s.Turn.Wait || s.Turn.Due && (s.Turn.Fresh || s.vacant()) })
	if at.After(c.Deadline) || c.Rewound || held != nil {
		at = c.Deadline
	}
	return latest(earliest, at, c.Ready)
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

func (c *clock) due() time.Time {
	if c.state.Stage != playing || c.paused() {
		return time.Time{}
	}
	var times []time.Time
	if !c.Stalled && (!c.state.Settings.Manual || !c.Prompted) {
		times = append(times, c.playAt())
	}
	if c.Ready.IsZero() && !c.Reminded {
		times = append(times, c.Deadline.Add(-c.state.rule().Remind))
	}
	if c.Ready.IsZero() && !c.Chased {
		times = append(times, c.Deadline)
	}
	if times == nil {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}

// giveBack moves later whatever had not yet fallen due at from, and reports whether that included the grace.
func (c *clock) giveBack(from time.Time, lost time.Duration) bool {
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
		deadline := c.avoidAbsences(c.Deadline.Add(lost)).UTC()
		c.Deadline, c.Grace = deadline, deadline.Add(c.Grace.Sub(c.Deadline))
	}
	return true
}

func (c *clock) deadlineSentence(zone *time.Location) string {
	if c.paused() {
		return noDeadline
	}
	sentence := fmt.Sprintf("The deadline for %s %s %s.", c.state.Phase, choose(c.Deadline.After(c.call.Now), "is", "was"), wording.When(c.Deadline, zone))
	if c.Grace.After(c.Deadline) && c.Grace.After(c.call.Now) {
		sentence += " Late orders count until " + wording.When(c.Grace, zone) + "."
	}
	return sentence
}

// progress says in a phrase how far the game has got, to anyone.
func (c *clock) progress(zone *time.Location) string {
	switch c.state.Stage {
	case recruiting:
		return fmt.Sprintf("recruiting, %d of %d seats taken%s", len(c.members.Entrants), len(c.state.roster().Powers()), choose(c.state.Settings.Private, ", private", ""))
	case over:
		return "over: " + strings.TrimSuffix(c.state.Ending, ".")
	}
	progress := c.state.Phase.String() + ", deadline " + wording.When(c.Deadline, zone)
	if c.paused() {
		progress = c.state.Phase.String() + ", paused"
	}
	if open := c.members.powersWhere((*seat).open); open != nil {
		progress += ", open for takeover: " + c.state.named(open)
	}
	return progress
}

// bankPause gives back the time for which the clock has been stopped so far.
func (c *clock) bankPause() {
	if c.state.Stage == playing && c.paused() && !c.Pinned {
		c.giveBack(c.Paused, c.call.Now.Sub(c.Paused))
		c.Paused = c.call.Now
	}
}

func (c *clock) pause() { c.Paused, c.Pinned = c.call.Now, false }

func (c *clock) resume() {
	c.bankPause()
	if c.state.Stage == playing && c.Pinned && !c.Deadline.After(c.call.Now) {
		c.postpone(c.freshDeadline())
	}
	c.Paused, c.Pinned, c.Ready = time.Time{}, false, time.Time{}
}
