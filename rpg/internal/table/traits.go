package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/syntax"
)

// A System is one of the two games.
type System string

// The systems, as files and logs name them.
const (
	CoC         System = "coc"
	OneTwoThree System = "123"
)

// ParseSystem reads a system's name. No name is no system.
func ParseSystem(name string) (System, error) {
	switch s := System(strings.ToLower(strings.TrimSpace(name))); s {
	case "", CoC, OneTwoThree:
		return s, nil
	case "1-2-3":
		return OneTwoThree, nil
	}
	return "", fmt.Errorf("the system is coc or 123, not %.40q", name)
}

// Title is the game's full name.
func (s System) Title() string {
	if s == OneTwoThree {
		return "1-2-3 Cthulhu"
	}
	return "Call of Cthulhu"
}

// A Class says what sort of number a trait is.
type Class string

// The classes. A Gauge is worked out or changes in play, and a Flag is 0 or 1.
const (
	Attribute Class = "attribute"
	Skill     Class = "skill"
	Advantage Class = "advantage"
	Gauge     Class = "gauge"
	Flag      Class = "flag"
)

// A Trait is a number that a sheet can hold.
type Trait struct {
	Name  string
	Class Class
	Base  int
	About string
}

// The greatest values of any trait.
const (
	MaxSkill = 999
	MaxPool  = 30
)

func traits(class Class, base int, names string) (list []Trait) {
	for entry := range strings.SplitSeq(names, "; ") {
		name, about, _ := strings.Cut(entry, ": ")
		list = append(list, Trait{name, class, base, about})
	}
	return list
}

var catalogue = map[System][]Trait{
	CoC: slices.Concat(
		traits(Attribute, 0, "STR; CON; DEX; APP; POW; SIZ; INT; EDU; Luck"),
		traits(Skill, 30, "First Aid"),
		traits(Skill, 25, "Brawl; Rifle/Shotgun; Spot Hidden"),
		traits(Skill, 20, "Climb; Drive Auto; Handgun; Jump; Library Use; Listen; Stealth; Swim; Throw"),
		traits(Skill, 15, "Charm; Intimidate; Submachine Gun"),
		traits(Skill, 10, "Electrical Repair; Mathematics; Mechanical Repair; Natural World; Navigate; Persuade; Psychology; "+
			"Sleight of Hand; Survival; Track"),
		traits(Skill, 5, "Accounting; Appraise; Art/Craft; Disguise; Fast Talk; History; Law; Occult; Ride"),
		traits(Skill, 1, "Anthropology; Archaeology; Language; Locksmith; Medicine; Operate Heavy Machinery; Pilot; "+
			"Psychoanalysis; Science"),
		traits(Skill, 0, "Credit Rating; Cthulhu Mythos; Dodge; Own Language"),
		traits(Gauge, 0, "HP; Max HP; MP; Sanity; Lost; MOV; Build; Max Build; Age; Armor; Resistance; Days"),
		traits(Gauge, 1, "Attacks"),
		traits(Flag, 0, "Major; Unconscious; Stable; Dead; Insane; Again; Wrecked; Improved"),
	),
	OneTwoThree: slices.Concat(
		traits(Attribute, 1, "Strength: lifting, shoving and breaking; Dexterity: balance and a steady hand; "+
			"Stamina: health and endurance; Intelligence: reasoning and learning; Knowledge: schooling and experience; "+
			"Perception: noticing things in time; Willpower: nerve and self-control; Charisma: being liked and followed; "+
			"Luck: whatever is out of one's hands"),
		traits(Skill, 0, "Athletics: climbing, jumping, swimming and throwing; Computer: searching, programming and hacking; "+
			"Driving: chases and stunts at the wheel; Empathy: winning trust and calming people; "+
			"Expression: art, writing and performance; Fighting: fists, blades and clubs; Guns: firearms; "+
			"Humanities: history, religion and society; Ideas: hunches and seeing patterns; Listen: catching faint sounds; "+
			"Medicine: treating wounds and illness; Memory: recalling details; Occult: rites, symbols and strange lore; "+
			"Persuade: talking people round; Plants/Animals: knowing and handling living things; "+
			"Psychotherapy: treating troubled minds; Reflexes: reacting fast; Repair: building and mending; "+
			"Research: libraries and archives; Science: physics, chemistry and their kin; Security: locks, safes and alarms; "+
			"Sense Motive: telling what someone is hiding; Spot Hidden: seeing clues; Stealth: going unnoticed; "+
			"Streetwise: getting by in the city; Wilderness: getting by in the wild"),
		traits(Advantage, 0, "Assistant: a helper in one's service; Authority: a badge or a title; "+
			"Contacts: people who can get things; Faith: extra dice for Willpower or Luck, once a chapter; "+
			"Fame: being recognised; Friends: one loyal ally a dot; Languages: one foreign tongue a dot; Money: income and savings"),
		traits(Gauge, 0, "Sanity; Wounds; Max Wounds; Temporary; Defence; Initiative; Armor; Resistance"),
		traits(Gauge, 1, "Attacks"),
		traits(Flag, 0, "Stable; Dead; Insane; Prayed; Improved"),
	),
}

var aliases = map[System]map[string]string{
	CoC: {
		"strength": "STR", "constitution": "CON", "dexterity": "DEX", "appearance": "APP", "power": "POW",
		"size": "SIZ", "intelligence": "INT", "education": "EDU", "fighting": "Brawl", "fightingbrawl": "Brawl",
		"firearmshandgun": "Handgun", "firearmsrifleshotgun": "Rifle/Shotgun", "shotgun": "Rifle/Shotgun",
		"craft": "Art/Craft", "mythos": "Cthulhu Mythos", "languageown": "Own Language", "armour": "Armor",
		"majorwound": "Major", "dailyloss": "Lost", "hitpoints": "HP",
	},
	OneTwoThree: {"computers": "Computer", "animals": "Plants/Animals", "defense": "Defence", "armour": "Armor", "woundboxes": "Max Wounds"},
}

// Traits lists what the system names, in the order of its character sheet.
func (s System) Traits() []Trait { return catalogue[s] }

// Names lists the system's traits of the given classes.
func (s System) Names(classes ...Class) (names []string) {
	for _, t := range catalogue[s] {
		if slices.Contains(classes, t.Class) {
			names = append(names, t.Name)
		}
	}
	return names
}

// Trait describes a trait by its exact name. Any that the system lacks is a skill, with
// the base of the broad skill that it narrows, or else 1.
func (s System) Trait(name string) Trait {
	for _, t := range catalogue[s] {
		if t.Name == name {
			return t
		}
	}
	broad, _ := s.speciality(name)
	return Trait{Name: name, Class: Skill, Base: max(broad.Base, weaponSkills[name], 1)}
}

// broadSkills are those that are learnt one field at a time.
var broadSkills = []string{"Art/Craft", "Language", "Pilot", "Science", "Survival"}

// speciality splits a name such as "Language (Latin)". Any other has no field.
func (s System) speciality(name string) (broad Trait, field string) {
	before, after, found := strings.Cut(name, "(")
	if !found || s != CoC {
		return Trait{}, ""
	}
	matches := syntax.Match(before, broadSkills)
	if len(matches) != 1 {
		return Trait{}, ""
	}
	return s.Trait(matches[0]), strings.TrimSpace(strings.TrimSuffix(after, ")"))
}

// ErrNoTrait marks a name that fits no trait, as against several.
var ErrNoTrait = errors.New("no trait")

// Spelled returns the trait that text spells in full, among the system's and those added.
func (s System) Spelled(text string, added []string) (string, bool) {
	want := syntax.Fold(text)
	for _, name := range slices.Concat(s.Names(Attribute, Skill, Advantage, Gauge, Flag), added) {
		if syntax.Fold(name) == want {
			return name, true
		}
	}
	name, ok := aliases[s][want]
	return name, ok
}

// FindTrait returns the trait that text spells or alone begins. A speciality is
// known whether or not it has been added, and once added, by its field alone.
func (s System) FindTrait(text string, added []string) (string, error) {
	if name, ok := s.Spelled(text, added); ok {
		return name, nil
	}
	rolled, others := append(s.Names(Attribute, Skill, Advantage), added...), s.Names(Gauge, Flag)
	matches := syntax.Match(text, rolled)
	if len(matches) == 0 {
		matches = syntax.Match(text, others)
	}
	if len(matches) == 0 {
		matches = slices.DeleteFunc(slices.Clone(added), func(name string) bool {
			_, field := s.speciality(name)
			return field == "" || syntax.Fold(field) != syntax.Fold(text)
		})
	}
	switch len(matches) {
	case 0:
		if _, field := s.speciality(text); field != "" || s == CoC && weaponSkills[text] > 0 {
			return text, CheckSkill(text)
		}
		return "", fmt.Errorf("%w %q; %s", ErrNoTrait, text, syntax.Suggest(text, append(rolled, others...), "HELP sheets says what a sheet holds"))
	case 1:
		return matches[0], nil
	}
	return "", fmt.Errorf("%q could be %s; type more of it", text, syntax.List(matches, "or"))
}

// Bounds gives the least and the most that a sheet may hold for a trait.
func (s System) Bounds(name string) (least, most int) {
	switch class := s.Trait(name).Class; {
	case class == Flag:
		return 0, 1
	case name == "Build":
		return -2, MaxSkill
	case s == OneTwoThree && class != Gauge:
		return 0, MaxPool
	}
	return 0, MaxSkill
}
