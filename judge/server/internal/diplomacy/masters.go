package diplomacy

import (
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

const mostMasters = 10

func (h seatHandlers) promote(st syntax.Statement) error {
	address, err := hosted.Address(st.Args)
	switch {
	case err != nil:
		return err
	case h.members.isMaster(address):
		return hosted.Refuse("%s is a GM already", address)
	case len(h.members.Masters) >= mostMasters:
		return hosted.Refuse("a game may have %d GMs", mostMasters)
	}
	// Otherwise an organiser could read every secret from a second address.
	h.members.Deputies = without(h.members.Deputies, address)
	if !h.sender.who.Has(command.Referee) {
		h.members.Deputies = append(h.members.Deputies, address)
	}
	h.members.addMaster(address)
	h.sender.accept("PROMOTE %s", address)
	h.seating.announceMaster(address)
	return nil
}

func (s *seating) announceMaster(address string) {
	s.mailer.announce("a new GM", "%s is now a GM, %s.", address, choose(s.members.isReferee(address), "and sees every secret", "but sees no secret"))
}

func (s *seating) Appoint(_ *hosted.Call, master string) error {
	for _, old := range without(s.members.Masters, master) {
		s.mailer.notify(old, "you are no longer the GM", "The judge's operator has put "+master+" in your place.")
	}
	s.members.Masters, s.members.Deputies = nil, nil
	s.members.addMaster(master)
	s.logbook.log("operator", "appointed "+master)
	s.announceMaster(master)
	s.mailer.sendNews("")
	s.members.forgetLeavers()
	return nil
}
