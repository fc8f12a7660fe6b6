package bot

import (
	"slices"

	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// bind leaves a piece only the order that it has been promised to, if there is one that is still legal.
func (s *survey) bind(p *piece) {
	for _, d := range s.memory.Deals {
		for _, o := range d.Orders(s.View, s.Viewer) {
			if o.Unit != p.Ref || !offer(s.NewSheet(), o) {
				continue
			}
			p.promise, p.pinned, p.options = &o, o.Verb != orders.Move, p.options[:1]
			if o.Verb == orders.Move {
				p.options = append(p.options, option{verb: orders.Move, to: o.To, aloft: o.ByConvoy})
			}
			if d.Kind == deal.Support && !d.Gives && !slices.ContainsFunc(d.By, func(at mapdata.ID) bool { return s.sites[at].pressure > 1 }) {
				p.strength += one
			}
		}
	}
}

// permit opens the canals that the bot has promised to.
func (s *survey) permit(sheet *draft) {
	for _, o := range s.memory.promised(s.View) {
		if o.Verb == orders.Permit {
			sheet.give(o)
		}
	}
}
