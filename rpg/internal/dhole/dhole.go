// Package dhole reads the JSON in which The Dhole's House exports an investigator.
package dhole

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cthulhoid/orders/typed"
	"cthulhoid/rpg/internal/syntax"
)

// MaxSize is in bytes, and leaves room for a portrait.
const MaxSize = 10 << 20

// A Field is a name and its value, as the file writes them.
type Field struct{ Name, Value string }

// A Weapon is a row of the file's table of weapons.
type Weapon struct{ Name, Skill, Chance, Damage, Range, Ammo, Jam string }

// An Investigator is what a file holds that a sheet has a place for.
type Investigator struct {
	Name string
	// Traits are the characteristics, and what is worked out from them.
	Traits, Skills, Notes []Field
	Weapons               []Weapon
	// LeftOut names the rest.
	LeftOut []string
}

// An object loses each key as it is read, so that what remains is what was left out. Keys match in any case.
type object map[string]any

func (o object) take(key string) any {
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if syntax.Fold(name) == syntax.Fold(key) {
			value := o[name]
			delete(o, name)
			return value
		}
	}
	return nil
}

func (o object) text(key string) string { return text(o.take(key)) }

func (o object) child(key string) object {
	child, _ := o.take(key).(map[string]any)
	return child
}

// list reads a list, which is a bare object if it has one item and null if it has none.
func (o object) list(section, key string) (items []object) {
	value := o.take(section)
	if inner, ok := value.(map[string]any); ok {
		value = object(inner).take(key)
	}
	all, ok := value.([]any)
	if !ok {
		all = []any{value}
	}
	for _, item := range all {
		switch item := item.(type) {
		case map[string]any:
			items = append(items, item)
		case string:
			items = append(items, object{"description": item})
		}
	}
	return items
}

// text is "" for the ways in which the file writes nothing.
func text(value any) string {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case string:
		if words := syntax.Squeeze(syntax.Plain(norm.NFC.String(value))); words != "-" && !strings.EqualFold(words, "none") {
			return words
		}
	}
	return ""
}

// traits are the file's names for characteristics, and the sheet's.
var traits = []Field{
	{"STR", "STR"}, {"CON", "CON"}, {"DEX", "DEX"}, {"APP", "APP"}, {"POW", "POW"}, {"SIZ", "SIZ"}, {"INT", "INT"}, {"EDU", "EDU"},
	{"Luck", "Luck"}, {"HitPtsMax", "Max HP"}, {"HitPts", "HP"}, {"MagicPts", "MP"}, {"Sanity", "Sanity"}, {"Move", "MOV"},
	{"Build", "Build"}, {"DamageBonus", "DB"},
}

// Read reads a whole file.
func Read(data []byte) (*Investigator, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("an export holds at most %d MB", MaxSize>>20)
	}
	var file object
	source := typed.Decode(data)
	if err := json.Unmarshal([]byte(source), &file); err != nil {
		if at, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d is not valid JSON: %w; export the investigator as JSON again", 1+strings.Count(source[:at.Offset], "\n"), err)
		}
	}
	all := file.child("Investigator")
	if all == nil {
		return nil, errors.New(`the file has no "Investigator"; IMPORT reads the JSON that The Dhole's House exports`)
	}
	in := new(Investigator)
	characteristics, details := all.child("Characteristics"), all.child("PersonalDetails")
	for _, trait := range traits {
		in.Traits = add(in.Traits, trait.Value, characteristics.text(trait.Name))
	}
	in.Name, in.Traits = details.text("Name"), add(in.Traits, "Age", details.text("Age"))
	for _, skill := range all.list("Skills", "Skill") {
		in.readSkill(skill)
	}
	for _, w := range all.list("Weapons", "weapon") {
		weapon := Weapon{w.text("name"), w.text("skillname"), w.text("regular"), w.text("damage"), w.text("range"), w.text("ammo"), w.text("malf")}
		if weapon.Name != "" {
			in.Weapons = append(in.Weapons, weapon)
		}
	}
	in.readNotes(all, details)
	// These say nothing that the rules do not work out.
	all.take("Header")
	all.take("Combat")
	in.leaveOut(details)
	in.leaveOut(all)
	return in, nil
}

func add(fields []Field, name, value string) []Field {
	if value == "" {
		return fields
	}
	return append(fields, Field{name, value})
}

func (in *Investigator) readSkill(skill object) {
	name, field, value := skill.text("name"), skill.text("subskill"), skill.text("value")
	switch broad, _, _ := strings.Cut(name, " ("); {
	case field == "" && slices.Contains([]string{"Fighting", "Firearms", "Misc"}, name) && slices.Contains([]string{"0", "1", "01"}, value):
		return // a blank line of the printed sheet
	case field == "" || strings.Contains(name, "(Own)"):
	case strings.EqualFold(name, "Misc"):
		name = field
	default:
		name = broad + " (" + field + ")"
	}
	if name != "" {
		in.Skills = add(in.Skills, name, value)
	}
}

func (in *Investigator) readNotes(all, details object) {
	for _, key := range []string{"Occupation", "Archetype", "Gender", "Birthplace", "Residence"} {
		in.Notes = add(in.Notes, key, details.text(key))
	}
	backstory := all.child("Backstory")
	in.Notes = add(in.Notes, "Injuries", backstory.text("injurues")) // as the file spells it
	for _, key := range slices.Sorted(maps.Keys(backstory)) {
		if key != "" {
			in.Notes = add(in.Notes, strings.ToUpper(key[:1])+key[1:], text(backstory[key]))
		}
	}
	var gear []string
	for _, item := range all.list("Possessions", "item") {
		if description := item.text("description"); description != "" {
			gear = append(gear, description)
		}
	}
	in.Notes = add(in.Notes, "Gear", strings.Join(gear, "; "))
	cash := all.child("Cash")
	for _, key := range []string{"Spending", "Cash", "Assets"} {
		in.Notes = add(in.Notes, key, cash.text(key))
	}
}

func (in *Investigator) leaveOut(rest object) {
	for _, key := range slices.Sorted(maps.Keys(rest)) {
		inner, _ := rest[key].(map[string]any)
		items, _ := rest[key].([]any)
		if text(rest[key]) != "" || len(inner)+len(items) > 0 {
			in.LeftOut = append(in.LeftOut, fmt.Sprintf("%.40s", syntax.Plain(key)))
		}
	}
}
