// Package syntax reads what is written to a game of Diplomacy: its commands and
// their arguments. Every error that it gives is a hosted.Mistake.
package syntax

import (
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

// Statement is a line of a message, or a block of press.
type Statement struct {
	// Line is safe to echo: what may be a password has been cut from it.
	Line hosted.Line
	// Spec is nil for a line that is orders or prose, which only the order grammar can tell.
	Spec *command.Spec
	Args string
	Off  bool     // it was one of Spec.Off
	Body []string // the text of press
	Open bool     // the press had no ENDPRESS

	// Err says what is wrong with a botched command. With no Spec, it applies only if the line is no order.
	Err error
	// Meant is the command that a misspelt line is nearest to.
	Meant string
	// Doubtful marks a line that is more likely prose than a mistake, should it fail.
	Doubtful bool
	// Aside marks a line in a signature or in mid-sentence, which is prose if it fails.
	Aside bool
}

// Read sorts a message's lines into commands and the rest. Empty lines are dropped.
func Read(commands *command.Set, lines []hosted.Line) []Statement {
	var all []Statement
	var context lead
	for i := 0; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i].Text)
		if text == "" {
			context.previous = ""
			continue
		}
		s, isPress := readPress(commands, text, lines[i+1:])
		if !isPress {
			s = context.read(commands, text)
		}
		s.Line.Number = lines[i].Number
		if isPress {
			i += s.takeBody(lines[i+1:])
		}
		context.pass(s)
		all = append(all, s)
	}
	return all
}

// Parse reads one line that stands alone.
func Parse(commands *command.Set, text string) Statement {
	if s, ok := readPress(commands, strings.TrimSpace(text), nil); ok {
		return s
	}
	return parse(commands, strings.TrimSpace(text))
}

var (
	// njudge sets press with words of its own: SET GREY, SET NO PARTIAL.
	oldPressSetting = regexp.MustCompile(`(?i)^set +((?:no ?)?(?:white|gr[ae]y|partial|observers?|all ?press)\b.*)$`)
	elseIf          = regexp.MustCompile(`(?i)^(elif|elsif|elseif)\b`)
	setUp           = regexp.MustCompile(`(?i)^set[ -]*up`)
	fillers         = []string{"now", "please", "game", "the game", "on", "yes", "true", "required"}
	negations       = []string{"off", "no", "false", "none", "cancel"}
)

func parse(commands *command.Set, text string) Statement {
	s := Statement{Line: hosted.Line{Text: text}}
	if text == "" || setUp.MatchString(text) {
		return s
	}
	if text[0]|' ' == 's' || text[0]|' ' == 'e' {
		text = elseIf.ReplaceAllString(oldPressSetting.ReplaceAllString(text, "SET PRESS $1"), "ELSE IF")
	}
	words := strings.Fields(strings.TrimRight(text, ".!;"))
	found, n := commands.Find(words)
	if n == 0 {
		s.guess(commands, words)
		return s
	}
	args := strings.TrimLeft(strings.Join(words[n:], " "), ":= ")
	if found.Spec.Name == "SET COMMENT" {
		args = strings.Join(strings.Fields(text)[n:], " ")
	}
	weak := !strings.Contains(found.Text, " ") && !stressed(words)
	if weak && (chatty(found.Spec, args) || heading(found.Spec, text)) {
		return s
	}
	s.Spec, s.Args, s.Off = found.Spec, args, found.Off
	s.checkArgs(weak, found.Text)
	return s
}

// checkArgs settles what can be settled without a game.
func (s *Statement) checkArgs(weak bool, spelt string) {
	plain := strings.ToLower(s.Args)
	switch {
	case s.Spec.Service:
		s.Line.Text, s.Args, s.Doubtful = s.Spec.Name+" ...", "", weak
		s.Err = hosted.Refuse("write %s on a line of its own, outside any press", s.Spec.Usage())
	case s.Spec.Name == "PRESS" || s.Spec.Name == "BROADCAST":
		s.Doubtful, s.Err = true, hosted.Refuse("write %s, then the text, then ENDPRESS", s.Spec.Usage())
	case s.Spec.Off != nil && slices.Contains(negations, plain) && s.Spec.Name != "SET PRESS":
		s.Off, s.Args = !s.Off, ""
	case s.Spec.Args == "" && slices.Contains(fillers, plain), plain == "please":
		s.Args = ""
	case s.Spec.Args == "" && s.Args != "":
		s.Doubtful, s.Err = weak, hosted.Refuse("nothing may follow %s; put it on a line of its own", spelt)
	default:
		// Other spellings are everyday words, and so are the commands that need no argument.
		s.Doubtful = weak && s.Spec.Name != "PHASE" && s.Spec.Name != "IF" && titled(s.Line.Text) &&
			(spelt != s.Spec.Name || s.Args != "" && !strings.ContainsAny(s.Args, "0123456789@") && s.Spec.Who != command.GM)
	}
}

// guess decides whether a line that starts with no command was meant as one.
func (s *Statement) guess(commands *command.Set, words []string) {
	const mostWords = 12
	if len(words) == 0 || len(words) > mostWords || len(words[0]) < 3 || isPleasantry(words[0]) {
		return
	}
	isSet := strings.EqualFold(words[0], "set")
	if hasSmallTalk(words) && !stressed(words) || !isSet && orderLike(words) {
		return
	}
	name := strings.ToUpper(words[0])
	if isSet && len(words) > 1 {
		name += " " + strings.ToUpper(words[1])
	}
	switch near := commands.Nearest(words); {
	case len(near) > 0:
		s.Err = hosted.Refuse("no command %s; did you mean %s?", name, strings.Join(near, " or "))
		s.Meant, s.Doubtful = near[0], !strings.Contains(near[0], " ") && titled(words[0])
		if commands.Named(near[0]).Service {
			s.Line.Text = name + " ..."
		}
	case isSet:
		s.Err = hosted.Mistake("no command " + name + "; HELP SET lists the settings")
	case shouted(words[0]) && len(words[0]) > 4 && len(words) <= 4:
		s.Err = hosted.Mistake("no command " + name + "; HELP lists them")
	}
}
