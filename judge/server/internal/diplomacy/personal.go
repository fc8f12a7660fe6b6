package diplomacy

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

// personalHandlers change the sender's own place in the game.
type personalHandlers struct {
	call    *hosted.Call
	sender  *sender
	entry   *orderEntry
	state   *state
	members *members
	clock   *clock
	mailer  *mailer
	seating *seating
}

func (s *session) personalHandlers() personalHandlers {
	g := s.game
	return personalHandlers{g.call, s.sender, s.entry, g.state, g.members, g.clock, g.mailer, g.seating}
}

var personalCommands = group(command.Personal, (*session).personalHandlers, []row[personalHandlers]{
	{personalHandlers.setAbsence, command.Spec{Name: "SET ABSENCE", Args: "from TO until", Who: command.Player, When: command.Live,
		Also: []string{"SET HOLIDAY", "SET VACATION", "ABSENCE"},
		Off:  []string{"SET NOABSENCE"}, Example: "SET ABSENCE 20 Jan TO 27 Jan",
		Help: "Keeps deadlines out of those days, the last included. The limit is 15 days unless the GM allows more."}},
	{personalHandlers.setPreference, command.Spec{Name: "SET PREFERENCE", Args: "power...", Who: command.Player, When: command.Recruiting,
		Also: []string{"SET PREFERENCES", "SET PREF"}, Example: "SET PREFERENCE Ithaqua Yig",
		Help: "Changes the powers that you asked for, best first. Those in brackets are liked equally, as in njudge's EF[GR]."}},
	{personalHandlers.setZone, command.Spec{Name: "SET TIMEZONE", Args: "zone", Who: command.Member,
		Also: []string{"SET ZONE", "SET TZ", "TIMEZONE"}, Example: "SET TIMEZONE Europe/London",
		Help: "Sets the zone in which you read and write dates. A GM's is also the game's, which CLOCK and DAYS follow across daylight saving."}},
	{personalHandlers.setFormat, command.Spec{Name: "SET FORMAT", Args: "TEXT|HTML", Who: command.Member,
		Example: "SET FORMAT TEXT",
		Help:    "Chooses reports in plain text alone, or with HTML and maps."}},
	{personalHandlers.resign, command.Spec{Name: "RESIGN", Who: command.Member,
		Also: []string{"WITHDRAW"}, Example: "RESIGN",
		Help: "Leaves the game. A player's seat is offered for takeover. A GM must first PROMOTE another."}},
})

const mostAbsences = 12

func (h personalHandlers) setPreference(st syntax.Statement) error {
	prefers, tied, err := syntax.Preferences(h.state.roster(), st.Args)
	if err != nil {
		return err
	}
	h.sender.accept("SET PREFERENCE %s", cmp.Or(h.members.prefer(h.sender.message.From, prefers, tied), "none"))
	return nil
}

func (h personalHandlers) setZone(st syntax.Statement) error {
	zone, err := schedule.ParseZone(st.Args)
	if err != nil {
		return hosted.Blame(err)
	}
	h.members.alterPerson(h.sender.message.From, func(p *person) { p.Zone = zone.String() })
	h.sender.accept("SET TIMEZONE %s: it is now %s", zone, wording.When(h.call.Now, zone))
	if h.sender.who.Has(command.GM) && h.state.Settings.Zone != zone.String() {
		h.state.Settings.Zone = zone.String()
		h.mailer.announceDeadline("the game's time zone", "The GM has set the game's time zone to %s.", zone)
	}
	return nil
}

func (h personalHandlers) setFormat(st syntax.Statement) error {
	format := strings.ToUpper(st.Args)
	if !slices.Contains([]string{"TEXT", "PLAIN", "PLAIN TEXT", "HTML"}, format) {
		return hosted.Mistake("write SET FORMAT TEXT or SET FORMAT HTML")
	}
	h.members.alterPerson(h.sender.message.From, func(p *person) { p.TextOnly = format != "HTML" })
	h.sender.accept("SET FORMAT %s", choose(format == "HTML", "HTML", "TEXT"))
	return nil
}

func (h personalHandlers) setAbsence(st syntax.Statement) error {
	address, now := h.sender.message.From, h.call.Now
	if h.sender.actingFor != board.Nobody {
		address = h.sender.seat().Address
		if address == "" {
			return hosted.Refuse("%s has no player to be absent", h.state.name(h.sender.actingFor))
		}
	}
	if st.Off {
		h.members.alterPerson(address, func(p *person) { p.Absences = nil })
		h.sender.change("SET NOABSENCE: a deadline that has already moved stays where it is")
		return nil
	}
	absence, err := schedule.Reader{Now: now, Zone: h.sender.zone()}.Absence(st.Args)
	if err != nil {
		return hosted.Blame(err)
	}
	absence.From = latest(absence.From, now)
	// One that has only just ended still counts, so that the limit cannot be dodged in pieces.
	recent := slices.DeleteFunc(slices.Clone(h.members.People[address].Absences), func(a schedule.Absence) bool { return now.Sub(a.Until) > 24*time.Hour })
	all, whole := schedule.Merge(recent, absence)
	limit := time.Duration(h.state.Settings.MaxAbsence)*24*time.Hour + time.Hour // daylight saving may add the hour
	switch {
	case whole.Until.Sub(whole.From) > limit && h.sender.actingFor == board.Nobody:
		return hosted.Refuse("that would be an absence from %s to %s, and the limit is %s; the GM can allow more",
			wording.When(whole.From, h.sender.zone()), wording.When(whole.Until, h.sender.zone()), wording.Count(h.state.Settings.MaxAbsence, "day"))
	case len(all) > mostAbsences:
		return hosted.Refuse("you may have %d absences at a time; SET NOABSENCE withdraws them", mostAbsences)
	}
	h.members.alterPerson(address, func(p *person) { p.Absences = all })
	h.sender.change("SET ABSENCE: no deadline will fall from %s to %s", wording.When(whole.From, h.sender.zone()), wording.When(whole.Until, h.sender.zone()))
	deadline := h.clock.Deadline
	if h.state.Stage != playing || !deadline.After(now) || !absence.Until.After(deadline) || absence.From.After(deadline) {
		return nil
	}
	if moved := h.clock.avoidAbsences(deadline); moved.After(deadline) {
		h.clock.postpone(moved)
		h.mailer.announceDeadline("the deadline has moved", "A player will be away, so the deadline has moved.")
	}
	return nil
}

// resign gives up the sender's least part: a GM who plays leaves the seat first.
func (h personalHandlers) resign(syntax.Statement) error {
	from := h.sender.message.From
	switch {
	case h.sender.actingFor != board.Nobody:
		return hosted.Refuse("to remove %s's player, send EJECT %[1]s", h.state.name(h.sender.actingFor))
	case h.sender.power != board.Nobody && h.state.Stage == over:
		return hosted.Mistake("the game is over, and will send you no more reports")
	case h.sender.power != board.Nobody:
		h.entry.leaveSeat()
		h.sender.accept("RESIGN: you no longer play %s", h.state.name(h.sender.power))
		h.sender.flushLog()
		h.seating.vacate(h.sender.power, h.state.name(h.sender.power)+"'s player has resigned.")
	case !h.sender.who.Has(command.GM) || h.sender.who.Has(command.Player):
		h.members.Entrants = without(h.members.Entrants, from)
		h.members.withdraw(from)
		h.sender.accept("RESIGN: you have given up your place in %s", h.state.Name)
	case len(h.members.Masters) == 1:
		return hosted.Mistake("you are the only GM; PROMOTE another first, or TERMINATE the game")
	default:
		h.members.Masters = without(h.members.Masters, from)
		h.sender.accept("RESIGN: you are no longer a GM of %s", h.state.Name)
		h.mailer.announce("a GM has resigned", "%s is no longer a GM.", from)
	}
	return nil
}
