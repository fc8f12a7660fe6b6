// Package command describes mail commands: how each is spelt, who may give it
// and when, and what HELP says of it. The service, games and campaigns each keep
// a table of rows, a row being a Spec and the function that carries it out.
package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Spec is all that is known of a command, but for what it does.
type Spec struct {
	Name string
	Args string // as HELP shows them; empty if it takes none
	// Also lists other spellings, and Off those that undo it. Spaces in them are optional.
	Also, Off []string
	Who       Who
	When      When // 0 is always
	// Most is how often one message may give it, if not the usual 30 times.
	Most int
	// Costly marks one that may be slow or write a lot, and so is refused once the message's budget is spent.
	Costly bool
	// Guarded marks one for which a subject's tag is not proof enough.
	Guarded bool
	// Heading is what HELP lists it under.
	Heading, Help, Example string
	// End lists the markers that end the free text below it. With Inline, one in capitals may end a line of that text.
	End    []string
	Inline bool
	// Check, if there is one, tries Args without carrying it out, so that a line that was broken in two can be mended.
	Check func(args string) error
	// Service marks a command that is carried out before a table sees the message.
	Service bool
}

// ByGrammar is the Args of a command that a table's grammar reads.
const ByGrammar = "..."

// The headings that the service's commands share with a game's.
const (
	Entering = "Entering a game"
	Personal = "Your seat"
)

// Usage is the command with its arguments.
func (s *Spec) Usage() string { return strings.TrimSpace(s.Name + " " + s.Args) }

// NeedsNothing reports whether the command may stand alone.
func (s *Spec) NeedsNothing() bool { return s.Args == "" || s.Args[0] == '[' }

// Sample is the example, or the bare command if that is all there is to it.
func (s *Spec) Sample() string { return cmp.Or(s.Example, s.Name) }

// Allows reports whether the command may be given at that stage.
func (s *Spec) Allows(stage When) bool { return s.When == 0 || s.When&stage != 0 }

// CutEnd reports whether a line ends the command's free text, and gives what
// stands before the marker. On the opening line, the marker may be in any case.
func (s *Spec) CutEnd(line string, opening bool) (before string, found bool) {
	line = strings.TrimRightFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '.' || r == '!' })
	before = line
	for range 2 { // a marker is one word or two
		before = strings.TrimRightFunc(strings.TrimRightFunc(before, func(r rune) bool { return !unicode.IsSpace(r) }), unicode.IsSpace)
		marker := strings.Join(strings.Fields(line[len(before):]), " ")
		inPlace := before == "" || s.Inline && (opening || marker == strings.ToUpper(marker))
		if inPlace && slices.ContainsFunc(s.End, func(end string) bool { return squeeze(end) == squeeze(marker) }) {
			return before, true
		}
	}
	return "", false
}

// Page is the command's page of help, unwrapped. Whom words who may give it.
func (s *Spec) Page(whom string) string {
	return fmt.Sprintf("%s\n\n%s\n\nFor %s. Example:\n\n    %s\n",
		s.Usage(), s.Explain("%s"), whom, strings.ReplaceAll(s.Sample(), "\n", "\n    "))
}

// Explain is Help and the command's opposite, which is written with the given format.
func (s *Spec) Explain(format string) string {
	if s.Off == nil {
		return s.Help
	}
	return s.Help + " Its opposite is " + fmt.Sprintf(format, s.Off[0]) + "."
}

// Who is a set of those who may give a command.
type Who uint8

// The parts that a sender can play.
const (
	Stranger  Who = 1 << iota // has not signed on
	Observer                  // follows the game
	Player                    // holds a seat, or is a GM who has used BECOME
	Organiser                 // a GM who plays, and so may see no secret
	Referee                   // a GM who does not play, or a Keeper

	GM     = Organiser | Referee
	Member = Observer | Player | GM
	Anyone = Stranger | Member
)

// Has reports whether w holds any of the given parts.
func (w Who) Has(parts Who) bool { return w&parts != 0 }

// String says who the set is in a game, for "PAUSE is for the GM".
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

// When is a set of the stages of a game. A campaign is Playing until it is closed.
type When uint8

// The stages.
const (
	Recruiting When = 1 << iota
	Playing
	Over

	Live = Recruiting | Playing
)
