package coc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// headStart is how far the slowest quarry starts ahead of the first pursuer.
const headStart = 2

var (
	runnerOptions = checkOptions("", trait("MOV", "Move"), conOption, trait("DEX", "Dexterity"),
		syntax.Count("DRIVE", 0, table.MaxSkill).Filler("AUTO"), syntax.Words("IN"))

	switchRule = play.Rule{Plan: planSwitch, Options: runnerOptions}
)

// An entrant is a runner who has yet to make the speed roll.
type entrant struct {
	table.Runner
	speed check
	dex   int
}

func planChase(x *play.Scene) (play.Action, error) {
	quarry, pursuers, _ := x.Rest.Cut("BY")
	fleeing := len(quarry.Split(","))
	parts := slices.Concat(quarry.Split(","), pursuers.Split(","))
	if fleeing == 0 || len(parts) == fleeing {
		return nil, errors.New("a chase needs quarry and pursuers, as in CHASE Ann MOV 8 CON 50 BY Ghoul MOV 9 CON 65")
	}
	var entrants []entrant
	kept := true
	for i, p := range parts {
		side, err := x.Side(p, play.Rule{Options: runnerOptions})
		if err != nil {
			return nil, err
		}
		name := side.Head.String()
		side.Sheet = x.Named(name)
		if name == "" {
			return nil, fmt.Errorf("%q needs a name before it", p)
		}
		e, err := enter(x, side, side.Count("DRIVE", "IN") > 0)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		e.Name, e.Quarry, kept = play.Called(side.Sheet, name), i < fleeing, kept && side.Sheet != nil
		if slices.ContainsFunc(entrants, func(other entrant) bool { return syntax.Fold(other.Name) == syntax.Fold(name) }) {
			return nil, fmt.Errorf("%s is named twice; give each runner a name of their own", name)
		}
		entrants = append(entrants, e)
	}
	switch {
	case x.Player && len(x.Touched) > 0:
		return nil, errors.New("only the Keeper starts a chase between sheets")
	case kept && x.Table.Chase != nil:
		return nil, errors.New("a chase is under way; END it first")
	}
	x.MostDice = 4 * len(entrants)
	return func() play.Keys { return layOut(x, slices.Clone(entrants), kept) }, nil
}

// enter reads a runner's MOV and speed check, on foot or at the wheel.
func enter(x *play.Scene, side *play.Side, driving bool) (e entrant, err error) {
	e.dex, _ = side.Known("DEX")
	mover := side.Sheet
	if side.Has("IN") {
		if mover, err = x.Find(side.Get("IN").Words.String()); err != nil {
			return e, err
		}
		if mover.Kind != table.Vehicle {
			return e, fmt.Errorf("%s is not a VEHICLE", mover.Name)
		}
	}
	if mover != nil && mover.Kind == table.Vehicle {
		e.Vehicle, driving = mover.Name, true
	}
	mov, known := mover.Lookup("MOV")
	e.MOV, e.Driving = side.Number("MOV", mov), driving
	if !side.Has("MOV") && (!known || driving && e.Vehicle == "") {
		return e, errors.New(`MOV is not known; type it, as in "MOV 8", or name a sheet, with IN for its vehicle`)
	}
	v := play.Value{N: side.Number("DRIVE", side.Sheet.Get("Drive Auto")), Trait: "Drive Auto", Sheet: side.Sheet}
	switch {
	case !driving:
		v.Trait = "CON"
		v.N, err = side.Need("CON")
	case side.Sheet == nil && len(side.Get("DRIVE").Numbers) == 0:
		err = errors.New("DRIVE needs the driver's skill, as in DRIVE 50")
	}
	if err = cmp.Or(err, x.Fit(side.Sheet), x.Fit(mover), side.OneOf("CON", "DRIVE")); err != nil {
		return e, err
	}
	e.speed, err = newCheck(side, v)
	if mover != nil && x.Table.State(mover) == table.Impaired {
		e.speed.add(-1, "impaired")
	}
	return e, err
}

// rollSpeed adjusts MOV (C8).
func (e *entrant) rollSpeed(x *play.Scene) {
	if e.speed.Sheet == nil {
		e.speed.Trait = e.Name + ": " + e.speed.Trait
	}
	before := e.MOV
	switch r := e.speed.roll(x); {
	case !r.success():
		e.MOV--
	case r.result >= extreme || x.Table.Settings.Speed != "book":
		e.MOV++
	}
	if e.Vehicle == "" {
		x.About(e.speed.Sheet, "  MOV %d -> %d.", before, e.MOV)
	} else {
		x.Say("  MOV %d -> %d.", before, e.MOV)
	}
}

func layOut(x *play.Scene, entrants []entrant, kept bool) play.Keys {
	if !x.Live() {
		return nil
	}
	for i := range entrants {
		entrants[i].rollSpeed(x)
	}
	speeds := func(quarry bool) (movs []int) {
		for _, e := range entrants {
			if e.Quarry == quarry {
				movs = append(movs, e.MOV)
			}
		}
		return movs
	}
	slowest, fastest := slices.Min(speeds(false)), slices.Max(speeds(false))
	escaped, runners := []string{}, []play.Keys{}
	escapes := func(e entrant) bool { return e.Quarry && e.MOV > fastest }
	for _, e := range entrants {
		if escapes(e) {
			escaped = append(escaped, e.Name)
			x.Tell("%s outruns every pursuer, and escapes.", e.Name)
		}
	}
	entrants = slices.DeleteFunc(entrants, escapes)
	if len(speeds(true)) == 0 {
		x.Tell("There is no chase.")
		return play.Keys{"chase": false, "escaped": escaped, "runners": runners}
	}
	slowestQuarry := slices.Min(speeds(true))
	for i := range entrants {
		e := &entrants[i]
		e.Location = e.MOV - slowest
		if e.Quarry {
			e.Location = fastest - slowest + headStart + e.MOV - slowestQuarry
		}
		e.Left = 1 + e.MOV - min(slowest, slowestQuarry)
		runners = append(runners, play.Keys{"name": e.Name, "mov": e.MOV, "location": e.Location, "actions": e.Left})
	}
	slices.SortStableFunc(entrants, func(a, b entrant) int { return b.dex - a.dex })
	chase := &table.Chase{Round: 1}
	for _, e := range entrants {
		chase.Runners = append(chase.Runners, e.Runner)
		x.Place(e.Runner)
	}
	switch {
	case kept:
		x.Table.Chase = chase
		x.Tell("Round 1: %s to move.", x.Table.Up())
	case len(x.Touched) > 0:
		x.Say("To play the chase out here, give every runner a sheet.")
	}
	return play.Keys{"chase": true, "escaped": escaped, "runners": runners}
}

func planSwitch(x *play.Scene) (play.Action, error) {
	runner, err := actingRunner(x)
	if err = cmp.Or(err, x.A.Bare()); err != nil {
		return nil, err
	}
	if !runner.Driving && x.A.Count("IN", "MOV") == 0 {
		return nil, errors.New("name the vehicle, as in SWITCH IN Ford, or type its MOV")
	}
	e, err := enter(x, x.A, !runner.Driving || x.A.Has("IN"))
	return func() play.Keys {
		if !x.Live() {
			return nil
		}
		x.Tell("%s %s.", runner.Name, play.Either(e.Driving, "takes the wheel", "goes on foot"))
		e.rollSpeed(x)
		runner.MOV, runner.Vehicle, runner.Driving, runner.Speed, runner.Ahead = e.MOV, e.Vehicle, e.Driving, 0, 0
		x.Tell("Everyone's actions follow the new speeds from the next round.")
		return play.Keys{"mov": e.MOV, "driving": e.Driving}
	}, err
}
