package coc

import (
	"cmp"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

const maxRounds = 100

var (
	conOption = trait("CON", "Constitution")

	damageRule = play.Rule{Plan: planDamage, Options: checkOptions("MAJOR POISON", syntax.Pair("HP", 0, table.MaxSkill),
		conOption, buildOption, syntax.Number("TIMES", 1, play.MaxTimes), armorOption, play.At)}
	drownRule = play.Rule{Plan: planDrown, Options: checkOptions("HARD", conOption, syntax.Dice("DAMAGE"), play.At)}
)

// A body is someone who can be hurt, on a sheet or as typed.
type body struct {
	sheet            *table.Sheet
	hp, full         int
	major, out, dead bool
	// awake is the CON check against passing out, or nil if CON is not known.
	awake *check
}

func bodyOf(s *table.Sheet) body {
	b := body{sheet: s, hp: s.Get("HP"), full: s.Get("Max HP"), major: s.Is("Major"), out: s.Is("Unconscious"), dead: s.Is("Dead")}
	if con, known := s.Lookup("CON"); known {
		b.awake = new(plainCheck(s, "CON", con))
	}
	return b
}

// severity judges one blow (C5).
func (b body) severity(damage int) string {
	switch {
	case damage == 0:
		return "none"
	case damage > b.full:
		return "death"
	case 2*damage >= b.full:
		return "major"
	}
	return "regular"
}

func (b body) state() string {
	switch {
	case b.dead:
		return table.Dead
	case b.hp == 0 && b.major:
		return table.Dying
	case b.hp == 0, b.out:
		return table.Unconscious
	}
	return table.OK
}

// take deals the blows, each judged by itself, and gives the worst one's level.
func (b body) take(x *play.Scene, blows ...int) play.Keys {
	worst := slices.Max(blows)
	severity, before := b.severity(worst), b.hp
	b.hp = max(0, b.hp-sum(blows))
	b.major, b.dead = b.major || severity == "major", b.dead || severity == "death"
	x.About(b.sheet, "%sHP %d -> %d of %d%s.", play.Whose(b.sheet), before, b.hp, b.full, map[string]string{
		"major": ", a major wound (half of maximum HP or more)", "death": ", from more than maximum HP at one blow",
	}[severity])
	if severity == "major" && b.state() == table.OK && b.awake != nil {
		b.out = !b.awake.roll(x).success()
	}
	x.Fate(b.sheet, b.state())
	if b.state() == table.Dying {
		x.About(b.sheet, "CHECK CON each round, or die; TREAT steadies the dying.")
	}
	if r := runnerOf(x, b.sheet); r != nil && r.Driving && severity == "major" {
		x.Tell("%s is at the wheel, and must pass HAZARD Drive Auto HARD or lose control.", r.Name)
	}
	x.Write(b.sheet, func() {
		b.sheet.Set("Max HP", b.full)
		b.sheet.Set("HP", b.hp)
		for _, damage := range blows {
			b.sheet.Injuries = table.Noted(b.sheet.Injuries, damage)
		}
		b.sheet.Flag("Major", b.major)
		b.sheet.Flag("Unconscious", b.out)
		b.sheet.Flag("Dead", b.dead)
		b.sheet.Flag("Stable", b.sheet.Is("Stable") && worst == 0)
	})
	return play.Keys{"hp": b.hp, "level": severity, "state": b.state()}
}

// suffer writes blows to their victim's sheet. It is nil if there is nothing to write to.
func suffer(x *play.Scene, victim *table.Sheet, blows ...int) play.Keys {
	switch {
	case victim == nil || !x.Live() || len(blows) == 0:
		return nil
	case victim.Kind == table.Vehicle:
		loss := 0
		for _, damage := range blows {
			loss += damage / hpPerBuild
		}
		return vehicleOf(victim).lose(x, loss)
	case victim.Get("Max HP") == 0:
		x.Say("%s has no HP on their sheet, so nothing is written down.", victim.Name)
		return nil
	}
	return bodyOf(victim).take(x, blows...)
}

// diceOrRow reads the head as dice, or as a row of a table of dice.
func diceOrRow(side *play.Side, rows lookup.Table) (*dice.Expr, error) {
	if len(side.Head) == 0 || side.Head.IsDice() {
		return side.DiceHead()
	}
	row, err := rows.Find(side.Head.String())
	if err != nil {
		return nil, err
	}
	return dice.Parse(fmt.Sprint(row.Value))
}

func planDamage(x *play.Scene) (play.Action, error) {
	side := x.A
	expr, err := diceOrRow(side, lookup.Injuries)
	if err = cmp.Or(err, side.ActOnTarget(), side.OneOf("HP", "Build")); err != nil {
		return nil, err
	}
	if side.Count("HP", "Build") == 0 {
		side.SheetOrStandby()
	}
	x.MostDice = side.Number("TIMES", 1) * expr.Count()
	roll := func() int {
		damage := x.Dice.Total(side.Number("TIMES", 1), func(int) int {
			n, working := x.Roll(expr)
			x.About(side.Sheet, "Damage %s.", working)
			return max(n, 0)
		})
		if armor := side.Number("ARMOR", 0); armor > 0 {
			damage = max(0, damage-armor)
			x.About(side.Sheet, "Armour stops %d, leaving %d.", armor, damage)
		}
		return damage
	}
	if side.Has("Build") || side.Sheet != nil && side.Sheet.Kind == table.Vehicle {
		return planVehicleDamage(x, roll)
	}
	b := bodyOf(side.Sheet)
	if b.hp, b.full, err = side.Gauge("HP"); err != nil {
		return nil, err
	}
	if _, known := side.Known("CON"); known || side.Has("POISON") {
		if b.awake, err = conCheck(side); err != nil {
			return nil, err
		}
	}
	b.major = b.major || side.Has("MAJOR")
	return func() play.Keys {
		damage := roll()
		if side.Has("POISON") && b.awake.roll(x).result >= extreme {
			damage /= 2
			x.About(side.Sheet, "That halves the poison, to %d.", damage)
		}
		keys := b.take(x, damage)
		keys["damage"] = damage
		return keys
	}, nil
}

func conCheck(side *play.Side) (*check, error) {
	con, err := side.Need("CON")
	if err != nil {
		return nil, err
	}
	c, err := newCheck(side, play.Value{N: con, Trait: "CON", Sheet: side.Sheet})
	return &c, err
}

func planDrown(x *play.Scene) (play.Action, error) {
	side := x.A
	rounds, err := side.Head.Number("the number of rounds", 1, maxRounds)
	if err = cmp.Or(err, side.ActOnTarget()); err != nil {
		return nil, err
	}
	c, err := conCheck(side)
	if err != nil {
		return nil, err
	}
	expr := cmp.Or(side.Get("DAMAGE").Dice, dice.MustParse("1d6"))
	x.MostDice = rounds * (4 + expr.Count())
	return func() play.Keys {
		held := dice.Loop(x.Dice, 0, func(held int) (int, bool) {
			if !c.roll(x).success() {
				return held, true
			}
			return held + 1, held+1 == rounds
		})
		if held == rounds {
			x.Tell("%sBreath holds for %s.", play.Whose(side.Sheet), play.Count(rounds, "round"))
			return play.Keys{"failed_round": 0, "damage": 0}
		}
		x.Tell("%sBreath fails in round %d.", play.Whose(side.Sheet), held+1)
		var blows []int
		total := x.Dice.Total(rounds-held, func(i int) int {
			n, working := x.Roll(expr)
			n = max(n, 0)
			if x.Live() {
				x.About(side.Sheet, "  Round %d: damage %s.", held+1+i, working)
				blows = append(blows, n)
			}
			return n
		})
		x.About(side.Sheet, "In all, %d damage.", total)
		suffer(x, side.Sheet, blows...)
		return play.Keys{"failed_round": held + 1, "damage": total}
	}, nil
}
