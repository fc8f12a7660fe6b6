package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders/typed"
)

const (
	narrowestWrap = 60   // the least width at which mail programs break lines
	longestLine   = 1000 // bytes, of a command or of orders
)

// isFull reports whether the next line's first word might not have fitted on this one.
func isFull(text, next string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(next), " ")
	return word != "" && utf8.RuneCountInString(strings.TrimRight(text, " ")+" "+word) > narrowestWrap
}

// joined reads a line with its items, or with what a mail program broke off it.
func (r Reader) joined(lines []hosted.Line) (Statement, int) {
	if s, taken := r.listed(lines); taken > 1 {
		return s, taken
	}
	text, taken := strings.TrimSpace(lines[0].Text), 1
	for len(text) < longestLine {
		rest := brokenOff(lines[taken-1:])
		if len(rest) == 0 {
			break
		}
		n, held := r.mend(text, rest)
		if n == 0 && !held && r.runsOn(text, lines[taken:]) {
			n = 1
		}
		if n == 0 {
			break
		}
		text, taken = text+" "+strings.Join(rest[:n], " "), taken+n
		if held {
			return Statement{Line: hosted.Line{Text: text}, Text: text, Fit: Botched, Err: hosted.Mistake(
				"your mail program may have broken this line in the middle of an order, so none of it was taken; put each order on a line of its own")}, taken
		}
	}
	s := r.Line(text)
	if taken > 1 && s.IsProse() && r.fit(lines[taken-1].Text) == Whole {
		s.Warning = mentionsOrder
	}
	return s, taken
}

// listed reads a heading with the items below it. Some mail programs put an empty line under every line.
func (r Reader) listed(lines []hosted.Line) (s Statement, taken int) {
	text := strings.TrimSpace(lines[0].Text)
	for i := 1; r.Grammar != nil && i < len(lines) && r.Grammar.Continues(text, lines[i].Text); i++ {
		text += "\n" + lines[i].Text
		if !isBlank(lines[i]) {
			taken = i + 1
		}
	}
	if taken == 0 {
		return s, 0
	}
	text = strings.TrimSpace(text)
	return Statement{Line: hosted.Line{Text: strings.TrimSpace(lines[0].Text) + " ..."}, Text: r.Grammar.Expand(text), Fit: Botched}, taken
}

// brokenOff gives the lines below the first that could be the rest of it: each under one that is full, or ends in a comma.
func brokenOff(lines []hosted.Line) (rest []string) {
	const most = 5
	for i := 1; i < len(lines) && i <= most && !isBlank(lines[i]) && lines[i].Footer == lines[0].Footer; i++ {
		if above := strings.TrimSpace(lines[i-1].Text); !isFull(lines[i-1].Text, lines[i].Text) && !strings.HasSuffix(above, ",") {
			break
		}
		rest = append(rest, strings.TrimSpace(lines[i].Text))
	}
	return rest
}

// mend gives how many of the rest make a line read, where its parts do not. A line that
// reads by itself is never joined; if it would finish a botched one, both are held back.
func (r Reader) mend(text string, rest []string) (n int, held bool) {
	first, whole := r.fit(text), text
	for i, next := range rest {
		whole += " " + next
		alone := r.fit(next)
		switch {
		case first == None && isEnded(text), alone == Whole && (first != Botched || r.Line(next).Spec != nil):
			return 0, false
		case first == Whole && r.fit(text+" xyzzy plugh") == Whole:
			return 0, false // free text reads whatever is joined to it
		case r.fit(whole) == Whole:
			return i + 1, alone == Whole
		case first == None, alone == Whole:
			return 0, false
		}
	}
	return 0, false
}

var (
	// dangling ends a line in the middle of a sentence about what comes next.
	dangling = regexp.MustCompile(`(?i)\b(of|to|about|with|than|not|never|was|were|the|from|against|for|like|wants?|and|or|` +
		`play(ing|ed)?|order(ing|ed)|try(ing)?|tried|doing|sen(d|ding|t)|suggest\w*|considered)( (the )?(a|f|army|fleet))?$`)
	// introducing is such an end that may as well lead up to a list of orders.
	introducing = regexp.MustCompile(`(?i)\b(to|with|for|like|want|play|try|send|(am|be|m) \pL+ing)$`)
)

func isEnded(text string) bool { return strings.TrimRight(text, ".!?:") != text }

// runsOn reports whether the first line below is more of the same sentence.
func (r Reader) runsOn(text string, below []hosted.Line) bool {
	next := strings.TrimSpace(below[0].Text)
	above, s := r.Line(text), r.Line(next)
	first, _ := utf8.DecodeRuneInString(next)
	ended := isEnded(text)
	switch _, opens := r.Block(below); {
	case opens > 0, s.Implied():
		return false
	case above.Fit == Whole:
		return !ended && unicode.IsLower(first) && s.Fit != Whole && typed.Hedges(next) // "... A Par - Bur", "unless Germany objects"
	case !above.IsProse() && !above.Doubtful, above.Doubtful && r.try(text) == Whole:
		return false
	case s.IsProse():
		return !ended && (above.Spec == nil || above.Err != nil || typed.Disowns(text))
	case ended, above.Spec != nil && above.Err == nil:
		return false
	case s.Fit == None:
		// In mid-sentence, a command that is one word in lower case is only that word.
		return unicode.IsLower(first) && typed.SmallTalk(text) > 0 && !strings.Contains(s.Spelt, " ") && (s.Doubtful || s.Args == "" || s.Err != nil)
	}
	startsList := introducing.MatchString(text) && len(below) > 1 && r.fit(below[1].Text) == Whole
	opening := strings.Fields(next)
	midSentence := s.Fit == Botched && unicode.IsLower(first) && r.try(strings.Join(opening[:min(2, len(opening))], " ")) == None
	return s.Doubtful || midSentence || dangling.MatchString(text) && !startsList
}

// fit says how far a line reads, as orders or as a command.
func (r Reader) fit(text string) Fit {
	s := r.Line(text)
	if s.Spec == nil && s.Doubtful {
		return None
	} else if s.Spec == nil {
		return s.Fit
	}
	switch own := r.try(s.Text); {
	case own == Whole:
		return Whole
	case s.Doubtful:
		return None
	case own == Botched && s.Spec.Args == command.ByGrammar, s.Err != nil, s.Spec.Check != nil && s.Spec.Check(s.Args) != nil:
		return Botched
	}
	return Whole
}
