package coc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// outmatched is the lack of Build at which a maneuver is impossible.
const outmatched = 3

var meleeSides = play.Rule{Sided: true, Options: checkOptions("IMPALE MANEUVER OUTNUMBERED SURPRISE HIT PUSH",
	syntax.DamageOption, syntax.Dice("DB"), armorOption, syntax.Number("BUILD", -2, table.MaxSkill).Repeated(), play.At)}

var armorOption = syntax.Number("ARMOR", 0, table.MaxSkill)

// A combatant is one side of a melee.
type combatant struct {
	check
	// defence is DODGE, FIGHT or NONE for the defender.
	defence             string
	weapon, damageBonus *dice.Expr
	impale, maneuver    bool
	armor               int // of the other side
}

type melee struct {
	x         *play.Scene
	a, b      combatant
	automatic bool
}

func planMelee(x *play.Scene) (play.Action, error) {
	m := melee{x: x, b: combatant{defence: "NONE"}}
	if err := m.cast(); err != nil {
		return nil, err
	}
	for _, side := range []*play.Side{x.A, x.B} {
		if err := cmp.Or(side.Without("a combat roll is never pushed", "PUSH"), side.Needs("HIT", "SURPRISE")); err != nil {
			return nil, err
		}
	}
	if err := m.a.arm(x, x.A, x.B); err != nil {
		return nil, err
	}
	if err := m.defend(); err != nil {
		return nil, fmt.Errorf("the defence: %w", err)
	}
	if err := cmp.Or(x.Fit(x.A.Sheet), m.modify()); err != nil {
		return nil, err
	}
	if a, b := runnerOf(x, x.A.Sheet), runnerOf(x, x.B.Sheet); a != nil && b != nil && a.Location != b.Location {
		return nil, fmt.Errorf("%s is at location %d and %s at %d; MOVE there first", a.Name, a.Location, b.Name, b.Location)
	}
	x.MostDice = max(m.a.mostDice(), m.b.mostDice())
	return m.play, spendAction(x, runnerOf(x, x.A.Sheet), 1)
}

// cast finds the two sides, and how the second defends itself.
func (m *melee) cast() (err error) {
	x := m.x
	first, second, sided := x.Rest.Cut("VS")
	second, typed := second.Take("DODGE", "FIGHT")
	x.Rest = first
	if err := x.ReadSides(meleeSides); err != nil {
		return err
	}
	if x.B, err = x.Side(second, meleeSides); err != nil {
		return err
	}
	target, err := x.A.Target()
	if err != nil {
		return err
	}
	if target != nil && x.B.Sheet != nil && target != x.B.Sheet {
		return errors.New("AT and VS name different targets; keep one")
	}
	x.B.Sheet = cmp.Or(x.B.Sheet, target)
	if x.B.Sheet != nil {
		x.A.SheetOrStandby()
	}
	m.automatic = m.either("HIT")
	switch {
	case x.B.Sheet != nil && x.B.Sheet == x.A.Sheet:
		return fmt.Errorf("%s would be both sides; name the attacker with AS", x.A.Sheet.Name)
	case m.automatic:
	case typed != "" && x.Player && x.B.Sheet != nil:
		return fmt.Errorf("%s chooses their own defence; write just AT %[1]s", x.B.Sheet.Name)
	case typed != "":
		m.b.defence = typed
	case sided && (x.B.Sheet == nil || len(x.B.Head) > 0):
		return errors.New("say how the target defends: VS DODGE 40, or VS FIGHT 50 DAMAGE 1d3")
	case x.B.Sheet != nil && !m.either("SURPRISE"):
		return m.takeStance()
	}
	return nil
}

func (m *melee) takeStance() error {
	x, target := m.x, m.x.B.Sheet
	choice, words, err := x.Stance(target)
	if err != nil {
		return err
	}
	m.b.defence = choice
	if choice != "FIGHT" && choice != "NONE" {
		m.b.defence = "DODGE"
	}
	if len(words) > 0 {
		x.B, err = x.Side(words, meleeSides)
		if err == nil {
			x.B.Sheet = target
		}
	}
	return err
}

func (m *melee) either(option string) bool { return m.x.A.Has(option) || m.x.B.Has(option) }

func (m *melee) defend() (err error) {
	side := m.x.B
	switch m.b.defence {
	case "FIGHT":
		return m.b.arm(m.x, side, m.x.A)
	case "DODGE":
		if m.b.check, err = readCheck(side, side.Head, "Dodge"); err != nil {
			return err
		}
		m.b.Trait = cmp.Or(m.b.Trait, "Dodge")
		if !m.x.A.Has("ARMOR") {
			m.a.armor = side.Number("ARMOR", m.a.armor)
		}
		return side.Without("a dodge deals no blow (FIGHT does)", "DAMAGE", "DB", "IMPALE", "MANEUVER")
	}
	return nil
}

// arm reads a side's skill and blow, as typed or from a stored weapon.
func (c *combatant) arm(x *play.Scene, side, other *play.Side) (err error) {
	stored, skill := storedWeapon(side, func(w table.Weapon) bool {
		thrown := strings.EqualFold(w.Skill, "Throw") && !x.Uncorrected
		return w.Range == 0 && !thrown && !side.Has("MANEUVER")
	})
	if c.check, err = readCheck(side, skill, "Brawl"); err != nil {
		return err
	}
	c.maneuver, c.impale = side.Has("MANEUVER"), side.Has("IMPALE") || stored.Impale
	c.armor = side.Number("ARMOR", play.Armor(other.Sheet))
	if c.maneuver {
		return side.Without("a maneuver deals no damage", "DAMAGE", "DB", "IMPALE")
	}
	if side.Sheet != nil {
		stored.Damage = cmp.Or(stored.Damage, "1d3")
	}
	damage, err := damageOf(side, stored.Weapon)
	if err != nil {
		return err
	}
	if damage.ByRange == nil {
		return errors.New("the blow is missing; add DAMAGE and its dice, as in DAMAGE 1d3, or MANEUVER")
	}
	c.weapon = damage.ByRange[0]
	c.damageBonus, err = damageBonusOf(side, stored.Weapon, damage, syntax.FullBonus)
	return err
}

func (c combatant) mostDice() int { return hit{weapon: c.weapon, bonus: c.damageBonus}.mostDice() }

// modify gives the dice for surprise, numbers and Build.
func (m *melee) modify() error {
	x := m.x
	if m.either("SURPRISE") {
		m.a.add(1, "surprise")
	}
	if f := m.defenderInFight(); m.either("OUTNUMBERED") || f != nil && f.Defences >= x.B.Sheet.Get("Attacks") {
		m.a.add(1, "outnumbered")
	}
	builds := [2]int{x.A.Number("BUILD", x.A.Sheet.Get("Build")), x.B.Number("BUILD", x.B.Sheet.Get("Build"))}
	typed := x.A.All("BUILD")
	if len(typed)+len(x.B.All("BUILD")) > 2 || len(x.B.All("BUILD")) > 1 {
		return errors.New("give BUILD once for each side")
	}
	if err := x.Probing(len(typed) > 0); err != nil {
		return err
	}
	if len(typed) == 2 {
		builds[1] = typed[1].Numbers[0]
	}
	for i, c := range []*combatant{&m.a, &m.b} {
		// Only the winner of an opposed roll earns a tick.
		c.tickless, c.discreet = true, c.maneuver && c.secretTo(x)
		if lack := builds[1-i] - builds[i]; c.maneuver && lack >= outmatched {
			return fmt.Errorf("a maneuver is impossible against a Build %d or more above one's own; deal DAMAGE instead", outmatched)
		} else if c.maneuver && lack > 0 {
			c.add(-lack, "Build")
		}
	}
	return nil
}

func (m *melee) defenderInFight() *table.Fighter {
	if m.x.B.Sheet == nil {
		return nil
	}
	return m.x.Table.Fighter(m.x.B.Sheet.Name)
}

func (m *melee) play() play.Keys {
	x := m.x
	keys := play.Keys{"a": nil, "b": nil, "winner": "none", "damage": 0, "maneuver": false}
	a, b := rolled{check: m.a.check, result: regular}, rolled{check: m.b.check, result: fumble}
	attacker, defender := play.Called(x.A.Sheet, "The attacker"), play.Called(x.B.Sheet, "The defender")
	if x.B.Sheet != nil {
		x.Tell("%s attacks %s%s.", attacker, defender, map[string]string{"DODGE": ", who dodges", "FIGHT": ", who fights back"}[m.b.defence])
	}
	if m.automatic {
		x.Tell("Surprise: no roll is needed.")
	} else {
		a = m.a.roll(x)
		keys["a"] = a.keys()
	}
	if m.b.defence != "NONE" {
		b = m.b.roll(x)
		keys["b"] = b.keys()
		if f := m.defenderInFight(); f != nil && x.Live() {
			f.Defences++
		}
	}
	needed := max(b.result, regular)
	if m.b.defence == "DODGE" && b.result >= regular {
		needed++
	}
	if a.result < needed {
		a.rememberMiss(x, needed, slices.Clone(x.Percents), 0)
	}
	switch {
	case a.result < regular && b.result < regular:
		x.Tell("No blow lands.")
	case a.result > b.result, a.result == b.result && m.b.defence == "FIGHT":
		keys["winner"] = "a"
		if !m.automatic {
			a.tick(x)
		}
		m.a.strike(x, keys, attacker, x.B.Sheet, a.result >= extreme)
	case m.b.defence == "DODGE":
		keys["winner"] = "b"
		b.tick(x)
		x.Tell("%s gets out of the way.", defender)
	default:
		keys["winner"] = "b"
		b.tick(x)
		m.b.strike(x, keys, defender, x.A.Sheet, false)
	}
	return keys
}

func (c combatant) strike(x *play.Scene, keys play.Keys, name string, victim *table.Sheet, best bool) {
	if c.maneuver {
		keys["maneuver"] = true
		x.Tell("%s's maneuver works.", name)
		return
	}
	damage, working := hit{weapon: c.weapon, bonus: c.damageBonus, best: best, impale: best && c.impale, armor: c.armor}.roll(x)
	keys["damage"] = damage
	x.Say("%s hits: %s.", name, working)
	x.Hint("%s hits.", name)
	if after := suffer(x, victim, damage); after != nil {
		keys["victim"] = after
	}
}
