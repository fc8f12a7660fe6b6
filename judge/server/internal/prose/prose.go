// Package prose decides what each line of a message is, for the service, games
// and campaigns alike. A line ends in one of three ways:
//
//   - It is done, if it is a command in the table or an order in the Grammar, and works.
//   - It is asked about, if it looks like one and does not work.
//   - It is prose, if it looks like neither, or fails and sounds like a sentence.
//
// line.go reads one line, join.go settles which lines belong together, and
// block.go keeps free text whole. shape.go is for the mail reader, which has to
// ask before the game is known. The English words are those of package typed.
package prose

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders/typed"
)

// A Reader reads for one table of commands.
type Reader struct {
	Commands *command.Set
	// Grammar is nil where there are only commands.
	Grammar Grammar
}

// A Grammar is what a game or a campaign reads beside its table of commands. It changes nothing.
type Grammar interface {
	// Expand spells out a line's shorthand, as "PHASE Fall 1901" for "Fall 1901".
	Expand(line string) string
	// Try says how far a line reads.
	Try(line string) Fit
	// Continues reports whether a line is an item under the heading, and the items, above it.
	Continues(above, line string) bool
}

// A Fit is how far a line reads.
type Fit int

// The fits.
const (
	None    Fit = iota // it is no attempt
	Botched            // it is an attempt, with something wrong
	Whole
)

// A Statement is a line of a message, with the lines that belong to it.
type Statement struct {
	// Line is as it was typed, but for what may be a password. Text is the line
	// expanded, with a line break before each of a heading's items.
	Line hosted.Line
	Text string

	// Spec is the command that it starts with, and Spelt the spelling.
	Spec  *command.Spec
	Spelt string
	Off   bool // it was one of Spec.Off
	// Rest follows the spelling. Args is Rest without a full stop or a "please".
	Rest, Args string
	// Body is the free text below a command that has an End, and Open says that the End was missing.
	Body []hosted.Line
	Open bool

	// Fit is the Grammar's, for a line with no Spec.
	Fit Fit
	// Err is a mistake that shows without carrying the line out, and Meant the command that a slip is nearest to.
	Err   error
	Meant string
	// Doubtful marks a line that is prose if it fails.
	Doubtful bool
	// Disowns marks a line that, unless it is done, sets a condition on the orders below it or takes them back.
	Disowns bool
	// Warning is for the reply, should the line end as prose.
	Warning string
}

// Implied reports whether the line only stands for its command.
func (s Statement) Implied() bool { return s.Spec != nil && !s.Spec.Service && s.Text != s.Line.Text }

// IsProse reports whether there is nothing to try.
func (s Statement) IsProse() bool { return s.Spec == nil && s.Fit == None && s.Err == nil }

// An Outcome is how a line ends.
type Outcome int

// The outcomes.
const (
	Done Outcome = iota
	Asked
	Prose
)

// Settle carries a statement out with do, and tells the sender if it is asked about.
// The error is any that do gives and is not a hosted.Mistake.
func (s Statement) Settle(reply *hosted.Reply, do func() error) (Outcome, error) {
	err := s.Err
	if err == nil && !s.IsProse() {
		err = do()
		if !hosted.IsMistake(err) {
			return Done, err
		}
	}
	if err != nil && !s.Doubtful {
		reply.Fail(s.Line, err.Error())
		return Asked, nil
	}
	if s.Warning != "" {
		reply.Warn(fmt.Sprintf("Line %d %s", s.Line.Number, s.Warning))
	}
	return Prose, nil
}

// Read yields a message's statements. Each is read only once the one above has been dealt with.
func (r Reader) Read(lines []hosted.Line) iter.Seq[Statement] {
	return func(yield func(Statement) bool) {
		var above Statement
		cutOff := false
		for len(lines) > 0 {
			if isBlank(lines[0]) {
				lines = lines[1:]
				continue
			}
			s, taken := r.next(lines)
			below := lines[taken:]
			if above.Text != "" && r.isSignature(s, above, below) {
				s = Statement{Line: s.Line, Text: s.Text}
			}
			if s.hangsOn(above) {
				s.Err = hosted.Refuse("not done, since line %d seems to set a condition on it. If you mean it, send it without that line", above.Line.Number)
			}
			if first, _ := utf8.DecodeRuneInString(s.Text); above.Fit == Whole && s.IsProse() && unicode.IsLower(first) && typed.Hedges(s.Text) {
				s.Warning = "was read as prose, and sets no condition on the line above it."
			}
			if cutOff && s.IsProse() && !s.Line.Footer {
				s.Warning = "was read as prose, and not as the end of the line above it."
			}
			cutOff = s.Spec != nil && s.Body == nil && len(below) > 0 && isFull(lines[taken-1].Text, below[0].Text)
			above, lines = s, below
			if !yield(s) {
				return
			}
		}
	}
}

// isSignature reports whether a statement is one last word that does not read, as the names Edith and Chase do not.
func (r Reader) isSignature(s, above Statement, below []hosted.Line) bool {
	switch {
	case strings.ContainsFunc(s.Text, isNoLetter), r.try(s.Text) == Whole:
		return false
	case s.Spec != nil && (s.Spec.Args != command.ByGrammar || !titled(s.Text)):
		return false
	case s.Spec == nil && (above.Fit == None || s.Meant != "" && r.Commands.Named(s.Meant).NeedsNothing()):
		return false // one word may be a slip for a whole command
	}
	return !slices.ContainsFunc(below, func(l hosted.Line) bool { return !isBlank(l) && !l.Footer })
}

// next reads the statement that lines start with, and gives how many it took.
func (r Reader) next(lines []hosted.Line) (s Statement, taken int) {
	s, taken = r.Block(lines)
	if taken == 0 {
		s, taken = r.joined(lines)
		if s.Spec != nil && (s.Doubtful || s.Spec.End != nil) && s.Spec.Args != command.ByGrammar && r.try(s.Text) != None {
			s.Warning = mentionsOrder // "Try F Lon - Eng"
		}
		if s.Spec != nil && s.Spec.End != nil {
			s = Statement{Line: s.Line, Text: s.Text, Warning: s.Warning} // "Say hello to Ann"
		}
	}
	s.Line.Number, s.Line.Footer = lines[0].Number, lines[0].Footer
	// Under a farewell, a line acts only if it reads whole, and is never asked about.
	if lines[0].Footer && r.try(s.Text) == Whole {
		s.Doubtful, s.Warning = true, mentionsOrder
	} else if lines[0].Footer && !s.Implied() {
		s = Statement{Line: s.Line, Text: s.Text}
	}
	// A condition that names provinces looks like a botched order: "Unless Russia moves to Galicia".
	heads := s.Spec == nil && s.Fit != Whole && (strings.HasSuffix(s.Text, ":") || opensCondition(s.Text) && !r.endsInOrder(s.Text))
	s.Disowns = (s.IsProse() || s.Doubtful || heads) && typed.Disowns(s.Text)
	return s, taken
}

func opensCondition(text string) bool {
	words := strings.Fields(text)
	opening := strings.TrimSuffix(strings.Join(words[:min(2, len(words))], " "), ":")
	return typed.Hedges(opening) && typed.Disowns(opening)
}

// hangsOn reports whether a command that changes something stands right under a condition, as in "If I lose London:", "RESIGN".
func (s Statement) hangsOn(above Statement) bool {
	return above.Disowns && strings.HasSuffix(above.Text, ":") && opensCondition(above.Text) &&
		s.Spec != nil && s.Spec.End == nil && !s.Implied() && !s.Spec.Who.Has(command.Stranger)
}

func isBlank(line hosted.Line) bool { return strings.TrimSpace(line.Text) == "" }

func (r Reader) try(text string) Fit {
	if r.Grammar == nil {
		return None
	}
	return r.Grammar.Try(text)
}
