// Package coc holds the rules of Call of Cthulhu, 7th edition.
package coc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// A level is how well a roll went. As a difficulty, it is the least that succeeds.
type level int

const (
	fumble level = iota
	failure
	regular
	hard
	extreme
	critical
)

func (l level) String() string {
	return [...]string{"fumble", "failure", "regular", "hard", "extreme", "critical"}[l]
}

func (l level) title() string { return strings.ToUpper(l.String()[:1]) + l.String()[1:] }

func (l level) phrase() string {
	if l < regular {
		return l.String()
	}
	return l.title() + " success"
}

const maxBonus = 2

// checkOptions are the options of a command that rolls a check, with those that suit any.
func checkOptions(flags string, others ...syntax.Option) []syntax.Option {
	return play.Options(flags+" PHOBIA MANIA", append(others,
		syntax.Count("BONUS", 1, maxBonus).Repeated(), syntax.Count("PENALTY", 1, maxBonus).Repeated())...)
}

// A check is a percentile roll that is yet to be made.
type check struct {
	play.Value
	difficulty level
	// net counts bonus dice less penalty dice, before it is held to two.
	net     int
	reasons []string
	// discreet says that the dice or the difficulty come from numbers that players may not see.
	discreet bool
	// tickless says that success earns no tick.
	tickless bool
}

// newCheck reads the options that any check may have.
func newCheck(side *play.Side, v play.Value) (check, error) {
	c := check{Value: v, difficulty: regular}
	for name, sign := range map[string]int{"BONUS": 1, "PENALTY": -1} {
		for _, given := range side.All(name) {
			c.net += sign * append(given.Numbers, 1)[0]
		}
	}
	c.addFor(side, -1, "PHOBIA", "MANIA")
	switch {
	case side.Has("HARD"):
		c.difficulty = hard
	case side.Has("EXTREME"):
		c.difficulty = extreme
	}
	return c, cmp.Or(side.OneOf("HARD", "EXTREME"), side.OneOf("PHOBIA", "MANIA"))
}

// readCheck is newCheck for the value that a phrase gives.
func readCheck(side *play.Side, p syntax.Phrase, usual string) (check, error) {
	v, err := side.Value(p, usual)
	if err != nil {
		return check{}, err
	}
	return newCheck(side, v)
}

func plainCheck(s *table.Sheet, trait string, n int) check {
	return check{Value: play.Value{N: n, Trait: trait, Sheet: s}, difficulty: regular}
}

// add gives the check bonus dice, or penalty dice if n is negative.
func (c *check) add(n int, reason string) {
	if n != 0 {
		c.net, c.reasons = c.net+n, append(slices.Clip(c.reasons), fmt.Sprintf("%s %+d", reason, n))
	}
}

func (c *check) addFor(side *play.Side, n int, options ...string) {
	for _, option := range options {
		if side.Has(option) {
			c.add(n, strings.ToLower(option))
		}
	}
}

func (c check) bonus() int { return min(max(c.net, -maxBonus), maxBonus) }

// target is the highest roll that succeeds.
func (c check) target(settings table.Settings) int {
	if c.difficulty == critical {
		return settings.Critical
	}
	return c.N / map[level]int{regular: 1, hard: 2, extreme: 5}[c.difficulty]
}

// level judges a roll on the full skill, except that the target decides what fumbles (C1).
func (c check) level(roll, target int, settings table.Settings) level {
	switch {
	case roll <= settings.Critical:
		return critical
	case roll == 100, roll >= 96 && target < 50:
		return fumble
	case roll <= c.N/5:
		return extreme
	case roll <= c.N/2:
		return hard
	case roll <= c.N:
		return regular
	}
	return failure
}

// A rolled is a check whose dice have fallen.
type rolled struct {
	check
	roll, needed int
	result       level
	faces        dice.Faces
}

func (r rolled) success() bool { return r.result >= r.difficulty }

func (r rolled) keys() play.Keys {
	return play.Keys{
		"roll": r.roll, "level": r.result.String(), "difficulty": r.difficulty.String(),
		"target": r.needed, "bonus": r.bonus(), "success": r.success(),
	}
}

// throw rolls the check and says nothing. Rolls of jam or more are told apart when odds are counted.
func (c check) throw(x *play.Scene, jam int) rolled {
	settings := x.Table.Settings
	r := rolled{check: c, needed: c.target(settings)}
	if n := len(x.Percents); n < len(x.Given) {
		r.roll = x.Given[n]
	} else {
		r.roll, r.faces = x.Dice.Percent(c.bonus(), func(roll int) int {
			if roll >= jam {
				return -1
			}
			return int(c.level(roll, r.needed, settings))
		})
	}
	if x.Live() {
		x.Percents = append(x.Percents, r.roll)
	}
	r.result = c.level(r.roll, r.needed, settings)
	return r
}

// neverJams is past any percentile roll.
const neverJams = 101

// roll rolls the check, shows its working and ticks the skill.
func (c check) roll(x *play.Scene) rolled {
	r := c.throw(x, neverJams)
	r.show(x)
	return r
}

func (r rolled) show(x *play.Scene) {
	if !x.Live() {
		return
	}
	line := r.describe()
	if !r.tickless && r.tick(x) {
		line += " Ticked."
	}
	if r.discreet {
		x.Say("%s", line)
		x.HintAbout(r.Sheet, "%s%s %d: rolled %d.", play.Whose(r.Sheet), r.Trait, r.N, r.roll)
		return
	}
	x.About(r.Sheet, "%s", line)
}

// tick marks a skill of the sheet for improvement, after a success with no net bonus and no Luck.
func (r rolled) tick(x *play.Scene) bool {
	bought := len(x.Given) > 0 && r.Sheet == x.A.Sheet
	return x.Live() && r.success() && r.bonus() <= 0 && !bought && r.Sheet != nil && r.Sheet.Tick(r.Trait)
}

func (r rolled) describe() string {
	line := fmt.Sprintf("%s%s %d", play.Whose(r.Sheet), cmp.Or(r.Trait, "Skill"), r.N)
	if r.difficulty != regular {
		line += fmt.Sprintf(", %s (needs %d)", r.difficulty.title(), r.needed)
	}
	switch bonus := r.bonus(); {
	case bonus > 0:
		line += ", " + play.Plural(bonus, "bonus die", "bonus dice")
	case bonus < 0:
		line += ", " + play.Plural(-bonus, "penalty die", "penalty dice")
	}
	if len(r.reasons) > 0 {
		line += " (" + strings.Join(r.reasons, ", ") + ")"
	}
	line += fmt.Sprintf(": rolled %d", r.roll)
	if last := len(r.faces) - 1; last > 1 {
		line += fmt.Sprintf(" (tens %s, units %d)", r.faces[:last], r.faces[last])
	}
	if r.result >= regular && !r.success() {
		return fmt.Sprintf("%s, only a %s: failure.", line, r.result.phrase())
	}
	return fmt.Sprintf("%s, %s.", line, r.result.phrase())
}

// RollUnder is a ROLL of 1d100 against a number. The die is one face, or a tens die and a units die.
func RollUnder(x *play.Scene, die *dice.Expr, target int) play.Keys {
	r := rolled{check: plainCheck(nil, "", target), needed: target}
	r.roll, _ = x.Dice.Roll(die)
	r.result = r.level(r.roll, target, x.Table.Settings)
	x.Tell("%s1d100 against %d: rolled %d, %s.", play.Whose(x.A.Sheet), target, r.roll, r.result.phrase())
	keys := r.keys()
	keys["total"], keys["totals"] = r.roll, []int{r.roll}
	return keys
}

// secretTo reports whether a scene holds numbers that the roller's own player may not see.
func (c check) secretTo(x *play.Scene) bool { return x.HiddenFrom([]string{play.Called(c.Sheet, "")}) }

// trait is the option that types one of the system's traits, by its short name or its long one.
func trait(name, long string) syntax.Option {
	return syntax.Number(name, 0, table.MaxSkill).Trait(long)
}
