// Package hosted is the seam between the service and the things that it runs.
//
// A Table is one game or one role-playing campaign. The service works out who
// is speaking and to which table, loads it, makes a few calls, and commits the
// table, its records and its letters together or not at all. A table touches no
// clock, disk or network, and never sees a password.
//
// Addresses are bare and in lower case, and so are the names of tables.
package hosted

import (
	"time"

	"cthulhoid/judge/server/internal/command"
)

// A Kind makes and loads the tables of one family. It holds no table's state,
// and is safe for concurrent use.
type Kind interface {
	// Name is stored with each table, so it never changes.
	Name() string
	// Variants lists, in lower case, the words that CREATE takes for this kind.
	Variants() []string
	// Commands lists every command of this kind's tables.
	Commands() []command.Spec
	// Create starts a table, and says so in c.Reply. The variant is one of
	// Variants. An error is a refusal, worded for the sender.
	Create(c *Call, name, variant, master string) (Table, error)
	// Load rebuilds a table from what Table.Encode gave. It runs once for each
	// message, so what is large belongs in c.Records and is read when needed.
	Load(c *Call, head []byte) (Table, error)

	// LooksAt gives the table that a public look-up such as "MAP demo" names,
	// or "" if the line is not one.
	LooksAt(line string) string
	// Answer takes one line from a sender who has not signed on: HELP, RULES or
	// a roll. If the line is not for this kind it does nothing and reports
	// false, and the next kind is asked. c.Records is nil.
	Answer(c *Call, line Line) bool
}

// A Table is one game or campaign. Its methods, and those of its parts, change it in place.
// Each is given the Call with which the table was made or loaded.
//
// A Mistake leaves the table as it was, and Handle and Look put theirs into
// c.Reply. Any other error is the judge's fault, and discards the whole change.
type Table interface {
	// Encode gives the head record, which is rewritten by every change.
	Encode() ([]byte, error)
	// Listing is the table's public line in LIST, without its name, or "" to be left out.
	Listing() string
	// Status is one line for the operator, without the table's name.
	Status() string
	// Handle carries out all that one message says under one sign-on, which may
	// be nothing. It leaves what is overdue to Tick, since more mail may be waiting.
	Handle(c *Call, m Message) error
	// Look answers a line for which LooksAt named this table, with the public
	// view. It changes nothing.
	Look(c *Call, line Line) error
	// Restored sends each member one notice that the judge was restored from a backup. It is
	// called once, after the mail since the backup has been replayed and before any new mail.
	Restored(c *Call, backup time.Time) error

	Seats() Seats
	Clock() Clock
	History() History
}

// Seats are who is at a table.
type Seats interface {
	// Members gives everyone who may sign on, those awaiting approval included.
	// The service forgets the password of an address that leaves it, and helps
	// one that the table has added by itself to choose a password.
	Members() map[string]Roles
	// NeedsPassword reports whether a signature on the mail is not enough.
	NeedsPassword() bool
	// HasInitial reports whether a member may sign on with an upper-case letter
	// before the table's name, as in "SIGNON Edemo".
	HasInitial(address string, letter rune) bool
	// Names lists what JOIN may ask for, so that none is taken for a password.
	Names() []string
	// Enter carries out JOIN, TAKEOVER or OBSERVE for a confirmed address, and says so in c.Reply.
	Enter(c *Call, e Entry) error
	// Readdress moves all of a member's roles to a confirmed address that is not a member.
	Readdress(c *Call, from, to string) error
	// Appoint puts an address in place of a lost GM, at the operator's word.
	Appoint(c *Call, master string) error
	// Bounced tells the table that its mail did not reach an address.
	Bounced(c *Call, address, reason string) error
}

// A Clock keeps a table's deadlines.
type Clock interface {
	// Period names the phase in hand, and never an earlier one again. It is "" where there are no phases.
	Period() string
	// Due is when Tick next has work, or the zero time for never.
	Due() time.Time
	// Tick does what is due at c.Now, which may be long after Due, and leaves Due
	// later than it was.
	Tick(c *Call) error
	// GiveBack moves deadlines later, because the judge could not read or send
	// mail from one time until another. No stretch is given back twice.
	GiveBack(c *Call, from, until time.Time) error
	// SetBack moves deadlines earlier, because the judge's clock was ahead by so much, and has been put right.
	SetBack(c *Call, by time.Duration) error
}

// A History is all that has happened at a table. Reading it changes nothing.
type History interface {
	// Export gives the operator the whole table as text.
	Export(c *Call) (string, error)
	// Verify replays the stored history and names the first thing that differs.
	Verify(c *Call) error
}

// Roles is the set of parts that one address plays at a table. Sessions store it, so the values never change.
type Roles uint8

// The roles. A GM who also joins is Master|Player.
const (
	Master Roles = 1 << iota // a GM or a Keeper
	Player
	Observer
)

// Has reports whether r holds any of the given roles.
func (r Roles) Has(roles Roles) bool { return r&roles != 0 }
