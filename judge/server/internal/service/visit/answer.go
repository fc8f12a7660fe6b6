package visit

import (
	"fmt"
	"slices"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/reply"
	"cthulhoid/judge/server/internal/store"
)

// An Answer is the one reply to a message.
type Answer struct {
	Reply   *reply.Draft
	Table   string       // that it is about, if there is just one
	Context store.Thread // what a reply to it will be taken to be about
	Proved  bool         // the sender has shown that the address is theirs
	HasCode bool         // it holds a code, which only the reader of that address's mail may see
	secrets *secrets
}

// Body lays the answer out, with no password in it. Call it within the transaction.
func (a *Answer) Body() hosted.Body { return a.Reply.Body(a.secrets.cleanFault) }

// An answer is the reply while the parts of a visit write it.
type answer struct {
	reply.Draft
	secrets *secrets
	tables  []string // that the message has tried to sign on to
	asked   bool     // some line has been taken for a command
}

// fail records a mistake in the service's own words, which hold no password.
func (a *answer) fail(line hosted.Line, cause string) {
	a.secrets.own = append(a.secrets.own, cause)
	a.Fail(line, cause)
}

// failStep is fail for one of the service's commands.
func (a *answer) failStep(s step, cause string) {
	a.secrets.own = append(a.secrets.own, s.shown().Text)
	a.fail(s.shown(), cause)
}

func (a *answer) mention(table string) {
	if !slices.Contains(a.tables, table) {
		a.tables = append(a.tables, table)
	}
}

func (a *answer) context(m *Message) store.Thread {
	context := store.Thread{Table: m.Thread.Table, Phase: a.Phase, Note: a.Note}
	switch len(a.tables) {
	case 0:
	case 1:
		context.Table = a.tables[0]
	default:
		return store.Thread{} // with two games in it, a reply must say which
	}
	// Orders that were refused for want of a password are still meant for that phase.
	sameThread := context.Table == m.Thread.Table && m.Thread.To == m.From && m.Thread.Kind != hosted.KindPress
	if sameThread && context.Phase == "" && context.Note == "" {
		context.Phase, context.Note = m.Thread.Phase, m.Thread.Note
	}
	return context
}

const firstSteps = `

New here? To try a game against six bots, send these lines, with a name and a password of your own:

    CREATE mygame mypassword
    JOIN mygame mypassword
    SET DELAY 0
    START

LIST shows the games that you can join, and HELP all that I can do`

// whyNothing explains a message in which no command was found.
func (v *visit) whyNothing() string {
	m := v.message
	switch empty := !slices.ContainsFunc(m.steps, isWritten); {
	case m.Forwarded:
		return "I found no command of your own in this message. Forwarded text never acts: write your commands above it"
	case empty && m.Quoted:
		return "I found nothing of your own in this message. Quoted text never acts: write your commands above it"
	case empty:
		return "this message is empty. Commands go in its body, not in its subject." + firstSteps
	case len(v.reply.tables) > 0:
		return "I found no order or command in this message. Send HELP to see what I can do"
	case m.Tagged && v.dir.HasMember(m.Thread.Table, m.From):
		return fmt.Sprintf("this needs your password, since the mail that you answered is not current or the GM requires passwords. "+
			"Send it again with \"SIGNON %s password\" as its first line", m.Thread.Table)
	case v.dir.HasMember(m.Thread.Table, m.From):
		return fmt.Sprintf("I could not tell that this message is from you, so it needs your password. Send it again with \"SIGNON %s password\" as its first line", m.Thread.Table)
	}
	return "I found no command that I can act on. To give orders, start with \"SIGNON game password\"." + firstSteps
}
