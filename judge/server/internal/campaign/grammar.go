package campaign

import (
	"strings"
	"sync"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/rpg"
)

// grammar is the language of the rules, as package prose asks about it.
type grammar struct {
	check func(command string) error
}

// specs is filled once the table is.
var specs = sync.OnceValue(func() *command.Set { return command.NewSet(kind{}.Commands()...) })

// reader reads for a table on which check tries a command of the rules.
func reader(check func(command string) error) prose.Reader {
	return prose.Reader{Commands: specs(), Grammar: grammar{check}}
}

// readLine reads a line for no table in particular.
func readLine(line string) prose.Statement { return prose.Reader{Commands: specs()}.Line(line) }

func (grammar) Expand(line string) string { return line }

func (g grammar) Try(line string) prose.Fit {
	it := readItem(hosted.Line{Text: line})
	cmd := commandFor(it)
	switch {
	case cmd == nil && it.secrecy == open && !endsStory(line):
		return prose.None
	case cmd == nil:
	case cmd.Name != "" && it.secrecy == open:
		return prose.None // it is in the table
	case cmd.Name != "" || g.check(it.text) == nil:
		return prose.Whole
	}
	return prose.Botched
}

func (grammar) Continues(above, line string) bool {
	it, next := readItem(hosted.Line{Text: above}), readItem(hosted.Line{Text: line})
	last, own := strings.TrimSpace(above), commandFor(next)
	switch cmd := commandFor(it); {
	case cmd == nil, own != nil && own.Name != "":
		return false
	case cmd.Name == "":
		return rpg.Continues(strings.TrimLeft(above[len(it.secrecy):], " "), line)
	case next.text == "":
		return false
	case cmd.Name == "ASK" && (strings.HasSuffix(last, ":") || next.verb == "DUE"):
		return true
	}
	return own == nil && (strings.HasSuffix(last, ":") || strings.HasSuffix(last, ",") && !strings.Contains(last, ":") && !readLine(above).Doubtful)
}
