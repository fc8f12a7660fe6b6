package coc

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// humanLimit is how far an opposing value may pass the roller's skill (C4).
const humanLimit = 100

var checkRule = play.Rule{
	Options: checkOptions("HARD EXTREME PUSH IMPAIRED", syntax.Words("AGAINST"), syntax.Words("WITH")),
	Sided:   true,
	Plan:    planCheck,
}

func planCheck(x *play.Scene) (play.Action, error) {
	head, other, err := readSecondSkill(x)
	if err != nil {
		return nil, err
	}
	c, err := readSkillCheck(x, x.A, head, "")
	if err != nil {
		return nil, err
	}
	if c.Trait == "Sanity" {
		if err := x.A.Without("a Sanity roll is never pushed, and takes no extra dice", "PUSH", "BONUS", "PENALTY"); err != nil {
			return nil, err
		}
	}
	if x.B != nil {
		return planOpposed(x, c)
	}
	if err := cmp.Or(x.A.Needs("WITH", "AGAINST"), x.A.OneOf("AGAINST", "HARD", "EXTREME")); err != nil {
		return nil, err
	}
	extra := play.Keys{}
	if x.A.Has("AGAINST") {
		if extra, err = oppose(x, &c); err != nil {
			return nil, err
		}
	}
	pushed := x.A.Has("PUSH")
	return func() play.Keys {
		r, keys := other.roll(x, c)
		verdict := play.Either(r.success(), "success", "failure")
		x.Instead(c.Sheet, "%s%s: %s.", play.Whose(c.Sheet), cmp.Or(other.title(c), "A check"), verdict)
		dire := pushed && !r.success()
		keys["dire"] = dire
		switch {
		case dire:
			x.Tell("The push fails, and the consequences are dire.")
		case c.discreet && c.Sheet == nil:
			x.Hint("That is a %s.", verdict)
		case c.discreet:
			x.HintAbout(c.Sheet, "That is a %s.", verdict)
		}
		if c.Trait == "CON" && !r.success() && c.Sheet != nil && x.Table.State(c.Sheet) == table.Dying {
			x.About(c.Sheet, "If that was this round's roll to stay alive, the Keeper enters EDIT %s: Dead.", c.Sheet.Name) // C5
		}
		maps.Copy(keys, extra)
		r.remember(x, pushed)
		return keys
	}, nil
}

// readSkillCheck is readCheck with the penalty for driving an impaired vehicle:
// that of the chase, one named after IN, or any if IMPAIRED is typed.
func readSkillCheck(x *play.Scene, side *play.Side, p syntax.Phrase, usual string) (check, error) {
	p, car := cutVehicle(x, p)
	c, err := readCheck(side, p, usual)
	if car == nil && c.Trait == "Drive Auto" && !x.Uncorrected {
		car = vehicleSheet(x, side.Sheet)
	}
	if side.Has("IMPAIRED") || car != nil && x.Table.State(car) == table.Impaired {
		c.add(-1, "impaired")
	}
	return c, err
}

// oppose sets a check's difficulty from the opposing value, less the assistants' (C4).
func oppose(x *play.Scene, c *check) (play.Keys, error) {
	other := x.Other(x.A.Get("AGAINST").Words)
	opposing, err := other.Value(other.Head, c.Trait)
	if err != nil {
		return nil, fmt.Errorf("AGAINST: %w", err)
	}
	var assistants []int
	for _, p := range x.A.Get("WITH").Words.Split(",") {
		helper := x.Other(p)
		v, err := helper.Value(helper.Head, c.Trait)
		if err != nil {
			return nil, fmt.Errorf("WITH: %w", err)
		}
		assistants = append(assistants, v.N)
	}
	if err := x.Probing(slices.ContainsFunc(slices.Concat(x.A.Head, x.A.Get("WITH").Words, other.Head), syntax.Token.IsNumber)); err != nil {
		return nil, err
	}
	slices.Sort(assistants)
	against, spare, working := opposing.N, []int{}, fmt.Sprint(opposing.N)
	for _, n := range assistants {
		if against-n <= 0 {
			spare = append(spare, n)
			continue
		}
		against, working = against-n, fmt.Sprintf("%s - %d", working, n)
	}
	if against != opposing.N {
		working += fmt.Sprintf(" = %d", against)
	}
	switch {
	case against > c.N+humanLimit:
		return nil, fmt.Errorf("the opposition is more than %d above a skill of %d, beyond human limits; add assistants with WITH", humanLimit, c.N)
	case against >= 90:
		c.difficulty = extreme
	case against >= 50:
		c.difficulty = hard
	}
	c.discreet = c.secretTo(x)
	x.Say("Against %s: %s difficulty.", working, c.difficulty.title())
	if len(spare) > 0 {
		x.Say("Not needed, and free to roll for themselves: %v.", spare)
	}
	return play.Keys{"against": against, "spare": spare}, nil
}

func planOpposed(x *play.Scene, a check) (play.Action, error) {
	for _, side := range []*play.Side{x.A, x.B} {
		err := side.Without("an opposed roll has no difficulty, and cannot be pushed", "HARD", "EXTREME", "PUSH", "AGAINST", "WITH")
		if err != nil {
			return nil, err
		}
	}
	b, err := readSkillCheck(x, x.B, x.B.Head, a.Trait)
	if err != nil {
		return nil, fmt.Errorf("after VS: %w", err)
	}
	// Only the winner of an opposed roll earns a tick.
	a.tickless, b.tickless = true, true
	return func() play.Keys {
		first, second := a.roll(x), b.roll(x)
		winner, bothFailed := "tie", !first.success() && !second.success()
		reason := "the better level"
		if first.result == second.result {
			reason = "the higher skill"
		}
		switch order := cmp.Or(cmp.Compare(first.result, second.result), cmp.Compare(a.N, b.N)); {
		case order > 0:
			winner = "a"
			first.win(x, "The first side", reason)
		case order < 0:
			winner = "b"
			second.win(x, "The second side", reason)
		default:
			x.Say("Equal levels and equal skills: a tie.")
			x.Hint("A tie.")
		}
		if bothFailed {
			x.Tell("Both failed, so the Keeper may rule that neither gets their way.")
		}
		return play.Keys{"a": first.keys(), "b": second.keys(), "winner": winner, "both_failed": bothFailed}
	}, nil
}

func (r rolled) win(x *play.Scene, side, reason string) {
	r.tick(x)
	x.Say("%s wins, with %s.", play.Called(r.Sheet, side), reason)
	x.Hint("%s wins.", play.Called(r.Sheet, side))
}
