package diplomacy

import (
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
)

// plain is a body of wrapped text.
func plain(text string) hosted.Body {
	return hosted.Body{Text: strings.TrimRight(wording.Wrap(text), "\n") + "\n"}
}

// series writes "a, b and c".
func series(items []string) string { return wording.Series(items, "and") }

// packed is series on indented lines, which never break inside an item.
func packed(items []string) string {
	const perLine = 4
	var lines []string
	for ; len(items) > perLine; items = items[perLine:] {
		lines = append(lines, strings.Join(items[:perLine], ", ")+",")
	}
	return "\n    " + strings.Join(append(lines, series(items)), "\n    ")
}

// indented sets lines apart under a heading.
func indented(heading string, lines []string) string {
	return heading + "\n    " + strings.Join(lines, "\n    ") + "\n"
}

// choose picks one of two wordings.
func choose(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func parsePhase(text string) (board.Phase, error) {
	phase, err := board.ParsePhase(text)
	return phase, hosted.Blame(err)
}
