package visit

import (
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

// The commands that the service reads itself. Any other line is a table's.
const (
	verbSignOn      = "SIGNON"
	verbSignOff     = "SIGNOFF"
	verbCreate      = "CREATE"
	verbJoin        = string(hosted.Join)
	verbTakeover    = string(hosted.Takeover)
	verbObserve     = string(hosted.Observe)
	verbConfirm     = "CONFIRM"
	verbReset       = "RESET PASSWORD"
	verbSetPassword = "SET PASSWORD"
	verbSetAddress  = "SET ADDRESS"
)

// A row is one of the service's commands.
type row struct {
	run         func(*visit, step) error
	least, most int  // words after the verb
	password    int  // the password's place among them, from 1
	carriesOn   bool // the lines below run even if it fails
	command.Spec
}

// usage leaves out what is optional.
func (r row) usage() string {
	needed, _, _ := strings.Cut(r.Usage(), " [")
	return needed
}

func table() []row {
	enter := func(v *visit, s step) error { return v.entrance.enter(s) }
	entering := func(name, args, example, help string) command.Spec {
		return command.Spec{Name: name, Args: args, Who: command.Anyone, Heading: command.Entering, Service: true, Example: example, Help: help}
	}
	personal := func(name, args, example, help string) command.Spec {
		return command.Spec{Name: name, Args: args, Who: command.Member, Heading: command.Personal, Service: true, Example: example, Help: help}
	}
	return []row{
		{run: enter, least: 2, most: 3, password: 2, Spec: entering(verbCreate, "game password [variant]", "CREATE arkham elder-sign standard",
			"Starts a game with you as its GM, and signs you on. The variant is cthulhoid unless you say standard.")},
		{run: enter, least: 2, most: 80, password: 2, Spec: entering(verbJoin, "game password [power...]", "JOIN demo tentacle7 Yig Hastur",
			"Takes a seat, and signs you on. Choose your own password, of one word, and list powers best first. The game starts when its seats are full.")},
		{run: enter, least: 3, most: 8, password: 2, Spec: entering(verbTakeover, "game password power", "TAKEOVER demo tentacle7 Yig",
			"Asks the GM for an open seat, or a bot's. You get its past reports and a fresh deadline. The game's past players may not.")},
		{run: enter, least: 1, most: 2, password: 2, Spec: entering(verbObserve, "game [password]", "OBSERVE demo",
			"Sends you the public reports and broadcasts until you RESIGN.")},
		{run: (*visit).confirm, least: 1, most: 2, password: 2, Spec: entering(verbConfirm, "code", "CONFIRM 7KQ2M9XD",
			"Proves that an address is yours, with the code that the judge mailed to it.")},
		{run: func(v *visit, s step) error { return v.seating.signOn(s) }, most: 2, password: 2, Spec: entering(verbSignOn, "game password", "SIGNON demo tentacle7",
			"Says which game the lines below are for. If your mail provider signs your mail, replying to a report is enough. njudge's SIGNON Ydemo, SIGNON Mdemo and SIGNON ?demo work too.")},
		{run: func(v *visit, s step) error { return v.account.reset(s) }, most: 1, carriesOn: true, Spec: entering(verbReset, "game", "RESET PASSWORD demo",
			"Mails you a code. Send CONFIRM with the code, and SET PASSWORD on the next line. Until then the old password works.")},
		{run: (*visit).signOff, Spec: entering(verbSignOff, "", "SIGNOFF", "Ends your commands.")},
		{run: func(v *visit, s step) error { return v.account.setAddress(s) }, least: 1, most: 1, carriesOn: true,
			Spec: personal(verbSetAddress, "address", "SET ADDRESS new@example.org", "Moves your seat to another address, once that address confirms.")},
		{run: func(v *visit, s step) error { return v.account.setPassword(s) }, least: 1, most: 1, password: 1, carriesOn: true,
			Spec: personal(verbSetPassword, "password", "SET PASSWORD squamous9", "Changes your password for this game.")},
	}
}

// rows is filled by init, since its handlers consult it.
var rows = map[string]row{}

func init() {
	for _, r := range table() {
		rows[r.Name] = r
	}
}

// Commands describes the commands that are carried out before a table sees the message.
func Commands() (specs []command.Spec) {
	for _, r := range table() {
		specs = append(specs, r.Spec)
	}
	return specs
}

// command runs a step's handler, if the step is written as its row says.
func (v *visit) command(s step) error {
	switch r := rows[s.verb]; {
	case s.misspelt:
		return hosted.Refuse("there is no such command; did you mean %s?", s.verb)
	case s.choosesPassword() && v.message.hashes[s.password()] == "":
		return hosted.Refuse("one message may choose at most %d passwords", mostPasswords)
	// An invitation of an earlier release has the bare word.
	case s.choosesPassword() && (isPlaceholder(s.password()) || v.message.Thread.Invitation && s.password() == "password"):
		return hosted.Refuse("put a word of your own where the password goes")
	case s.wellFormed():
		return r.run(v, s)
	case len(s.args) == 1 && r.least > 1:
		return hosted.Refuse("choose a password of your own, and write it as %q", r.usage())
	case s.verb == verbCreate:
		return hosted.Refuse("write it as %q, and a variant after that if you like; a password is one word", r.usage())
	case r.password > 0:
		return hosted.Refuse("write it as %q, alone on its line; a password is one word", r.usage())
	default:
		return hosted.Refuse("write it as %q", r.usage())
	}
}

func (v *visit) signOff(s step) error {
	if slices.ContainsFunc(s.below, func(s step) bool { return s.verb == verbSignOn && s.wellFormed() }) {
		v.reply.Warn("Nothing below SIGNOFF was read. To sign on to another game, leave SIGNOFF out.")
	}
	return errStop
}

// confirm does what a mailed code was issued for, which signs the sender on.
func (v *visit) confirm(s step) error {
	if err := v.seating.leave(); err != nil {
		return err
	}
	code, err := v.sender.redeem(s.arg(1))
	switch {
	case err != nil:
		return err
	case code.Entry != nil && code.Entry.Verb == verbAsk:
		return v.public.resume(code.Entry.Lines)
	case code.Entry != nil:
		err = v.resume(code.Table, *code.Entry)
	case code.Leaves != "":
		err = v.account.arrive(code.Table, code.Leaves)
	default:
		err = v.account.regain(code.Table)
	}
	if err != nil || s.password() == "" {
		return err
	}
	return v.account.setPassword(s)
}
