package diplomacy

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

const ruleArgs = "NEXT h GRACE h DELAY h CLOCK hh:mm DAYS days"

// clockHandlers let a GM run the clock.
type clockHandlers struct {
	call    *hosted.Call
	sender  *sender
	entry   *orderEntry
	state   *state
	logbook *logbook
	clock   *clock
	mailer  *mailer
	phases  *phases
}

func (s *session) clockHandlers() clockHandlers {
	g := s.game
	return clockHandlers{g.call, s.sender, s.entry, g.state, g.logbook, g.clock, g.mailer, g.phases}
}

var clockCommands = group("GM: the clock", (*session).clockHandlers, []row[clockHandlers]{
	{clockHandlers.process, command.Spec{Name: "PROCESS", Args: "[phase]", Who: command.GM, When: command.Playing, Most: 100, Costly: true,
		Example: "PROCESS Spring 1930 Movement",
		Help:    "Plays the phase now, with the orders that are in. Naming it guards against playing the next one by mistake."}},
	{clockHandlers.pause, command.Spec{Name: "PAUSE", Who: command.GM, When: command.Live,
		Example: "PAUSE",
		Help:    "Stops the clock. Orders and press are still taken."}},
	{clockHandlers.resume, command.Spec{Name: "RESUME", Who: command.GM, When: command.Live,
		Also: []string{"UNPAUSE"}, Example: "PAUSE\nRESUME",
		Help: "Restarts the clock, and gives back the time for which it was stopped."}},
	{clockHandlers.setDeadline, command.Spec{Name: "SET DEADLINE", Args: "date", Who: command.GM, When: command.Playing,
		Example: "SET DEADLINE Fri 18:00",
		Help:    "Moves this phase's deadline. The grace follows it."}},
	{clockHandlers.setGrace, command.Spec{Name: "SET GRACE", Args: "date", Who: command.GM, When: command.Playing,
		Example: "SET GRACE +6d",
		Help:    "Sets when this phase stops waiting for late orders."}},
	{clockHandlers.setTimetable, command.Spec{Name: "SET MOVES", Args: ruleArgs, Check: checkRule, Who: command.GM, When: command.Live,
		Also:    []string{"SET MOVE", "SET MOVEMENT", "SET MOVEMENTS"},
		Example: "SET MOVES NEXT 48 GRACE 12 DELAY 0.5 CLOCK 23:30 DAYS Mon-Fri",
		Help:    "Changes any part of the timetable for movement and Pre-1930; a deadline already set stands. NEXT is the hours to a deadline, which then moves on to suit CLOCK and DAYS. GRACE is the wait for late orders, and DELAY the wait once all are ready. REMIND h times the reminder, and MIN h is the least that a phase lasts."}},
	{clockHandlers.setTimetable, command.Spec{Name: "SET RETREATS", Args: ruleArgs, Check: checkRule, Who: command.GM, When: command.Live,
		Also: []string{"SET RETREAT"}, Example: "SET RETREATS NEXT 12",
		Help: "As SET MOVES, for retreats."}},
	{clockHandlers.setTimetable, command.Spec{Name: "SET BUILDS", Args: ruleArgs, Check: checkRule, Who: command.GM, When: command.Live,
		Also:    []string{"SET BUILD", "SET ADJUST", "SET ADJUSTS", "SET ADJUSTMENT", "SET ADJUSTMENTS"},
		Example: "SET BUILDS NEXT 36 CLOCK NONE", Help: "As SET MOVES, for Winter."}},
	{clockHandlers.setDelay, command.Spec{Name: "SET DELAY", Args: "hours", Who: command.GM, When: command.Live,
		Example: "SET DELAY 0",
		Help:    "Sets the wait once all are ready, in all three timetables. With 0, a phase is played as soon as the last orders are in."}},
	{clockHandlers.setMaxAbsence, command.Spec{Name: "SET MAXABSENCE", Args: "days", Who: command.GM, When: command.Live,
		Example: "SET MAXABSENCE 21",
		Help:    "Sets the longest absence that a player may ask for. After BECOME there is no limit."}},
})

func (h clockHandlers) process(st syntax.Statement) error {
	if st.Args != "" {
		phase, err := parsePhase(st.Args)
		if err != nil {
			return err
		}
		if phase != h.state.Phase {
			return hosted.Refuse("it is now %s, not %s", h.state.Phase, phase)
		}
	} else if _, outdated := h.sender.thread(); outdated && h.state.Serial == h.sender.arrival {
		return hosted.Refuse("you replied to a mail that is no longer current; to play the phase in hand, send PROCESS %s", h.state.Phase)
	}
	h.entry.leaveSeat()
	h.sender.accept("PROCESS %s", h.state.Phase)
	h.sender.flushLog()
	played := fmt.Sprintf("The GM had %s played with PROCESS.", h.state.Phase)
	if h.state.Settings.Manual {
		h.logbook.logPublic(played) // it is the only way, so no news
	} else {
		h.mailer.announce("", "%s", played)
	}
	h.phases.edited = false // the report shows the board
	return h.phases.play()
}

func (h clockHandlers) pause(syntax.Statement) error {
	if h.clock.paused() {
		return hosted.Mistake("the game is paused already; RESUME restarts its clock")
	}
	h.clock.pause()
	h.sender.accept("PAUSE")
	h.mailer.announce("the game is paused", "The GM has paused the game. Orders and press are still taken.")
	return nil
}

func (h clockHandlers) resume(syntax.Statement) error {
	if !h.clock.paused() {
		return hosted.Mistake("the game is not paused")
	}
	h.clock.resume()
	h.sender.accept("RESUME")
	h.mailer.announceDeadline("the game resumes", "The GM has restarted the clock.")
	return nil
}

// futureDate reads a deadline in the sender's zone.
func (h clockHandlers) futureDate(text string) (time.Time, error) {
	const furthest = 366 * 24 * time.Hour
	date, err := schedule.Reader{Now: h.call.Now, Zone: h.sender.zone(), Clock: cmp.Or(h.state.rule().Clock, "23:30")}.Date(text)
	switch {
	case err != nil:
		return date, hosted.Blame(err)
	case !date.After(h.call.Now):
		return date, hosted.Refuse("%s has passed; PROCESS plays the phase now", wording.When(date, h.sender.zone()))
	case date.Sub(h.call.Now) > furthest:
		return date, hosted.Refuse("%s is over a year away; PAUSE stops the clock", wording.When(date, h.sender.zone()))
	}
	return date, nil
}

func (h clockHandlers) setDeadline(st syntax.Statement) error {
	date, err := h.futureDate(st.Args)
	if err != nil {
		return err
	}
	if !h.clock.avoidAbsences(date).Equal(date) {
		h.sender.reply.Warn("That deadline falls in a player's absence.")
	}
	h.clock.moveDeadline(date, h.state.rule().Grace)
	h.clock.Pinned = h.clock.paused()
	h.sender.accept("SET DEADLINE %s", wording.When(date, h.sender.zone()))
	h.mailer.announceDeadline("a new deadline", "The GM has moved the deadline.")
	return nil
}

func (h clockHandlers) setGrace(st syntax.Statement) error {
	date, err := h.futureDate(st.Args)
	if err != nil {
		return err
	}
	if date.Before(h.clock.Deadline) {
		return hosted.Refuse("the grace cannot end before the deadline, which is %s", wording.When(h.clock.Deadline, h.sender.zone()))
	}
	h.clock.Grace, h.clock.Stalled, h.clock.Prompted = date.UTC(), false, false
	h.sender.accept("SET GRACE %s", wording.When(date, h.sender.zone()))
	h.mailer.announceDeadline("a new grace", "The GM has moved the end of the grace.")
	return nil
}

func (h clockHandlers) setTimetable(st syntax.Statement) error {
	name := st.Spec.Name
	rule := map[string]*schedule.Rule{"SET MOVES": &h.state.Settings.Moves, "SET RETREATS": &h.state.Settings.Retreats, "SET BUILDS": &h.state.Settings.Builds}[name]
	changed, err := rule.With(st.Args)
	if err != nil {
		return hosted.Blame(err)
	}
	*rule = changed
	if h.state.Stage == playing && !h.clock.Deadline.Add(-h.state.rule().Remind).After(h.call.Now) || h.state.rule().Remind == 0 {
		h.clock.Reminded = true
	}
	h.sender.accept("%s %s", name, changed)
	h.mailer.announce("a new timetable", "The GM has changed the timetable: %s %s.", strings.TrimPrefix(name, "SET "), changed)
	return nil
}

func (h clockHandlers) setDelay(st syntax.Statement) error {
	if n := len(strings.Fields(st.Args)); n == 0 || n > 2 {
		return hosted.Mistake("SET DELAY takes a number of hours, such as 0 or 0.5")
	}
	changed, err := h.state.Settings.Moves.With("DELAY " + st.Args)
	if err != nil {
		return hosted.Blame(err)
	}
	set := &h.state.Settings
	set.Moves.Delay, set.Retreats.Delay, set.Builds.Delay = changed.Delay, changed.Delay, changed.Delay
	h.sender.accept("SET DELAY: a phase is played %s", afterAllReady(changed.Delay))
	h.mailer.announce("a new timetable", "The GM has changed the timetable: a phase is played %s.", afterAllReady(changed.Delay))
	return nil
}

func afterAllReady(delay time.Duration) string {
	if delay < time.Minute {
		return "as soon as all are ready"
	}
	return wording.Count(int(delay.Minutes()), "minute") + " after all are ready"
}

func (h clockHandlers) setMaxAbsence(st syntax.Statement) error {
	const longest = 365
	days, err := strconv.Atoi(strings.TrimSpace(strings.TrimRight(strings.ToLower(st.Args), "days")))
	if err != nil || days < 0 || days > longest {
		return hosted.Refuse("SET MAXABSENCE takes a number of days from 0 to %d", longest)
	}
	h.state.Settings.MaxAbsence = days
	h.sender.accept("SET MAXABSENCE %d", days)
	h.mailer.announce("a new setting", "The GM has set the longest absence to %s.", wording.Count(days, "day"))
	return nil
}

func checkRule(args string) error {
	_, err := schedule.Long().With(args)
	return err
}
