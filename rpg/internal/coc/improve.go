package coc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/table"
)

// mastery is the skill that steadies the mind of whoever reaches it.
const mastery = 90

var improveRule = play.Rule{Plan: planImprove, Options: checkOptions("")}

func planImprove(x *play.Scene) (play.Action, error) {
	side := x.A
	if err := side.Without("an improvement roll takes no extra dice", "BONUS", "PENALTY", "PHOBIA", "MANIA"); err != nil {
		return nil, err
	}
	if len(side.Head) == 0 {
		if side.SheetOrStandby() == nil {
			return nil, errors.New("give the skill, as in IMPROVE Listen 45, or a sheet with AS for all its ticked skills")
		}
		return func() play.Keys { return develop(x, side.Sheet) }, x.MayImprove(x.Player)
	}
	v, err := side.Value(side.Head, "")
	switch {
	case err != nil:
		return nil, err
	case v.Trait != "" && x.System.Trait(v.Trait).Class != table.Skill:
		return nil, fmt.Errorf("only skills improve this way; change %s with EDIT", v.Trait)
	case !table.Improves(v.Trait) && !x.Uncorrected:
		return nil, fmt.Errorf("%s is never improved by a roll; the Keeper changes it with EDIT", v.Trait)
	case x.Player && v.Sheet != nil && v.Trait != "" && (!slices.Contains(v.Sheet.Ticks, v.Trait) || v.N != v.Sheet.Get(v.Trait)):
		return nil, fmt.Errorf("only a ticked skill improves, from its value on the sheet; SHEET %s shows them", v.Sheet.Name)
	case v.Trait == "":
		v.Sheet = nil // a bare number is no skill on the sheet
	}
	return func() play.Keys { return improve(x, v) }, x.MayImprove(x.Player && v.Sheet != nil)
}

func improve(x *play.Scene, v play.Value) play.Keys {
	learns := func(roll int) bool { return roll > v.N || roll > 95 }
	roll, _ := x.Dice.Percent(0, func(roll int) int { return map[bool]int{true: 1}[learns(roll)] })
	value, gain, s := v.N, 0, v.Sheet
	line := fmt.Sprintf("%s%s: rolled %d", play.Whose(s), strings.TrimSpace(fmt.Sprint(v.Trait, " ", v.N)), roll)
	if learns(roll) {
		value += x.Dice.Die(10)
		x.About(s, "%s, so it rises by 1d10 = %d, to %d.", line, value-v.N, value)
	} else {
		x.About(s, "%s, so it stays.", line)
	}
	if v.N < mastery && value >= mastery {
		var working string
		gain, working = x.Roll(dice.MustParse("2d6"))
		x.About(s, "Reaching %d gives Sanity: %s.", mastery, working)
	}
	x.Write(s, func() {
		s.Set(v.Trait, value)
		s.Ticks = table.Without(s.Ticks, v.Trait)
		s.Flag("Improved", len(s.Ticks) == 0)
		if gain > 0 {
			s.Add("Sanity", gain)
		}
	})
	return play.Keys{"skill": v.Trait, "roll": roll, "improved": learns(roll), "value": value, "sanity_gain": gain}
}

// develop is the development phase.
func develop(x *play.Scene, s *table.Sheet) play.Keys {
	ticks := slices.SortedFunc(slices.Values(s.Ticks), func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	})
	if len(ticks) == 0 {
		x.About(s, "%s has no ticked skills.", s.Name)
	}
	skills, gain := []play.Keys{}, 0
	improved := x.Dice.Total(len(ticks), func(i int) int {
		keys := improve(x, play.Value{N: s.Get(ticks[i]), Trait: ticks[i], Sheet: s})
		if x.Live() {
			skills, gain = append(skills, keys), gain+keys["sanity_gain"].(int)
		}
		if keys["improved"] == true {
			return 1
		}
		return 0
	})
	x.Tell("Now review Credit Rating and finances, seek to recover Sanity, and revise the backstory (EDIT and NOTE).")
	return play.Keys{"skills": skills, "improved": improved > 0, "sanity_gain": gain}
}
