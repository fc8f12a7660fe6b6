// Package prose tells commands from prose by their shape alone, before the game
// is known. The mail reader asks it where a message's layout leaves a doubt.
package prose

import (
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

const longestCommand = 1000

var (
	bullet = regexp.MustCompile(`^(?i:[-*+•·◦▪‣–—]\s*|\(?\d{1,2}[.)]\s+|p\.?s\.?:?\s+)`)

	// sure holds the arguments that no sentence has.
	sure = regexp.MustCompile(`^(?i:sign ?on\s+\S+(\s+\S+){0,2}$|sign ?off$|end ?(press|broadcast|if|say)$|` +
		`press\s+(gr[ae]y\s+|white\s+)?to\s|phase\s.*\d{4}|roll\s+\d*d\d|spells?\s*:|waive$|permit(\s+\S+){2}$|set-?up\s*\d|cast\s+\S+(\s+\S+){0,4}$)`)

	// A move, or a unit and what it does. Spelt-out orders need their unit, and short ones a three-letter code.
	order = regexp.MustCompile(`^(?i:(\pL+\s*[:-]\s*)?(` +
		`((build|remove|disband)\s+)?` + unit + `\s*\(\pL{3}|` +
		`(build|remove|disband)\s+(` + unit + `\s+\pL{3}|\pL{3}$)|` +
		`(` + unit + `\s+)?\pL{3}(/\pL\pL|\s*\(\pL\pL\))?(\s*` + arrow + `\s*\pL{3}\b|\s+(h|holds?|disbands?)\.?$|\s+([sc]|supports?|convoys?|casts?)\s+\pL)|` +
		unit + `\s+\pL{3}\s+(to|m|moves?|r|retreats?)\s|` +
		`(army|fleet|f|a/f)\s+\pL[\pL .'/()-]{2,30}?(\s*` + arrow + `|\s(to|moves?|supports?|convoys?|holds?|retreats?|[sch])\b)|` +
		`a\s+(?-i:\p{Lu})[\pL .']{2,24}?(\s*` + arrow + `|\s(moves?|supports?|convoys?|holds?|[sch])\b)))`)

	unfinished = regexp.MustCompile(`(?i)(` + arrow + `|\s(to|via|[safc]|a/f|army|fleet|moves?|supports?|convoys?))$`)
)

const (
	unit  = `\d?(a/f|[afb]|army|fleet)`
	arrow = `[-‐‑‒–—−→⇒➡➔➜>=]+\x{fe0f}?`
)

// A Reader knows the commands of the service and of every kind of table.
type Reader struct{ commands *command.Set }

// NewReader makes a Reader from the service's commands and the kinds'.
func NewReader(services []command.Spec, kinds ...hosted.Kind) Reader {
	for _, kind := range kinds {
		services = slices.Concat(services, kind.Commands())
	}
	return Reader{command.NewSet(services...)}
}

// IsCommand reports whether a line is surely a whole command or order. It says
// no when in doubt, so it is no test of whether the line will be understood.
func (r Reader) IsCommand(line string) bool {
	line = strings.TrimSpace(line)
	if line == "" || len(line) > longestCommand {
		return false
	}
	line = line[len(bullet.FindString(line)):]
	return sure.MatchString(line) || r.startsWithVerb(line) || order.MatchString(line) && !unfinished.MatchString(line)
}

// startsWithVerb takes "JOIN demo secret" and "list", but not "Join our mailing list".
func (r Reader) startsWithVerb(line string) bool {
	first, rest, _ := strings.Cut(line, " ")
	lower := strings.ToLower(first)
	switch found, n := r.commands.Find(strings.Fields(line)); {
	case n == 0:
		return false
	case n > 1 && strings.Contains(found.Spec.Name, " "):
		return true
	case rest == "":
		return true
	case first == strings.ToUpper(first):
		// Legal notices shout whole sentences.
		return rest != strings.ToUpper(rest) || strings.Count(rest, " ") < 7
	}
	return first == lower && strings.Count(rest, " ") < 3 && !strings.ContainsAny(rest[len(rest)-1:], ".!?,")
}
