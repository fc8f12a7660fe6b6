package pools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

const maxGoal = 999

var checkRule = play.Rule{Plan: planCheck, Sided: true, Options: options("REROLL", "", faithOption, syntax.Words("WITH"),
	syntax.Number("NEED", 1, maxGoal), syntax.Number("UNTIL", 1, maxGoal), syntax.Number("TRIES", 1, play.MaxTimes))}

// progress is how far an action has come. Only a resisted one uses b.
type progress struct {
	rounds, a, b int
	// answering says that a has rolled in this round, and b is about to.
	answering bool
}

func (p progress) lead(x *play.Scene, many bool) string {
	if !many || !x.Live() {
		return ""
	}
	return fmt.Sprintf("Round %d. ", p.rounds)
}

func planCheck(x *play.Scene) (play.Action, error) {
	side := x.A
	p, err := readPool(x, side, side.Head, nil)
	if err != nil {
		return nil, err
	}
	if x.B != nil {
		return planResisted(x, p)
	}
	extended := side.Has("UNTIL")
	goal, tries := side.Number("NEED", 1), side.Number("TRIES", 1)
	if extended {
		goal, tries = side.Number("UNTIL", 0), side.Number("TRIES", play.MaxTimes)
	}
	x.MostDice = tries * p.size()
	return func() play.Keys {
		end := dice.Loop(x.Dice, progress{}, func(now progress) (progress, bool) {
			now.rounds++
			if !extended {
				now.a = 0
			}
			now.a += p.roll(x, now.lead(x, tries > 1))
			return now, now.a >= goal || now.rounds == tries
		})
		verdict := play.Either(end.a >= goal, "Success", "Failure")
		switch {
		case extended:
			x.Say("%s: %d of %d after %s.", verdict, end.a, goal, play.Count(end.rounds, "round"))
		case goal > 1:
			x.Say("%s: it needed %d on one roll.", verdict, goal)
		case end.a > 1:
			x.Say("An outstanding success.")
		default:
			x.Say("%s.", verdict)
		}
		x.Hint("%s%s.", play.Whose(side.Sheet), verdict)
		return play.Keys{"pool": p.size(), "successes": end.a, "success": end.a >= goal, "rounds": end.rounds}
	}, cmp.Or(side.OneOf("NEED", "UNTIL"), side.Without("only a resisted action, with VS, has a tie to roll again", "REROLL"))
}

func planResisted(x *play.Scene, a pool) (play.Action, error) {
	if x.Player && x.B.Sheet != nil && x.B.Count("FAITH", "WITH") > 0 {
		return nil, fmt.Errorf("it is not for you to give %s Faith or helpers; leave those out", x.B.Sheet.Name)
	}
	if err := x.Probing(slices.ContainsFunc(x.B.Head, syntax.Token.IsNumber) || len(x.B.Head.Split("+")) > 3); err != nil {
		return nil, err
	}
	b, err := readPool(x, x.B, x.B.Head, a.terms)
	if err != nil {
		return nil, fmt.Errorf("after VS: %w", err)
	}
	const reason = "in a resisted action, whoever has more successes wins"
	if err := cmp.Or(x.A.Without(reason, "NEED", "TRIES"), x.B.Without(reason, "NEED", "TRIES")); err != nil {
		return nil, err
	}
	if x.A.Count("UNTIL", "REROLL")+x.B.Count("UNTIL", "REROLL") > 1 {
		return nil, errors.New("give one REROLL or one UNTIL, which holds for both sides")
	}
	goal, reroll := x.A.Number("UNTIL", x.B.Number("UNTIL", 0)), x.A.Has("REROLL") || x.B.Has("REROLL")
	many := reroll || goal > 0
	if many {
		x.MostDice = play.MaxTimes * 2 * table.MaxPool
	}
	settled := func(p progress) bool { return p.a != p.b && max(p.a, p.b) >= goal } // T6
	return func() play.Keys {
		// One side rolls at each step, so that odds need not pair every result with every other.
		end := dice.Loop(x.Dice, progress{}, func(now progress) (progress, bool) {
			now.answering = !now.answering
			if !now.answering {
				now.b += b.roll(x, now.lead(x, many))
				return now, settled(now) || !many || now.rounds == play.MaxTimes
			}
			now.rounds++
			if goal == 0 {
				now.a, now.b = 0, 0
			}
			now.a += a.roll(x, now.lead(x, many))
			return now, false
		})
		winner, verdict := "tie", "A tie"
		if settled(end) && end.a > end.b {
			winner, verdict = "a", play.Called(a.sheet, "The first side")+" wins"
		} else if settled(end) {
			winner, verdict = "b", play.Called(b.sheet, "The second side")+" wins"
		}
		x.Say("%s: %d against %d.", verdict, end.a, end.b)
		x.Hint("%s.", verdict)
		return play.Keys{
			"a": play.Keys{"pool": a.size(), "successes": end.a}, "b": play.Keys{"pool": b.size(), "successes": end.b},
			"winner": winner, "rounds": end.rounds,
		}
	}, nil
}
