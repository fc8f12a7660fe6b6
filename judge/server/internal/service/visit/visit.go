// Package visit carries out one message from a person: it works out who is
// speaking and to which table, runs the service's own commands, and hands the
// other lines to the table. How the answer is delivered is the caller's business.
package visit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/outbox"
	"cthulhoid/judge/server/internal/service/tables"
)

// A Host is all that a message may touch, within one transaction.
type Host struct {
	Tables   *tables.Set
	Outbox   *outbox.Outbox
	Codes    accounts.Codes
	Tallies  accounts.Tallies
	Keeper   *passwords.Keeper
	Creators []string // the addresses and domains that may CREATE, or none for anyone
}

// A visit takes a message's lines in turn, and gives each to the part that it is for.
type visit struct {
	message  *Message
	dir      tables.Directory
	reply    *answer
	sender   *sender
	secrets  *secrets
	seating  *seating
	entrance *entrance
	account  *account
	public   *public
	commands int // of the service's own, tried so far
}

// errStop ends a message without an error, as SIGNOFF does.
var errStop = errors.New("nothing more is to be read")

func newVisit(h Host, m *Message) *visit {
	hidden := &secrets{from: m.From, dir: h.Tables.Directory, keeper: h.Keeper}
	r := &answer{secrets: hidden}
	who := &sender{Message: m, keeper: h.Keeper, tallies: h.Tallies, codes: h.Codes, outbox: h.Outbox, proved: m.Session != 0}
	seats := &seating{sender: who, tables: h.Tables, secrets: hidden, reply: r}
	return &visit{
		message: m, dir: h.Tables.Directory, reply: r, sender: who, secrets: hidden, seating: seats,
		entrance: &entrance{sender: who, seating: seats, tables: h.Tables, secrets: hidden, reply: r, creators: h.Creators},
		account:  &account{sender: who, seating: seats, tables: h.Tables, outbox: h.Outbox, codes: h.Codes, tallies: h.Tallies, reply: r},
		public:   &public{tables: h.Tables, reply: r, thread: m.Thread.Table},
	}
}

// Run carries out a message whose passwords have been hashed. An error is the judge's fault.
func Run(h Host, m *Message) (*Answer, error) {
	h.Tables.Budget = new(hosted.Budget)
	defer func() { h.Tables.Budget = nil }()
	v := newVisit(h, m)
	if m.Vouched {
		v.sender.prove()
	} else if m.Thread.Invitation && m.Thread.To == m.From {
		h.Outbox.Confirm(m.From) // only its reader could answer it
	}
	v.secrets.gather(m.steps)
	var err error
	switch {
	case m.Refusal != "":
		v.reply.fail(hosted.Line{}, m.Refusal)
	case v.mayAnswerPress():
		v.reply.fail(hosted.Line{}, fmt.Sprintf("I cannot tell which of my mails this answers, so it was neither read for orders nor sent as press. "+
			"Send it again with \"SIGNON %s %s\" as its first line, and any press under PRESS TO", m.Thread.Table, hosted.PasswordHere))
	case v.answersPress():
		err = v.pressBack()
	default:
		err = v.runSteps()
	}
	if err != nil {
		return nil, err
	}
	v.public.holdBulk(v.sender)
	context := v.reply.context(m)
	return &Answer{
		Reply: &v.reply.Draft, Table: cmp.Or(context.Table, v.public.looked), Context: context,
		Proved: v.sender.proved || m.Tagged, HasCode: v.sender.hasCode, secrets: v.secrets,
	}, nil
}

// mayAnswerPress reports whether a reply to an unknown mail fails to say what it is.
func (v *visit) mayAnswerPress() bool {
	steps := v.message.steps
	first := slices.IndexFunc(steps, isWritten)
	return v.message.Thread.RootOnly && first >= 0 && (steps[first].verb == "" || steps[first].isProse(v.dir))
}

func (v *visit) runAll(steps []step) error {
	for i, s := range steps {
		s.below = steps[i+1:]
		if err := v.runStep(s); err != nil {
			return err
		}
	}
	return nil
}

func (v *visit) runSteps() error {
	switch err := v.runAll(v.message.steps); {
	case err == nil && v.seating.seat != nil:
		// Only a table can tell whether an order stands under "Thanks".
		m := &v.seating.seat.message
		for _, line := range v.message.footer {
			line.Text = v.secrets.cleanLine(step{line: line}).Text
			m.Lines = append(m.Lines, line)
		}
	case err != nil && !errors.Is(err, errStop):
		return err
	}
	if v.message.Echo {
		v.reply.Warn("Part of your message is a copy of one of my mails, and was not read. Write your orders above it, or copy them alone.")
	}
	if err := v.seating.leave(); err != nil {
		return err
	}
	v.public.faultStrays()
	if !v.reply.asked && len(v.reply.Faults) == 0 {
		v.reply.fail(hosted.Line{}, v.whyNothing())
	}
	return nil
}

func (v *visit) runStep(s step) error {
	switch {
	case s.tooLong():
		v.reply.fail(hosted.Line{Number: s.line.Number}, "this line is too long; a command may have at most 1,000 bytes")
		if s.verb != "" {
			return errStop
		}
		return nil
	case s.verb == "", s.isProse(v.dir) && holdsOrder(s.line.Text): // "Join me in the south! F Lon - Eng"
		return v.takeLine(s)
	case s.isProse(v.dir):
		return nil
	case s.verb != verbSignOff:
		v.reply.asked = true
		v.commands++
	}
	if v.commands > mostSignOns {
		v.reply.failStep(s, fmt.Sprintf("one message may sign on or change an account at most %d times. Nothing from here on was done", mostSignOns))
		return errStop
	}
	err := v.command(s)
	switch {
	case !hosted.IsMistake(err):
		return err
	case rows[s.verb].carriesOn:
		v.reply.failStep(s, err.Error())
		return nil
	case slices.ContainsFunc(s.below, isWritten):
		v.reply.failStep(s, wording.Stop(err.Error())+" Nothing below this line was done")
	default:
		v.reply.failStep(s, err.Error())
	}
	return errStop
}

// takeLine gives a line to the seat, or answers it in public.
func (v *visit) takeLine(s step) error {
	if isWritten(s) {
		if err := v.seating.imply(); err != nil {
			return err
		}
	}
	seat, line := v.seating.seat, v.secrets.cleanLine(s)
	if s.free {
		if seat != nil {
			seat.message.Lines, seat.hasBlock = append(seat.message.Lines, line), true
		}
		return nil
	}
	switch name := v.dir.LookedAt(line.Text); {
	case name != "" && (seat == nil || name != seat.table.Name && v.dir.Exists(name)):
		return v.public.lookUp(name, line, seat != nil)
	case seat != nil && !v.public.asksOtherKind(line, seat.table.Record.Kind):
		seat.message.Lines = append(seat.message.Lines, line)
	case isWritten(s):
		v.public.answer(line)
	}
	return nil
}
