package diplomacy

import (
	"fmt"
	"slices"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

func (s *seating) Readdress(_ *hosted.Call, from, to string) error {
	if s.state.Stage != over && (slices.Contains(s.members.Veterans, to) && s.members.isReferee(from) || slices.Contains(s.members.Referees, to) && s.members.plays(from)) {
		return hosted.Mistake("that address has had another part in this game")
	}
	for _, list := range [][]string{s.members.Masters, s.members.Observers, s.members.Entrants} {
		if i := slices.Index(list, from); i >= 0 {
			list[i] = to
		}
	}
	// The old address keeps its bars, and the new one gains them.
	for _, list := range []*[]string{&s.members.Veterans, &s.members.Referees, &s.members.Deputies} {
		if slices.Contains(*list, from) {
			*list = with(*list, to)
		}
	}
	for power, address := range s.members.Assigned {
		if address == from {
			s.members.Assigned[power] = to
		}
	}
	if i := s.members.applied(from); i >= 0 {
		s.members.Applicants[i].Address = to
	}
	if power := s.members.powerOf(from); power != board.Nobody {
		s.members.Seats[power].Address = to
	}
	s.members.alterPerson(to, func(p *person) { *p = s.members.People[from] })
	delete(s.members.People, from)
	s.logbook.log(from, "SET ADDRESS "+to)
	return nil
}

// Bounced tells the GMs, at most once a day for each address.
func (s *seating) Bounced(c *hosted.Call, address, reason string) error {
	member := s.members.roles()[address] != 0
	if !member && !slices.Contains(s.members.Invited, address) || c.Now.Sub(s.members.People[address].Bounced) < 24*time.Hour {
		return nil
	}
	s.members.alterPerson(address, func(p *person) { p.Bounced = c.Now })
	s.logbook.log(theJudge, "mail to "+address+" bounced")
	power := s.members.powerOf(address)
	for _, master := range without(slices.Clone(s.members.Masters), address) {
		switch {
		case power == board.Nobody:
			s.mailer.notify(master, "mail has bounced", fmt.Sprintf("Mail to %s has bounced: %s", address, reason))
		case s.state.hidesPlayers(s.members.viewerOf(master)):
			s.mailer.notify(master, "mail has bounced", fmt.Sprintf("Mail to %s's player has bounced.", s.state.name(power)))
		default:
			s.mailer.notify(master, "mail has bounced", fmt.Sprintf("Mail to %s, who plays %s, has bounced: %s", address, s.state.name(power), reason))
		}
	}
	return nil
}
