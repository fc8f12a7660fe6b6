package pools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/table"
)

var improveRule = play.Rule{Plan: planImprove, Options: options("", "")}

func planImprove(x *play.Scene) (play.Action, error) {
	v, err := readTerm(x.A, x.A.Head)
	switch {
	case err != nil:
		return nil, err
	case v.Trait == "":
		v.Sheet = nil // a bare number is no skill on the sheet
	case !slices.Contains(table.OneTwoThree.Names(table.Skill), v.Trait):
		return nil, fmt.Errorf("only skills improve, and %s is not one; LOOKUP trait lists them", v.Trait)
	case x.Player && v.Sheet != nil && v.N != v.Sheet.Get(v.Trait):
		return nil, errors.New("a skill improves from its dots on the sheet; leave out the number")
	}
	if v.N >= maxDots {
		return nil, fmt.Errorf("a skill with %d dots can rise no further; choose another", maxDots)
	}
	p := newPool(x.A)
	p.add("", 1)
	return func() play.Keys {
		gain, skill := p.roll(x, ""), cmp.Or(v.Trait, "The skill")
		x.About(p.sheet, "%s %s %d.", skill, []string{"stays at", "rises to"}[gain], v.N+gain)
		x.Write(v.Sheet, func() {
			v.Sheet.Set(v.Trait, v.N+gain)
			v.Sheet.Flag("Improved", true)
		})
		return play.Keys{"improved": gain > 0, "value": v.N + gain}
	}, x.MayImprove(v.Sheet != nil)
}
