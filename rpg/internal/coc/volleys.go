package coc

import (
	"cmp"
	"slices"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
)

// landed counts the bullets that hit. The best impale or, if blunt, deal their maximum.
type landed struct{ plain, best int }

// A volley is one roll, once it has been made.
type volley struct {
	rolled
	landed
	mark int
}

// fire is the state of a shooting between rolls.
type fire struct {
	rolls, fired    int
	jammed, allyHit bool
	// spoiled says that the target fought back, and won.
	spoiled bool
	landed  [maxTargets]landed
}

func (s *shooting) play() play.Keys {
	x := s.x
	if shooter := x.A.Sheet; shooter != nil && x.Live() {
		for _, m := range s.marks {
			x.Hint("%s shoots%s.", shooter.Name, m.at())
		}
	}
	var covered [maxTargets]bool
	for i, m := range s.marks {
		switch {
		case i > 0 && len(x.A.Get("DIVE").Numbers) > 0:
			covered[i] = covered[0]
		case m.dive != nil:
			covered[i] = m.dive.roll(x).success()
			if covered[i] {
				x.Tell("%s dives for cover.", cmp.Or(m.name, "The target"))
			}
		}
	}
	counter := s.rollCounter()
	var volleys []volley
	end := dice.Loop(x.Dice, fire{}, func(f fire) (fire, bool) {
		at := f.rolls * len(s.marks) / len(s.volleys)
		c, possible := s.checkFor(f.rolls, covered[at])
		if !possible {
			x.Tell("The gun has climbed past all control, and fire stops.")
			return s.ended(f), true
		}
		v := s.shoot(c, at, counter.result, &f)
		if x.Live() {
			volleys = append(volleys, v)
		}
		if f.jammed || f.spoiled || f.rolls == len(s.volleys) {
			return s.ended(f), true
		}
		return f, false
	})
	if !x.Live() {
		// The order of the bullets is lost, and does not matter to their sum.
		for at := range s.marks {
			if end.landed[at] != (landed{}) {
				volleys = append(volleys, volley{landed: end.landed[at], mark: at})
			}
		}
	}
	if x.Live() && len(s.volleys) == 1 && len(volleys) == 1 && volleys[0].landed == (landed{}) && !end.jammed {
		volleys[0].rememberMiss(x, counter.result, slices.Clone(x.Percents), len(x.Percents)-1)
	}
	keys := s.tally(volleys)
	s.settleCounter(counter, end.spoiled, keys)
	keys["fired"], keys["jammed"], keys["ally_hit"] = end.fired, end.jammed, end.allyHit
	if s.gun.Loads && x.Live() {
		s.gun.Ammo += x.A.Count("LOAD") - end.fired
		x.A.Sheet.Arm(s.gun.name, s.gun.Weapon)
		x.About(x.A.Sheet, "The %s has %s left.", s.gun.name, play.Count(s.gun.Ammo, "bullet"))
	}
	return keys
}

// ended is the last state of a shooting. Odds need only the hits, and have fewer states without the rest.
func (s *shooting) ended(f fire) fire {
	if s.x.Live() {
		return f
	}
	return fire{landed: f.landed}
}

// checkFor gives the check after so many earlier rolls, unless it is too hard to make (C6).
func (s *shooting) checkFor(earlier int, covered bool) (c check, possible bool) {
	c = s.check
	if covered {
		c.add(-1, "dive")
	}
	if s.automatic {
		c.net = min(c.net, maxBonus)
		c.add(-earlier, "earlier volleys")
		c.difficulty += level(max(0, -c.net-maxBonus))
	}
	return c, c.difficulty <= critical
}

// shoot makes one roll. The first is spoiled by a target who has fought back with a better level.
func (s *shooting) shoot(c check, at int, counter level, f *fire) volley {
	x, size := s.x, s.volleys[f.rolls]
	v := volley{rolled: c.throw(x, s.jam), mark: at}
	f.spoiled = f.rolls == 0 && counter >= regular && (counter > v.result || !v.success())
	v.tickless = f.spoiled
	v.show(x)
	f.rolls++
	switch half := max(size/2, 1); {
	case v.roll >= s.jam:
		f.jammed = true
		x.Tell("The gun jams.")
		return v
	case v.result == fumble && x.A.Has("MELEE"):
		f.allyHit = true
		x.Tell("The shot hits an ally.")
	case !v.success(), f.spoiled:
	case c.difficulty == critical, v.result < extreme:
		v.plain = half
	case c.difficulty == extreme:
		v.plain = size
	default:
		v.landed = landed{size - half, half}
	}
	f.fired += size
	// Bullets that meet the same armour are alike to the odds, whoever they hit.
	alike := slices.IndexFunc(s.marks, func(m mark) bool { return m.armor == s.marks[at].armor })
	f.landed[alike] = landed{f.landed[alike].plain + v.plain, f.landed[alike].best + v.best}
	if s.automatic && x.Live() {
		x.Tell("  Volley %d%s: %d of %d hit.", f.rolls, s.marks[at].at(), v.plain+v.best, size)
	}
	return v
}

func (m mark) at() string {
	if m.name == "" {
		return ""
	}
	return " at " + m.name
}

// tally counts the hits, and deals their damage.
func (s *shooting) tally(volleys []volley) play.Keys {
	x := s.x
	rolls, hits, impales := []play.Keys{}, 0, 0
	for _, v := range volleys {
		impaling := v.best
		if s.gun.Blunt {
			impaling = 0
		}
		hits, impales = hits+v.plain+v.best, impales+impaling
		if x.Live() {
			keys := v.keys()
			keys["hits"], keys["impales"] = v.plain+v.best, impaling
			rolls = append(rolls, keys)
		}
	}
	if counted := play.Count(hits, "hit"); impales > 0 {
		x.Tell("%s, %d impaling.", counted, impales)
	} else {
		x.Tell("%s.", counted)
	}
	keys := play.Keys{"rolls": rolls, "hits": hits, "impales": impales, "damage": 0, "tire": false}
	if s.damage == nil {
		return keys
	}
	total, wounds := s.rollDamage(volleys)
	keys["damage"] = total
	if hits > 1 {
		x.Say("In all, %d damage.", total)
	}
	for i, m := range s.marks {
		if !x.A.Has("TIRE") {
			suffer(x, m.sheet, wounds[i]...)
		} else if sum(wounds[i]) >= tireHP {
			keys["tire"] = true
			burstTire(x, m.sheet)
		}
	}
	return keys
}

// rollDamage goes roll by roll, plain bullets first, and gives each mark's wounds.
func (s *shooting) rollDamage(volleys []volley) (total int, wounds [maxTargets][]int) {
	x, bullets := s.x, 0
	total = x.Dice.Total(len(volleys), func(i int) int {
		v, m := volleys[i], s.marks[volleys[i].mark]
		return x.Dice.Total(v.plain+v.best, func(j int) int {
			best := j >= v.plain
			damage, working := hit{weapon: s.damage, bonus: s.damageBonus, armor: m.armor, best: best, impale: best && !s.gun.Blunt}.roll(x)
			if x.Live() {
				bullets++
				x.Say("  Bullet %d%s: %s.", bullets, m.at(), working)
				wounds[v.mark] = append(wounds[v.mark], damage)
			}
			return damage
		})
	})
	return total, wounds
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}
