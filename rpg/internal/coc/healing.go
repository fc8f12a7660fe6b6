package coc

import (
	"cmp"
	"errors"
	"fmt"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/table"
)

const daysPerWeek = 7

var (
	healRule  = play.Rule{Plan: planHeal, Options: checkOptions("REST POOR", conOption, play.At)}
	treatRule = play.Rule{Plan: planTreat, Options: checkOptions("HARD EXTREME PUSH", play.At)}
	dayRule   = play.Rule{Plan: planDay, Options: checkOptions("REST POOR"), Keeper: true}
)

func planHeal(x *play.Scene) (play.Action, error) {
	if err := cmp.Or(x.A.Bare(), x.A.ActOnTarget()); err != nil {
		return nil, err
	}
	c, err := conCheck(x.A)
	if err != nil {
		return nil, err
	}
	return func() play.Keys { return week(x, *c) }, x.Alive(x.A.Sheet)
}

// week rolls a week's recovery from a major wound.
func week(x *play.Scene, c check) play.Keys {
	c.addFor(x.A, 1, "REST")
	c.addFor(x.A, -1, "POOR")
	r := c.roll(x)
	keys, cleared := r.keys(), r.result >= extreme
	keys["healed"], keys["cleared"] = 0, cleared
	x.Write(c.Sheet, func() { c.Sheet.Set("Days", 0) })
	switch {
	case cleared:
		keys["healed"] = mend(x, c.Sheet, "2d3")
		x.About(c.Sheet, "The major wound clears.")
		x.Write(c.Sheet, func() { c.Sheet.Flag("Major", false) })
	case r.success():
		keys["healed"] = mend(x, c.Sheet, "1d3")
	default:
		x.About(c.Sheet, "No healing this week.")
	}
	return keys
}

func mend(x *play.Scene, patient *table.Sheet, amount string) int {
	healed, working := x.Roll(dice.MustParse(amount))
	if patient.Get("Max HP") == 0 || !x.Live() {
		x.About(patient, "Heals %s HP.", working)
		return healed
	}
	was := x.Table.State(patient)
	x.Write(patient, func() {
		patient.Add("HP", healed)
		patient.Flag("Unconscious", false)
	})
	x.About(patient, "%s heals %s: HP %d of %d.", patient.Name, working, patient.Get("HP"), patient.Get("Max HP"))
	if was != table.OK {
		x.Tell("%s is no longer %s.", patient.Name, was)
	}
	return healed
}

func planTreat(x *play.Scene) (play.Action, error) {
	c, err := readCheck(x.A, x.A.Head, "First Aid")
	if err != nil {
		return nil, err
	}
	amount, ok := map[string]string{"First Aid": "1", "Medicine": "1d3"}[c.Trait]
	if !ok {
		return nil, errors.New("say which skill treats the wound: TREAT First Aid 60, or TREAT Medicine 40")
	}
	patient, err := x.A.Target()
	if err != nil {
		return nil, err
	}
	patient = cmp.Or(patient, x.A.Sheet)
	if patient != nil && patient.Kind == table.Vehicle {
		return nil, fmt.Errorf("%s is a vehicle; mend it with EDIT %[1]s: Build +1", patient.Name)
	}
	return func() play.Keys {
		r := c.roll(x)
		keys := r.keys()
		keys["healed"] = 0
		if r.success() {
			keys["healed"] = mend(x, patient, amount)
		}
		r.remember(x, x.A.Has("PUSH"))
		return keys
	}, cmp.Or(x.Fit(x.A.Sheet), x.Alive(patient))
}

// planDay heals the characters overnight, and starts a new count of everyone's lost Sanity (C12).
func planDay(x *play.Scene) (play.Action, error) {
	usual, err := newCheck(x.A, play.Value{Trait: "CON"})
	return func() play.Keys {
		x.Tell("A new day begins.")
		weeks := play.Keys{}
		for _, s := range x.Sheets() {
			x.Write(s, func() { s.Set("Lost", 0) })
			if !s.Open() || s.Is("Dead") || !x.Live() {
				continue
			}
			x.Touch(s)
			switch {
			case x.Table.State(s) == table.Dying:
				x.Fate(s, table.Dying)
			case s.Is("Major") && s.Get("Days")+1 < daysPerWeek:
				s.Add("Days", 1)
				s.Flag("Unconscious", false)
				x.Tell("%s has nursed a major wound for %d of %d days.", s.Name, s.Get("Days"), daysPerWeek)
			case s.Is("Major"):
				usual.N, usual.Sheet = s.Get("CON"), s
				weeks[s.Name] = week(x, usual)
			case s.Get("HP") < s.Get("Max HP"):
				mend(x, s, "1")
			}
		}
		return play.Keys{"healing": weeks}
	}, cmp.Or(err, x.A.Bare())
}
