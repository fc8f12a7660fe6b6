package mapdata

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cthulhoid/orders/typed"
)

// maxFaults keeps the answer to a hopeless file short enough to read, and to mail.
const maxFaults = 50

type fault struct {
	line int // zero for the file as a whole
	text string
}

// faults collects all that is wrong with a file, so that its author needs only one round.
type faults struct {
	list    []fault
	more    int
	origins []string // by line, if the file was made from others
}

// where names a line for the map's author.
func (f *faults) where(line int) string {
	if f.origins != nil {
		return f.origins[min(line, len(f.origins)-1)]
	}
	return "line " + strconv.Itoa(line)
}

func (f *faults) add(line int, format string, args ...any) {
	if f.full() {
		f.more++
		return
	}
	f.list = append(f.list, fault{line, fmt.Sprintf(format, args...)})
}

// total counts the faults so far, listed or not.
func (f *faults) total() int { return len(f.list) + f.more }

func (f *faults) full() bool { return len(f.list) == maxFaults }

// nearest suggests a candidate for word, unless nobody will see the suggestion.
func (f *faults) nearest(word string, candidates []string) string {
	if f.full() || len(word) > maxText {
		return ""
	}
	return didYouMean(typed.Nearest(word, candidates))
}

// oneOf is like nearest, but lists the candidates when none is close.
func (f *faults) oneOf(word string, candidates []string) string {
	if hint := f.nearest(word, candidates); hint != "" {
		return hint
	}
	return "; use " + either(candidates)
}

// err returns the faults one to a line, in file order, or nil if there are none.
func (f *faults) err() error {
	if len(f.list) == 0 {
		return nil
	}
	slices.SortStableFunc(f.list, func(a, b fault) int { return a.line - b.line })
	var lines []string
	for _, fault := range f.list {
		if fault.line > 0 || f.origins != nil {
			fault.text = f.where(fault.line) + ": " + fault.text
		}
		lines = append(lines, fault.text)
	}
	if f.more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", f.more))
	}
	return errors.New(strings.Join(lines, "\n"))
}

func didYouMean(candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	return "; did you mean " + either(candidates) + "?"
}

func either(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// shown makes a user's text short and safe to put in a message.
func shown(text string) string {
	text = strings.TrimSpace(text)
	if letters := []rune(text[:min(len(text), 4*maxText+1)]); len(letters) > maxText {
		text = string(letters[:maxText]) + "..."
	}
	if text == "" || !printable(text) {
		return strconv.Quote(text)
	}
	return text
}

// printable excludes control characters, line breaks and invisible formatting such as direction overrides.
func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) })
}

// defused puts a question mark in place of each character that is not printable.
func defused(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, text)
}
