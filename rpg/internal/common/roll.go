// Package common holds the commands that both systems share: dice, tables and turn order.
package common

import (
	"cmp"
	"slices"

	"cthulhoid/rpg/internal/coc"
	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// Rules are the package's commands.
var Rules = play.Rules{
	"ROLL": {Options: play.Options("", syntax.Number("TIMES", 1, play.MaxTimes)), Plan: planRoll},

	"LOOKUP": {Plan: planLookup},
	"TABLE":  {Plan: planTable, Keeper: true, FreeText: true},
	"DRAW":   {Plan: planDraw},
	"SHARE":  {Plan: planShare, Keeper: true},

	"COMBAT": {Plan: planCombat},
	"NEXT":   {Plan: planNext},
	"ADD":    {Plan: planAdd, Keeper: true},
	"DROP":   {Plan: planDrop, Keeper: true},
	"END":    {Plan: planEnd, Keeper: true},
}

func planRoll(x *play.Scene) (play.Action, error) {
	if head, limit, under := x.A.Head.Cut("<"); under {
		x.A.Head = head
		return planRollUnder(x, limit)
	}
	expr, err := x.A.DiceHead()
	if err != nil {
		return nil, err
	}
	times := x.A.Number("TIMES", 1)
	x.MostDice = times * expr.Count()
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

// planRollUnder plays "1d100<=50". A percentile roll has its level too.
func planRollUnder(x *play.Scene, limit syntax.Phrase) (play.Action, error) {
	expr, err := x.A.DiceHead()
	if err != nil {
		return nil, err
	}
	limit, inclusive := limit.Take("=")
	target, err := limit.Number("the number to roll under", 0, table.MaxRange)
	if err = cmp.Or(err, x.A.Without("one roll is made against a number", "TIMES")); err != nil {
		return nil, err
	}
	if inclusive == "" {
		target--
	}
	x.MostDice = expr.Count()
	percentile := slices.Contains([]string{"1d100", "d100", "1d%", "d%"}, expr.String()) && x.System == table.CoC
	if percentile {
		expr = dice.MustParse("d%")
	}
	return func() play.Keys {
		if percentile {
			return coc.RollUnder(x, expr, target)
		}
		total, working := x.Roll(expr)
		x.Tell("%s%s, against %d or less: %s.", play.Whose(x.A.Sheet), working, target, play.Either(total <= target, "success", "failure"))
		return play.Keys{"total": total, "totals": []int{total}, "target": target, "success": total <= target}
	}, nil
}
