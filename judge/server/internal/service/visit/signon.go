package visit

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/tables"
)

// A seating takes the sender from one sign-on to the next.
type seating struct {
	sender   *sender
	tables   *tables.Set
	secrets  *secrets
	reply    *answer
	seat     *seat // the sign-on in force, if any
	unproved bool  // the mail alone has been found not to sign its sender on
}

// A seat is a sign-on, with the lines that have gathered under it.
type seat struct {
	table    *tables.Table
	message  hosted.Message
	implied  bool         // no command asked for it
	hasBlock bool         // some of the lines are free text
	move     func() error // carries out SET ADDRESS, once the lines have run
}

// sit starts a sign-on.
func (g *seating) sit(t *tables.Table, roles hosted.Roles) {
	m := g.sender.Message
	g.seat = &seat{table: t, message: hosted.Message{From: m.From, Roles: roles, Received: m.Received, Files: m.Files, Secret: g.secrets.in}}
	g.seat.message.Quote, g.seat.message.FilesShared = m.quotedCommands, m.severalSections
	if account := t.Record.Accounts[m.From]; m.Thread.Kind != hosted.FromPage {
		account.Unsigned = g.sender.byMail(t)|g.sender.byTag(t) == 0
		t.Record.Accounts[m.From] = account
	}
	if m.Thread.Table == t.Name {
		g.seat.message.Thread = hosted.Thread{Kind: m.Thread.Kind, Phase: m.Thread.Phase, Sent: m.Thread.Sent}
		if m.Thread.To == m.From {
			g.seat.message.Thread.Note = m.Thread.Note
		}
	}
	g.reply.mention(t.Name)
}

// sections counts the runs of a message's lines that stand under different sign-ons.
func (m *Message) sections() (n int) {
	counted := false
	for _, s := range m.steps {
		switch {
		case slices.Contains([]string{verbSignOn, verbCreate, verbJoin, verbTakeover, verbObserve}, s.verb) && !s.doubtful:
			counted = false
		case s.verb == "" && !counted && (s.free || m.looksLikeCommand(s)):
			n, counted = n+1, true
		}
	}
	return n
}

// sitAsNew saves a table that the sender has just entered, and signs them on.
func (g *seating) sitAsNew(t *tables.Table, roles hosted.Roles) error {
	if g.sender.trusted() {
		g.sender.prove()
	}
	g.sit(t, roles)
	g.seat.message.Entered, g.reply.Changed = true, true
	return g.tables.Save(t)
}

// faultSteps is the work of finding what a faulty line may have meant.
const faultSteps = 250_000

// leave hands the gathered lines to the table, and saves it.
func (g *seating) leave() error {
	s := g.seat
	if s == nil {
		return nil
	}
	g.seat = nil
	t := s.table
	if s.message.Roles.Has(hosted.Master) {
		t.Record.Aside = "" // a GM's message is the way to try a table again
	}
	if lines := s.message.Lines; len(lines) > 0 && t.Call.Budget.Exhausted() {
		g.reply.fail(hosted.Line{Number: lines[0].Number}, "nothing under this sign-on was read: "+hosted.ErrTooMuchWork.Error())
		s.message.Lines = nil
	}
	if err := t.Handle(t.Call, s.message); err != nil {
		return fmt.Errorf("handle a message for %s: %w", t.Name, err)
	}
	t.Call.Budget.Worked(faultSteps * len(t.Call.Reply.Faults))
	if said := t.Call.Reply; !s.implied || said.Changed || len(said.Understood)+len(said.Parts)+len(said.Warnings) > 0 {
		g.reply.asked = true
	}
	g.reply.Gather(t.Name, t.Call)
	if s.move != nil {
		if err := s.move(); err != nil {
			return err
		}
	}
	return g.tables.Save(t)
}

// imply signs on the sender of a reply who has written no SIGNON, if the mail itself proves enough.
func (g *seating) imply() error {
	m := g.sender.Message
	if g.unproved || m.Thread.RootOnly || len(g.reply.tables) > 0 || !g.tables.HasMember(m.Thread.Table, m.From) {
		return nil
	}
	t, err := g.tables.Open(m.Thread.Table)
	if err != nil {
		return err
	}
	if g.sender.byMail(t)|g.sender.byTag(t) == 0 || !m.Vouched && m.Thread.To != m.From {
		g.unproved = true
		return nil
	}
	g.sitByMail(t)
	g.seat.implied = true
	return nil
}

// sitByMail signs the sender on with what their mail proves by itself.
func (g *seating) sitByMail(t *tables.Table) {
	who := g.sender
	g.secrets.learn(t.Record.Accounts[who.From], who.steps)
	g.sit(t, who.byMail(t)|who.byTag(t))
	g.seat.message.RoutineOnly = who.byMail(t) == 0
}

func (g *seating) signOn(s step) error {
	from := g.sender.From
	name, initial, password := s.meaning(g.tables.Directory, g.sender.Thread.Table)
	if name == "" {
		return s.noTable(g.tables.Directory)
	}
	if isPlaceholder(password) {
		password = ""
	}
	g.secrets.known.add(password)
	// Lines above a SIGNON that was not needed belong with those below it.
	var above []hosted.Line
	if was := g.seat; was != nil && was.implied && !was.hasBlock && was.table.Name == name && was.move == nil && len(g.reply.Understood) == 0 {
		above, g.seat = was.message.Lines, nil
	}
	if err := g.leave(); err != nil {
		return err
	}
	g.reply.mention(name)
	t, err := g.tables.Open(name)
	if err != nil {
		return err
	}
	if _, member := t.Saved[from]; !member {
		return hosted.Refuse("%s has no place in %s. Write from the address that you joined with, or JOIN first", from, name)
	}
	if err := g.sitWith(t, password); err != nil {
		return err
	}
	if initial != 0 && !t.Seats().HasInitial(from, initial) {
		g.seat = nil
		return hosted.Refuse("%c is not your letter in %s; write \"SIGNON %[2]s password\"", initial, name)
	}
	g.seat.message.Initial, g.seat.message.Lines = initial, above
	return nil
}

// sitWith signs a member on, with the roles that they have proved.
func (g *seating) sitWith(t *tables.Table, password string) error {
	who := g.sender
	account, held := t.Record.Accounts[who.From], t.Saved[who.From]
	hasNone := !accounts.HasSeatPassword(account) && (held.Has(accounts.Seated) || account.Observer == "")
	switch {
	case who.byCode(t.Name, password):
		who.prove()
		g.sit(t, held)
	case who.byMail(t) != 0 && (password == "" || hasNone), who.byTag(t) != 0 && password == "":
		g.sitByMail(t)
	case hasNone:
		g.reply.SayOnly("You have no password for " + t.Name + " yet. " + who.offerReset(t.Name))
		return hosted.Refuse("you have not chosen a password")
	case password == "" && who.Vouched:
		return hosted.Refuse("the GM of %s requires passwords; write \"SIGNON %[1]s\" and then your own password", t.Name)
	case password == "":
		return hosted.Refuse("the password is missing; write \"SIGNON %s\" and then your own password", t.Name)
	default:
		roles, err := who.byPassword(t, password)
		if err != nil {
			return err
		}
		g.sit(t, (roles|who.byMail(t)|hosted.Observer)&held)
	}
	return nil
}

// meaning settles which table and password a SIGNON gives. In a reply, the table may be left out.
func (s step) meaning(dir tables.Directory, answered string) (name string, initial rune, password string) {
	name, initial = dir.Resolve(s.name())
	if name == "" && len(s.args) < 2 {
		return answered, 0, s.arg(1)
	}
	return name, initial, s.password()
}

// noTable refuses a command whose table does not exist. The name is repeated
// only where it cannot be a password in the wrong place.
func (s step) noTable(dir tables.Directory) error {
	if len(s.args) == 0 {
		return hosted.Refuse("write it as %q", rows[s.verb].usage())
	}
	what := "by that name"
	swapped, _ := dir.Resolve(strings.ToLower(s.password()))
	if swapped == "" && tables.IsName(s.name()) && !unmistakable(s.name()) && (s.verb != verbSignOn || len(s.args) > 1) {
		what = s.name()
	}
	if hint := dir.DidYouMean(s.name()); hint != "" {
		return hosted.Refuse("there is no game %s%s", what, hint)
	}
	return hosted.Refuse("there is no game %s. Write it as %q; LIST shows the games", what, rows[s.verb].usage())
}
