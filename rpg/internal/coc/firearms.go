package coc

import (
	"cmp"
	"errors"
	"fmt"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

const (
	maxBullets  = 100
	maxTargets  = 8
	leastVolley = 3
	tireArmor   = 3
	tireHP      = 2
)

var shooterSide = play.Rule{Options: checkOptions(
	"BLUNT BURST AIM POINTBLANK LARGE CONCEALED FAST SMALL LOAD MOVING MELEE TIRE HARD EXTREME PUSH",
	syntax.DamageOption, syntax.Dice("DB"), armorOption, syntax.Series("RANGE", 0, table.MaxRange), play.At,
	syntax.Count("DIVE", 0, table.MaxSkill).Filler("DODGE"), syntax.Number("JAM", 1, 100), syntax.Number("SHOTS", 2, 3),
	syntax.Number("AUTO", 1, maxBullets), syntax.Number("VOLLEY", leastVolley, maxBullets))}

// A shooting is a round of fire that has been checked.
type shooting struct {
	x      *play.Scene
	check  check
	gun    namedWeapon
	damage *dice.Expr
	// damageBonus is a thrown weapon's, and may be nil.
	damageBonus *dice.Expr
	jam         int
	// volleys are the bullets of each roll.
	volleys   []int
	automatic bool
	marks     []mark
	// counter is the blow of a target who fights back at point-blank range, or nil.
	counter *combatant
}

// A mark is somebody shot at. Its name and sheet may be missing.
type mark struct {
	name  string
	sheet *table.Sheet
	armor int
	dive  *check
}

func planShoot(x *play.Scene) (_ play.Action, err error) {
	own, defence, opposed := x.Rest.Cut("VS")
	x.Rest = own
	if err := x.ReadSides(shooterSide); err != nil {
		return nil, err
	}
	side, s := x.A, shooting{x: x}
	var skill syntax.Phrase
	s.gun, skill = storedWeapon(side, func(w table.Weapon) bool { return w.Range > 0 })
	if s.check, err = readCheck(side, skill, ""); err != nil {
		return nil, err
	}
	damage, err := damageOf(side, s.gun.Weapon)
	if err != nil {
		return nil, err
	}
	if !x.Uncorrected {
		usual := play.Either(s.check.Trait == "Throw", syntax.HalfBonus, "")
		if s.damageBonus, err = damageBonusOf(side, s.gun.Weapon, damage, usual); err != nil {
			return nil, err
		}
	}
	s.jam, s.gun.Blunt = side.Number("JAM", cmp.Or(s.gun.Jam, neverJams)), s.gun.Blunt || side.Has("BLUNT")
	if s.gun.Blunt && side.Has("TIRE") {
		return nil, errors.New("only a weapon that impales can burst a tyre; leave out TIRE or BLUNT")
	}
	s.check.addFor(side, 1, "AIM", "POINTBLANK", "LARGE")
	s.check.addFor(side, -1, "CONCEALED", "FAST", "SMALL", "LOAD", "MOVING", "MELEE", "TIRE", "SHOTS")
	if err := cmp.Or(side.Without("a combat roll is never pushed", "PUSH"), x.Fit(side.Sheet), s.readRange(damage), s.readVolleys()); err != nil {
		return nil, err
	}
	if !side.Has("MOVING") {
		if err := spendAction(x, runnerOf(x, side.Sheet), 1); err != nil {
			return nil, err
		}
	}
	if err := s.readMarks(opposed); err != nil {
		return nil, err
	}
	if opposed {
		if err := s.readTypedCounter(defence); err != nil {
			return nil, err
		}
	}
	x.MostDice = sum(s.volleys) * (3 + hit{weapon: s.damage, bonus: s.damageBonus}.mostDice())
	if s.counter != nil {
		x.MostDice += s.counter.mostDice()
	}
	return s.play, nil
}

func (s *shooting) readVolleys() error {
	side := s.x.A
	bullets, size := side.Number("SHOTS", 1), 1
	s.automatic = side.Count("BURST", "AUTO") > 0
	switch {
	case side.Has("BURST"):
		bullets, size = leastVolley, leastVolley
	case side.Has("AUTO"):
		most := max(s.check.N/10, leastVolley)
		bullets, size = side.Number("AUTO", 0), side.Number("VOLLEY", most)
		if size > most {
			return fmt.Errorf("a skill of %d fires volleys of at most %d; lower VOLLEY or leave it out", s.check.N, most)
		}
	}
	if s.gun.Loads && s.gun.Ammo+side.Count("LOAD") < bullets {
		return fmt.Errorf("the %s has %s left; fire fewer, or reload with WEAPON %s: %[1]s AMMO n",
			s.gun.name, play.Count(s.gun.Ammo, "bullet"), side.Sheet.Name)
	}
	for ; bullets > 0; bullets -= size {
		s.volleys = append(s.volleys, min(size, bullets))
	}
	return cmp.Or(side.OneOf("SHOTS", "BURST", "AUTO"), side.Needs("VOLLEY", "AUTO"))
}

// readMarks finds the targets and, unless it has been typed, their defence.
func (s *shooting) readMarks(typedDefence bool) (err error) {
	x, side := s.x, s.x.A
	names := side.Get("AT").Words.Split(",")
	if len(names) > min(len(s.volleys), maxTargets) {
		return fmt.Errorf("each target takes a roll of its own, so name at most %d here", min(len(s.volleys), maxTargets))
	}
	s.marks = make([]mark, max(len(names), 1))
	for i, name := range names {
		s.marks[i].name = name.String()
		if len(x.Sheets()) > 0 {
			if s.marks[i].sheet, err = x.Find(name.String()); err != nil {
				return err
			}
			s.marks[i].name = s.marks[i].sheet.Name
		}
	}
	for i := range s.marks {
		m := &s.marks[i]
		m.armor = play.Armor(m.sheet)
		if side.Has("TIRE") {
			m.armor = tireArmor
		}
		m.armor = side.Number("ARMOR", m.armor)
		if typedDefence {
			continue
		}
		if m.dive, err = s.dive(m.sheet); err != nil {
			return err
		}
	}
	return nil
}

// dive gives the target's Dodge check if they dive for cover, and sets the counter if they fight back.
func (s *shooting) dive(target *table.Sheet) (*check, error) {
	side := s.x.A
	dodge := plainCheck(target, "Dodge", side.Number("DIVE", target.Get("Dodge")))
	switch {
	case side.Has("DIVE") && target == nil && len(side.Get("DIVE").Numbers) == 0:
		return nil, errors.New("DIVE needs the target's Dodge, as in DIVE 40")
	case side.Has("DIVE"):
		return &dodge, nil
	case target == nil:
		return nil, nil
	}
	choice, words, err := s.x.Stance(target)
	if errors.As(err, new(play.Waiting)) && len(s.marks) > 1 {
		return &dodge, nil // one attack cannot wait on several answers
	}
	if choice == "FIGHT" && !s.x.Uncorrected && (s.x.Defence != "" || s.mayFightBack() == nil) {
		return nil, s.readCounter(words, target)
	}
	if err != nil || choice != "DIVE" && (s.x.Defence == "" || choice != "GO" && choice != "DODGE") {
		return nil, err
	}
	return &dodge, nil
}
