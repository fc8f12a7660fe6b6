package diplomacy

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// seating lets people in and out. It is the game's hosted.Seats.
type seating struct {
	call    *hosted.Call
	state   *state
	members *members
	logbook *logbook
	mailer  *mailer
}

const (
	mostObservers  = 200
	mostApplicants = 50
)

func (s *seating) Enter(_ *hosted.Call, e hosted.Entry) error {
	words := strings.Join(e.Words, " ")
	var err error
	switch {
	case s.state.Stage == over:
		return hosted.Refuse("%s is over; \"SUMMARY %[1]s\" shows how it went", s.state.Name)
	case e.Verb == hosted.Join:
		err = s.join(e.Address, words)
	case e.Verb == hosted.Takeover:
		err = s.askTakeover(e.Address, words)
	default:
		err = s.observe(e.Address)
	}
	if err == nil {
		s.logbook.log(e.Address, strings.TrimSpace(string(e.Verb)+" "+choose(e.Verb == hosted.Takeover, words, "")))
	}
	return err
}

// join leaves the start to Handle, since the lines below the last JOIN may still give preferences.
func (s *seating) join(address, preferences string) error {
	if s.state.Stage == playing {
		if open := s.members.powersWhere(func(other *seat) bool { return other.open() || other.Bot && !other.Out }); open != nil && !s.members.plays(address) {
			return hosted.Refuse("%s has started, but you may ask for %s with \"TAKEOVER %[1]s password power\"", s.state.Name, strings.Join(s.state.names(open), " or "))
		}
		return hosted.Refuse("%s has started; %s", s.state.Name, choose(s.members.plays(address), "you are in it, so use SIGNON", "you may OBSERVE it"))
	}
	prefers, tied, err := syntax.Preferences(s.state.roster(), preferences)
	if err != nil {
		return err
	}
	understood := "JOIN " + s.state.Name + ": you have a seat"
	switch {
	case s.members.plays(address):
	case s.members.full():
		return hosted.Refuse("%s is full; you may OBSERVE it", s.state.Name)
	case s.state.Settings.Private && !s.members.isMaster(address) && !slices.Contains(s.members.Invited, address):
		if err := s.apply(applicant{Address: address}); err != nil {
			return err
		}
		understood = "JOIN " + s.state.Name + ": the game is private, so the GM has been asked"
	default:
		s.enrol(address)
	}
	if prefers != nil {
		understood += ". You prefer " + s.members.prefer(address, prefers, tied)
	}
	s.call.Reply.Accept(understood)
	if s.members.isMaster(address) {
		s.call.Reply.Warn("As a GM who plays, you are an organiser: you run the clock and the seats, but see no secret.")
	}
	return nil
}

func (s *seating) enrol(address string) {
	s.members.withdraw(address)
	s.members.Entrants = append(s.members.Entrants, address)
	if !s.members.full() || !s.state.Settings.Manual {
		return
	}
	for _, master := range s.members.Masters {
		s.mailer.notify(master, "the seats are full", "Every seat is taken. The game is MANUAL, so it starts when you reply with START.")
	}
}

func without(addresses []string, address string) []string {
	return slices.DeleteFunc(addresses, func(a string) bool { return a == address })
}

func with(addresses []string, address string) []string {
	if slices.Contains(addresses, address) {
		return addresses
	}
	return append(addresses, address)
}

func (s *seating) observe(address string) error {
	switch {
	case s.members.plays(address) || s.members.isMaster(address):
		return hosted.Refuse("you are in %s already, and get its reports", s.state.Name)
	case len(s.members.Observers) >= mostObservers:
		return hosted.Refuse("%s has %d observers, which is the limit; \"HISTORY %[1]s\" shows its reports", s.state.Name, mostObservers)
	}
	s.members.Observers = with(s.members.Observers, address)
	s.call.Reply.Accept("OBSERVE " + s.state.Name + ": you will get the public reports and broadcasts, until you reply RESIGN")
	return nil
}

func (s *seating) askTakeover(address, name string) error {
	if s.state.Stage == recruiting {
		return hosted.Refuse("%s has not started, so send JOIN instead", s.state.Name)
	}
	power, err := syntax.Power(s.state.roster(), name)
	if err != nil {
		return err
	}
	if seat := s.members.Seats[power]; seat.Out || !seat.open() && !seat.Bot {
		return hosted.Refuse("%s is not open; \"LIST %s\" shows which seats are", s.state.name(power), s.state.Name)
	}
	if err := s.members.mayTakeSeat(address); err != nil {
		return err
	}
	if err := s.apply(applicant{address, power}); err != nil {
		return err
	}
	s.call.Reply.Accept(fmt.Sprintf("TAKEOVER %s %s: the GM has been asked", s.state.Name, s.state.name(power)))
	return nil
}

// apply puts a request before the GMs.
func (s *seating) apply(a applicant) error {
	switch i := s.members.applied(a.Address); {
	case i >= 0 && s.members.Applicants[i] == a:
		return nil
	case i >= 0:
		s.members.Applicants[i] = a
	case len(s.members.Applicants) >= mostApplicants:
		return hosted.Refuse("%d requests are already waiting for the GM; try again later", mostApplicants)
	default:
		s.members.Applicants = append(s.members.Applicants, a)
	}
	for _, master := range s.members.Masters {
		request, handle := s.state.request(a, s.members.viewerOf(master))
		s.mailer.notify(master, "a request for a seat", fmt.Sprintf("%s. To agree, reply with:\n\n    APPROVE %s\n\nREJECT in its place refuses.", request, handle))
	}
	return nil
}

// turnAway refuses the requests for one power, or with Nobody those to join.
func (s *seating) turnAway(power board.Power, why string) {
	s.refuseApplicants(func(a applicant) bool { return a.Power == power }, why)
}

func (s *seating) turnAwayAll(why string) {
	s.refuseApplicants(func(applicant) bool { return true }, why)
}

func (s *seating) refuseApplicants(refused func(applicant) bool, why string) {
	for _, a := range s.members.Applicants {
		if refused(a) {
			s.mailer.notify(a.Address, "your request was not granted", why)
		}
	}
	s.members.Applicants = slices.DeleteFunc(s.members.Applicants, refused)
}

func (s *seating) offer(power board.Power) {
	seat := s.members.Seats[power]
	if seat.open() || seat.Out {
		return
	}
	seat.Offered = true
	s.mailer.announce(s.state.name(power)+" is open", "%s has sent no orders, so its seat is open until its player does. %s", s.state.name(power), s.state.howToTakeOver(power))
}

func (s *seating) NeedsPassword() bool { return s.state.Settings.Passwords }

func (s *seating) Members() map[string]hosted.Roles { return s.members.roles() }

func (s *seating) HasInitial(address string, letter rune) bool {
	switch letter {
	case 'M':
		return s.members.isMaster(address)
	case 'O':
		return slices.Contains(s.members.Observers, address)
	}
	power := s.members.powerOf(address)
	return power != board.Nobody && s.state.roster().Letter(power) == string(letter)
}

func (s *seating) vacate(power board.Power, why string) {
	s.members.unseat(power)
	if !s.members.Seats[power].Out {
		s.mailer.announce(s.state.name(power)+" is open", "%s %s", why, s.state.howToTakeOver(power))
	}
}

func (s *seating) dismiss(power board.Power) {
	s.mailer.notify(s.members.Seats[power].Address, "you no longer play "+s.state.name(power), fmt.Sprintf("The GM has taken you out of %s's seat.", s.state.name(power)))
}
