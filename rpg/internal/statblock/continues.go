package statblock

import (
	"slices"
	"strings"

	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

var (
	firstTrait = pattern(`^("?\pL[\pL ()/&'.-]*?"?)\s*:?\s*(?:[-+=(]?\d|n/a|none\b|-(?:\s|$))`)
	// commandLike are lines of a stat block that start with a command's name.
	commandLike = pattern(`^(?:san\s*:?\s*(?:\d+|-|n/a)(?:$|[\s,]+(?:\pL+\s*:?\s*\d|$))|` + lossTitle + `|damage bonus\b|move\b\s*(?::|rate|\d+\s*[/,]|\d+\s+\pL+\s*:?\s*\d)|roll,|picture\b)`)
	bareMove    = pattern(`^move \d+$`)
	isSwitch    = pattern(`^(?:(?:` + strings.Join(slices.Concat(table.CoC.Names(table.Flag), table.OneTwoThree.Names(table.Flag)), "|") + `)(?: on| off)?$|roll$|combat:?$|(?:un)?tick \pL)`)
	hasMove     = pattern(`\bmove?\b`)
)

// startsTraits reports whether a line opens with a trait of either system and its value.
func startsTraits(line string) bool {
	parts := firstTrait.FindStringSubmatch(strings.TrimPrefix(line, "Average "))
	if parts == nil {
		return false
	}
	if slices.Contains([]string{"db", "damagebonus", "sanloss", "sanityloss", "times"}, syntax.Fold(parts[1])) {
		return true
	}
	name := table.CoC.UsualName(parts[1])
	_, coc := table.CoC.Spelled(name, nil)
	_, pools := table.OneTwoThree.Spelled(name, nil)
	return coc || pools || strings.HasPrefix(line[len(parts[0]):], "%") || strings.Contains(parts[1], "(")
}

// A Next is a line that may belong to the command above it.
type Next struct {
	// Above is that command so far, and Line the line.
	Above, Line string
	// IsCommand says that the line starts with a command's name.
	IsCommand bool
}

func (n Next) lastAbove() string {
	return strings.TrimSpace(n.Above[strings.LastIndex(n.Above, "\n")+1:])
}

// listed reports whether the command has its items below it.
func (n Next) listed() bool {
	first, _, _ := strings.Cut(n.Above, "\n")
	_, items, _ := strings.Cut(first, ":")
	return strings.TrimSpace(items) == "" && (strings.Contains(first, ":") || !strings.ContainsAny(first, "0123456789,"))
}

// wrapped reports whether a mail program may have broken the last line before this one.
func (n Next) wrapped() bool {
	const narrowest = 60
	word, _, _ := strings.Cut(strings.TrimSpace(n.Line), " ")
	return n.lastAbove() != "" && len(n.lastAbove())+1+len(word) > narrowest
}

// InSheet reports whether the line is more of a sheet.
func (n Next) InSheet() bool {
	line, last := clean(n.Line), n.lastAbove()
	pasted := n.listed() || strings.Contains(n.Above, "\n")
	switch {
	case strings.TrimSpace(n.Line) == "":
		return pasted
	case commandLike.MatchString(line):
		return true
	case isSwitch.MatchString(line):
		return pasted || strings.HasSuffix(last, ",")
	case bareMove.MatchString(line):
		return (pasted && last != "" || strings.HasSuffix(last, ",")) && !hasMove.MatchString(n.Above)
	case n.IsCommand && !strings.HasPrefix(line, "Note:"):
		return false
	case startsTraits(line), section.MatchString(line), armor.MatchString(line), rate.MatchString(line), attack.MatchString(line):
		return true
	case firstTrait.MatchString(line) && !wordy.MatchString(line):
		label := firstTrait.FindStringSubmatch(line)[1]
		isName := label != strings.ToLower(label) && !strings.Contains(label, " at") && len(strings.Fields(label)) < 4 && !strings.HasSuffix(line, "?")
		return strings.Contains(line, "%") || bullet.MatchString(strings.TrimSpace(n.Line)) || strings.HasSuffix(last, ",") ||
			n.wrapped() && unfinished.MatchString(last) || pasted && last != "" && isName
	case prose.MatchString(line):
		return pasted
	}
	// The rest of a sentence, or of an entry, that was broken.
	return pasted && strings.HasSuffix(last, ":") && wordy.MatchString(line) ||
		n.wrapped() && (unfinished.MatchString(last) && strings.ContainsAny(line, "0123456789") || pasted && inSentence(last))
}

func inSentence(line string) bool {
	return wordy.MatchString(line) && !strings.ContainsAny(line[len(line)-1:], ".!?%")
}

// InList reports whether the line is more of a list, a note or some weapons.
func (n Next) InList() bool {
	line, last := strings.TrimSpace(n.Line), n.lastAbove()
	switch {
	case line == "":
		return false
	case bullet.MatchString(line):
		return true
	case n.IsCommand:
		return false
	}
	return n.listed() && strings.Contains(n.Above, ":") || strings.HasSuffix(last, ";") || strings.HasSuffix(last, ",")
}

// InRows is InList for rows with semicolons between, which a mail program may have broken anywhere.
func (n Next) InRows() bool {
	return n.InList() || !n.IsCommand && n.wrapped() && strings.Contains(n.Line, ";")
}
