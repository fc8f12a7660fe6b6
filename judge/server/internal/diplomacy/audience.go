package diplomacy

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
)

// A party is one end of press: a seat, the GM, or an address that has no power.
type party struct {
	Power   board.Power `json:"power,omitzero"`
	Address string      `json:"address,omitempty"`
}

var theGM = party{Power: board.GM}

// An audience is who press is for.
type audience struct {
	// Everyone is a broadcast. With it, Named are those left out.
	Everyone bool    `json:"everyone,omitempty"`
	Named    []party `json:"named,omitempty"`
	// Hidden wrote in grey, and are being answered. Nothing that is shown depends on who they are.
	Hidden []party `json:"hidden,omitempty"`
}

func audienceOf(e syntax.Envelope) audience {
	a := audience{Everyone: e.Everyone}
	for _, power := range e.Powers {
		a.Named = append(a.Named, party{Power: power})
	}
	if e.GM && !e.Everyone {
		a.Named = append(a.Named, theGM)
	}
	return a
}

func (a audience) all() bool { return a.Everyone && a.Named == nil }

func (a audience) onlyGM() bool {
	return !a.Everyone && a.Hidden == nil && slices.Equal(a.Named, []party{theGM})
}

func (a audience) several() bool { return a.Everyone || len(a.Named)+min(len(a.Hidden), 1) > 1 }

// sender is the audience of a plain reply.
func (n pressNote) sender() audience {
	if n.Grey {
		return audience{Hidden: []party{n.From}}
	}
	return audience{Named: []party{n.From}}
}

// thread is the audience of a reply to all: the sender, and the others who got it.
func (n pressNote) thread(reply dispatch) audience {
	a := audience{Everyone: n.To.Everyone, Named: slices.Clone(n.To.Named), Hidden: slices.Clone(n.To.Hidden)}
	// A grey writer stays among the readers, or the gap would name them.
	if !a.Everyone && !reply.grey {
		a.Named = slices.DeleteFunc(a.Named, func(who party) bool { return who == reply.from })
	}
	if n.Masked {
		a.Hidden = slices.DeleteFunc(a.Hidden, func(who party) bool { return who == reply.from })
	}
	switch {
	case n.Grey && !slices.Contains(a.Hidden, n.From):
		a.Hidden = append(a.Hidden, n.From)
	case !n.Grey && !a.Everyone && !slices.Contains(a.Named, n.From):
		a.Named = append([]party{n.From}, a.Named...)
	}
	return a
}

func (p press) title(who party) string {
	switch {
	case who == theGM:
		return "the GM"
	case who.Power != board.Nobody:
		return p.state.name(who.Power)
	case p.state.Settings.Gunboat && p.state.Stage != over:
		return choose(p.members.plays(who.Address), "a player", "an onlooker")
	}
	return who.Address
}

// titleAll is an audience as its readers see it.
func (p press) titleAll(a audience) string {
	var titles []string
	for _, who := range a.Named {
		titles = append(titles, p.title(who))
	}
	switch {
	case a.all():
		return "everyone"
	case a.Everyone:
		return "everyone but " + series(titles) + choose(len(a.Hidden) == 0, "", ", and to the sender of grey press")
	case len(a.Hidden) > 0:
		titles = append(titles, "the sender of grey press")
	}
	return series(titles)
}

// partiesOf lists all who get press.
func (p press) partiesOf(a audience) []party {
	if !a.Everyone {
		return slices.Concat(a.Named, a.Hidden)
	}
	var parties []party
	for power := range p.members.seats() {
		parties = append(parties, party{Power: power})
	}
	// Those left out must not get it as the GM, nor be able to read it as observers.
	onlookers := slices.Concat(p.members.Entrants, slices.DeleteFunc(slices.Clone(p.members.Masters), p.members.plays))
	if a.all() {
		parties, onlookers = append(parties, theGM), append(onlookers, p.members.Observers...)
	}
	for _, address := range onlookers {
		parties = append(parties, party{Address: address})
	}
	return append(slices.DeleteFunc(parties, func(who party) bool { return slices.Contains(a.Named, who) }), a.Hidden...)
}

func (p press) addressesOf(who party) []string {
	switch seat := p.members.Seats[who.Power]; {
	case who == theGM:
		return p.members.Masters
	case seat != nil && seat.Address != "":
		return []string{seat.Address}
	case seat == nil && p.members.roles()[who.Address] != 0:
		return []string{who.Address}
	}
	return nil
}
