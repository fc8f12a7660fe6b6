package diplomacy

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

func (g *game) Readdress(c *hosted.Call, from, to string) error {
	g.call = c
	if g.Stage != over && (slices.Contains(g.Veterans, to) && g.isReferee(from) || slices.Contains(g.Referees, to) && g.plays(from)) {
		return errors.New("that address has had another part in this game")
	}
	for _, list := range [][]string{g.Masters, g.Observers, g.Entrants} {
		if i := slices.Index(list, from); i >= 0 {
			list[i] = to
		}
	}
	// The old address keeps its bars, and the new one gains them.
	for _, list := range []*[]string{&g.Veterans, &g.Referees, &g.Deputies} {
		if slices.Contains(*list, from) {
			*list = with(*list, to)
		}
	}
	if i := g.applied(from); i >= 0 {
		g.Applicants[i].Address = to
	}
	if power := g.powerOf(from); power != board.Nobody {
		g.Seats[power].Address = to
	}
	g.alterPerson(to, func(p *person) { *p = g.People[from] })
	delete(g.People, from)
	g.log(from, "SET ADDRESS "+to)
	return nil
}

// Bounced tells the GMs, at most once a day for each address.
func (g *game) Bounced(c *hosted.Call, address, reason string) error {
	g.call = c
	member := g.Members()[address] != 0
	if !member && !slices.Contains(g.Invited, address) || c.Now.Sub(g.People[address].Bounced) < 24*time.Hour {
		return nil
	}
	g.alterPerson(address, func(p *person) { p.Bounced = c.Now })
	g.log(theJudge, "mail to "+address+" bounced")
	power := g.powerOf(address)
	for _, master := range without(slices.Clone(g.Masters), address) {
		switch {
		case power == board.Nobody:
			g.notify(master, "mail has bounced", fmt.Sprintf("Mail to %s has bounced: %s", address, reason))
		case g.hidesPlayers(g.viewerOf(master)):
			g.notify(master, "mail has bounced", fmt.Sprintf("Mail to %s's player has bounced.", power))
		default:
			g.notify(master, "mail has bounced", fmt.Sprintf("Mail to %s, who plays %s, has bounced: %s", address, power, reason))
		}
	}
	return nil
}
