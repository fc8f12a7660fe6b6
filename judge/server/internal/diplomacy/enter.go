package diplomacy

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
)

const (
	mostObservers  = 200
	mostApplicants = 50
)

func (g *game) Enter(c *hosted.Call, e hosted.Entry) error {
	g.call = c
	words := strings.Join(e.Words, " ")
	var err error
	switch {
	case g.Stage == over:
		return fmt.Errorf("%s is over; \"SUMMARY %[1]s\" shows how it went", g.Name)
	case e.Verb == hosted.Join:
		err = g.join(e.Address, words)
	case e.Verb == hosted.Takeover:
		err = g.askTakeover(e.Address, words)
	default:
		err = g.observe(e.Address)
	}
	if err == nil {
		g.log(e.Address, strings.TrimSpace(string(e.Verb)+" "+choose(e.Verb == hosted.Takeover, words, "")))
	}
	return err
}

func (g *game) full() bool { return len(g.Entrants) >= len(g.variant().Powers()) }

// join leaves the start to Handle, since the lines below the last JOIN may still give preferences.
func (g *game) join(address, preferences string) error {
	if g.Stage == playing {
		if open := g.powersWhere(func(s *seat) bool { return s.open() || s.Bot && !s.Out }); open != nil && !g.plays(address) {
			return fmt.Errorf("%s has started, but you may ask for %s with \"TAKEOVER %[1]s password power\"", g.Name, strings.Join(names(open), " or "))
		}
		return fmt.Errorf("%s has started; %s", g.Name, choose(g.plays(address), "you are in it, so use SIGNON", "you may OBSERVE it"))
	}
	prefers, err := command.Powers(g.variant(), preferences)
	if err != nil {
		return err
	}
	understood := "JOIN " + g.Name + ": you have a seat"
	switch {
	case g.plays(address):
	case g.full():
		return fmt.Errorf("%s is full; you may OBSERVE it", g.Name)
	case g.Settings.Private && !g.isMaster(address) && !slices.Contains(g.Invited, address):
		if err := g.apply(applicant{Address: address}); err != nil {
			return err
		}
		understood = "JOIN " + g.Name + ": the game is private, so the GM has been asked"
	default:
		g.enrol(address)
	}
	if prefers != nil {
		g.alterPerson(address, func(p *person) { p.Prefers = prefers })
		understood += ". You prefer " + strings.Join(names(prefers), ", then ")
	}
	g.call.Reply.Accept(understood)
	if g.isMaster(address) {
		g.call.Reply.Warn("As a GM who plays, you are an organiser: you run the clock and the seats, but see no secret.")
	}
	return nil
}

func (g *game) enrol(address string) {
	g.withdraw(address)
	g.Entrants = append(g.Entrants, address)
	if !g.full() || !g.Settings.Manual {
		return
	}
	for _, master := range g.Masters {
		g.notify(master, "the seats are full", "Seven have joined. The game is MANUAL, so it starts when you reply with START.")
	}
}

// withdraw takes an address off the lists of observers and applicants.
func (g *game) withdraw(address string) {
	g.Observers = without(g.Observers, address)
	g.Applicants = slices.DeleteFunc(g.Applicants, func(a applicant) bool { return a.Address == address })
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

func (g *game) observe(address string) error {
	switch {
	case g.plays(address) || g.isMaster(address):
		return fmt.Errorf("you are in %s already, and get its reports", g.Name)
	case len(g.Observers) >= mostObservers:
		return fmt.Errorf("%s has %d observers, which is the limit; \"HISTORY %[1]s\" shows its reports", g.Name, mostObservers)
	}
	g.Observers = with(g.Observers, address)
	g.call.Reply.Accept("OBSERVE " + g.Name + ": you will get the public reports and broadcasts, until you reply RESIGN")
	return nil
}

func (g *game) askTakeover(address, name string) error {
	if g.Stage == recruiting {
		return fmt.Errorf("%s has not started, so send JOIN instead", g.Name)
	}
	power, err := command.Power(g.variant(), name)
	if err != nil {
		return err
	}
	if s := g.Seats[power]; s.Out || !s.open() && !s.Bot {
		return fmt.Errorf("%s is not open; \"LIST %s\" shows which seats are", power, g.Name)
	}
	if err := g.mayTakeSeat(address); err != nil {
		return err
	}
	if err := g.apply(applicant{address, power}); err != nil {
		return err
	}
	g.call.Reply.Accept(fmt.Sprintf("TAKEOVER %s %s: the GM has been asked", g.Name, power))
	return nil
}

// mayTakeSeat bars those who know another seat's secrets.
func (g *game) mayTakeSeat(address string) error {
	switch {
	case slices.Contains(g.Veterans, address):
		return errors.New("a game's players, past or present, may not take over a seat in it")
	case slices.Contains(g.Referees, address) && len(g.Veterans) > 0:
		return errors.New("a GM who has been shown the players' secrets may not take a seat")
	}
	return nil
}

func (g *game) applied(address string) int {
	return slices.IndexFunc(g.Applicants, func(a applicant) bool { return a.Address == address })
}

// apply puts a request before the GMs.
func (g *game) apply(a applicant) error {
	switch i := g.applied(a.Address); {
	case i >= 0 && g.Applicants[i] == a:
		return nil
	case i >= 0:
		g.Applicants[i] = a
	case len(g.Applicants) >= mostApplicants:
		return fmt.Errorf("%d requests are already waiting for the GM; try again later", mostApplicants)
	default:
		g.Applicants = append(g.Applicants, a)
	}
	for _, master := range g.Masters {
		request, handle := g.request(a, g.viewerOf(master))
		g.notify(master, "a request for a seat", fmt.Sprintf("%s. To agree, reply with:\n\n    APPROVE %s\n\nREJECT in its place refuses.", request, handle))
	}
	return nil
}

// request words an application for a GM, and says how to name it. In gunboat, an organiser learns no address.
func (g *game) request(a applicant, viewer board.Power) (request, handle string) {
	switch {
	case a.Power == board.Nobody:
		return a.Address + " asks to join", a.Address
	case g.hidesPlayers(viewer):
		return "Someone asks to take over " + a.Power.String(), a.Power.String()
	}
	return a.Address + " asks to take over " + a.Power.String(), a.Address
}

// turnAway refuses the requests for one power, or with Nobody those to join.
func (g *game) turnAway(power board.Power, why string) {
	g.refuseApplicants(func(a applicant) bool { return a.Power == power }, why)
}

func (g *game) turnAwayAll(why string) { g.refuseApplicants(func(applicant) bool { return true }, why) }

func (g *game) refuseApplicants(refused func(applicant) bool, why string) {
	for _, a := range g.Applicants {
		if refused(a) {
			g.notify(a.Address, "your request was not granted", why)
		}
	}
	g.Applicants = slices.DeleteFunc(g.Applicants, refused)
}

// forgetLeavers drops the settings of those who are no longer members.
func (g *game) forgetLeavers() {
	if len(g.People) == 0 {
		return
	}
	members := g.Members()
	maps.DeleteFunc(g.People, func(address string, _ person) bool { return members[address] == 0 })
}
