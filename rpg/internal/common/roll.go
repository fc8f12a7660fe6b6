// Package common holds the commands that both systems share: dice, tables and turn order.
package common

import (
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
)

// Rules are the package's commands.
var Rules = play.Rules{
	"ROLL": {Options: play.Options("", syntax.Number("TIMES", 1, play.MaxTimes)), Plan: planRoll},

	"LOOKUP": {Plan: planLookup},
	"TABLE":  {Plan: planTable, Keeper: true, FreeText: true},
	"DRAW":   {Plan: planDraw},

	"COMBAT": {Plan: planCombat},
	"NEXT":   {Plan: planNext},
	"ADD":    {Plan: planAdd, Keeper: true},
	"DROP":   {Plan: planDrop, Keeper: true},
	"END":    {Plan: planEnd, Keeper: true},
}

func planRoll(x *play.Scene) (play.Action, error) {
	expr, err := x.A.DiceHead()
	if err != nil {
		return nil, err
	}
	times := x.A.Number("TIMES", 1)
	return func() play.Keys {
		var totals []int
		total := x.Dice.Total(times, func(int) int {
			n, working := x.Roll(expr)
			if x.Live() {
				x.Tell("%s%s", play.Whose(x.A.Sheet), working)
				totals = append(totals, n)
			}
			return n
		})
		if times > 1 {
			x.Tell("Total: %d", total)
		}
		return play.Keys{"total": total, "totals": totals}
	}, nil
}
