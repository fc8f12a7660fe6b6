package dumbbot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// piece is one of the viewer's units, and its order once it has chosen.
type piece struct {
	view.Unit
	order    board.Order
	choosing bool
}

// end is where the piece's order would leave it.
func (u *piece) end() mapdata.ID {
	if u.order.Verb == orders.Move {
		return u.order.To.Province
	}
	return u.At.Province
}

func (p player) move() {
	var pieces []*piece
	for _, u := range p.Mine() {
		pieces = append(pieces, &piece{Unit: u})
	}
	p.rng.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	for _, u := range pieces {
		p.choose(u, pieces)
	}
	for _, u := range pieces {
		if u.order.Verb == orders.Hold {
			p.employ(u, pieces)
		}
	}
	for _, u := range pieces {
		p.give(u.order)
	}
}

func (u *piece) chosen() bool { return !u.order.Unit.IsZero() }

// choose gives a piece its order. A friend that stands in its way chooses first.
func (p player) choose(u *piece, pieces []*piece) {
	if u.chosen() || u.choosing {
		return
	}
	u.choosing = true
	choices := p.ranked(u.Unit, append(p.Steps(u.Unit), u.At))
	for !u.chosen() {
		i := p.slip(choices)
		to := choices[i].At
		for _, friend := range pieces {
			if friend.At.Province == to.Province {
				p.choose(friend, pieces)
			}
		}
		switch friend := boundFor(to.Province, pieces); {
		case to == u.At:
			u.order = board.Order{Verb: orders.Hold, Unit: u.Ref}
		case friend == nil:
			u.order = board.Order{Verb: orders.Move, Unit: u.Ref, To: to}
		case p.competition[to.Province] > 0:
			u.order = support(u, friend)
		default:
			choices = slices.Delete(choices, i, i+1)
		}
	}
}

// boundFor finds a piece that has chosen to move to, or stay in, a province.
func boundFor(province mapdata.ID, pieces []*piece) *piece {
	for _, u := range pieces {
		if u.chosen() && u.end() == province {
			return u
		}
	}
	return nil
}

func support(u, friend *piece) board.Order {
	order := board.Order{Verb: orders.Support, Unit: u.Ref, Other: friend.Ref}
	if friend.order.Verb == orders.Move {
		order.To.Province = friend.end()
	}
	return order
}

// employ turns an idle hold into support for the friend in the best contested place beside it.
func (p player) employ(u *piece, pieces []*piece) {
	for _, c := range p.ranked(u.Unit, p.Steps(u.Unit)) {
		if friend := boundFor(c.At.Province, pieces); friend != nil && p.competition[c.At.Province] > 0 {
			u.order = support(u, friend)
			return
		}
	}
}
