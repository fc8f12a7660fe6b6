package engine

import (
	"slices"
	"strings"

	"cthulhoid/rpg/internal/informal"
	"cthulhoid/rpg/internal/statblock"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// A heading is what comes before a command's arguments.
type heading struct {
	system table.System
	odds   bool
	verb   string
	// text is all that follows the verb, and ends with the label. lines are the same, as they were typed.
	text, label string
	lines       []string
}

func readHeading(command string) (h heading) {
	h.lines = strings.Split(strings.TrimSpace(command), "\n")
	for i, line := range h.lines {
		h.lines[i] = syntax.Plain(line)
	}
	for h.verb == "" && len(h.lines) > 0 {
		var word string
		word, h.lines[0] = syntax.FirstWord(h.lines[0])
		switch system, err := table.ParseSystem(word); {
		case word == "":
			h.lines = h.lines[1:]
		case err == nil && h.system == "":
			h.system = system
		case word == "ODDS" && !h.odds:
			h.odds = true
		default:
			h.verb = word
		}
	}
	h.text = strings.TrimSpace(strings.Join(h.lines, " "))
	if len(h.lines) > 0 {
		_, label, _ := strings.Cut(h.lines[0], "#")
		h.label = strings.TrimSpace(label)
	}
	return h
}

// Verb is the name of the command that a line starts with, or "".
func Verb(line string) string {
	const enough = 200 // bytes to tell by, however long a sheet follows
	line = strings.TrimSpace(line)
	switch h := readHeading(informal.Read(line[:min(len(line), enough)], "")); {
	case h.odds:
		return "ODDS"
	case slices.Contains(Verbs(), h.verb):
		return h.verb
	}
	return ""
}

// Continues reports whether a line is more of the sheet, list or note above it.
func Continues(above, line string) bool {
	first, _, _ := strings.Cut(above, "\n")
	if len(above) > syntax.MaxLength {
		// It will be refused whatever follows, so the rest of it need only be kept from being read as commands.
		above = first + "\n" + above[len(above)-syntax.MaxLength/10:]
	}
	next := statblock.Next{Above: strings.ReplaceAll(above, "\u00a0", " "), Line: syntax.Plain(line), IsCommand: Verb(line) != ""}
	switch Verb(first) {
	case "NEW", "NPC", "VEHICLE", "EDIT":
		return next.InSheet()
	case "TABLE":
		return next.InRows()
	case "NOTE":
		return next.InList()
	case "WEAPON":
		return strings.HasSuffix(strings.TrimSpace(first), ":") && next.InList()
	}
	return false
}
