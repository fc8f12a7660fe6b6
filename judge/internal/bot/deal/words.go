package deal

import (
	"fmt"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Title names the deal, as its holder would to the other party.
func (d Deal) Title(v *view.View, holder board.Power) string {
	giver, taker := "your", "my"
	if d.Gives {
		giver, taker = taker, giver
	}
	switch d.Kind {
	case Alliance:
		return "an alliance against " + v.Roster().Name(d.Against)
	case DMZ:
		return "a DMZ in " + place(v, d.At)
	case Permit:
		return fmt.Sprintf("%s permit for %s units to use the %s canal", giver, taker, v.Map.Canals()[d.Canal].Name)
	case Support, Convoy:
		return fmt.Sprintf("%s %s for %s", giver, d.Kind, d.movement(v, holder))
	}
	return "peace between us"
}

// movement writes the order that is helped.
func (d Deal) movement(v *view.View, holder board.Power) string {
	unit := v.Map.Province(d.At).Code
	if u := UnitOf(v, d.helped(holder), d.At); u != nil {
		unit = v.Name(u.Ref)
	}
	if d.To == 0 {
		return unit + " to hold"
	}
	return unit + " - " + v.Map.Province(d.To).Code
}

func (d Deal) helped(holder board.Power) board.Power {
	if d.Gives {
		return d.With
	}
	return holder
}

// Terms says what the deal binds each party to, as its holder would to the other.
func (d Deal) Terms(v *view.View, holder board.Power) string {
	const (
		peace = "Neither of us goes against the other's units or centres"
		until = ", until one of us gives a phase's notice."
	)
	switch d.Kind {
	case Peace:
		return peace + until
	case Alliance:
		return peace + ", or makes peace with " + v.Roster().Name(d.Against) + until
	case DMZ:
		return "Neither of us enters it" + until
	case Permit:
		if !d.Gives {
			return "You order PERMIT " + v.Roster().Name(holder) + " " + v.Map.Canals()[d.Canal].Name + " every season" + until
		}
		return "I order it every season" + until
	}
	return fmt.Sprintf("In %s I order %s, and you order %s.", v.Phase, d.written(v, holder), d.Mirror(holder).written(v, d.With))
}

func (d Deal) written(v *view.View, holder board.Power) string {
	var lines []string
	for _, o := range d.Orders(v, holder) {
		lines = append(lines, v.Format(o))
	}
	return strings.Join(lines, " and ")
}

func place(v *view.View, p mapdata.ID) string {
	province := v.Map.Province(p)
	return fmt.Sprintf("%s (%s)", province.Name, province.Code)
}
