package prose

import (
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mail"
)

var (
	bullet = regexp.MustCompile(`^(?i:[-*+•·◦▪‣–—]\s*|\(?\d{1,2}[.)]\s+|p\.?s\.?:?\s+)`)

	// sure holds the openings that no sentence has.
	sure = regexp.MustCompile(`^(?i:phase\s.*\d{4}|roll\s+\d*d\d|spells?\s*:|waive$|permit(\s+\S+){2}$|set-?up\s*\d|cast\s+\S+(\s+\S+){0,4}$)`)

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

// ForAll gives a Reader that knows the commands of the service and of every kind of table.
func ForAll(services []command.Spec, kinds ...hosted.Kind) Reader {
	for _, kind := range kinds {
		services = slices.Concat(services, kind.Commands())
	}
	return Reader{Commands: command.NewSet(services...)}
}

// Mail gives the mail reader what it has to ask where a message's layout leaves a doubt.
func (r Reader) Mail() mail.Reader {
	return mail.Reader{IsCommand: r.IsCommand, Ends: r.ends, IsOwn: judges.MatchString}
}

// IsCommand reports whether a line is surely a whole command or order. It says
// no when in doubt, so it is no test of whether the line will be understood.
func (r Reader) IsCommand(line string) bool {
	line = strings.TrimSpace(line)
	line = line[len(bullet.FindString(line)):]
	words := strings.Fields(line)
	if len(words) == 0 || len(line) > longestLine {
		return false
	}
	if looksLikeOrder(line) {
		return true
	}
	if _, n := r.Commands.Find(strings.Fields(strings.TrimRight(line, ".!;"))); n == 0 {
		return false
	}
	s := r.Line(line)
	switch {
	case s.Spec == nil:
		return false
	case s.Spec.End != nil:
		return r.surelyOpens(line)
	case s.Rest == "", stressed(words), strings.Contains(s.Spec.Name, " "):
		return true
	}
	// A signature may have "San Francisco" or "Chase Bank".
	return !s.Doubtful && len(words) <= 4 && (!titled(line) || s.Spec.Service && len(words) > 2)
}

func looksLikeOrder(line string) bool {
	return sure.MatchString(line) || order.MatchString(line) && !unfinished.MatchString(line)
}

// judges holds sentences that only the judge writes. Each of its mails that shows orders has one above them.
var judges = regexp.MustCompile(`Game \S+\. (You are \pL|The public view|The GM's view)|` +
	`All orders are in: .+ is ready for|\pL is not ready for (Pre-1930|\pL+ \d+ \pL+)|Nothing is due from .+ in |` +
	`The deadline for (Pre-1930|\pL+ \d+ \pL+) (is|was) |Copy the lines below to the top|The GM has done this for |` +
	`^[^\pL]*(\pL{1,12}[>:] +)?(Understood:\s*$|The Keeper says:\s*$|To act, reply\. |(Grey press|Press from .+) to .+ in \S+:\s*$)`)
