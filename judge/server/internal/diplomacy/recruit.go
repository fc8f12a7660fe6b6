package diplomacy

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
)

// mostInvited keeps a game from being used to mail strangers in bulk.
const mostInvited = 50

func (s *session) invite(st command.Statement) error {
	guests, err := command.Addresses(st.Args)
	if err != nil {
		return err
	}
	guests = slices.DeleteFunc(guests, func(guest string) bool { return slices.Contains(s.Invited, guest) })
	switch {
	case len(guests) == 0:
		return errors.New("that invitation has been sent already, and each address gets only one")
	case len(s.Invited)+len(guests) > mostInvited:
		return fmt.Errorf("a game may send %d invitations, and this one has sent %d", mostInvited, len(s.Invited))
	}
	how := fmt.Sprintf("To play, reply with this line, with a password of your own:\n\n    JOIN %s password", s.Name)
	if s.Stage == playing {
		how = fmt.Sprintf("It has started. \"LIST %s\" shows the open seats. To ask for one, reply with this line, "+
			"with a password of your own and the power:\n\n    TAKEOVER %[1]s password power", s.Name)
	}
	for _, guest := range guests {
		s.call.Send(hosted.Letter{To: guest, Kind: hosted.KindNotice, Invitation: true, Subject: s.subject("an invitation to play Diplomacy"), Body: plain(fmt.Sprintf(
			"%s invites you to %s, a %s game of Diplomacy by mail. %s\n\nHELP explains the rest. If you ignore this, you will hear no more.",
			s.message.From, s.Name, s.variant(), how))})
	}
	s.Invited = append(s.Invited, guests...)
	s.accept("INVITE %s", series(guests))
	return nil
}

// chosenApplicants gives the requests that APPROVE or REJECT names.
func (s *session) chosenApplicants(text string) ([]applicant, error) {
	all := slices.Clone(s.Applicants)
	switch {
	case len(all) == 0:
		return nil, errors.New("nobody is waiting for approval")
	case strings.EqualFold(text, "all"), text == "" && len(all) == 1:
		return all, nil
	case text == "":
		return nil, errors.New("several are waiting, as LIST shows; name an address or a power, or write ALL")
	case strings.Contains(text, "@"):
		address, err := command.Address(text)
		if err != nil {
			return nil, err
		}
		if i := s.applied(address); i >= 0 && (all[i].Power == board.Nobody || !s.hidesPlayers(s.viewer())) {
			return all[i : i+1], nil
		}
		return nil, fmt.Errorf("there is no request to name as %s; LIST shows those that are waiting", address)
	}
	power, err := command.Power(s.variant(), text)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(a applicant) bool { return a.Power != power })
	switch {
	case len(all) == 0:
		return nil, fmt.Errorf("nobody has asked for %s", power)
	case len(all) > 1 && !s.hidesPlayers(s.viewer()):
		return nil, fmt.Errorf("several have asked for %s, as LIST shows; name an address", power)
	}
	return all[:1], nil
}

func (s *session) approve(st command.Statement) error {
	chosen, err := s.chosenApplicants(st.Args)
	if err != nil {
		return err
	}
	if !st.Off && s.Stage == recruiting && len(s.Entrants)+len(chosen) > len(s.variant().Powers()) {
		return fmt.Errorf("that is %s for %s", wording.Count(len(chosen), "player"), wording.Count(len(s.variant().Powers())-len(s.Entrants), "free seat"))
	}
	for _, a := range chosen {
		if s.applied(a.Address) < 0 {
			continue // an earlier one has taken the seat
		}
		_, handle := s.request(a, s.viewer())
		s.accept("%s %s", choose(st.Off, "REJECT", "APPROVE"), handle)
		switch {
		case st.Off:
			s.refuseApplicants(func(other applicant) bool { return other == a }, "The GM has declined your request.")
		case a.Power == board.Nobody:
			s.enrol(a.Address)
			s.notify(a.Address, "you have a seat", "The GM has approved your request. You will be mailed your power when the game starts.")
		default:
			if err := s.handOver(a.Power, a.Address); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *session) startNow(command.Statement) error {
	s.accept("START%s", choose(s.full(), "", ": bots take "+wording.Count(len(s.variant().Powers())-len(s.Entrants), "seat")))
	s.flushLog()
	return s.start()
}

func (g *game) start() error {
	position, err := g.firstPosition()
	if err != nil {
		return err
	}
	if err := g.setPosition(position); err != nil {
		return err
	}
	g.turnAwayAll("The game has started without you.")
	g.Seats = g.deal()
	g.Stage, g.Phase, g.Veterans, g.Entrants = playing, position.Phase(), g.Entrants, nil
	g.noteReferees()
	g.openPhase()
	g.log(theJudge, "the game starts")
	g.logPublic("The game starts.")
	news := g.takeNews()
	for _, address := range g.readers() {
		viewer := g.viewerOf(address)
		c := g.context(address, viewer)
		c.Notes = slices.Concat(news, c.Notes)
		if err := g.sendReport(address, g.Phase, report.Opening(c, position.ViewFor(viewer))); err != nil {
			return err
		}
	}
	return nil
}

// deal gives out the powers: all first choices before any second, with ties settled by the seed.
func (g *game) deal() map[board.Power]*seat {
	random := rand.New(rand.NewPCG(g.Seed, g.seedFor("deal")))
	waiting, free := slices.Clone(g.Entrants), slices.Clone(g.variant().Powers())
	random.Shuffle(len(waiting), func(i, j int) { waiting[i], waiting[j] = waiting[j], waiting[i] })
	random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	seats := map[board.Power]*seat{}
	for rank := range free {
		for _, address := range slices.Clone(waiting) {
			if prefers := g.People[address].Prefers; rank < len(prefers) && seats[prefers[rank]] == nil {
				seats[prefers[rank]], waiting = &seat{Address: address}, without(waiting, address)
			}
		}
	}
	for _, power := range free {
		switch {
		case seats[power] != nil:
		case len(waiting) > 0:
			seats[power], waiting = &seat{Address: waiting[0]}, waiting[1:]
		default:
			seats[power] = &seat{Bot: true}
		}
	}
	return seats
}
