package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/orders/typed"
)

// Block reads the command that lines start with, if free text follows it, and gives how many lines
// it took. It takes a botched one too, since the text below that must not act. With no end
// marker, the text is all the lines that are left.
func (r Reader) Block(lines []hosted.Line) (s Statement, taken int) {
	s, spec, sure := r.opener(lines[0].Text)
	if spec == nil {
		return s, 0
	}
	if before, found := spec.CutEnd(s.Rest, true); found && spec.Inline {
		s.Rest, s.Args = strings.TrimSpace(before), strings.TrimSpace(before)
		return s, 1
	}
	const furthest = 200 // lines from a doubtful opening to its end
	if !sure {
		lines = lines[:min(len(lines), furthest)]
	}
	for i, line := range lines[1:] {
		before, found := spec.CutEnd(line.Text, false)
		if !found {
			continue
		}
		if !sure && slices.ContainsFunc(lines[1:i+1], func(l hosted.Line) bool { return r.surelyOpens(l.Text) }) {
			break
		}
		s.Body = append(slices.Clone(lines[1:i+1]), hosted.Line{Number: line.Number, Text: before})
		return s, i + 2
	}
	if !sure {
		return s, 0
	}
	s.Body, s.Open = lines[1:], true
	return s, len(lines)
}

func (r Reader) surelyOpens(line string) bool {
	_, _, sure := r.opener(line)
	return sure
}

// opener gives the command with free text that a line starts with, or nearly does.
// Unless it is sure, as "Say hello to Ann" is not, only an end marker makes it one.
func (r Reader) opener(line string) (s Statement, spec *command.Spec, sure bool) {
	s = Reader{Commands: r.Commands}.Line(line)
	spec, words := s.Spec, strings.Fields(line)
	if s.Meant != "" {
		spec = r.Commands.Named(s.Meant)
	}
	if spec == nil || spec.End == nil {
		return s, nil, false
	}
	head, _, _ := strings.Cut(strings.Join(words[1:], " "), ":")
	first, _, _ := strings.Cut(strings.ToLower(head), " ")
	addressed := first == "to" && strings.Contains(spec.Args, "TO") && !strings.Contains(head, "unsubscribe")
	if s.Spec == nil {
		sure = shouted(words[0]) || addressed
	} else {
		named := !s.Doubtful && spec.Args != "" && !strings.HasPrefix(spec.Args, "...")
		sure = s.Rest == "" || stressed(words) || strings.Contains(words[0], ":") || strings.Contains(s.Spelt, " ") || addressed || named ||
			!spec.Inline && spec.Args != "" && typed.SmallTalk(head) == 0 && first != "on" && (len(strings.Fields(head)) < 3 || titled(head))
	}
	if s.Spec != nil && spec.Args == "" {
		s.Err = nil // "Try this", above its end marker
	}
	s.Spec, s.Doubtful = spec, false
	return s, spec, sure
}

// ends gives the test for the end of the free text that a line may open, or nil.
func (r Reader) ends(line string) func(string) bool {
	s, spec, _ := r.opener(line)
	if spec == nil {
		return nil
	}
	if _, whole := spec.CutEnd(s.Rest, true); whole && spec.Inline {
		return nil
	}
	return func(below string) bool {
		_, found := spec.CutEnd(below, false)
		return found
	}
}

var passwordLine = regexp.MustCompile(`(?i)^([\s>|]*(?:sign ?on +\S+|set +password)) +\S+\s*$`)

// FreeText gives the lines of press or of a story as they were typed: it joins those that
// a mail program broke in mid-sentence. A sign-on that strayed among them loses its password.
func FreeText(lines []hosted.Line) (kept []hosted.Line) {
	var above string
	for _, line := range lines {
		text := passwordLine.ReplaceAllString(strings.TrimRight(line.Text, " \t"), "$1 ...")
		if brokenInSentence(above, text) {
			kept[len(kept)-1].Text += " " + text
		} else {
			kept = append(kept, hosted.Line{Number: line.Number, Text: text})
		}
		above = text
	}
	return kept
}

func brokenInSentence(above, next string) bool {
	const narrow, wide = 70, 80 // most programs break between these
	word, _, _ := strings.Cut(next, " ")
	opening, _ := utf8.DecodeRuneInString(next)
	width := utf8.RuneCountInString(above)
	if width < narrow-20 || width > wide || width+1+utf8.RuneCountInString(word) <= narrow || strings.HasPrefix(above, ">") {
		return strings.Count(above, "[[") > strings.Count(above, "]]") && isFull(above, next)
	}
	return strings.TrimRight(above, ".!?:") == above && (!isNoLetter(opening) || opening == '[' || unicode.IsDigit(opening) && !bullet.MatchString(next)) && !looksLikeOrder(next)
}
