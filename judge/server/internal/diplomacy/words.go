package diplomacy

import (
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
)

// plain is a body of wrapped text.
func plain(text string) hosted.Body {
	return hosted.Body{Text: strings.TrimRight(report.Wrap(text), "\n") + "\n"}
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
	return strings.Join(append(lines, series(items)), "\n    ")
}

func names(powers []board.Power) []string {
	all := make([]string, len(powers))
	for i, power := range powers {
		all[i] = power.String()
	}
	return all
}

func named(powers []board.Power) string { return series(names(powers)) }

// indented sets lines apart under a heading.
func indented(heading string, lines []string) string {
	return heading + "\n    " + strings.Join(lines, "\n    ") + "\n"
}

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
