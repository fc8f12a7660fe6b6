package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

var (
	// smallTalk is the words of sentences, which no command or order uses.
	smallTalk = wordSet(`i i'm i'll me my we us our you you're your yours he she his her they them their it its it's this that
		these those the an is are was were be been am has have had do does did will would shall should can could must
		of for by any some what when which who how why so as about without here there out up`)
	pleasantries = wordSet(`hi hello hey dear greetings good thanks thank cheers regards best kind yours sincerely sorry sent
		love bye confidential confidentiality disclaimer notice important warning caution privileged legal external note`)
	farewell = regexp.MustCompile(`(?i)^(--|((best|kind|warm|many|with|all the) )*(regards|wishes|thanks|best)|thank you|cheers|` +
		`(yours )?(sincerely|faithfully|truly)|yours|sent from my .*)[,.!]*$`)
	orderWords = wordSet(`- -> s c h hold holds move moves support supports convoy convoys cast casts disband`)
	orderVerbs = wordSet(`army fleet build remove disband waive permit spells spell retreat`)
)

func bare(word string) string { return strings.ToLower(strings.Trim(word, `.,;:!?"()`)) }

func hasSmallTalk(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return smallTalk[bare(word)] })
}

// IsSentence reports whether a line talks of orders, as against starting with one.
func IsSentence(line string) bool {
	words := strings.Fields(line)
	if len(words) == 0 || orderLike(words) {
		return false
	}
	_, isUnit := board.ParseKind(words[0])
	return !isUnit && len(slices.DeleteFunc(words, func(word string) bool { return !smallTalk[bare(word)] })) > 1
}

// isPleasantry includes the powers' names, with which players head and sign their orders.
func isPleasantry(word string) bool {
	_, isPower := board.ParsePower(bare(word))
	return isPower || pleasantries[bare(word)]
}

// orderLike spares most orders the search for a misspelt command.
func orderLike(words []string) bool {
	unitCode := strings.ContainsAny(words[0], "/#") // as in 2A/F or F#2
	return unitCode || orderVerbs[bare(words[0])] || len(words) > 1 && orderWords[bare(words[1])]
}

func shouted(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsUpper(r) && r != ':' })
}

func titled(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return unicode.IsUpper(first) && !unicode.IsUpper(second)
}

// stressed reports whether the first word is in capitals, other than as part of a sentence that all is.
func stressed(words []string) bool {
	line := strings.Join(words, " ")
	return shouted(words[0]) && (!hasSmallTalk(words) || line != strings.ToUpper(line))
}

// chatty reports whether what follows a command's word makes a sentence of it.
func chatty(spec *command.Spec, args string) bool {
	words := strings.Fields(args)
	switch {
	case slices.Contains(fillers, strings.ToLower(args)), spec.Name == "HELP" && strings.EqualFold(args, "me"):
		return false
	case spec.Name == "IF" || spec.Name == "ELSE" || strings.Contains(args, "@") && spec.Who == command.GM:
		return hasSmallTalk(words)
	}
	return hasSmallTalk(words) || len(words) > 7 || strings.HasSuffix(args, "?")
}

// heading reports whether a line such as "Orders:" only introduces what follows.
func heading(spec *command.Spec, text string) bool {
	return strings.HasSuffix(text, ":") && !slices.Contains([]string{"PHASE", "IF", "ELSE"}, spec.Name)
}

// A lead is what the lines above tell of the next one.
type lead struct {
	previous  string // the line just above, unless it was a command
	begun     bool
	signature bool
}

// wrappedWidth is the shortest line that a mail program is likely to have broken.
const wrappedWidth = 50

func (c *lead) read(commands *command.Set, text string) Statement {
	s := parse(commands, text)
	first, _ := utf8.DecodeRuneInString(text)
	midSentence := len(c.previous) >= wrappedWidth && !strings.ContainsAny(c.previous[len(c.previous)-1:], ".!?:") &&
		unicode.IsLower(first) && hasSmallTalk(strings.Fields(c.previous))
	s.Aside = midSentence || c.signature
	if !s.Aside || s.Spec == nil {
		return s
	}
	// Here a command must stand out to act.
	words := strings.Fields(text)
	isSet := strings.EqualFold(words[0], "set") && (!midSentence || !strings.HasSuffix(text, "."))
	if isSet || stressed(words) || slices.Contains([]string{"PHASE", "IF", "ELSE", "ENDIF"}, s.Spec.Name) && !midSentence {
		s.Aside = s.Err != nil
		return s
	}
	return Statement{Line: s.Line, Aside: true}
}

func (c *lead) pass(s Statement) {
	c.signature = c.signature || c.begun && s.Spec == nil && len(s.Line.Text) < wrappedWidth && farewell.MatchString(s.Line.Text)
	c.begun, c.previous = c.begun || !isPleasantry(strings.Fields(s.Line.Text)[0]), ""
	if s.Spec == nil {
		c.previous = s.Line.Text
	}
}
