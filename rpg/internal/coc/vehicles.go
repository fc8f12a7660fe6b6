package coc

import (
	"cmp"
	"errors"
	"fmt"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

const hpPerBuild = 10

var (
	buildOption = syntax.Pair("Build", 0, table.MaxSkill)

	ramRule   = play.Rule{Plan: planRamming, Options: play.Options("", buildOption)}
	crashRule = play.Rule{Plan: planCrash, Options: play.Options("", buildOption, play.At)}
)

// A vehicle is on a sheet, or as typed.
type vehicle struct {
	sheet       *table.Sheet
	build, full int
}

func vehicleOf(s *table.Sheet) vehicle { return vehicle{s, s.Get("Build"), s.Get("Max Build")} }

// vehicleSheet is the sheet itself if it is a vehicle's, or else of the vehicle that it drives in the chase.
func vehicleSheet(x *play.Scene, s *table.Sheet) *table.Sheet {
	if s == nil || s.Kind == table.Vehicle {
		return s
	}
	if r := runnerOf(x, s); r != nil && r.Driving {
		return x.Named(r.Vehicle)
	}
	return nil
}

// cutVehicle parts "Drive Auto IN Ford" into the skill and the vehicle, which is nil if none is named.
func cutVehicle(x *play.Scene, p syntax.Phrase) (syntax.Phrase, *table.Sheet) {
	if skill, name, in := p.Cut("IN"); in && !x.Uncorrected {
		if s := x.Named(name.String()); s != nil && s.Kind == table.Vehicle {
			return skill, s
		}
	}
	return p, nil
}

func readVehicle(x *play.Scene) (v vehicle, err error) {
	side := x.A
	if !side.Has("Build") {
		side.SheetOrStandby()
	}
	v = vehicle{sheet: vehicleSheet(x, side.Sheet)}
	switch {
	case side.Has("Build"):
		v.build, v.full, err = side.Gauge("Build")
	case v.sheet == nil:
		err = errors.New(`the vehicle is not known; type "Build 5/5", or name its sheet with AS`)
	default:
		v = vehicleOf(v.sheet)
	}
	return v, err
}

// lose takes the Build that one incident costs.
func (v vehicle) lose(x *play.Scene, loss int) play.Keys {
	return v.after(x, loss, loss >= v.full && loss > 0 || v.sheet.Is("Wrecked"))
}

func (v vehicle) after(x *play.Scene, loss int, wrecked bool) play.Keys {
	left := max(0, v.build-loss)
	state := table.VehicleState(left, v.full)
	if wrecked {
		state = table.Wrecked
	}
	x.Say("%sBuild %d -> %d of %d.", play.Whose(v.sheet), v.build, left, v.full)
	x.Tell("%s %s.", play.Called(v.sheet, "The vehicle"), map[string]string{
		table.OK:         "drives on",
		table.Impaired:   "is impaired: driving it takes a penalty die",
		table.Undrivable: "is undrivable; the Keeper may deal its occupants DAMAGE 1d10, less on a Luck roll",
		table.Wrecked:    "is wrecked; the Keeper may deal its occupants DAMAGE 2d10, with a Luck roll to survive",
	}[state])
	x.Write(v.sheet, func() {
		v.sheet.Set("Max Build", v.full)
		v.sheet.Set("Build", left)
		v.sheet.Flag("Wrecked", wrecked)
	})
	return play.Keys{"loss": loss, "build": left, "state": state}
}

func burstTire(x *play.Scene, target *table.Sheet) {
	x.Tell("The tyre bursts, which costs the vehicle 1 Build.")
	if s := vehicleSheet(x, target); s != nil {
		vehicleOf(s).lose(x, 1)
	}
}

func planVehicleDamage(x *play.Scene, roll func() int) (play.Action, error) {
	v, err := readVehicle(x)
	return func() play.Keys {
		damage := roll()
		x.Say("Each full %d HP costs 1 Build.", hpPerBuild)
		keys := v.lose(x, damage/hpPerBuild)
		keys["damage"] = damage
		return keys
	}, cmp.Or(err, x.A.Without("a vehicle has Build, not a body", "CON", "MAJOR", "POISON"))
}

func planCrash(x *play.Scene) (play.Action, error) {
	expr, err := diceOrRow(x.A, lookup.Collisions)
	if err = cmp.Or(err, x.A.ActOnTarget()); err != nil {
		return nil, err
	}
	x.MostDice = expr.Count()
	v, err := readVehicle(x)
	return func() play.Keys {
		loss, working := x.Roll(expr)
		x.Say("The collision costs Build: %s.", working)
		return v.lose(x, max(loss, 0))
	}, err
}

// barrierHP reads a number of hit points, or a row of the table of barriers.
func barrierHP(p syntax.Phrase) (int, error) {
	if len(p) == 0 || p.IsDice() {
		return p.Number("the barrier's HP", 1, table.MaxSkill)
	}
	row, err := lookup.Barriers.Find(p.String())
	hp, _ := row.Value.(int)
	return hp, err
}

func planRamming(x *play.Scene) (play.Action, error) {
	v, err := readVehicle(x)
	if err != nil {
		return nil, err
	}
	runner := runnerOf(x, v.sheet)
	barrier := obstacleAhead(x, runner)
	if barrier != nil && !barrier.Barrier {
		barrier = nil
	}
	hp, err := barrierHP(x.A.Head)
	if len(x.A.Head) == 0 && barrier != nil && barrier.HP > 0 {
		hp, err = barrier.HP, nil
	}
	switch {
	case err != nil:
		return nil, err
	case v.build == 0:
		return nil, errors.New("a vehicle with no Build left cannot be driven at anything")
	case v.build > 100:
		return nil, errors.New("ramming rolls a die for each point of Build, and at most 100")
	case barrier != nil && runner.Speed == 0:
		err = spendAction(x, runner, 1)
	}
	expr := dice.MustParse(fmt.Sprintf("%dd10", v.build))
	return func() (keys play.Keys) {
		damage, working := x.Roll(expr)
		x.Say("Ramming a barrier of %d HP: %s.", hp, working)
		if damage < hp {
			x.Tell("The barrier holds.")
			keys = v.after(x, v.build, true)
		} else {
			x.Tell("The barrier is destroyed.")
			x.Say("The vehicle takes half its HP, %d, and each full %d costs 1 Build.", hp/2, hpPerBuild)
			keys = v.lose(x, hp/2/hpPerBuild)
		}
		if barrier != nil && damage >= hp && x.Live() {
			x.Table.Chase.Clear(barrier.Location)
			cross(x, runner, keys["build"] != 0)
		}
		keys["damage"], keys["destroyed"] = damage, damage >= hp
		return keys
	}, err
}
