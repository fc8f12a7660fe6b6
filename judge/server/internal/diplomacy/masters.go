package diplomacy

import (
	"fmt"

	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
)

const mostMasters = 10

func (s *session) promote(st command.Statement) error {
	address, err := command.Address(st.Args)
	switch {
	case err != nil:
		return err
	case s.isMaster(address):
		return fmt.Errorf("%s is a GM already", address)
	case len(s.Masters) >= mostMasters:
		return fmt.Errorf("a game may have %d GMs", mostMasters)
	}
	// Otherwise an organiser could read every secret from a second address.
	if s.Deputies = without(s.Deputies, address); s.who&command.Referee == 0 {
		s.Deputies = append(s.Deputies, address)
	}
	s.addMaster(address)
	s.accept("PROMOTE %s", address)
	s.announceMaster(address)
	return nil
}

func (g *game) addMaster(address string) {
	g.withdraw(address)
	g.Masters = with(g.Masters, address)
	g.noteReferees()
}

func (g *game) announceMaster(address string) {
	g.announce("a new GM", "%s is now a GM, %s.", address, choose(g.isReferee(address), "and sees every secret", "but sees no secret"))
}

func (g *game) Appoint(c *hosted.Call, master string) error {
	g.call = c
	for _, old := range without(g.Masters, master) {
		g.notify(old, "you are no longer the GM", "The judge's operator has put "+master+" in your place.")
	}
	g.Masters, g.Deputies = nil, nil
	g.addMaster(master)
	g.log("operator", "appointed "+master)
	g.announceMaster(master)
	g.sendNews("")
	g.forgetLeavers()
	return nil
}

// noteReferees remembers who is being shown the secrets of a game in play.
func (g *game) noteReferees() {
	for _, master := range g.Masters {
		if g.Stage == playing && g.isReferee(master) {
			g.Referees = with(g.Referees, master)
		}
	}
}
