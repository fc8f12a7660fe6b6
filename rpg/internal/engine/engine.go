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
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// An Outcome is a command that has been played on a copy of the table.
type Outcome struct {
	Verb    string
	Request play.Request
	// Table is the state afterwards. Its count of rolls has not been advanced.
	Table        *table.Table
	Keys         play.Keys
	Faces        []int
	Text, Public string
	Veiled       bool
	Sheets       []string
	Failure      *play.Failure

	before *table.Table
	lists  map[string][]string
}

// Excerpt is as much of the table beforehand as it takes to play the command again.
func (o *Outcome) Excerpt() *table.Table {
	e := o.before.Excerpt(o.Sheets)
	e.Lists = o.lists
	return e
}

// A heading is what comes before a command's arguments.
type heading struct {
	system      table.System
	odds        bool
	verb        string
	text, label string // text is all that follows the verb, and ends with the label
}

func readHeading(command string) (h heading) {
	h.text = syntax.Plain(command)
	for h.text != "" && h.verb == "" {
		var word string
		word, h.text = syntax.FirstWord(h.text)
		switch system, err := table.ParseSystem(word); {
		case err == nil && h.system == "" && system != "":
			h.system = system
		case word == "ODDS" && !h.odds:
			h.odds = true
		default:
			h.verb = word
		}
	}
	_, label, _ := strings.Cut(h.text, "#")
	h.label = strings.TrimSpace(label)
	return h
}

// Verb is the name of the command that a line starts with, or "".
func Verb(line string) string {
	switch h := readHeading(line); {
	case h.odds:
		return "ODDS"
	case slices.Contains(Verbs(), h.verb):
		return h.verb
	}
	return ""
}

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
	j.heading = readHeading(r.Command)
	system := cmp.Or(j.system, t.System, table.CoC)
	if j.rule, err = find(j.verb, system); err != nil {
		return j, err
	}
	if j.rule.Keeper && r.Player {
		return j, fmt.Errorf("%s is for the Keeper alone", j.verb)
	}
	arguments, _, _ := strings.Cut(j.text, "#")
	x := &play.Scene{
		Request: withActor(t, r), Table: t.Clone(), System: system, Foreign: t.System != "" && t.System != system,
		Dice: dice.NewRoller(source), Verb: j.verb, Rest: syntax.Scan(arguments), Text: j.text, Counting: j.odds,
	}
	j.scene = x
	if j.rule.Options != nil {
		if err := x.ReadSides(j.rule); err != nil {
			return j, err
		}
	}
	j.action, err = j.rule.Plan(x)
	if err == nil && j.odds && x.Player && x.Veiled {
		err = errors.New("those odds would give away the Keeper's numbers; type your own guesses in their place")
	}
	return j, err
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
	var keys play.Keys
	if j.odds {
		if keys, err = odds(j); err != nil {
			return nil, err
		}
		j.verb, j.scene.Table, j.scene.Failure = "ODDS", t.Clone(), nil
	} else {
		keys = j.action()
	}
	o, err := conclude(j.verb, j.scene, keys, t)
	if err == nil && j.label != "" && !j.rule.FreeText {
		o.Keys["label"] = j.label
		o.Text, o.Public = labelled(o.Text, j.label), labelled(o.Public, j.label)
	}
	return o, err
}

func labelled(text, label string) string {
	if text == "" {
		return ""
	}
	return "# " + label + "\n" + text
}

// Spend mends a failed check with Luck.
func Spend(t *table.Table, f play.Failure, points int) (*Outcome, error) {
	x := &play.Scene{Table: t.Clone(), System: table.CoC, Dice: dice.NewRoller(dice.Listed{})}
	keys, err := coc.Spend(x, f, points)
	if err != nil {
		return nil, err
	}
	return conclude("SPEND", x, keys, t)
}

func conclude(verb string, x *play.Scene, keys play.Keys, before *table.Table) (*Outcome, error) {
	faces, err := x.Dice.Finish()
	if err != nil {
		return nil, err
	}
	if err := x.Table.CheckSize(); err != nil {
		return nil, err
	}
	o := &Outcome{
		Verb: verb, Request: x.Request, Table: x.Table, Keys: keys, Faces: faces,
		Veiled: x.Veiled, Sheets: x.Touched, Failure: x.Failure, before: before.Clone(), lists: x.Lists,
	}
	if !slices.Contains(x.Touched, x.Standby) {
		o.Request.Standby = "" // the log must not name a sheet that had no part
	}
	o.Text, o.Public = x.Working()
	return o, nil
}
