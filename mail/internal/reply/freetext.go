package reply

import (
	"slices"
	"strings"
)

// freeText keeps the lines from an opening such as PRESS to its end as they were
// typed, and gives how many they are. With no end, it keeps none.
func (s *sorter) freeText(lines []line) int {
	const mostUnended = 20 // each costs a search of the whole body
	if lines[0].quoted || lines[0].blank() || s.unended == mostUnended {
		return 0
	}
	ends := s.Ends(lines[0].text)
	if ends == nil {
		return 0
	}
	lines = lines[:min(len(lines), maxLines)]
	end := slices.IndexFunc(lines[1:], func(l line) bool { return l.history || !l.quoted && ends(l.text) }) + 1
	if end == 0 || lines[end].history || s.endsOlderMail(lines[:end+1]) {
		s.unended++
		return 0
	}
	for _, l := range lines[:end+1] {
		if l.quoted && !isQuoted(l.text) && !oddMark.MatchString(l.text) {
			l.text = "> " + l.text
		}
		s.kept = append(s.kept, line{text: l.text, free: true})
	}
	return end + 1
}

// endsOlderMail reports whether the last line belongs to an unmarked older mail, and so ends nothing of
// the sender's. It does if that mail opens free text itself, or the marker is only the end of a sentence in it.
func (b *Body) endsOlderMail(lines []line) bool {
	older := false
	for i := 1; i < len(lines); i++ {
		l, text := lines[i], strings.TrimSpace(lines[i].text)
		switch {
		case older && i == len(lines)-1:
			return len(strings.Fields(text)) > 2
		case older && !l.quoted && b.Ends(text) != nil && b.IsCommand(text):
			return true
		case !older:
			_, _, older = b.startsHistory(lines[:i], lines[i:])
			if l.quoted || len(text) > longestMarker {
				continue
			}
			n := b.namesAndDates(lines[:i], lines[i:])
			older = older || b.IsOwn(text) || (n > 0 || isAttribution(text, false)) && !nextIsQuoted(lines[i+max(n, 1):])
		}
	}
	return false
}

// ownRun gives how many of the lines, the first of which is the program's own, are a copy of its mail.
// That is all of them, unless the copy ends in a list of commands and more stand apart below it.
func (b *Body) ownRun(lines []line) int {
	last := 0
	for i, l := range lines {
		if !l.quoted && len(l.text) <= longestMarker && b.IsOwn(l.text) {
			last = i
		}
	}
	isCommand := func(l line) bool { return b.IsCommand(l.text) }
	list := paragraphAt(lines, last)
	if !slices.ContainsFunc(lines[last:list], isCommand) {
		start := len(lines) - len(skipBlank(lines[list:]))
		list = paragraphAt(lines, start)
		if list-start < 2 || !isCommand(lines[start]) {
			return len(lines)
		}
	}
	for i := list + 1; i < len(lines); i++ {
		if lines[i-1].blank() && !strings.HasPrefix(lines[i].text, " ") && isCommand(lines[i]) {
			return i
		}
	}
	return len(lines)
}

// paragraphAt gives the end of the paragraph that holds a line.
func paragraphAt(lines []line, at int) int {
	if n := slices.IndexFunc(lines[at:], line.blank); n >= 0 {
		return at + n
	}
	return len(lines)
}
