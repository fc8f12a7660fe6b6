package engine

import (
	"slices"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/table"
)

// An Outcome is a command that has been played on a copy of the table.
type Outcome struct {
	Verb    string
	Request play.Request
	// Table is the state afterwards. Its count of rolls has not been advanced.
	Table   *table.Table
	Change  table.Change
	Keys    play.Keys
	Faces   []int
	Sheets  []string
	Failure *play.Failure
	Layout  *play.Layout
	// Veiled says that Text holds numbers that some player may not see.
	Veiled bool
	// Irregular is what the Keeper should know of an attack, or "".
	Irregular string

	scene  *play.Scene
	label  string
	before *table.Table
}

// Text is the working in full, for the Keeper.
func (o *Outcome) Text() string {
	text := o.labelled(o.scene.Working())
	if o.Irregular != "" {
		text += "\nFor the Keeper: " + o.Irregular + "."
	}
	return text
}

// TextFor is the working as the player of some characters may see it.
func (o *Outcome) TextFor(characters []string) string {
	text := o.scene.WorkingFor(characters)
	if side := o.scene.A; text == "" && len(o.Faces) > 0 && side != nil {
		// An open roll is never made in silence.
		text = play.Whose(side.Sheet) + o.Verb + " is rolled" + map[any]string{true: ": success", false: ": failure"}[o.Keys["success"]] + "."
	}
	return o.labelled(text)
}

// HiddenFrom reports whether the working holds numbers that the player of some characters may not see.
func (o *Outcome) HiddenFrom(characters []string) bool { return o.scene.HiddenFrom(characters) }

func (o *Outcome) labelled(text string) string {
	if text == "" || o.label == "" {
		return text
	}
	return "# " + o.label + "\n" + text
}

// Excerpt is as much of the table beforehand as it takes to play the command again.
func (o *Outcome) Excerpt() *table.Table {
	e := o.before.Excerpt(o.Sheets)
	e.Lists = o.scene.Lists
	return e
}

func conclude(verb string, x *play.Scene, keys play.Keys, before *table.Table) (*Outcome, error) {
	faces, err := x.Dice.Finish()
	if err != nil {
		return nil, err
	}
	if len(faces) == 0 {
		if err := charge(x.Request, 0, len(x.Working())); err != nil {
			return nil, err
		}
	}
	if err := x.Table.CheckSize(); err != nil {
		return nil, err
	}
	seen := withoutUnseen(before, x.Request)
	change := table.Diff(seen, x.Table)
	for _, name := range unseen(before, x.Request) {
		// A player's new sheet of the same name is only in the change, which the Keeper cannot approve as it is.
		if clash := x.Table.Named(name); clash != nil {
			delete(x.Table.Sheets, clash.Name)
		}
		x.Table.Put(before.Sheets[name].Clone())
	}
	o := &Outcome{
		Verb: verb, Request: x.Request, Table: x.Table, Keys: keys, Faces: faces, Sheets: x.Touched, Failure: x.Failure, Change: change,
		Layout: x.Layout(), Veiled: x.HiddenFrom(nil), scene: x, before: seen,
	}
	if !slices.Contains(x.Touched, x.Standby) {
		o.Request.Standby = "" // the log must not name a sheet that had no part
	}
	if o.Failure != nil && o.Failure.Attack != nil {
		o.Failure.Attack.Change = change
	}
	return o, nil
}
