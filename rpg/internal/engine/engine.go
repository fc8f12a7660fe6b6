// Package engine finds a command's rule, and plays it or counts its odds.
package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/coc"
	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/informal"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/sheets"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// A job is a command that has been checked in full.
type job struct {
	heading
	scene  *play.Scene
	rule   play.Rule
	action play.Action
}

func prepare(t *table.Table, r play.Request, source dice.Source) (j job, err error) {
	if len(r.Command) > syntax.MaxLength {
		return j, fmt.Errorf("a command holds at most %d bytes, and this has %d", syntax.MaxLength, len(r.Command))
	}
	if err := charge(r, tableSteps(t)+stepsPerByte*len(r.Command), 0); err != nil {
		return j, err
	}
	if !r.Settled {
		r.Command = informal.Read(r.Command, t.System)
	}
	j.heading = readHeading(r.Command)
	system := cmp.Or(j.system, t.System, table.CoC)
	if j.rule, err = find(j.verb, system); err != nil {
		return j, err
	}
	if j.rule.Keeper && r.Player {
		return j, fmt.Errorf("%s is for the Keeper alone", j.verb)
	}
	arguments, _, _ := strings.Cut(j.text, "#")
	x := newScene(t, withActor(t, r), system, source)
	x.Verb, x.Rest, x.Text, x.Lines, x.Counting = j.verb, syntax.Scan(arguments), j.text, j.lines, j.odds
	j.scene = x
	if j.rule.Options != nil {
		err = x.ReadSides(j.rule)
	}
	if err == nil {
		j.action, err = j.rule.Plan(x)
	}
	if j.odds && x.Player && x.HiddenFrom(x.Owns) {
		err = errors.New("those odds would give away numbers that you may not see; type your own guesses in their place")
	}
	return j, err
}

// newScene copies the table, without the sheets that the speaker has not met. conclude puts those back.
func newScene(t *table.Table, r play.Request, system table.System, source dice.Source) *play.Scene {
	x := &play.Scene{Request: r, Table: withoutUnseen(t, r), System: system, Foreign: t.System != "" && t.System != system, Dice: dice.NewRoller(source)}
	x.Dice.Charge = func(steps int) error { return charge(r, stepsPerOutcome*steps, 0) }
	return x
}

func withoutUnseen(t *table.Table, r play.Request) *table.Table {
	seen := t.Clone()
	for _, name := range unseen(t, r) {
		delete(seen.Sheets, name)
	}
	return seen
}

// unseen leaves out those in the fight or the chase, whose order everyone can ask for.
func unseen(t *table.Table, r play.Request) []string {
	return slices.DeleteFunc(slices.Clone(r.Unseen), func(name string) bool {
		return t.Sheets[name] == nil || t.Fighter(name) != nil || t.Runner(name) != nil
	})
}

// withActor fills in who acts when the command names nobody.
func withActor(t *table.Table, r play.Request) play.Request {
	r.Owns = slices.DeleteFunc(slices.Clone(r.Owns), func(name string) bool { return t.Named(name) == nil })
	for i, name := range r.Owns {
		r.Owns[i] = t.Named(name).Name
	}
	characters := slices.DeleteFunc(t.All(), func(s *table.Sheet) bool { return !s.Open() })
	switch up := t.Up(); {
	case r.Settled:
	case r.Player && r.Actor == "" && len(r.Owns) == 1:
		r.Actor = r.Owns[0]
	case up != "" && (!r.Player || slices.Contains(r.Owns, up)):
		r.Standby = up
	case !r.Player && len(characters) == 1:
		r.Standby = characters[0].Name
	}
	r.Settled = true
	return r
}

// Check reports why a command would be refused.
func Check(t *table.Table, r play.Request) error {
	_, err := prepare(t, r, dice.Listed{})
	return err
}

// Run plays a command on a copy of the table.
func Run(t *table.Table, r play.Request, source dice.Source) (*Outcome, error) {
	j, err := prepare(t, r, source)
	if err != nil {
		return nil, err
	}
	return j.run(t)
}

func (j job) run(t *table.Table) (_ *Outcome, err error) {
	x, irregular := j.scene, ""
	if j.rule.Attack {
		irregular = x.Irregular()
	}
	var keys play.Keys
	if j.odds {
		if keys, err = odds(j); err != nil {
			return nil, err
		}
		j.verb, x.Table, x.Failure = "ODDS", withoutUnseen(t, x.Request), nil
	} else {
		// The most is charged beforehand, since a refusal that depended on the dice would give them away.
		if err := charge(x.Request, stepsPerDie*x.MostDice, bytesPerDie*x.MostDice+sheetBytes(x)); err != nil {
			return nil, err
		}
		keys = j.action()
	}
	o, err := conclude(j.verb, x, keys, t)
	if err != nil {
		return nil, err
	}
	o.Irregular = irregular
	if j.label != "" && !j.rule.FreeText {
		o.Keys["label"], o.label = j.label, j.label
	}
	return o, nil
}

// Spend mends a failed check with Luck. An attack is played again, and draws dice for what follows.
func Spend(t *table.Table, f play.Failure, points int, source dice.Source, charge func(steps, bytes int) error) (*Outcome, error) {
	if f.Attack == nil {
		x := newScene(t, play.Request{}, table.CoC, dice.Listed{})
		keys, err := coc.Spend(x, f, points)
		if err != nil {
			return nil, err
		}
		return conclude("SPEND", x, keys, t)
	}
	undone := t.Clone()
	undone.Apply(f.Attack.Change.Reversed())
	r := f.Attack.Request
	r.Allowed, r.Charge = true, charge
	j, err := prepare(undone, r, source)
	if err != nil {
		return nil, fmt.Errorf("the attack can no longer be played again: %w", err)
	}
	keys, err := coc.Spend(j.scene, f, points)
	if err != nil {
		return nil, err
	}
	if f.Attack.Own >= len(r.Given) {
		return nil, errors.New("the stored attack is damaged")
	}
	j.scene.Given[f.Attack.Own] = keys["roll"].(int)
	o, err := j.run(undone)
	if err == nil {
		o.Change = table.Diff(t, o.Table)
	}
	return o, err
}

// Import makes a character from a file that The Dhole's House has exported.
func Import(t *table.Table, r play.Request, name string, file []byte) (*Outcome, error) {
	if err := charge(r, tableSteps(t)+len(file)/4, 0); err != nil {
		return nil, err
	}
	x := newScene(t, r, table.CoC, dice.Listed{})
	keys, err := sheets.Import(x, name, file)
	if err != nil {
		return nil, err
	}
	return conclude("IMPORT", x, keys, t)
}
