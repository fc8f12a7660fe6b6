package coc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

const (
	// topSpeed is the most locations that a vehicle covers with one action.
	topSpeed    = 5
	maxLocation = 10_000
)

var (
	placeRule = play.Rule{Plan: planPlace, Keeper: true}
	moveRule  = play.Rule{Plan: planMove, Options: play.Options("")}

	hazardRule = play.Rule{Plan: planHazard, Options: checkOptions("HARD EXTREME SPOTTED IMPAIRED",
		syntax.Count("CAREFUL", 1, maxBonus), syntax.Number("SPEED", 1, topSpeed))}

	errNoChase = errors.New("no chase is under way; the Keeper starts one with CHASE, between sheets")
)

// runnerOf is the place in the chase of a sheet, or of a vehicle's driver. It may be nil.
func runnerOf(x *play.Scene, s *table.Sheet) *table.Runner {
	if s == nil {
		return nil
	}
	r := x.Table.Runner(s.Name)
	if r != nil {
		x.Named(r.Name)
	}
	return r
}

func actingRunner(x *play.Scene) (*table.Runner, error) {
	if x.Table.Chase == nil {
		return nil, errNoChase
	}
	s, err := x.A.Actor()
	if err != nil {
		return nil, err
	}
	if r := runnerOf(x, s); r != nil {
		return r, x.Fit(s)
	}
	return nil, fmt.Errorf("%s is not in the chase", s.Name)
}

// spendAction charges a runner, if there is one.
func spendAction(x *play.Scene, r *table.Runner, actions int) error {
	if r == nil || actions == 0 || x.Counting {
		return nil
	}
	if r.Left < actions {
		return fmt.Errorf("that takes %s, and %s has %d left this round; NEXT moves the chase on",
			play.Count(actions, "action"), r.Name, max(r.Left, 0))
	}
	r.Left -= actions
	return nil
}

func obstacleAhead(x *play.Scene, r *table.Runner) *table.Obstacle {
	if r == nil {
		return nil
	}
	return x.Table.Chase.Obstacle(r.Location + 1)
}

func describe(o table.Obstacle) string {
	kind := strings.TrimSpace(o.Difficulty + " " + play.Either(o.Barrier, "barrier", "hazard"))
	if o.Text != "" {
		kind += " (" + o.Text + ")"
	}
	return fmt.Sprintf("%s on the way into location %d", kind, o.Location)
}

func planPlace(x *play.Scene) (play.Action, error) {
	chase, kind := x.Table.Chase, x.Rest.First()
	switch {
	case chase == nil:
		return nil, errNoChase
	case len(x.Rest) < 2 || !slices.Contains([]string{"HAZARD", "BARRIER", "CLEAR"}, kind):
		return nil, errors.New("write PLACE HAZARD 3 HARD mud, PLACE BARRIER 5 HP 10 gate, or PLACE CLEAR 5")
	}
	location, err := x.Rest[1:2].Number("the location", 1, maxLocation)
	if err != nil {
		return nil, err
	}
	chase.Clear(location)
	if kind == "CLEAR" {
		x.Tell("The way into location %d is clear.", location)
		return play.Done(play.Keys{"location": location})
	}
	words, difficulty := x.Rest[2:].Take("HARD", "EXTREME")
	o := table.Obstacle{Location: location, Barrier: kind == "BARRIER", Difficulty: strings.ToLower(difficulty)}
	if before, after, typed := words.Cut("HP"); typed {
		if o.HP, err = after[:min(1, len(after))].Number("HP", 1, table.MaxSkill); err != nil {
			return nil, err
		}
		words = slices.Concat(before, after[1:])
	} else if hp, err := barrierHP(words); err == nil && o.Barrier {
		o.HP = hp
	}
	o.Text = words.String()
	chase.Obstacles = append(chase.Obstacles, o)
	x.Tell("Placed: %s.", describe(o))
	return play.Done(play.Keys{"location": location})
}

func planMove(x *play.Scene) (play.Action, error) {
	r, err := actingRunner(x)
	if err != nil {
		return nil, err
	}
	most, n := maxLocation, 1
	if r.Driving {
		most = topSpeed
	}
	if len(x.A.Head) > 0 {
		n, err = x.A.Head.Number("the number of locations", 1, most)
	}
	if err = cmp.Or(err, x.Fit(vehicleSheet(x, x.A.Sheet))); err != nil {
		return nil, err
	}
	if o := obstacleAhead(x, r); o != nil && (!r.Driving || r.Speed > 0) {
		return nil, fmt.Errorf("%s faces the %s; get past it with HAZARD and a skill", r.Name, describe(*o))
	}
	cost := 1
	if r.Driving {
		r.Speed = n
	} else {
		cost = clearAhead(x, r, n)
	}
	if err := spendAction(x, r, cost); err != nil {
		return nil, err
	}
	advance(x, r, n)
	return play.Done(play.Keys{"location": r.Location, "actions": r.Left})
}

// clearAhead is how many of the next n locations a runner can enter unhindered.
func clearAhead(x *play.Scene, r *table.Runner, n int) int {
	for _, o := range x.Table.Chase.Obstacles {
		if o.Location > r.Location {
			n = min(n, o.Location-r.Location-1)
		}
	}
	return n
}

// advance moves a runner n locations, or up to an obstacle.
func advance(x *play.Scene, r *table.Runner, n int) {
	moved := clearAhead(x, r, n)
	r.Location, r.Ahead = r.Location+moved, n-moved
	if moved == n || !r.Driving {
		r.Speed, r.Ahead = 0, 0
	}
	x.Place(*r)
	for _, other := range x.Table.Chase.Runners {
		if other.Location == r.Location && other.Quarry != r.Quarry {
			x.Tell("%s is level with %s.", r.Name, other.Name)
		}
	}
	if o := obstacleAhead(x, r); o != nil {
		x.Tell("Ahead: %s.", describe(*o))
	}
}

// cross takes a runner over the obstacle ahead, and on through the rest of the move if all went well.
func cross(x *play.Scene, r *table.Runner, onward bool) {
	r.Location++
	if !onward {
		r.Ahead = 0
	}
	advance(x, r, max(0, r.Ahead-1))
}

func planHazard(x *play.Scene) (play.Action, error) {
	side, usual := x.A, ""
	if x.Table.Chase != nil {
		side.SheetOrStandby()
	}
	runner := runnerOf(x, side.Sheet)
	obstacle := obstacleAhead(x, runner)
	driving, speed, cost := side.Count("SPEED", "IMPAIRED") > 0, 1, 0
	if runner != nil && runner.Driving {
		driving, usual, speed = true, "Drive Auto", max(runner.Speed, 1)
	}
	skill, named := cutVehicle(x, side.Head)
	c, err := readCheck(side, skill, usual)
	if err != nil {
		return nil, err
	}
	if side.Has("CAREFUL") {
		cost = side.Number("CAREFUL", 1)
		c.add(cost, "careful")
	}
	c.add(-max(0, side.Number("SPEED", speed)/2-side.Count("SPOTTED")), "speed")
	if car := cmp.Or(named, vehicleSheet(x, side.Sheet)); side.Has("IMPAIRED") || car != nil && x.Table.State(car) == table.Impaired {
		c.add(-1, "impaired")
	}
	if obstacle != nil && side.Count("HARD", "EXTREME") == 0 {
		c.difficulty = cmp.Or(map[string]level{"hard": hard, "extreme": extreme}[obstacle.Difficulty], regular)
	}
	if obstacle != nil && runner.Speed == 0 {
		cost++ // the move itself
	}
	return func() play.Keys {
		r, lost := c.roll(x), 0
		if !r.success() {
			lost = x.Dice.Die(3)
			x.Tell("%s1d3 costs %s.", play.Whose(side.Sheet), play.Count(lost, "action"))
			x.Say("The Keeper may add %s %s.", play.Either(driving || c.Trait == "Drive Auto", "CRASH", "DAMAGE"),
				map[level]string{regular: "minor", hard: "moderate", extreme: "severe"}[c.difficulty])
		}
		if runner != nil && x.Live() {
			runner.Left -= lost
			passObstacle(x, runner, obstacle, r.success())
		}
		keys := r.keys()
		keys["lost"] = lost
		return keys
	}, spendAction(x, runner, cost)
}

// passObstacle settles an attempt on an obstacle. A hazard is crossed even on a failure; a barrier is not.
func passObstacle(x *play.Scene, r *table.Runner, o *table.Obstacle, success bool) {
	if o != nil && (success || !o.Barrier) {
		cross(x, r, success)
	} else {
		advance(x, r, 0)
	}
}
