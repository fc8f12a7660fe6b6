package play

import (
	"fmt"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// A Cost is the Sanity that a horror takes.
type Cost struct{ Success, Failure *dice.Expr }

// Cost reads the command's head as x/y, as the name of a sheet with a SanLoss, or as a row.
func (x *Scene) Cost(rows lookup.Table) (c Cost, err error) {
	p := x.A.Head
	if s := x.Table.Named(p.String()); s != nil && s.SanLoss != "" && !x.Foreign {
		p = syntax.Scan(x.Touch(s).SanLoss)
	} else if len(p) > 0 && !p.IsDice() {
		row, err := rows.Find(p.String())
		if err != nil {
			return c, err
		}
		p = syntax.Scan(fmt.Sprint(row.Value))
	}
	if c.Success, c.Failure, err = table.ParseLoss(p); err != nil {
		return c, err
	}
	x.MostDice = max(c.Success.Count(), c.Failure.Count())
	return c, nil
}

// Roll gives the Sanity lost on a success or a failure.
func (c Cost) Roll(x *Scene, success bool) int {
	expr := c.Failure
	if success {
		expr = c.Success
	}
	loss, working := x.Roll(expr)
	x.Say("Of %s/%s, that costs %s.", c.Success, c.Failure, working)
	return max(loss, 0)
}

// Reworded is a printed table in the Keeper's own words, if there are any.
func (x *Scene) Reworded(printed lookup.Table) lookup.Table {
	return printed.Reworded(x.Table.Lists[printed.Name])
}

// Days reads how many days a DAY lets pass, and tells of them.
func (x *Scene) Days() (days int, err error) {
	const year = 366
	days = 1
	if len(x.A.Head) > 0 {
		days, err = x.A.Head.Number("the number of days", 1, year)
	}
	if days > 1 {
		x.Tell("%d days pass.", days)
	} else {
		x.Tell("A new day begins.")
	}
	return days, err
}
