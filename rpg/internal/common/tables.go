package common

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/statblock"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

var printed = map[table.System][]lookup.Table{
	table.CoC: {
		lookup.Armor, lookup.Sanity, lookup.Bouts, lookup.Summaries, lookup.Credit, lookup.Barriers, lookup.Injuries,
		lookup.Collisions, lookup.Firearms, lookup.Magic, lookup.Phobias, lookup.Manias, lookup.Arms, baseSkills(),
	},
	table.OneTwoThree: {lookup.PoolArmor, lookup.PoolSanity, lookup.Coping, lookup.Weapons, poolTraits()},
}

func baseSkills() lookup.Table {
	t := lookup.Table{Name: "skill", Title: "Base values of skills"}
	for _, name := range slices.Sorted(slices.Values(table.CoC.Names(table.Skill))) {
		row := lookup.Row{Key: name, Text: "base", Value: table.CoC.Trait(name).Base}
		if derived, ok := map[string]string{"Dodge": "dex/2", "Own Language": "edu"}[name]; ok {
			row.Value = derived
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func poolTraits() lookup.Table {
	t := lookup.Table{Name: "trait", Title: "Traits: 1 dot is weak or basic, 2 average or good, 3 outstanding"}
	for _, trait := range table.OneTwoThree.Traits() {
		if trait.About != "" {
			t.Rows = append(t.Rows, lookup.Row{Key: trait.Name, Text: trait.About, Value: string(trait.Class)})
		}
	}
	return t
}

// findTable returns a printed table, or one of the Keeper's lists.
func findTable(x *play.Scene, name string, printed []lookup.Table, lists bool) (lookup.Table, error) {
	tables := map[string]lookup.Table{}
	known := func(list string) bool { return !x.Player || x.Allowed || !slices.Contains(x.Table.Unshared, list) }
	for _, t := range printed {
		tables[t.Name] = t
		if known(t.Name) {
			tables[t.Name] = x.Reworded(t)
		}
	}
	shown := slices.Sorted(maps.Keys(tables))
	for own, rows := range x.Table.Lists {
		if _, rewords := x.Table.Printed(own); !rewords && known(own) && (!x.Player || lists && syntax.Fold(own) == syntax.Fold(name)) {
			tables[own] = lookup.Numbered(own, own, rows...)
		}
	}
	names := slices.Sorted(maps.Keys(tables))
	matches := syntax.Match(name, names)
	if len(matches) == 0 {
		matches = syntax.Match(strings.TrimSuffix(strings.ToLower(name), "s"), names)
	}
	if len(matches) == 1 {
		return tables[matches[0]], nil
	}
	if !x.Player {
		shown = names
	}
	return lookup.Table{}, fmt.Errorf("no table %.60q for %s in %s; the tables are %s", name, x.Verb, x.System.Title(), syntax.List(shown, "and"))
}

func planLookup(x *play.Scene) (play.Action, error) {
	t, err := findTable(x, x.Rest.String(), printed[x.System], false)
	var query syntax.Phrase
	if err != nil && len(x.Rest) > 0 {
		query = x.Rest[1:]
		t, err = findTable(x, strings.ToLower(x.Rest.First()), printed[x.System], false)
	}
	if err != nil {
		return nil, err
	}
	rows := t.Rows
	if len(query) > 0 {
		row, err := findRow(t, query)
		if err != nil {
			return nil, err
		}
		rows = []lookup.Row{row}
	}
	_, rewords := x.Table.Printed(t.Name)
	x.Veiled = !x.Player && x.Table.Lists[t.Name] != nil && (!rewords || slices.Contains(x.Table.Unshared, t.Name))
	x.Say("%s:", t.Title)
	for _, row := range rows {
		if value := fmt.Sprint(row.Value); value == row.Key {
			x.Say("  %s", row.Title())
		} else {
			x.Say("  %s = %s", row.Title(), value)
		}
	}
	if len(query) > 0 {
		return play.Done(play.Keys{"rows": rows, "value": rows[0].Value})
	}
	return play.Done(play.Keys{"rows": rows})
}

func findRow(t lookup.Table, query syntax.Phrase) (lookup.Row, error) {
	switch {
	case t.Title == lookup.Credit.Title && query.IsDice():
		rating, err := query.Number("a Credit Rating", 0, table.MaxSkill)
		return lookup.Standard(rating), err
	case t.Title == lookup.Coping.Title && query.IsDice():
		n, err := query.Number("the d20", 1, 20)
		return t.ByNumber(n), err
	}
	return t.Find(query.String())
}

func planTable(x *play.Scene) (play.Action, error) {
	heading, text, found := strings.Cut(x.Text, ":")
	if !found {
		return nil, errors.New("write the list's name, a colon and its rows, as in TABLE weather: fog; rain; sun")
	}
	name := strings.ToLower(syntax.Squeeze(heading))
	var rows []string
	if first := x.Lines[0]; len(x.Lines) > 1 && strings.TrimSpace(first[strings.Index(first, ":")+1:]) == "" {
		text = ""
		for _, line := range x.Lines[1:] {
			text += statblock.Unbulleted(line) + ";"
		}
	}
	for row := range strings.SplitSeq(text, ";") {
		row = strings.TrimSpace(row)
		if row != "" {
			rows = append(rows, row)
		}
	}
	if name == "bout" {
		x.Table.System = cmp.Or(x.Table.System, x.System) // the two systems' tables differ in length
	}
	if err := x.Table.CheckList(name, rows); err != nil {
		return nil, err
	}
	x.Table.PutList(name, rows)
	x.Table.Unshared = append(table.Without(x.Table.Unshared, name), name)
	x.Veiled = true
	x.Say("The list %s has %s; DRAW %[1]s rolls on it, and SHARE %[1]s lets players do so.", name, play.Count(len(rows), "row"))
	return play.Done(play.Keys{"rows": lookup.Numbered(name, name, rows...).Rows})
}

func planDraw(x *play.Scene) (play.Action, error) {
	bouts := lookup.Bouts
	if x.System == table.OneTwoThree {
		bouts = lookup.Coping
	}
	t, err := findTable(x, x.Rest.String(), []lookup.Table{bouts, lookup.Summaries, lookup.Phobias, lookup.Manias}, true)
	return func() play.Keys {
		entry := x.Dice.Die(len(t.Rows))
		text := t.Rows[entry-1].Text
		if x.Live() && len(x.Table.Lists[t.Name]) == len(t.Rows) && x.Table.Lists[t.Name][entry-1] == text {
			// The log needs the list's length and this row, and must not give away the others.
			x.Lists = map[string][]string{t.Name: slices.Repeat([]string{"?"}, len(t.Rows))}
			x.Lists[t.Name][entry-1] = text
		}
		x.Tell("%s, %d of %d: %s", t.Name, entry, len(t.Rows), text)
		return play.Keys{"entry": entry, "value": text}
	}, err
}

// planShare lets players draw from a list, or know of one of the Keeper's sheets.
func planShare(x *play.Scene) (play.Action, error) {
	names := slices.Sorted(maps.Keys(x.Table.Lists))
	for _, s := range x.Sheets() {
		if !s.Open() {
			names = append(names, s.Name)
		}
	}
	matches := syntax.Match(x.Rest.String(), names)
	if len(matches) != 1 {
		return nil, fmt.Errorf("SHARE takes the name of one list, NPC or vehicle; %s", syntax.Suggest(x.Rest.String(), names, "TABLE makes a list"))
	}
	if name := matches[0]; x.Table.Lists[name] != nil {
		x.Table.Unshared = table.Without(x.Table.Unshared, name)
		x.Tell("Players may now DRAW %s.", name)
	} else {
		x.Tell("%s appears.", x.Named(name).Name)
	}
	return play.Done(play.Keys{"shared": matches[0]})
}
