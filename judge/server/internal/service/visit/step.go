package visit

import (
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/orders/typed"
)

// ownCommands reads the service's commands. It is filled by init, since their handlers consult it.
var ownCommands prose.Reader

func init() { ownCommands.Commands = command.NewSet(Commands()...) }

// A step is one line of a message, read as far as it can be without the store.
type step struct {
	line hosted.Line
	// verb is "" for a line that belongs to a table.
	verb string
	// args follow the verb, and still hold the password.
	args []string
	// free marks the text of press or of a story.
	free bool
	// misspelt marks a verb that was only nearly written.
	misspelt bool
	// doubtful marks a line that may be prose, such as "Join us on Friday".
	doubtful bool
	// below holds the steps that follow, while this one runs.
	below []step
}

func (s step) arg(n int) string {
	if n < 1 || n > len(s.args) {
		return ""
	}
	return s.args[n-1]
}

// name is the table as typed, in lower case and without njudge's "?".
func (s step) name() string { return strings.ToLower(strings.TrimPrefix(s.arg(1), "?")) }

func (s step) password() string { return s.arg(rows[s.verb].password) }

// choosesPassword reports whether the step's password is a new one.
func (s step) choosesPassword() bool {
	return s.verb != verbSignOn && s.password() != "" && s.wellFormed()
}

func (s step) wellFormed() bool {
	f := rows[s.verb]
	return !s.misspelt && len(s.args) >= f.least && len(s.args) <= f.most
}

// shown is the line as a reply may repeat it: the command and nothing more.
func (s step) shown() hosted.Line {
	if s.misspelt {
		return hosted.Line{Number: s.line.Number}
	}
	return hosted.Line{Number: s.line.Number, Text: s.verb + " ..."}
}

func (s step) tooLong() bool { return !s.free && len(s.line.Text) > longestLine }

func isWritten(s step) bool { return strings.TrimSpace(s.line.Text) != "" }

// isProse settles a doubtful line: it is a command only if it names a table.
func (s step) isProse(dir tables.Directory) bool {
	if !s.doubtful {
		return false
	}
	name, _ := dir.Resolve(s.name())
	return name == "" || s.verb == verbCreate
}

// readSteps reads the lines above the footer, keeping free text whole. It gives what is left of the footer too.
func readSteps(reader prose.Reader, lines []hosted.Line) (steps []step, footer []hosted.Line) {
	for len(lines) > 0 && !lines[0].Footer {
		next, taken := readStep(lines[0]), 1
		if next.misspelt && next.verb != verbSetPassword && reader.Commands.Named(strings.Fields(next.line.Text)[0]) != nil {
			next = step{line: next.line} // TREAT is no slip for CREATE
		}
		steps = append(steps, next)
		if block, n := reader.Block(lines); n > 0 && next.verb == "" {
			// Free text that is never ended stops at SIGNOFF, as in njudge, or at a SIGNON, below which there would be orders.
			taken = n
			if end := slices.IndexFunc(lines[:n], endsSignOn); block.Open && end > 0 {
				taken = end
			}
			steps = append(steps, freeText(lines[1:taken])...)
		}
		lines = lines[taken:]
	}
	return steps, lines
}

func endsSignOn(line hosted.Line) bool {
	s := readStep(line)
	return s.verb == verbSignOff || s.verb == verbSignOn && s.wellFormed() && len(s.args) > 0 && keyword(strings.Fields(line.Text), 0) == verbSignOn
}

func freeText(lines []hosted.Line) []step {
	steps := make([]step, len(lines))
	for i, line := range lines {
		steps[i] = step{line: line, free: true}
	}
	return steps
}

func readStep(line hosted.Line) step {
	words, read := strings.Fields(line.Text), ownCommands.Line(line.Text)
	if len(words) == 0 || len(words[0]) < len("SET") {
		return step{line: line}
	}
	if read.Spec == nil {
		return readSlip(line, words)
	}
	s := step{line: line, verb: read.Spec.Name, args: words[len(words)-len(strings.Fields(read.Rest)):], doubtful: read.Doubtful}
	switch {
	case s.verb == verbSignOff && !s.wellFormed():
		if words[0] != strings.ToUpper(words[0]) {
			return step{line: line}
		}
		s.args = nil
	case s.verb == verbSignOn && strings.HasPrefix(s.arg(1), "?"):
		// njudge names the variant after the password, and takes preferences elsewhere.
		s.verb, s.args = verbJoin, s.args[:min(len(s.args), 2)]
	}
	return s
}

// holdsOrder reports whether any stretch of a line, between stops, is an order.
func holdsOrder(line string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(":,.!?", r) }), isOrder)
}

func keyword(words []string, i int) string {
	if i >= len(words) {
		return ""
	}
	return strings.ToUpper(strings.ReplaceAll(strings.TrimRight(words[i], ":,."), "-", ""))
}

// readSlip catches a misspelt command that may hold a password, which a table
// would repeat in its complaint.
func readSlip(line hosted.Line, words []string) step {
	first, second := keyword(words, 0), keyword(words, 1)
	near := func(word string, to ...string) []string {
		if len(word) > 2*len(verbTakeover) {
			return nil
		}
		return typed.Nearest(word, to)
	}
	switch {
	case second != "PASSWORDS" && len(words) > 2 && near(second, "PASSWORD", "PASSWD") != nil && near(first, "SET", "NEW", "CHANGE") != nil:
		return step{line: line, verb: verbSetPassword, args: words[2:], misspelt: true, doubtful: len(words) > 3}
	case len(words) < 2:
	case len(words) <= 4 && (strings.HasPrefix(first, verbSignOn) || near(first, verbSignOn, "SIGNIN", "LOGON", "LOGIN") != nil):
		return step{line: line, verb: verbSignOn, args: words[1:], misspelt: true, doubtful: first != words[0]}
	case len(words) > 2:
		// "Great" is near CREATE, and may lead up to an order or a condition.
		if verbs := near(first, verbCreate, verbJoin, verbTakeover); verbs != nil && !holdsOrder(line.Text) && !typed.Disowns(line.Text) && (verbs[0] != verbCreate || len(words) <= 4) {
			return step{line: line, verb: verbs[0], args: words[1:], misspelt: true, doubtful: first != words[0]}
		}
	}
	return step{line: line}
}
