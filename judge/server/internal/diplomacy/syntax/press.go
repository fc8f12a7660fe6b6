package syntax

import (
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders/typed"
)

// OpensPress reports whether the lines after this one are the text of press.
func OpensPress(commands *command.Set, line string) bool {
	_, ok := readPress(commands, strings.TrimSpace(line), nil)
	return ok
}

var endPress = regexp.MustCompile(`(?i)^\s*end[ _-]*(press|broadcast)[:,.!\s]*$`)

// ClosesPress reports whether the line is ENDPRESS.
func ClosesPress(line string) bool { return endPress.MatchString(line) }

func isColour(word string) bool {
	return slices.Contains([]string{"white", "grey", "gray", "anonymous", "+grey", "+gray", "+white"}, bare(word))
}

// readPress recognises the first line of press. It accepts a botched one too,
// since the text below it must not be taken for orders.
func readPress(commands *command.Set, text string, below []hosted.Line) (Statement, bool) {
	head, first, _ := strings.Cut(text, ":")
	if strings.HasSuffix(strings.ToLower(head), " to") { // PRESS TO: Yig
		head, first, _ = strings.Cut(head+" "+first, ":")
	}
	words := strings.Fields(strings.TrimRight(head, ".!"))
	if len(words) > 1 && isColour(words[0]) {
		words[0], words[1] = words[1], words[0]
	}
	if len(words) == 0 || len(words[0]) < 4 || ClosesPress(text) || len(words) > 1 && strings.EqualFold(words[1], "log") {
		return Statement{}, false
	}
	near := typed.Nearest(words[0], []string{"PRESS", "BROADCAST"})
	if len(near) == 0 {
		return Statement{}, false
	}
	exact := strings.EqualFold(words[0], near[0])
	closed := slices.ContainsFunc(below, func(l hosted.Line) bool { return ClosesPress(l.Text) })
	if meant := addressed(near[0], words[1:]) || exact && (closed || stressed(words)); !meant {
		return Statement{}, false
	}
	s := Statement{Line: hosted.Line{Text: text}, Spec: commands.Named(near[0]), Args: strings.Join(words[1:], " ")}
	if first = strings.TrimSpace(first); first != "" {
		s.Body = []string{first}
	}
	if !exact {
		s.Err = hosted.Mistake("no command " + strings.ToUpper(words[0]) + "; did you mean " + near[0] + "?")
	}
	return s, true
}

// addressed reports whether the words after PRESS or BROADCAST start as the command's would.
func addressed(name string, words []string) bool {
	words = slices.DeleteFunc(List(strings.Join(words, " ")), isColour)
	if len(words) == 0 {
		return name == "BROADCAST"
	}
	hasTo := strings.EqualFold(words[0], "to")
	if hasTo {
		if words = words[1:]; len(words) == 0 || len(words) <= 2 && !hasSmallTalk(words) && !strings.EqualFold(words[0], "unsubscribe") {
			return true
		}
	}
	for _, variant := range []board.Variant{board.Cthulhoid, board.Standard} {
		if _, err := Power(variant.Roster(nil), words[0]); err == nil && (hasTo || len(words[0]) > 2 && !hasSmallTalk(words)) {
			return true
		}
	}
	return IsGM(words[0]) || isEveryone(words[0]) && (hasTo || len(words) == 1)
}

func isEveryone(word string) bool {
	return slices.Contains([]string{"all", "everyone", "everybody"}, bare(word))
}

// withMaster reports whether a word is njudge's run of initials with the GM's M among them, as in FGM.
func withMaster(roster board.Roster, word string) bool {
	others := strings.Replace(word, "m", "", 1)
	_, isRun := initials(roster, others)
	match := notation.MatchPower(roster, word)
	return others != word && isRun && match.Power == board.Nobody && len(match.Near) == 0
}

// takeBody moves the text of press into s, and returns how many lines it used.
func (s *Statement) takeBody(below []hosted.Line) int {
	for i, line := range below {
		if ClosesPress(line.Text) {
			return i + 1
		}
		s.Body = append(s.Body, line.Text)
	}
	s.Open = true
	return len(below)
}

var passwordLine = regexp.MustCompile(`(?i)^([\s>]*(?:sign ?on +\S+|set +password)) +\S+\s*$`)

// PressText joins the lines of press. A sign-on that strayed into it loses its password.
func PressText(lines []string) string {
	kept := make([]string, len(lines))
	for i, line := range lines {
		kept[i] = passwordLine.ReplaceAllString(strings.TrimRight(line, " \t"), "$1 ...")
	}
	return strings.Trim(strings.Join(kept, "\n"), "\n")
}

// Envelope is what the first line of press asks for.
type Envelope struct {
	White, Grey bool // at most one; neither leaves it to the game's setting
	GM          bool
	Thread      bool // to the sender of the press that is answered, and all who got it
	// Everyone is a broadcast. With it, Powers are those left out.
	Everyone bool
	Powers   []board.Power
}

// ReadEnvelope reads the arguments of PRESS or BROADCAST.
func ReadEnvelope(roster board.Roster, s Statement) (Envelope, error) {
	var e Envelope
	var named []string
	var except bool
	for _, word := range List(s.Args) {
		switch plain := bare(word); {
		case isColour(word):
			white := strings.HasSuffix(plain, "white")
			e.White, e.Grey = e.White || white, e.Grey || !white
		case plain == "to":
		case plain == "thread":
			e.Thread = true
		case plain == "fake":
			return e, hosted.Mistake("this judge sends no fake press; GREY hides the sender")
		case isEveryone(word):
			e.Everyone = true
		case e.Everyone && (plain == "but" || plain == "except"):
			except = true
		case IsGM(word) && !except:
			e.GM = true
		case !except && withMaster(roster, plain):
			e.GM, named = true, append(named, strings.Split(strings.Replace(plain, "m", "", 1), "")...)
		default:
			named = append(named, word)
		}
	}
	var err error
	e.Powers, err = Powers(roster, strings.Join(named, " "))
	nobody := len(e.Powers) == 0 && !e.GM && !e.Thread
	e.Everyone = e.Everyone || nobody && s.Spec.Name == "BROADCAST"
	switch {
	case err != nil:
		return e, err
	case e.White && e.Grey:
		return e, hosted.Mistake("press is WHITE or GREY, not both")
	case e.Thread && (e.GM || e.Everyone || e.Powers != nil):
		return e, hosted.Mistake("THREAD stands alone; to choose the readers, name them all")
	case nobody && !e.Everyone:
		return e, hosted.Mistake("say who it is for, as in PRESS TO " + notation.FirstPower(roster) + " or PRESS TO GM")
	case e.Everyone && except != (len(e.Powers) > 0):
		return e, hosted.Mistake("write TO ALL, or TO ALL BUT and the powers to leave out")
	}
	return e, nil
}
