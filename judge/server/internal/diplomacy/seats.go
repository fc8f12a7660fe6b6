package diplomacy

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// seatHandlers let a GM choose who plays.
type seatHandlers struct {
	call    *hosted.Call
	sender  *sender
	entry   *orderEntry
	state   *state
	members *members
	archive *archive
	clock   *clock
	mailer  *mailer
	seating *seating
	phases  *phases
}

func (s *session) seatHandlers() seatHandlers {
	g := s.game
	return seatHandlers{g.call, s.sender, s.entry, g.state, g.members, g.archive, g.clock, g.mailer, g.seating, g.phases}
}

var seatCommands = group("GM: players", (*session).seatHandlers, []row[seatHandlers]{
	{seatHandlers.invite, command.Spec{Name: "INVITE", Args: "address...", Check: checkAddresses, Who: command.GM, When: command.Live,
		Example: "INVITE friend@example.org",
		Help:    "Mails an invitation. In a private game the guest can join without approval."}},
	{seatHandlers.approve, command.Spec{Name: "APPROVE", Args: "[address|power|ALL]", Who: command.GM, When: command.Live,
		Also: []string{"ACCEPT", "SET APPROVE"}, Off: []string{"REJECT", "DENY"}, Example: "APPROVE applicant@example.org",
		Help: "Grants a JOIN to a private game, or a TAKEOVER."}},
	{seatHandlers.assign, command.Spec{Name: "ASSIGN", Args: "address power|NONE", Who: command.GM, When: command.Recruiting, Most: 70,
		Example: "ASSIGN player@example.org Glaaki",
		Help:    "Gives a player that power at the start, whatever anyone prefers."}},
	{seatHandlers.startNow, command.Spec{Name: "START", Who: command.GM, When: command.Recruiting,
		Example: "START",
		Help:    "Starts the game now. Bots take the empty seats."}},
	{seatHandlers.eject, command.Spec{Name: "EJECT", Args: "power|address", Who: command.GM, When: command.Live,
		Example: "EJECT Glaaki",
		Help:    "Shuts a player out and offers the seat for takeover. By address, it removes an observer, or a player before the start."}},
	{seatHandlers.replace, command.Spec{Name: "REPLACE", Args: "power address|BOT", Who: command.GM, When: command.Playing, Most: 14,
		Example: "REPLACE Glaaki friend@example.org",
		Help:    "Gives a seat to someone else, with its past reports and a fresh deadline, or to a bot."}},
	{seatHandlers.promote, command.Spec{Name: "PROMOTE", Args: "address", Who: command.GM, Most: 5, Costly: true,
		Example: "PROMOTE deputy@example.org",
		Help:    "Adds a GM. One who plays, or has played, is an organiser."}},
})

func (h seatHandlers) eject(st syntax.Statement) error {
	if strings.Contains(st.Args, "@") {
		return h.ejectAddress(st.Args)
	}
	power, err := syntax.Power(h.state.roster(), st.Args)
	switch {
	case h.state.Stage == recruiting:
		return hosted.Mistake("nobody has a power yet, so name an address")
	case err != nil:
		return err
	case h.members.Seats[power].vacant():
		return hosted.Refuse("%s has no player", h.state.name(power))
	}
	h.ejectPower(power)
	return nil
}

func (h seatHandlers) ejectPower(power board.Power) {
	h.entry.leaveSeat()
	h.sender.accept("EJECT %s", h.state.name(power))
	h.seating.dismiss(power)
	h.seating.vacate(power, fmt.Sprintf("The GM has ejected %s's player.", h.state.name(power)))
}

func (h seatHandlers) ejectAddress(text string) error {
	address, err := hosted.Address(text)
	switch power := h.members.powerOf(address); {
	case err != nil:
		return err
	case power != board.Nobody && !h.state.hidesPlayers(h.sender.viewer()):
		h.ejectPower(power)
		return nil
	case !slices.Contains(h.members.Entrants, address) && !slices.Contains(h.members.Observers, address):
		return hosted.Refuse("%s is not %s", address, choose(h.state.Stage == playing, "an observer; to eject a player, name the power", "in this game"))
	}
	h.members.Entrants, h.members.Observers = without(h.members.Entrants, address), without(h.members.Observers, address)
	h.sender.accept("EJECT %s", address)
	h.mailer.notify(address, "you are no longer in the game", "The GM has taken you out of the game.")
	return nil
}

func (h seatHandlers) replace(st syntax.Statement) error {
	name, rest := syntax.CutPower(h.state.roster(), st.Args)
	power, err := syntax.Power(h.state.roster(), name)
	if err != nil {
		return err
	}
	rest = strings.TrimPrefix(strings.TrimPrefix(rest, "with "), "WITH ")
	switch {
	case rest == "":
		return hosted.Refuse("say who is to play it, as in REPLACE %s BOT or REPLACE %[1]s name@example.org", h.state.name(power))
	case h.members.Seats[power].Out:
		return hosted.Refuse("%s is out of the game", h.state.name(power))
	case strings.EqualFold(rest, "bot") || strings.EqualFold(rest, "a bot"):
		return h.seatBot(power)
	}
	address, err := hosted.Address(rest)
	if err != nil {
		return err
	}
	// The GM may undo an ejection: the seat's own last player knows nothing that they should not.
	seat := h.members.Seats[power]
	returns := seat.Address == "" && len(seat.Former) > 0 && seat.Former[len(seat.Former)-1] == address && !h.state.hidesPlayers(h.sender.viewer())
	if err := h.members.mayTakeSeat(address); err != nil && !returns {
		return err
	}
	h.sender.accept("REPLACE %s %s", h.state.name(power), address)
	return h.handOver(power, address)
}

func (h seatHandlers) seatBot(power board.Power) error {
	seat := h.members.Seats[power]
	if seat.Bot {
		return hosted.Refuse("a bot plays %s already", h.state.name(power))
	}
	h.entry.leaveSeat()
	h.sender.accept("REPLACE %s BOT", h.state.name(power))
	h.seating.dismiss(power)
	h.members.unseat(power)
	seat.Bot = true
	h.seating.turnAway(power, fmt.Sprintf("The GM has given %s to a bot.", h.state.name(power)))
	h.mailer.announce("a bot plays "+h.state.name(power), "The GM has given %s to a bot.", h.state.name(power))
	return nil
}

// handOver seats a newcomer, with the seat's past reports and a fresh deadline.
func (h seatHandlers) handOver(power board.Power, address string) error {
	h.entry.leaveSeat()
	h.seating.dismiss(power)
	h.members.unseat(power)
	h.members.withdraw(address)
	h.seating.turnAway(power, fmt.Sprintf("The GM has given %s to someone else.", h.state.name(power)))
	seat := h.members.Seats[power]
	seat.Address, seat.Turn.Fresh, seat.Former, h.members.Veterans = address, true, without(seat.Former, address), with(h.members.Veterans, address)
	h.clock.bankPause()
	h.clock.postpone(h.clock.freshDeadline())
	h.mailer.announceDeadline(h.state.name(power)+" has a new player", "%s has a new player%s.", h.state.name(power), choose(h.state.Settings.Gunboat, "", ", "+address))

	c := h.mailer.context(address, power)
	c.Notes = append(c.Notes, fmt.Sprintf("You now play %s. %s", h.state.name(power), power.Nature().Summary))
	story, err := h.archive.story(power, 1, h.state.Turns)
	if err != nil {
		return err
	}
	if len(story) > 0 {
		c.Notes = append(c.Notes, "The seat's past reports are attached.")
	}
	welcome := report.Position(c, h.archive.position.ViewFor(power))
	welcome.Subject = h.state.subject("you now play " + h.state.name(power))
	if len(story) > 0 {
		welcome.Attachments = append(welcome.Attachments, report.Attachment{Name: "past-reports.txt", Text: h.mailer.retell(address, story)})
	}
	return h.mailer.sendReport(address, h.state.Phase, welcome)
}

func checkAddresses(args string) error {
	_, err := syntax.Addresses(args)
	return err
}
