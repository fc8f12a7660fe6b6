package table

import (
	"fmt"
	"maps"
	"slices"
)

// A Kind says whose sheet it is.
type Kind string

// The kinds of sheet. Players see the numbers of a Character only.
const (
	Character Kind = "character"
	NPC       Kind = "npc"
	Vehicle   Kind = "vehicle"
)

// Stances are the standing defences.
var Stances = []string{"dodge", "fight", "dive", "ask"}

// A Sheet is one character, creature or vehicle.
type Sheet struct {
	Name   string `json:"name"`
	Kind   Kind   `json:"kind"`
	System System `json:"system"`
	// Values holds what differs from the defaults that Get supplies.
	Values  map[string]int    `json:"values"`
	Ticks   []string          `json:"ticks,omitempty"`
	Weapons map[string]Weapon `json:"weapons,omitempty"`
	Notes   []string          `json:"notes,omitempty"`
	Stance  string            `json:"stance,omitempty"`
	SanLoss string            `json:"san_loss,omitempty"`
	DB      string            `json:"db,omitempty"`
	// In 1-2-3 Cthulhu, Injuries and Episodes are the losses that nobody has yet tried to treat (T8).
	// In Call of Cthulhu, Injuries are the wounds since the sheet was last whole.
	Injuries []int `json:"injuries,omitempty"`
	Episodes []int `json:"episodes,omitempty"`
	// Treated names the skill of each try at those wounds, and Pushable those whose last try failed (C13).
	Treated  []string `json:"treated,omitempty"`
	Pushable []string `json:"pushable,omitempty"`
}

// Clone returns a sheet that shares nothing with s.
func (s *Sheet) Clone() *Sheet {
	c := *s
	c.Values, c.Weapons = maps.Clone(s.Values), maps.Clone(s.Weapons)
	c.Ticks, c.Notes = slices.Clone(s.Ticks), slices.Clone(s.Notes)
	c.Injuries, c.Episodes = slices.Clone(s.Injuries), slices.Clone(s.Episodes)
	c.Treated, c.Pushable = slices.Clone(s.Treated), slices.Clone(s.Pushable)
	return &c
}

// Open reports whether players may see the sheet's numbers. A nil sheet is not open.
func (s *Sheet) Open() bool { return s != nil && s.Kind == Character }

// Get returns a trait as stored, worked out, or at its base. A nil sheet has 0 in all.
func (s *Sheet) Get(name string) int {
	n, _ := s.Lookup(name)
	return n
}

// Is reports whether a flag is set.
func (s *Sheet) Is(flag string) bool { return s.Get(flag) > 0 }

// Lookup is Get, and reports whether the sheet has any such value.
func (s *Sheet) Lookup(name string) (int, bool) {
	if s == nil {
		return 0, false
	}
	if n, ok := s.Values[name]; ok {
		return n, true
	}
	if s.System == CoC {
		return s.derive(name)
	}
	switch name {
	case "Defence":
		return s.Get("Stamina") + s.Get("Reflexes"), true
	case "Initiative":
		return s.Get("Perception") + s.Get("Reflexes"), true
	}
	return s.System.Trait(name).Base, true
}

func (s *Sheet) derive(name string) (int, bool) {
	switch name {
	case "Max HP":
		if s.Get("CON") == 0 || s.Get("SIZ") == 0 {
			return 0, false
		}
		return (s.Get("CON") + s.Get("SIZ")) / 10, true
	case "HP":
		return s.Lookup("Max HP")
	case "MP":
		return s.Get("POW") / 5, true
	case "Sanity":
		pow, ok := s.Lookup("POW")
		return min(pow, 99), ok
	case "Dodge":
		return s.Get("DEX") / 2, true
	case "Own Language":
		return s.Lookup("EDU")
	case "MOV":
		return s.movement(), s.Kind != Vehicle
	case "Build":
		return s.build(), s.Kind != Vehicle
	case "Max Build":
		return s.Lookup("Build")
	}
	trait := s.System.Trait(name)
	return trait.Base, trait.Class != Attribute
}

func (s *Sheet) movement() int {
	str, dex, siz := s.Get("STR"), s.Get("DEX"), s.Get("SIZ")
	mov := 8
	switch {
	case str > siz && dex > siz:
		mov = 9
	case str < siz && dex < siz:
		mov = 7
	}
	return max(0, mov-max(0, s.Get("Age")/10-3))
}

func (s *Sheet) build() int {
	bulk := s.Get("STR") + s.Get("SIZ")
	if s.Get("STR") == 0 || s.Get("SIZ") == 0 {
		return 0
	}
	for i, most := range []int{64, 84, 124, 164} {
		if bulk <= most {
			return i - 2
		}
	}
	return 2 + (bulk-125)/80
}

// DamageBonus is the dice that the sheet adds to a blow.
func (s *Sheet) DamageBonus() string {
	switch build := s.Get("Build"); {
	case s.DB != "":
		return s.DB
	case build <= 0:
		return fmt.Sprint(build)
	case build == 1:
		return "1d4"
	default:
		return fmt.Sprintf("%dd6", min(build-1, 100))
	}
}

// Set stores a value, held within the trait's bounds.
func (s *Sheet) Set(name string, n int) {
	if s.Values == nil {
		s.Values = map[string]int{}
	}
	least, most := s.System.Bounds(name)
	s.Values[name] = min(max(n, least), most)
	if n <= 0 && (s.System.Trait(name).Class == Flag || slices.Contains([]string{"Lost", "Days", "Temporary"}, name)) {
		delete(s.Values, name)
	}
}

// Flag sets or clears a flag.
func (s *Sheet) Flag(name string, on bool) {
	delete(s.Values, name)
	if on {
		s.Set(name, 1)
	}
}

// Add changes a value by n.
func (s *Sheet) Add(name string, n int) { s.Set(name, s.Get(name)+n) }

// Added lists the skills that the sheet has and its system does not name.
func (s *Sheet) Added() (names []string) {
	if s == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(s.Values)) {
		if !slices.ContainsFunc(s.System.Traits(), func(t Trait) bool { return t.Name == name }) {
			names = append(names, name)
		}
	}
	return names
}

// Improves reports whether a skill can grow by experience (C13).
func Improves(skill string) bool { return skill != "Cthulhu Mythos" && skill != "Credit Rating" }

// Tick marks a skill for the next development phase.
func (s *Sheet) Tick(skill string) bool {
	_, added := s.Values[skill]
	_, field := s.System.speciality(skill)
	narrow := field != "" || weaponSkills[skill] > 0
	known := added || narrow || slices.Contains(s.System.Names(Skill), skill)
	if s.Kind != Character || !known || s.System.Trait(skill).Class != Skill || !Improves(skill) {
		return false
	}
	if narrow {
		s.Set(skill, s.Get(skill)) // a tick is kept only for a skill that the sheet lists
	}
	if !slices.Contains(s.Ticks, skill) {
		s.Ticks = append(s.Ticks, skill)
	}
	return true
}

// Tries is how many of the sheet's wounds a skill has been tried on.
func (s *Sheet) Tries(skill string) int {
	return len(slices.DeleteFunc(slices.Clone(s.Treated), func(tried string) bool { return tried != skill }))
}

// Noted adds a loss to a list of Injuries or Episodes, which forgets the oldest when it is full.
func Noted(losses []int, loss int) []int {
	if loss <= 0 {
		return losses
	}
	return append(losses[max(0, len(losses)+1-MaxItems):], min(loss, MaxSkill))
}
