package coc

import (
	"fmt"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
)

// A hit is one blow or bullet that has landed.
type hit struct {
	weapon, bonus *dice.Expr // bonus may be nil
	best, impale  bool
	armor         int
}

// mostDice counts an impale.
func (h hit) mostDice() (n int) {
	for _, expr := range []*dice.Expr{h.weapon, h.weapon, h.bonus} {
		if expr != nil {
			n += expr.Count()
		}
	}
	return n
}

func (h hit) roll(x *play.Scene) (damage int, working string) {
	type part struct {
		label   string
		dice    *dice.Expr
		maximum bool
	}
	parts := []part{{"", h.weapon, h.best}}
	if h.bonus != nil && h.bonus.String() != "0" {
		parts = append(parts, part{"; damage bonus ", h.bonus, h.best})
	}
	if h.impale {
		parts = append(parts, part{"; impale ", h.weapon, false})
	}
	damage = x.Dice.Total(len(parts), func(i int) int {
		p := parts[i]
		if p.maximum {
			if x.Live() {
				working += fmt.Sprintf("%s%s at its maximum, %d", p.label, p.dice, p.dice.Max())
			}
			return p.dice.Max()
		}
		n, shown := x.Roll(p.dice)
		if x.Live() {
			working += p.label + shown
		}
		return n
	})
	damage = max(0, damage-h.armor)
	if !x.Live() {
		return damage, ""
	}
	if h.armor > 0 {
		working += fmt.Sprintf("; armour stops %d", h.armor)
	}
	return damage, fmt.Sprintf("%d damage (%s)", damage, working)
}
