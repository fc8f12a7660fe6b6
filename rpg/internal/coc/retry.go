package coc

import (
	"cmp"
	"errors"
	"fmt"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
)

// remember keeps a character's failure, so that a campaign can push it or spend Luck on it.
func (r rolled) remember(x *play.Scene, pushed bool) {
	if r.success() || !r.Sheet.Open() || !x.Live() {
		return
	}
	f := &play.Failure{Character: r.Sheet.Name, Roll: r.roll, Target: max(r.needed, x.Table.Settings.Critical)}
	if !pushed && r.Trait != "Sanity" {
		options := "PUSH"
		if !x.A.Has("AS") {
			options += " AS " + r.Sheet.Name
		}
		f.Push = syntax.WithOptions("COC "+x.Verb+" "+x.Text, options)
	}
	switch {
	case r.discreet:
		f.Target, f.NoLuck = 0, "a roll whose difficulty is hidden"
	case r.result == fumble:
		f.NoLuck = "a fumble"
	case pushed:
		f.NoLuck = "a pushed roll"
	case r.Trait == "Sanity", r.Trait == "Luck":
		f.NoLuck = "a " + r.Trait + " roll"
	}
	x.Failure = f
}

// rememberMiss keeps a character's attack that needed a better level, so that Luck can be spent on it.
// rolls are the attack's percentile rolls, of which the attacker's is at own.
func (r rolled) rememberMiss(x *play.Scene, needed level, rolls []int, own int) {
	if !r.Sheet.Open() || !x.Live() {
		return
	}
	f := &play.Failure{Character: r.Sheet.Name, Roll: r.roll}
	r.difficulty = max(needed, r.difficulty)
	switch {
	case r.result == fumble:
		f.NoLuck = "a fumble"
	case r.difficulty >= critical || r.target(x.Table.Settings) < 1:
		f.NoLuck = "an attack that needed a critical"
	default:
		f.Target, f.Attack = r.target(x.Table.Settings), &play.Miss{Request: x.Request, Own: own}
		f.Attack.Request.Given = rolls
	}
	x.Failure = f
}

// Spend lowers a failed roll with Luck. With 0 points it spends just enough.
func Spend(x *play.Scene, f play.Failure, points int) (play.Keys, error) {
	s, needed := x.Named(f.Character), f.Roll-f.Target
	points = cmp.Or(points, needed)
	switch {
	case !x.Table.Settings.Luck:
		return nil, errors.New("this table does not spend Luck; the Keeper can SET LUCK on")
	case s == nil:
		return nil, fmt.Errorf("%s no longer has a sheet", f.Character)
	case f.NoLuck != "":
		return nil, fmt.Errorf("no Luck can be spent on %s", f.NoLuck)
	case points < needed || points < 1 || points >= f.Roll:
		return nil, fmt.Errorf("a roll of %d that needed %d takes from %d to %d points of Luck", f.Roll, f.Target, needed, f.Roll-1)
	case points > s.Get("Luck"):
		return nil, fmt.Errorf("%s has only %d Luck, and this takes %d", s.Name, s.Get("Luck"), points)
	}
	s.Add("Luck", -points)
	x.Instead(s, "%s spends Luck, and the roll becomes a success.", s.Name)
	x.About(s, "%s spends %d Luck, leaving %d: the roll of %d becomes %d, a success.", s.Name, points, s.Get("Luck"), f.Roll, f.Roll-points)
	return play.Keys{"roll": f.Roll - points, "success": true, "luck": s.Get("Luck")}, nil
}
