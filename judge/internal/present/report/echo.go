package report

import (
	"regexp"
	"slices"
	"strings"
)

// seatPattern matches the line under every mail's title, however a client has indented it.
var seatPattern = regexp.MustCompile(`^\W*Game \S+\. (You are \pL+|The public view|The GM's view, with every secret)\.\W*$`)

// Echo gives the index of the line at which a copy of one of these mails
// begins, or -1. Nothing from there on is its sender's own: it would read as
// last season's orders, and then as the holds that end every report.
func Echo(lines []string) int {
	start := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "Game ") && seatPattern.MatchString(line) })
	for i := start - 1; i >= 0; i-- {
		line := strings.TrimSpace(lines[i])
		if strings.Trim(line, "=") == "" {
			continue
		}
		if titlePattern.MatchString(line) {
			return i
		}
		break
	}
	return start
}

var titlePattern = regexp.MustCompile(`^\W*((Before |Preview of )?(Pre-1930|(Spring|Autumn|Winter) \d+ \pL+)|The (game|final) [a-z ]+|\pL+ wins)\W*$`)
