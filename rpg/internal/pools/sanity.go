package pools

import (
	"cmp"
	"fmt"

	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// trauma is the loss that the mind must come to terms with.
const trauma = 2

var (
	sanityRule = play.Rule{Plan: planSanity, Options: options("D20", "Willpower Intelligence Ideas",
		syntax.Number("Sanity", 0, table.MaxSkill).Trait("Sanity"), faithOption, play.At)}
	boutRule = play.Rule{Plan: planBout, Options: play.Options("D20", syntax.Number("PICK", 1, 20), play.At)}
)

func planSanity(x *play.Scene) (play.Action, error) {
	side, settings := x.A, x.Table.Settings
	cost, err := x.Cost(lookup.PoolSanity)
	if err = cmp.Or(err, side.ActOnTarget()); err != nil {
		return nil, err
	}
	will, err := traitPool(side, "Willpower")
	if err != nil {
		return nil, err
	}
	s := side.Sheet
	sanity, known := side.Known("Sanity")
	if !known {
		sanity = settings.StartingSanity(will.size())
	}
	if sanity > settings.MaxSanity() {
		return nil, fmt.Errorf("the Sanity track has %d boxes, so Sanity cannot be %d", settings.MaxSanity(), sanity)
	}
	var insight *pool
	if _, known := side.Known("Intelligence"); known {
		p, err := traitPool(side, "Intelligence", "Ideas")
		if err != nil {
			return nil, err
		}
		insight = &p
	}
	err = will.addFaith(side)
	return func() play.Keys {
		success := will.roll(x, "") > 0
		loss := min(cost.Roll(x, success), sanity)
		left := sanity - loss
		x.About(s, "%sSanity %d - %d = %d: %s.", play.Whose(s), sanity, loss, left, settings.Mood(left))
		keys := play.Keys{"success": success, "loss": loss, "sanity": left, "mood": settings.Mood(left), "bout": nil}
		keys["insanity"] = react(x, insight, loss, left)
		if keys["insanity"] == "temporary" && x.Live() {
			keys["bout"] = cope(x, 0)
		}
		x.Write(s, func() {
			s.Set("Sanity", left)
			s.Episodes = table.Noted(s.Episodes, loss)
		})
		return keys
	}, err
}

// react says how the mind takes a loss (T1, T3).
func react(x *play.Scene, insight *pool, loss, left int) string {
	switch s := x.A.Sheet; {
	case left == 0:
		x.Tell("No Sanity is left: permanent insanity.")
		return "permanent"
	case loss < trauma:
		return "none"
	case insight == nil:
		x.About(s, "Losing %d or more calls for CHECK Intelligence+Ideas; if that succeeds, roll a BOUT.", trauma)
		return "pending"
	case insight.roll(x, "") > 0:
		x.About(s, "The mind grasps what it saw: temporary insanity.")
		return "temporary"
	default:
		x.About(s, "The mind explains it away: repressed.")
		return "repressed"
	}
}

func planBout(x *play.Scene) (play.Action, error) {
	return func() play.Keys { return cope(x, x.A.Number("PICK", 0)) }, cmp.Or(x.A.Bare(), x.A.ActOnTarget())
}

// cope rolls a coping mechanism, unless its d20 number has been picked (T4).
func cope(x *play.Scene, number int) play.Keys {
	how := "picked"
	switch {
	case number > 0:
	case x.A.Has("D20"):
		number = x.Dice.Die(20)
		how = fmt.Sprint("d20: ", number)
	default:
		a, b := x.Dice.Die(6), x.Dice.Die(6)
		number, how = lookup.CopingByPair[[2]int{min(a, b), max(a, b)}], fmt.Sprintf("2d6: %d and %d", a, b)
	}
	row := x.Reworded(lookup.Coping).ByNumber(number)
	x.Tell("%sCoping mechanism %v (%s): %s. The Keeper says for how long.", play.Whose(x.A.Sheet), row.Value, how, row.Text)
	return play.Keys{"entry": row.Value, "text": row.Text}
}
