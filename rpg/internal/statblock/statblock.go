// Package statblock reads a character or a creature as books print it, and as people paste it.
package statblock

import (
	"regexp"
	"strings"
)

// A Block is a sheet's text, sorted.
type Block struct {
	// Traits are plain entries, as in "STR 65, Listen 55".
	Traits  string
	Attacks []Attack
	// Notes hold all the prose, so that nothing is lost.
	Notes []string
}

// An Attack is a line such as "Claw 45% (22/9), damage 1D6 + DB".
type Attack struct{ Name, Skill, Damage string }

func pattern(text string) *regexp.Regexp { return regexp.MustCompile("(?i)" + text) }

const (
	sections   = `(?:notable |key )?skills|characteristics|attributes|advantages|attacks|combat|weapons|special powers|char\.? averages rolls`
	proseTitle = `spells|special[a-z ]*|fighting attacks|description|traits|notes?|backstory|possessions|gear|equipment|occupation|languages`
	lossTitle  = `san(?:ity)? ?loss`
	diceSum    = `[+-]?\s*\d*d?\d+(?:\s*[-+/]\s*\d*d?\d+\b)*`
	// rolled is how a creature's characteristic is made, which books print beside its average.
	rolled = `\(?\d+d6(?:\s*\+\s*\d+)?\)?\s*[x×]\s*5\)?`
	bonus  = `\s*\+\s*(?:half |½ ?|1/2 ?)?(?:db|damage bonus)\b(?:/2)?`
)

var (
	bullet   = pattern(`^(?:[-*•·–—▪◦]\s+|[•·]|\d+[.)]\s+)`)
	markup   = strings.NewReplacer("**", "", "|", " ", "#Attacks", "Attacks", "# Attacks", "Attacks", "−", "-", "–", "-", "—", "-")
	midTitle = pattern(`\s((?:skills|spells|armou?r|attacks per round|` + lossTitle + `)\s*:)`)

	section = pattern(`^(?:` + sections + `)\s*(?::\s*(?:$|([^\d\s].*))|$)`)
	prose   = pattern(`^(?:(?:` + proseTitle + `)\s*:|\pL[\pL ()'/-]{2,40}:\s*\pL+[,.]?\s+\pL+[,.]?\s+\pL)`)
	armor   = pattern(`^armou?r\s*:\s*(?:(\d+)(?:[ -]points?\b)?|(none)\b)?(.*)`)
	loss    = pattern(`^` + lossTitle + `\s*:\s*(` + diceSum + `)?(.*)`)
	rate    = pattern(`^attacks(?: per round)?\s*:\s*(\d+)(.*)`)
	attack  = pattern(`((?:(?:^|\B)\.\d+(?:-\d+)?\s*|^\d+[- ])?\pL[\pL ()/&'.-]*?):?\s+(\d+)%[,;]?\s+(?:damage|dmg)\.?:?\s*(` + diceSum + `(?:` + bonus + `)?)`)

	fractions  = pattern(`(\d%?)\s*[(\[]\s*(?:hard )?\d+%?\s*[/,]\s*(?:extreme )?\d+%?\s*[)\]]`)
	moreTraits = pattern(`^[\s,;.]*\pL[\pL ()/]*:?\s*\d+(%|\s*(,|$))`)
	wordy      = pattern(`(?:\pL+[,;]?\s+){6}`)
)

// plainer rewrites a list of traits, in this order.
var plainer = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{pattern(`(\d)\s+` + rolled), "$1"},
	{pattern(`(\pL)\s+` + rolled + `\s+(\d)`), "$1 $2"},
	{pattern(`\b(?:DB|damage bonus)\s*:?\s*none\b`), "DB 0"},
	{pattern(`\b(?:STR|CON|SIZ|DEX|INT|APP|POW|EDU|SAN|Sanity|Luck|MP|Magic points|DB|Build)\s*:?\s*(?:n/a|none|[-*]+)(\s+\pL|\s*[,.]|\s*$)`), "$1"},
	{pattern(`\b(?:average|av\.)\s+`), ""},
	{pattern(`\b(move?)\s*:?\s*(\d+)(?:\s*/\s*\d+\s*(?:\(?\pL+ing\)?)?)+`), "$1 $2"},
	{pattern(`(^|[^d])%`), "$1"},
	{pattern(`\*(\s*(?:\pL\pL|[,.]|$))`), "$1"}, // a footnote's mark
	{pattern(`([\pL)"])\s*:\s*`), "$1 "},
	{pattern(`\b(DB|damage bonus)\s+\+`), "$1 "},
	{pattern(`;|(\d)\.(\s|,|$)`), "$1,"},
}

// Unbulleted is a line without any bullet or number that makes it an item of a list.
func Unbulleted(line string) string { return bullet.ReplaceAllString(strings.TrimSpace(line), "") }

func clean(line string) string {
	line, _, _ = strings.Cut(markup.Replace(Unbulleted(line)), "#")
	return strings.TrimSpace(fractions.ReplaceAllStringFunc(line, func(found string) string {
		value := fractions.FindStringSubmatch(found)[1]
		return strings.TrimSuffix(value, "%") + "%"
	}))
}

type reader struct {
	Block
	pasted bool
	// inNote says that the last line was prose, which the next may carry on.
	inNote bool
	// unfinished says that the last traits stop inside an entry, as in "Listen 55%, Spot".
	unfinished bool
}

// Read sorts the lines that follow a sheet's name.
func Read(lines []string) Block {
	r := reader{pasted: len(lines) > 1}
	for _, line := range lines {
		for part := range strings.SplitSeq(midTitle.ReplaceAllString(clean(line), "\n$1"), "\n") {
			r.line(strings.TrimSpace(part))
		}
	}
	for _, rule := range plainer {
		r.Traits = rule.pattern.ReplaceAllString(r.Traits, rule.with)
	}
	return r.Block
}

func (r *reader) line(line string) {
	carriesOn := r.inNote && !startsTraits(line)
	r.inNote = false
	switch {
	case line == "":
	case section.MatchString(line):
		r.line(section.FindStringSubmatch(line)[1])
	case armor.MatchString(line):
		parts := armor.FindStringSubmatch(line)
		r.titled("Armor", parts[1], parts[3], line)
	case loss.MatchString(line):
		parts := loss.FindStringSubmatch(line)
		r.titled("SanLoss", parts[1], parts[2], line)
	case rate.MatchString(line):
		parts := rate.FindStringSubmatch(line)
		r.titled("Attacks", parts[1], parts[2], line)
	case attack.MatchString(line):
		r.attack(line)
	case prose.MatchString(line) && !moreTraits.MatchString(line[strings.Index(line, ":")+1:]):
		r.note(line)
	case carriesOn:
		r.Notes[len(r.Notes)-1] += " " + line
		r.inNote = true
	case r.pasted && wordy.MatchString(line) && !moreTraits.MatchString(line) && !startsTraits(line) && !switched.MatchString(line):
		r.note(line)
	default:
		r.traits(line)
	}
}

// titled takes a value that prose may follow, as in "Armor: 2-point hide".
func (r *reader) titled(trait, value, rest, line string) {
	if value != "" {
		r.traits(trait + " " + value)
	}
	if moreTraits.MatchString(rest) {
		r.traits(rest)
	} else if strings.Trim(rest, " .,") != "" {
		r.note(line)
	}
}

func (r *reader) attack(line string) {
	at := attack.FindStringSubmatchIndex(line)
	group := func(n int) string { return strings.TrimSpace(line[at[2*n]:at[2*n+1]]) }
	r.traits(line[:at[0]])
	r.Attacks = append(r.Attacks, Attack{Name: group(1), Skill: group(2), Damage: group(3)})
	switch rest := strings.Trim(line[at[1]:], " .,;"); {
	case moreTraits.MatchString(rest) || attack.MatchString(rest):
		r.line(rest)
	case rest != "":
		r.note(group(1) + ": " + rest)
	}
}

func (r *reader) note(text string) { r.Notes, r.inNote = append(r.Notes, text), true }

var (
	listTitle  = pattern(`^languages\s*:`)
	unfinished = pattern(`[,%\d]\s+\pL[\pL ()/:]*$`)
	remarked   = pattern(`(\d%?)\s*\([^()]*\pL{3}[^()]*\)`)
	switched   = pattern(`\b(roll|picture|on|off|none|n/a|major|unconscious|stable|dead|insane)$|\b(un)?tick\b[^,]*$`)
)

func (r *reader) traits(text string) {
	if remarked.MatchString(text) { // "MP 18 (regains 1 an hour)"
		r.Notes = append(r.Notes, strings.Join(strings.Fields(text), " "))
		text = remarked.ReplaceAllString(text, "$1")
	}
	if !r.unfinished {
		r.Traits += ","
	}
	r.Traits += " " + listTitle.ReplaceAllString(text, "")
	r.unfinished = unfinished.MatchString(text) && !switched.MatchString(text)
}
