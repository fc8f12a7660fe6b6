package board

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Spell is a spell's code.
type Spell string

// The spells (R13).
const (
	Shambler Spell = "sds"
	Gate     Spell = "gate"
	Curse    Spell = "dca"
	Powder   Spell = "pig"
	Sign     Spell = "es"
	Call     Spell = "cog"
	Hunter   Spell = "bsh"
	Barrier  Spell = "bnt"
	Mist     Spell = "mmr"
	Dominate Spell = "dominate"
	Levitate Spell = "levitate"
	Wave     Spell = "woo"
	Winds    Spell = "woa"
)

// Aim is what a cast must name.
type Aim uint8

// The aims.
const (
	AtSelf     Aim = iota // nothing
	AtProvince            // a province
	AtLink                // the far end of a link from the caster's province
)

// Lore is what everyone knows of a spell, and all that checking a cast needs.
type Lore struct {
	Spell   Spell
	Name    string
	Aliases []string // other names, the printed spellings among them
	Summary string

	Aim          Aim
	Near, Far    int  // the least and most borders to the target; a Far of 0 is no limit
	SeaOnly      bool // the target must be a sea
	PassableOnly bool // the target must not be impassable
	Area         int  // borders from the caster that it covers
	Years        int  // 0 if it acts at once or has no fixed end

	NotByUnseen, NotByFliers bool // natures that it would add nothing to
	Secret                   bool // casting it is not reported
}

var grimoire = []Lore{
	{Spell: Shambler, Name: "Summon Dimensional Shambler", Aliases: []string{"Dimensional Shambler", "Shambler"},
		Aim: AtProvince, Near: 1, Far: 1, Summary: "Destroys every unit in a neighbouring province, even your own. It fails on a sealed unit, or in a High Sea."},
	{Spell: Gate, Name: "Create Gate", Aliases: []string{"gates"},
		Aim: AtLink, Near: 2, PassableOnly: true, Years: 1, Secret: true, Summary: "Secretly links the caster's province to a distant one for a year. Neither end may be a High Sea, nor the far one impassable."},
	{Spell: Curse, Name: "Dread Curse of Azathoth", Aliases: []string{"Dread Curse of Azathott", "Curse of Azathoth", "Dread Curse", "Curse"},
		Aim: AtProvince, Far: 2, Summary: "Stops every move into a province up to 2 away, even your own, and cuts support from it. It cannot touch a High Sea."},
	{Spell: Powder, Name: "Powder of Ibn-Ghazi", Aliases: []string{"Powder of Ibh-Glazi", "Powder"},
		Area: 3, Years: 1, Summary: "Shows the unseen units within 3 of the caster for a year, but none in a mist or a High Sea."},
	{Spell: Sign, Name: "Elder Sign",
		Aim: AtLink, Near: 1, Far: 1, Summary: "Closes one border of the caster's province for good, to you too. It fails on the border of a High Sea."},
	{Spell: Call, Name: "Call Outer God", Aliases: []string{"Outer God"},
		Aim: AtProvince, Near: 1, Far: 1, PassableOnly: true, Years: 1, Summary: "Gives you a 3A/F in a neighbouring province for a year. It fails if any unit is there after the moves, even a human army."},
	{Spell: Hunter, Name: "Become Spectral Hunter", Aliases: []string{"Spectral Hunter"},
		NotByUnseen: true, Summary: "Makes the caster unseen, until a rival Great Old One enters where it cast. Ithaqua's units cannot cast it."},
	{Spell: Barrier, Name: "Barrier of Naach-Tith", Aliases: []string{"Create Barrier of Naach-Tith", "Create Barrier of Waach-Tith", "Barrier of Waach-Tith", "Barrier"},
		Aim: AtProvince, Near: 1, Far: 1, Summary: "Seals the units in a neighbouring province for good; a Great Old One, for 2 years. It fails if nobody is there."},
	{Spell: Mist, Name: "Major Mist of R'lyeh", Aliases: []string{"Create Major Mist of R'lyeh", "Create Major Mist of Releh", "Major Mist of Releh", "Mist of R'lyeh", "Major Mist", "Mist"},
		Area: 3, Years: 2, Summary: "Hides every power's units within 3 of the caster for 2 years, but not human armies. It lifts if the caster is lost."},
	{Spell: Dominate, Name: "Dominate",
		Aim: AtProvince, Near: 1, Far: 1, Years: 2, Summary: "Gives you another power's neighbouring unit for 2 years. It fails on Humans, stacks, Great Old Ones, Outer Gods and a unit already dominated."},
	{Spell: Levitate, Name: "Levitate",
		Years: 2, NotByFliers: true, Summary: "Lets the caster fly for 2 years, after which it is lost if it is where it cannot stand. Hastur's units cannot cast it."},
	{Spell: Wave, Name: "Wave of Oblivion", Aliases: []string{"Wave"},
		Aim: AtProvince, Near: 1, Far: 1, SeaOnly: true, Summary: "Destroys every unit in a neighbouring sea, even your own. It fails on a sealed unit, or in a High Sea."},
	{Spell: Winds, Name: "Winds of Annihilation", Aliases: []string{"Winds of Annilation", "Winds"},
		Aim: AtProvince, Near: 1, Far: 1, Summary: "Destroys every flying unit in a neighbouring province. It fails on any unit that does not fly."},
}

// Grimoire lists every spell.
func Grimoire() []Lore { return slices.Clone(grimoire) }

// Lore describes the spell. It is zero for a code that is no spell's.
func (s Spell) Lore() Lore {
	if i := slices.IndexFunc(grimoire, func(l Lore) bool { return l.Spell == s }); i >= 0 {
		return grimoire[i]
	}
	return Lore{}
}

// Names lists every way to write the spell, its code first.
func (l Lore) Names() []string { return append([]string{string(l.Spell), l.Name}, l.Aliases...) }

// ParseSpell reads a spell's code or name, ignoring case and punctuation.
func ParseSpell(name string) (Spell, bool) {
	plain := letters(name)
	for _, lore := range grimoire {
		if slices.ContainsFunc(lore.Names(), func(known string) bool { return letters(known) == plain }) {
			return lore.Spell, true
		}
	}
	return "", false
}

// UnmarshalText accepts only a spell that exists, or none.
func (s *Spell) UnmarshalText(text []byte) error {
	*s = Spell(text)
	if *s != "" && s.Lore().Spell == "" {
		return fmt.Errorf("no spell %q", text)
	}
	return nil
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
