package pools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// hurt is the last box that bashing ticks for good (T2).
const hurt = 3

var (
	damageRule = play.Rule{Plan: planDamage, Options: play.Options("BASHING", play.At,
		syntax.Number("Wounds", 0, table.MaxPool).Trait("Wounds"), syntax.Number("Temporary", 0, table.MaxPool).Trait("Temporary"))}
	healRule  = play.Rule{Plan: planHeal, Options: options("REST CARE", "Stamina", play.At)}
	dayRule   = play.Rule{Plan: planDay, Options: options("REST CARE", ""), Keeper: true}
	treatRule = play.Rule{Plan: planTreat, Options: options("MIND", "Knowledge Medicine Charisma Psychotherapy", play.At)}
)

// A track is the Wound boxes ticked, on a sheet or as typed.
type track struct {
	sheet             *table.Sheet
	wounds, temporary int
}

func trackOf(s *table.Sheet) track { return track{s, s.Get("Wounds"), s.Get("Temporary")} }

func (t track) take(x *play.Scene, n int, bashing bool) play.Keys {
	s, boxes := t.sheet, x.Table.WoundBoxes(t.sheet)
	wounds, lasting := min(t.wounds+n, boxes), t.wounds-t.temporary
	gained := min(n, wounds-lasting)
	if bashing {
		gained = min(gained, max(0, hurt-lasting))
	}
	temporary := wounds - lasting - gained
	state := x.Table.TrackState(s, wounds, temporary)
	line := fmt.Sprintf("%sWounds %d -> %d of %d", play.Whose(s), t.wounds, wounds, boxes)
	if temporary > 0 {
		line += fmt.Sprintf(", %d of them temporary", temporary)
	}
	x.About(s, "%s.", line)
	x.Fate(s, state)
	if state == table.Dying {
		x.About(s, "TREAT steadies the dying; the Keeper may call for a Luck roll.")
	}
	x.Write(s, func() {
		s.Set("Wounds", wounds)
		s.Set("Temporary", temporary)
		s.Flag("Stable", s.Is("Stable") && n == 0)
		s.Injuries = table.Noted(s.Injuries, gained)
	})
	return play.Keys{"wounds": wounds, "temporary": temporary, "state": state}
}

func planDamage(x *play.Scene) (play.Action, error) {
	side := x.A
	expr, err := side.DiceHead()
	if err = cmp.Or(err, side.ActOnTarget()); err != nil {
		return nil, err
	}
	if !side.Has("Wounds") {
		side.SheetOrStandby()
	}
	x.MostDice = expr.Count()
	t := track{sheet: side.Sheet}
	t.wounds, _ = side.Known("Wounds")
	t.temporary = side.Number("Temporary", min(t.wounds, side.Sheet.Get("Temporary")))
	switch boxes := x.Table.WoundBoxes(t.sheet); {
	case t.wounds > boxes, t.temporary > t.wounds:
		return nil, fmt.Errorf("the track has %d boxes; Wounds counts those ticked, the Temporary among them", boxes)
	case expr.Max() < 0:
		return nil, errors.New("damage cannot be negative; give wounds back with HEAL or EDIT")
	}
	return func() play.Keys {
		n, working := x.Roll(expr)
		if !expr.Constant() {
			x.About(t.sheet, "Damage %s.", working)
		}
		return t.take(x, max(n, 0), side.Has("BASHING"))
	}, nil
}

func planHeal(x *play.Scene) (play.Action, error) {
	if err := cmp.Or(x.A.Bare(), x.A.ActOnTarget()); err != nil {
		return nil, err
	}
	p, err := traitPool(x.A, "Stamina")
	p = rested(x.A, p)
	return func() play.Keys { return night(x, p) }, cmp.Or(err, p.withinLimit(), x.Alive(p.sheet))
}

func rested(side *play.Side, p pool) pool {
	if side.Has("REST") {
		p.add("rest", 1)
	}
	if side.Has("CARE") {
		p.add("care", 1)
	}
	return p
}

func night(x *play.Scene, p pool) play.Keys {
	healed := p.roll(x, "")
	mend(x, p.sheet, healed)
	return play.Keys{"pool": p.size(), "healed": healed}
}

func mend(x *play.Scene, s *table.Sheet, healed int) {
	x.About(s, "Heals %s.", woundsOf(healed, false))
	x.Write(s, func() {
		s.Add("Wounds", -healed)
		s.Add("Temporary", -healed)
		x.About(s, "%s: Wounds %d of %d.", s.Name, s.Get("Wounds"), x.Table.WoundBoxes(s))
		if s.Get("Wounds") == 0 {
			s.Injuries = nil
		}
	})
}

func planDay(x *play.Scene) (play.Action, error) {
	days, err := x.Days()
	wounded := slices.DeleteFunc(x.Characters(), func(s *table.Sheet) bool { return s.Get("Wounds") == 0 || s.Is("Dead") })
	for _, s := range wounded {
		x.MostDice += days * (s.Get("Stamina") + 2)
	}
	return func() play.Keys {
		nights := play.Keys{}
		for _, s := range wounded {
			if x.Table.State(s) == table.Dying {
				x.Fate(s, table.Dying)
				continue
			}
			for day := 0; day < days && s.Get("Wounds") > 0 && x.Live(); day++ {
				p := pool{sheet: x.Touch(s), d3: x.A.Has("D3")}
				p.add("Stamina", s.Get("Stamina"))
				nights[s.Name] = night(x, rested(x.A, p))
			}
		}
		return play.Keys{"healing": nights, "days": days}
	}, err
}

func planTreat(x *play.Scene) (play.Action, error) {
	side, traits, mind := x.A, []string{"Knowledge", "Medicine"}, x.A.Has("MIND")
	if mind {
		traits = []string{"Charisma", "Psychotherapy"}
	}
	p, err := traitPool(side, traits...)
	if err != nil {
		return nil, err
	}
	patient, err := side.Target()
	if err != nil {
		return nil, err
	}
	patient = cmp.Or(patient, side.Sheet)
	n, err := takeUntreated(x, patient, mind)
	return func() play.Keys {
		success, healed := p.roll(x, "") > 0, 0
		switch {
		case !success:
			x.Tell("The treatment does no good.")
		case mind:
			healed = n
			x.About(patient, "Restores %d Sanity.", n)
			x.Write(patient, func() { patient.Add("Sanity", n) })
		default:
			healed = n / 2
			x.Tell("The treatment works, and steadies the dying.")
			mend(x, patient, healed)
			x.Write(patient, func() { patient.Flag("Stable", true) })
		}
		return play.Keys{"pool": p.size(), "success": success, "healed": healed}
	}, cmp.Or(err, x.Fit(side.Sheet), x.Alive(patient))
}

// takeUntreated gives the size of the injury or episode to treat, and uses up its one try (T8).
func takeUntreated(x *play.Scene, patient *table.Sheet, mind bool) (n int, err error) {
	if patient == nil || len(x.A.Head) > 0 {
		n, err = x.A.Head.Number("the size of the injury or the loss", 0, table.MaxSkill)
		if patient == nil || err != nil {
			return n, err
		}
	}
	untried := &patient.Injuries
	if mind {
		untried = &patient.Episodes
	}
	switch {
	case len(x.A.Head) == 0:
		n = slices.Max(append(slices.Clone(*untried), 0))
		if n == 0 && patient.Open() && (mind || x.Table.State(patient) != table.Dying) {
			return 0, fmt.Errorf("%s has nothing left to treat, since each injury or episode gets one try", patient.Name)
		}
	case x.Closed(patient):
		return 0, fmt.Errorf("you do not know how badly off %s is; leave out the number", patient.Name)
	case n > 0 && !slices.Contains(*untried, n):
		return 0, fmt.Errorf("%s has no untreated injury or episode of %d, and each gets one try; SHEET %[1]s lists them", patient.Name, n)
	}
	*untried = table.Without(*untried, n)
	return n, nil
}
