// Package command knows the mail commands of a Diplomacy game: who may give
// each, how it may be spelt, how to tell it from prose, and what HELP says of it.
package command

import (
	"slices"
	"strings"
)

// Who is a set of those who may give a command.
type Who uint8

// The parts that a sender can play.
const (
	Stranger  Who = 1 << iota // has not signed on
	Observer                  // follows the game
	Player                    // holds a seat, or is a GM who has used BECOME
	Organiser                 // a GM who plays, and so may see no secret
	Referee                   // a GM who does not play

	GM     = Organiser | Referee
	Member = Observer | Player | GM
	Anyone = Stranger | Member
)

// When is a set of the stages of a game.
type When uint8

// The stages.
const (
	Recruiting When = 1 << iota
	Playing
	Over
)

// Spec is one row of the table of commands.
type Spec struct {
	Name string
	Args string // as HELP shows them; empty if it takes none
	Who  Who
	When When // 0 is always
	// Also lists other spellings, and Off those that undo it. Spaces in them are optional.
	Also, Off []string
	Help      string
	Example   string
	// Service marks a command that is carried out before a game sees the message.
	Service bool
}

// Group is a heading in HELP, and the commands under it.
type Group struct {
	Title    string
	Commands []*Spec
}

// All lists every command.
func All() []*Spec {
	var all []*Spec
	for _, group := range groups {
		all = append(all, group.Commands...)
	}
	return all
}

// Usage is the command with its arguments.
func (s *Spec) Usage() string { return strings.TrimSpace(s.Name + " " + s.Args) }

// Allows reports whether the command may be given at that stage.
func (s *Spec) Allows(stage When) bool { return s.When == 0 || s.When&stage != 0 }

// String says who the set is, for "PAUSE is for the GM".
func (w Who) String() string {
	switch w {
	case Anyone:
		return "anyone"
	case Member:
		return "anyone in the game"
	case Player:
		return "players"
	case Player | Referee:
		return "players, and a GM who does not play"
	case Referee:
		return "a GM who does not play"
	}
	return "the GM"
}

// spelling is one way to write a command.
type spelling struct {
	spec *Spec
	text string
	off  bool
}

// spellings is keyed by squeeze.
var spellings = func() map[string]spelling {
	index := map[string]spelling{}
	for _, spec := range All() {
		for _, text := range slices.Concat([]string{spec.Name}, spec.Also, spec.Off) {
			index[squeeze(text)] = spelling{spec, text, slices.Contains(spec.Off, text)}
		}
	}
	return index
}()

// squeeze makes "set no_wait" and "SET NOWAIT:" the same.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _-:=,", r) {
			return -1
		}
		return r
	}, strings.ToUpper(text))
}

// longestName is the most words in any spelling.
const longestName = 4

// find returns the longest spelling that the words start with, and how many of them it took.
func find(words []string) (spelling, int) {
	for n := min(len(words), longestName); n > 0; n-- {
		if found, ok := spellings[squeeze(strings.Join(words[:n], ""))]; ok {
			return found, n
		}
	}
	return spelling{}, 0
}
