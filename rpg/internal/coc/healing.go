package coc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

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
	pushed := x.A.Has("PUSH")
	return func() play.Keys {
		r := c.roll(x)
		keys := r.keys()
		x.Instead(c.Sheet, "%s%s: %s.", play.Whose(c.Sheet), c.Trait, play.Either(r.success(), "success", "failure"))
		x.Write(patient, func() { noteTreatment(patient, c.Trait, pushed, r.success()) })
		keys["healed"], keys["dire"] = 0, pushed && !r.success()
		if r.success() {
			keys["healed"] = mend(x, patient, amount)
		}
		r.remember(x, pushed)
		return keys
	}, cmp.Or(x.Fit(x.A.Sheet), x.Alive(patient), mayTreat(x, patient, c.Trait))
}

// mayTreat allows each skill one try for each wound, and a push if that fails (C13).
func mayTreat(x *play.Scene, patient *table.Sheet, skill string) error {
	switch {
	case patient.Get("Max HP") == 0, x.Uncorrected, x.Counting:
	case x.Table.State(patient) == table.Dying:
		// There is a try each round for as long as they last.
	case patient.Get("HP") == patient.Get("Max HP"):
		return fmt.Errorf("%s is unhurt, and needs no treatment", patient.Name)
	case patient.Tries(skill) < max(1, len(patient.Injuries)):
	case !slices.Contains(patient.Pushable, skill):
		return fmt.Errorf("%s has had %s for every wound, and each gets one try", patient.Name, skill)
	case !x.A.Has("PUSH"):
		return fmt.Errorf("%s has failed on %s's wound already, so a second try is a push; use PUSH", skill, patient.Name)
	}
	return nil
}

func noteTreatment(patient *table.Sheet, skill string, pushed, success bool) {
	if len(patient.Injuries) == 0 {
		patient.Injuries = table.Noted(nil, patient.Get("Max HP")-patient.Get("HP"))
	}
	retry := pushed && slices.Contains(patient.Pushable, skill)
	if !retry && patient.Tries(skill) < len(patient.Injuries) {
		patient.Treated = append(patient.Treated, skill)
	}
	patient.Pushable = table.Without(patient.Pushable, skill)
	if !success && !pushed {
		patient.Pushable = append(patient.Pushable, skill)
	}
}

// planDay heals the characters overnight, and starts a new count of everyone's lost Sanity (C12).
func planDay(x *play.Scene) (play.Action, error) {
	usual, err := newCheck(x.A, play.Value{Trait: "CON"})
	days, unreadable := x.Days()
	characters := x.Characters()
	x.MostDice = len(characters) * (days/daysPerWeek + 1) * 6
	return func() play.Keys {
		weeks := play.Keys{}
		for _, s := range x.Sheets() {
			x.Write(s, func() { s.Set("Lost", 0) })
		}
		for _, s := range characters {
			if s.Is("Dead") || !x.Live() {
				continue
			}
			usual.N, usual.Sheet = s.Get("CON"), x.Touch(s)
			if last := convalesce(x, usual, days); last != nil {
				weeks[s.Name] = last
			}
		}
		return play.Keys{"healing": weeks, "days": days}
	}, cmp.Or(err, unreadable)
}

// convalesce lets some days pass for the character of a CON check, and gives their last weekly roll, if any.
func convalesce(x *play.Scene, con check, days int) (last play.Keys) {
	s := con.Sheet
	if x.Table.State(s) == table.Dying {
		x.Fate(s, table.Dying)
		return nil
	}
	for s.Is("Major") && s.Get("Days")+days >= daysPerWeek && days > 0 {
		days -= max(1, daysPerWeek-s.Get("Days"))
		last = week(x, con)
	}
	switch missing := s.Get("Max HP") - s.Get("HP"); {
	case days == 0:
	case s.Is("Major"):
		s.Add("Days", days)
		s.Flag("Unconscious", false)
		x.About(s, "%s has nursed a major wound for %d of %d days.", s.Name, s.Get("Days"), daysPerWeek)
	case missing > 0:
		mend(x, s, strconv.Itoa(min(days, missing)))
	}
	return last
}
