package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders/typed"
)

const mentionsOrder = "was read as prose. If it holds an order or a command, send that on a line of its own."

// Line reads one line that stands alone.
func (r Reader) Line(line string) Statement {
	s := Statement{Line: hosted.Line{Text: strings.TrimSpace(line)}}
	s.Text = s.Line.Text
	if r.Grammar != nil {
		s.Text = r.Grammar.Expand(s.Text)
	}
	words := strings.Fields(s.Text)
	if len(words) == 0 {
		return s
	}
	found, n := r.Commands.Find(strings.Fields(strings.TrimRight(s.Text, ".!;")))
	if taken := s; n > 0 && taken.takeCommand(found, words, n) && !r.onlyRemarks(taken, words[n-1]) {
		return taken
	}
	s.Fit = r.try(s.Text)
	if s.Fit == Botched && r.isSentence(s.Text) {
		s.Doubtful, s.Warning = true, mentionsOrder
	} else if s.Fit == None && n == 0 {
		s.guess(r.Commands, words)
	}
	return s
}

// onlyRemarks reports whether a command's word is only part of a remark on an
// order, as in "Edit: A Lvp - Wal" and "If he has not written: A Lvp - Wal".
func (r Reader) onlyRemarks(s Statement, word string) bool {
	if s.Rest == "" || s.Spec.Args == command.ByGrammar {
		return false
	}
	return (strings.ContainsAny(word, ":,") || s.Err != nil || s.Doubtful) && r.try(s.Text) == Whole || s.Doubtful && typed.SmallTalk(s.Rest) > 0 && r.try(s.Text) == Botched
}

var (
	fillers   = []string{"now", "please", "game", "the game", "on", "yes", "true", "required"}
	linking   = regexp.MustCompile(`(?i)^(a|and|at|from|if|in|on|to|with)\W*$`)
	negations = []string{"off", "no", "false", "none", "cancel"}
)

// takeCommand settles what can be settled without a table. It reports false for a heading, such as "Orders:".
func (s *Statement) takeCommand(found command.Spelling, words []string, n int) bool {
	spec, everyday := found.Spec, !strings.Contains(found.Text, " ") && !stressed(words)
	if n == len(words) && strings.HasSuffix(s.Text, ":") && spec.End == nil && !strings.Contains(spec.Args, "condition") && everyday {
		return false
	}
	s.Spec, s.Spelt, s.Off = spec, found.Text, found.Off
	s.Rest = strings.TrimLeft(strings.Join(words[n:], " "), ":= ")
	s.Args = strings.TrimRight(s.Rest, ".!;")
	switch plain := strings.ToLower(s.Args); {
	case spec.Service:
		s.Line.Text = spec.Name + " ..."
	case spec.Args == "text":
		s.Args, s.Off = s.Rest, s.Off || slices.Contains(negations, plain)
	case spec.Off != nil && slices.Contains(negations, plain):
		s.Off, s.Args = !s.Off, ""
	case spec.Args == "" && slices.Contains(fillers, plain), plain == "please":
		s.Args = ""
	case spec.Args == "" && s.Args != "":
		s.Err = hosted.Refuse("nothing may follow %s; put it on a line of its own", found.Text)
	}
	s.Doubtful = everyday && s.soundsLikeSentence()
	return true
}

// soundsLikeSentence judges a line that starts with a command's word, such as "Check the door".
func (s *Statement) soundsLikeSentence() bool {
	const mostWords = 7
	head, _, _ := strings.Cut(s.Rest, ":")
	first, _, _ := strings.Cut(s.Rest, " ")
	switch {
	case linking.MatchString(first):
		return true
	case s.Spec.Service: // any word may be a password
		return typed.SmallTalk(first) > 0 || len(strings.Fields(s.Rest)) > 4
	case typed.SmallTalk(head) > 0, len(strings.Fields(head)) > mostWords:
		return true
	case strings.ContainsAny(s.Rest, "0123456789@"):
		return false
	case s.Rest != "" && head == s.Rest && strings.TrimRight(head, ".,?!") != head:
		return true
	}
	// Other spellings are everyday words, and so are the commands that need nothing after them.
	return titled(s.Text) && (s.Spelt != s.Spec.Name || s.Spec.NeedsNothing() && s.Args != "")
}

// isSentence reports whether a botched line talks of orders, as against starting with one or hedging one.
func (r Reader) isSentence(text string) bool {
	const opening, long = 3, 7
	words, talk := strings.Fields(text), typed.SmallTalk(text)
	if talk == 0 || talk == 1 && len(words) < long || r.try(strings.Join(words[:min(opening, len(words))], " ")) != None {
		return false
	}
	return !r.endsInOrder(text)
}

// endsInOrder reports whether punctuation sets off an order at the end of a line.
func (r Reader) endsInOrder(text string) bool {
	at := strings.LastIndexAny(text, ":,")
	return at >= 0 && r.try(text[at+1:]) == Whole
}

// guess decides whether a line that starts with no command was meant as one.
func (s *Statement) guess(commands *command.Set, words []string) {
	const mostWords = 12
	first := strings.TrimSuffix(words[0], ":")
	if len(words) > mostWords || len(first) < 3 || strings.ContainsFunc(first, isNoLetter) ||
		typed.SmallTalk(first) > 0 || typed.SmallTalk(s.Text) > 0 && !stressed(words) {
		return
	}
	name, isSet := strings.ToUpper(first), strings.EqualFold(first, "set")
	if isSet && len(words) > 1 {
		name += " " + strings.ToUpper(words[1])
	}
	switch near := commands.Nearest(words); {
	case len(near) > 0:
		s.Err = hosted.Refuse("no command %s; did you mean %s?", name, wording.Series(near, "or"))
		s.Meant = near[0]
		s.Doubtful = !strings.Contains(s.Meant, " ") && !strings.ContainsAny(s.Text, "0123456789") && titled(first)
		if commands.Named(s.Meant).Service {
			s.Line.Text = name + " ..."
		}
	case isSet:
		s.Err = hosted.Refuse("no command %s; HELP SET lists the settings", name)
	case shouted(first) && first == words[0] && len(first) > 4 && len(words) <= 4:
		s.Err = hosted.Refuse("no command %.40s; HELP lists them", name)
	}
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

func shouted(word string) bool { return word == strings.ToUpper(word) && word != strings.ToLower(word) }

func titled(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return unicode.IsUpper(first) && !unicode.IsUpper(second)
}

// stressed reports whether the first word is in capitals, other than as part of a sentence that all is.
func stressed(words []string) bool {
	line := strings.Join(words, " ")
	return shouted(words[0]) && (!shouted(line) || typed.SmallTalk(line) == 0)
}
