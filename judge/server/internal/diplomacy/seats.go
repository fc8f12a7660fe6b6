package diplomacy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/diplomacy/command"
)

// resign gives up the sender's least part: a GM who plays leaves the seat first.
func (s *session) resign(command.Statement) error {
	from := s.message.From
	switch {
	case s.puppet != board.Nobody:
		return fmt.Errorf("to remove %s's player, send EJECT %[1]s", s.puppet)
	case s.power != board.Nobody && s.Stage == over:
		return errors.New("the game is over, and will send you no more reports")
	case s.power != board.Nobody:
		s.leaveSeat()
		s.accept("RESIGN: you no longer play %s", s.power)
		s.flushLog()
		s.vacate(s.power, s.power.String()+"'s player has resigned.")
	case s.who&command.GM == 0 || s.who&command.Player != 0:
		s.Entrants = without(s.Entrants, from)
		s.withdraw(from)
		s.accept("RESIGN: you have given up your place in %s", s.Name)
	case len(s.Masters) == 1:
		return errors.New("you are the only GM; PROMOTE another first, or TERMINATE the game")
	default:
		s.Masters = without(s.Masters, from)
		s.accept("RESIGN: you are no longer a GM of %s", s.Name)
		s.announce("a GM has resigned", "%s is no longer a GM.", from)
	}
	return nil
}

// unseat shuts a seat's player out. Its orders for this phase stand.
func (g *game) unseat(power board.Power) {
	s := g.Seats[power]
	if s.Address != "" {
		s.Former = append(s.Former, s.Address)
	}
	s.Address, s.Bot, s.Offered, s.Overtaken, s.Missed, s.Advance = "", false, false, false, 0, nil
	s.Turn = turnState{Orders: s.Turn.Orders, Due: s.Turn.Due, Missing: s.Turn.Missing}
}

func (g *game) vacate(power board.Power, why string) {
	g.unseat(power)
	if !g.Seats[power].Out {
		g.announce(power.String()+" is open", "%s %s", why, g.howToTakeOver(power))
	}
}

func (s *session) eject(st command.Statement) error {
	if strings.Contains(st.Args, "@") {
		return s.ejectAddress(st.Args)
	}
	power, err := command.Power(s.variant(), st.Args)
	switch {
	case s.Stage == recruiting:
		return errors.New("nobody has a power yet, so name an address")
	case err != nil:
		return err
	case s.Seats[power].vacant():
		return fmt.Errorf("%s has no player", power)
	}
	s.ejectPower(power)
	return nil
}

func (s *session) ejectPower(power board.Power) {
	s.leaveSeat()
	s.accept("EJECT %s", power)
	s.dismiss(power)
	s.vacate(power, fmt.Sprintf("The GM has ejected %s's player.", power))
}

func (g *game) dismiss(power board.Power) {
	g.notify(g.Seats[power].Address, "you no longer play "+power.String(), fmt.Sprintf("The GM has taken you out of %s's seat.", power))
}

func (s *session) ejectAddress(text string) error {
	address, err := command.Address(text)
	switch power := s.powerOf(address); {
	case err != nil:
		return err
	case power != board.Nobody && !s.hidesPlayers(s.viewer()):
		s.ejectPower(power)
		return nil
	case !slices.Contains(s.Entrants, address) && !slices.Contains(s.Observers, address):
		return fmt.Errorf("%s is not %s", address, choose(s.Stage == playing, "an observer; to eject a player, name the power", "in this game"))
	}
	s.Entrants, s.Observers = without(s.Entrants, address), without(s.Observers, address)
	s.accept("EJECT %s", address)
	s.notify(address, "you are no longer in the game", "The GM has taken you out of the game.")
	return nil
}

func (s *session) replace(st command.Statement) error {
	name, rest, _ := strings.Cut(st.Args, " ")
	power, err := command.Power(s.variant(), name)
	if err != nil {
		return err
	}
	rest = strings.TrimPrefix(strings.TrimPrefix(rest, "with "), "WITH ")
	switch {
	case rest == "":
		return fmt.Errorf("say who is to play it, as in REPLACE %s BOT or REPLACE %[1]s name@example.org", power)
	case s.Seats[power].Out:
		return fmt.Errorf("%s is out of the game", power)
	case strings.EqualFold(rest, "bot") || strings.EqualFold(rest, "a bot"):
		return s.seatBot(power)
	}
	address, err := command.Address(rest)
	if err != nil {
		return err
	}
	// The GM may undo an ejection: the seat's own last player knows nothing that they should not.
	seat := s.Seats[power]
	returns := seat.Address == "" && len(seat.Former) > 0 && seat.Former[len(seat.Former)-1] == address && !s.hidesPlayers(s.viewer())
	if err := s.mayTakeSeat(address); err != nil && !returns {
		return err
	}
	s.accept("REPLACE %s %s", power, address)
	return s.handOver(power, address)
}

func (s *session) seatBot(power board.Power) error {
	seat := s.Seats[power]
	if seat.Bot {
		return fmt.Errorf("a bot plays %s already", power)
	}
	s.leaveSeat()
	s.accept("REPLACE %s BOT", power)
	s.dismiss(power)
	s.unseat(power)
	seat.Bot = true
	s.turnAway(power, fmt.Sprintf("The GM has given %s to a bot.", power))
	s.announce("a bot plays "+power.String(), "The GM has given %s to a bot.", power)
	return nil
}

// handOver seats a newcomer, with the seat's past reports and a fresh deadline.
func (s *session) handOver(power board.Power, address string) error {
	s.leaveSeat()
	s.dismiss(power)
	s.unseat(power)
	s.withdraw(address)
	s.turnAway(power, fmt.Sprintf("The GM has given %s to someone else.", power))
	seat := s.Seats[power]
	seat.Address, seat.Turn.Fresh, seat.Former, s.Veterans = address, true, without(seat.Former, address), with(s.Veterans, address)
	s.bankPause()
	s.postpone(s.freshDeadline())
	s.announceDeadline(power.String()+" has a new player", "%s has a new player%s.", power, choose(s.Settings.Gunboat, "", ", "+address))

	c := s.context(address, power)
	c.Notes = append(c.Notes, fmt.Sprintf("You now play %s. %s", power, power.Nature().Summary))
	story, err := s.story(power, 1, s.Turns)
	if err != nil {
		return err
	}
	if len(story) > 0 {
		c.Notes = append(c.Notes, "The seat's past reports are attached.")
	}
	welcome := report.Position(c, s.position.ViewFor(power))
	welcome.Subject = s.subject("you now play " + power.String())
	if len(story) > 0 {
		welcome.Attachments = append(welcome.Attachments, report.Attachment{Name: "past-reports.txt", Text: s.retell(address, story)})
	}
	return s.sendReport(address, s.Phase, welcome)
}
