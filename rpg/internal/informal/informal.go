// Package informal turns a roll as people type it in chat into the command that it means.
package informal

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// rolling are the commands whose options may be written in words.
var rolling = strings.Fields("ATTACK CHECK DAMAGE DAY DROWN HAZARD HEAL ROLL SAN SHOOT STANCE SWITCH TREAT")

var (
	chatPrefix = regexp.MustCompile(`^(?i)[/!]r(oll)?\b\s*`)
	bracketed  = regexp.MustCompile(`^\[\[\s*([^\[\]]+?)\s*\]\]\.?$`)
	bareDice   = regexp.MustCompile(`^(?i)\(*\d*d(\d+(k[hl]\d+)?\b|%)`)
	sanity     = regexp.MustCompile(`^(?i)(?:(?:check|roll)\s+(?:(?:for|a|my)\s+)?)?san(?:ity)?\b(?:\s+(?:check|roll)\b)?[\s:,]*`)
	sanityCost = regexp.MustCompile(`^\(?[\dd][\dd+ -]*/[\dd +/-]*\)?`)
	leadIn     = regexp.MustCompile(`^(?i)((for|a|an|my|against|under|on)\s+)+`)
	poolSize   = regexp.MustCompile(`(?i)(\d)\s+(dice|die)\b`)
	pleasantry = regexp.MustCompile(`(?i)(,?\s+please)?[.!]*$`)
	extraDice  = regexp.MustCompile(`(?i),?\s+(?:(?:with|and)\s+)?(?:(an?|one|two|\d)\s+)?(bonus|penalty)\s+(die|dice)\b`)
	counts     = map[string]string{"a": "1", "an": "1", "one": "1", "two": "2"}
)

var wordings = []struct {
	pattern *regexp.Regexp
	options string
}{
	{regexp.MustCompile(`(?i)\bwith\s+(?:an?\s+)?(bonus|penalty)\b`), "$1"},
	{regexp.MustCompile(`(?i)\b(?:at\s+)?(hard|extreme)\s+difficulty\b`), "$1"},
	{regexp.MustCompile(`(?i)\((hard|extreme)\)`), "$1"},
	{regexp.MustCompile(`(?i)\b(?:at\s+)?point[ -]blank(\s+range)?\b`), "POINTBLANK"},
	{regexp.MustCompile(`(?i)\bfight(s|ing)?\s+back\b`), "FIGHT"},
	{regexp.MustCompile(`(?i)\bdive\s+for\s+cover\b`), "DIVE"},
	{regexp.MustCompile(`(?i)\bpushed\b`), "PUSH"},
	{regexp.MustCompile(`(?i)(\d)\s*(yards?|yds?)\b`), "$1"},
}

// Read gives the command that a line means, at a table of the given system. Any other line is returned as it is.
func Read(line string, system table.System) string {
	lead, text := "", syntax.Plain(line)
	for range 2 {
		word, rest := syntax.FirstWord(text)
		if named, err := table.ParseSystem(word); err == nil && named != "" || word == "ODDS" {
			lead, text, system = lead+word+" ", rest, cmp.Or(named, system)
		}
	}
	text, label, labelled := strings.Cut(text, "#")
	verb, rest := readVerb(strings.TrimSpace(text))
	if !slices.Contains(rolling, verb) {
		return line
	}
	rest = strings.TrimSpace(readOptions(" " + pleasantry.ReplaceAllString(rest, "")))
	if system == table.OneTwoThree && (verb == "ROLL" || verb == "CHECK") {
		rest = poolSize.ReplaceAllString(rest, "$1")
	}
	if verb == "ROLL" {
		verb, rest = readRoll(rest, system)
	}
	if verb == "CHECK" {
		rest = withoutFiller(rest)
	}
	if labelled {
		rest += " #" + label
	}
	return strings.TrimSpace(lead + verb + " " + rest)
}

func readVerb(text string) (verb, rest string) {
	switch {
	case bracketed.MatchString(text):
		text = bracketed.ReplaceAllString(text, "$1")
		if verb, rest = readVerb(text); slices.Contains(rolling, verb) {
			return verb, rest
		}
		return "ROLL", text
	case chatPrefix.MatchString(text):
		text = "ROLL " + chatPrefix.ReplaceAllString(text, "")
	case bareDice.MatchString(text):
		return "ROLL", text
	}
	verb, rest = syntax.FirstWord(text)
	if opening := sanity.FindString(text); opening != "" {
		after := text[len(opening):]
		cost := sanityCost.FindString(strings.ToLower(after))
		if strings.HasPrefix(cost, "(") && strings.HasSuffix(cost, ")") {
			after = after[1:len(cost)-1] + after[len(cost):]
		}
		if cost != "" || verb == "SAN" {
			return "SAN", after
		}
	}
	return verb, rest
}

func readOptions(text string) string {
	text = extraDice.ReplaceAllStringFunc(text, func(words string) string {
		parts := extraDice.FindStringSubmatch(strings.ToLower(words))
		if parts == nil || parts[1] == "" && parts[3] == "dice" {
			return words // it does not say how many
		}
		return " " + strings.ToUpper(parts[2]) + " " + cmp.Or(counts[parts[1]], parts[1], "1")
	})
	for _, wording := range wordings {
		text = wording.pattern.ReplaceAllString(text, wording.options)
	}
	return text
}

// readRoll tells a ROLL of dice from one of a skill or a pool.
func readRoll(text string, system table.System) (verb, rest string) {
	text = leadIn.ReplaceAllString(text, "")
	p := syntax.Scan(text)
	if len(p) == 0 {
		return "ROLL", text
	}
	if before, skill, under := p.Cut("<"); under && isPercentile(before) && len(skill) > 1 && skill[1].IsWord() {
		return "CHECK", skill[1:].String()
	}
	hasDice := slices.ContainsFunc(p, syntax.Token.IsDice)
	switch {
	case p.First() == "TIMES", p.First() == "AS" && hasDice:
	case p[0].IsWord():
		return "CHECK", text
	case hasDice:
		if dice, purpose, found := p.Cut("FOR"); found {
			return "ROLL", dice.String() + " # " + purpose.String()
		}
	case system == table.OneTwoThree && !strings.ContainsAny(text, "-*/()") && !strings.Contains(strings.ToUpper(text), "TIMES"):
		return "CHECK", text
	}
	return "ROLL", text
}

func isPercentile(p syntax.Phrase) bool {
	return slices.Contains([]string{"1d100", "d100", "d%", "1d%"}, strings.ToLower(p.String()))
}

var filler = regexp.MustCompile(`(?i)([\pL\d)])\s+(skill\s+)?(check|roll)\b`)

// withoutFiller makes "my Listen roll" a plain skill.
func withoutFiller(text string) string {
	return filler.ReplaceAllString(strings.TrimPrefix(text, "my "), "$1")
}
