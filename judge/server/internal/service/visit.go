package service

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// A visit is the handling of one message from a person.
type visit struct {
	*change
	in    *incoming
	steps []step
	// context is the judge's mail that the message answers, if any.
	context store.Thread
	secrets secrets
	probes  int

	// seat is the sign-on in force.
	seat *seat
	// proved says that the sender has shown that the address is theirs.
	proved bool
	// tables are those that the message has tried to sign on to, and looked the last that it has looked at.
	tables []string
	looked string
	// strays are lines that came with no sign-on, and were no public command.
	strays []hosted.Line
	// questions are the lines that were answered in public.
	questions []hosted.Line
	// lookUps and answers count what has been asked for in public.
	lookUps, answers int
	// commands counts those of the service's own that have been tried.
	commands int
	// unproved says that the mail alone has been found not to sign its sender on.
	unproved bool
	// asked is set once any line has been taken for a command.
	asked bool

	reply hosted.Reply
	// verdicts holds the last that each table gave.
	verdicts map[string]string
	// worded holds the causes that the service wrote itself, which hold no password.
	worded map[string]struct{}
}

// A seat is a sign-on, with the lines that have gathered under it.
type seat struct {
	table   *openTable
	message hosted.Message
	// implied says that no command asked for the sign-on.
	implied bool
	// hasBlock says that some of the lines are free text.
	hasBlock bool
	// newAddress is where SET ADDRESS moves the seat, once its lines have run.
	newAddress step
}

// A refusal is a sender's mistake, as against a fault of the judge's.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

// errHeld ends a message whose remaining lines wait for a confirmation.
var errHeld = errors.New("held for confirmation")

func (v *visit) fail(line hosted.Line, cause string) {
	v.worded[cause] = struct{}{}
	v.reply.Fail(line, cause)
}

// run carries out the message and posts its reply.
func (c *change) run(in *incoming) (hosted.Result, error) {
	v := &visit{change: c, in: in, steps: in.steps, proved: in.vouched, verdicts: map[string]string{}, worded: map[string]struct{}{}}
	v.context, _ = c.thread(in.answers)
	if in.vouched {
		c.confirm(in.from)
	}
	v.gatherSecrets()
	var err error
	switch {
	case in.refusal != "":
		v.fail(hosted.Line{}, in.refusal)
	case v.answersPress():
		err = v.pressBack()
	default:
		err = v.runSteps()
	}
	if err != nil {
		return "", err
	}
	v.holdBulk()
	v.answer()
	return v.reply.Result(), nil
}

func (v *visit) gatherSecrets() {
	for _, s := range v.steps {
		if s.verb == "" || v.isProse(s) {
			continue
		}
		if password := s.password(); !store.Tables.Has(v.tx, strings.ToLower(password)) {
			v.secrets.add(password)
		}
	}
}

// isProse settles a doubtful line: it is a command only if it names a table.
func (c *change) isProse(s step) bool {
	if !s.doubtful {
		return false
	}
	name, _ := c.resolve(s.name())
	return name == "" || s.verb == verbCreate
}

func (v *visit) runSteps() error {
	for i, s := range v.steps {
		stop, err := v.runStep(s, v.steps[i+1:])
		if err != nil {
			return err
		}
		if stop {
			break
		}
	}
	if err := v.leaveSeat(); err != nil {
		return err
	}
	v.faultStrays()
	if !v.asked && len(v.reply.Faults) == 0 {
		v.fail(hosted.Line{}, v.whyNothing())
	}
	return nil
}

func (v *visit) runStep(s step, below []step) (stop bool, err error) {
	switch {
	case !s.free && len(s.line.Text) > longestLine:
		v.fail(hosted.Line{Number: s.line.Number}, "this line is too long; a command may have at most 1,000 bytes")
		return s.verb != "", nil
	case s.verb == "":
		return false, v.takeLine(s)
	case v.isProse(s):
		return false, nil
	case s.verb == verbSignOff:
		if slices.ContainsFunc(below, func(s step) bool { return s.verb == verbSignOn && s.wellFormed() }) {
			v.reply.Warn("Nothing below SIGNOFF was read. To sign on to another game, leave SIGNOFF out.")
		}
		return true, nil
	}
	v.asked = true
	if v.commands++; v.commands > mostSignOns {
		v.fail(s.shown(), fmt.Sprintf("one message may sign on or change an account at most %d times. Nothing from here on was done", mostSignOns))
		return true, nil
	}
	err = v.command(s, below)
	if cause := refusal(""); errors.As(err, &cause) {
		stop = s.verb != verbSetPassword && s.verb != verbSetAddress && s.verb != verbReset
		if stop && slices.ContainsFunc(below, isWritten) {
			cause += ". Nothing below this line was done"
		}
		v.fail(s.shown(), string(cause))
		return stop, nil
	}
	if errors.Is(err, errHeld) {
		return true, nil
	}
	return false, err
}

func isWritten(s step) bool { return strings.TrimSpace(s.line.Text) != "" }

func (v *visit) command(s step, below []step) error {
	switch {
	case s.misspelt:
		return refuse("there is no such command; did you mean %s?", s.verb)
	case len(s.args) == 1 && forms[s.verb].least > 1:
		return refuse("choose a password of your own, and write it as %q", forms[s.verb].usage)
	case s.verb == verbCreate && !s.wellFormed():
		return refuse("write it as %q, and a variant after that if you like; a password is one word", forms[s.verb].usage)
	case !s.wellFormed() && forms[s.verb].password > 0:
		return refuse("write it as %q, alone on its line; a password is one word", forms[s.verb].usage)
	case !s.wellFormed():
		return refuse("write it as %q", forms[s.verb].usage)
	case s.choosesPassword() && v.in.hashes[s.password()] == "":
		return refuse("one message may choose at most %d passwords", mostPasswords)
	}
	switch s.verb {
	case verbSetPassword, verbSetAddress:
		return v.alterAccount(s)
	case verbReset:
		return v.reset(s)
	case verbSignOn:
		return v.signOn(s)
	case verbConfirm:
		return v.redeem(s)
	default:
		return v.enter(s, below)
	}
}

// takeLine gives a line to the seat, or answers it in public.
func (v *visit) takeLine(s step) error {
	if v.seat == nil && isWritten(s) {
		if err := v.implySeat(); err != nil {
			return err
		}
	}
	line := v.cleanLine(s)
	if !s.free {
		name := v.lookedAt(line.Text)
		if name != "" && (v.seat == nil || name != v.seat.table.name && store.Tables.Has(v.tx, name)) {
			return v.lookUp(name, line)
		}
	}
	switch {
	case v.seat != nil && (s.free || !v.asksOtherKind(line)):
		v.seat.message.Lines, v.seat.hasBlock = append(v.seat.message.Lines, line), v.seat.hasBlock || s.free
	case !s.free && isWritten(s):
		v.answerInPublic(line)
	}
	return nil
}

// sit starts a sign-on.
func (v *visit) sit(t *openTable, roles hosted.Roles) {
	v.seat = &seat{table: t, message: hosted.Message{From: v.in.from, Roles: roles, Received: v.in.received, Files: v.in.files}}
	if v.context.Table == t.name {
		v.seat.message.Thread = hosted.Thread{Kind: v.context.Kind, Phase: v.context.Phase, Sent: v.context.Sent}
		if v.context.To == v.in.from {
			v.seat.message.Thread.Note = v.context.Note
		}
	}
	v.mention(t.name)
}

func (v *visit) mention(table string) {
	if !slices.Contains(v.tables, table) {
		v.tables = append(v.tables, table)
	}
}

// leaveSeat hands the gathered lines to the table, and saves it.
func (v *visit) leaveSeat() error {
	s := v.seat
	if s == nil {
		return nil
	}
	v.seat = nil
	t := s.table
	if s.message.Roles.Has(hosted.Master) {
		t.record.Aside = "" // a GM's message is the way to try a table again
	}
	if err := t.Handle(t.call, s.message); err != nil {
		return fmt.Errorf("handle a message for %s: %w", t.name, err)
	}
	said := t.call.Reply
	v.asked = v.asked || !s.implied || said.Changed || len(said.Understood)+len(said.Parts)+len(said.Warnings) > 0
	if said.Verdict != "" {
		// What a table said under an earlier sign-on in this message is out of date.
		v.reply.Verdict = strings.TrimSpace(strings.Replace(v.reply.Verdict, v.verdicts[t.name], "", 1))
		v.verdicts[t.name] = said.Verdict
	}
	v.gather(t.call)
	if s.newAddress.verb != "" {
		if err := v.moveSeat(t, s.newAddress); err != nil {
			return err
		}
	}
	return v.save(t)
}
