package store

import (
	"time"

	"cthulhoid/judge/server/internal/hosted"
)

const (
	metaBucket = "meta"
	formatKey  = "format" // plain digits, so that every release can read it
	secretKey  = "secret"
)

var bucketNames = []string{metaBucket}

// firstBuckets are in every database. Any other is added when one is opened for writing.
const firstBuckets = "tables heads records listings due awaited seen strikes outbox parked maps threads confirmed tallies seats codes outages"

func bucket[T any](name string) Bucket[T] {
	bucketNames = append(bucketNames, name)
	return Bucket[T]{name}
}

// The buckets of format 1, each with its key.
var (
	Tables   = bucket[Table]("tables")      // table
	Heads    = bucket[[]byte]("heads")      // table
	Records  = bucket[[]byte]("records")    // table, NUL, the table's own key
	Listings = bucket[string]("listings")   // table
	Due      = bucket[[]byte]("due")        // TimeKey, table
	Awaited  = bucket[Backlog]("awaited")   // table
	Seen     = bucket[[]byte]("seen")       // digest of a message that was handled
	Strikes  = bucket[Strike]("strikes")    // the work that was in hand at a crash
	Outbox   = bucket[Mail]("outbox")       // rank, TimeKey of the next try, NextKey, the table that awaits it
	Parked   = bucket[Mail]("parked")       // unconfirmed address, NUL, NextKey
	Maps     = bucket[[]byte]("maps")       // digest of a map file that pictures need
	Threads  = bucket[Thread]("threads")    // Message-ID up to the "@"
	Known    = bucket[[]byte]("confirmed")  // address
	Tallies  = bucket[Tally]("tallies")     // address; or address, NUL, the mail that was answered or "signed"
	Seats    = bucket[[]byte]("seats")      // address, NUL, table
	Codes    = bucket[Code]("codes")        // address, NUL, digest of the code
	Outages  = bucket[time.Time]("outages") // TimeKey of its end; the record is its start
	Judges   = Bucket[Judge]{metaBucket}    // JudgeKey
)

// JudgeKey is the key of the one Judge.
const JudgeKey = "judge"

// A Judge is what the service remembers of itself.
type Judge struct {
	Address string `json:"address"`
	// LastRead is when the mailbox was last read to its end, to within a few minutes.
	LastRead time.Time `json:"last_read,omitzero"`
	// Backup is set only in a backup, to when it was made.
	Backup time.Time `json:"backup,omitzero"`
	// Restore is set while one is under way, and Restored is when the last one ended.
	Restore  *Restore  `json:"restore,omitempty"`
	Restored time.Time `json:"restored,omitzero"`
	// Salt goes into each message's seeds and codes, and changes with each restore.
	Salt string `json:"salt,omitempty"`
	// SetBack is when the clock was last found to have been ahead, and Ahead by how much.
	SetBack time.Time     `json:"set_back,omitzero"`
	Ahead   time.Duration `json:"ahead,omitempty"`
}

// A Restore is the judge's catching up with what happened after a backup.
type Restore struct {
	Backup time.Time `json:"backup,omitzero"`
	// Since is when the first mail that is to be read again arrived.
	Since time.Time `json:"since"`
	// Told is the last table whose members have been told.
	Told string `json:"told,omitempty"`
}

// A Table is what the service knows of a game or campaign, beside its head.
type Table struct {
	Kind     string             `json:"kind"`
	Accounts map[string]Account `json:"accounts"`
	// Due is the table's place in the Due bucket, if it has one.
	Due time.Time `json:"due,omitzero"`
	// Credited is the time up to which lost time has been given back.
	Credited time.Time `json:"credited"`
	// Period is the phase in hand, as the table names it.
	Period string `json:"period,omitempty"`
	// Aside says why the table's deadlines are not being played.
	Aside string `json:"aside,omitempty"`
}

// An Account holds one member's password hashes, by the role that each was chosen for.
type Account struct {
	Master   string `json:"master,omitempty"`
	Player   string `json:"player,omitempty"`
	Observer string `json:"observer,omitempty"`
	// GM lets the service write to the GM of a table that will not load.
	GM bool `json:"gm,omitempty"`
	// Unsigned says that the member's last mail needed their password.
	Unsigned bool `json:"unsigned,omitempty"`
	// Bounced is when the table was last told that mail to this member failed.
	Bounced time.Time `json:"bounced,omitzero"`
}

// A Backlog counts a table's reports that have not been sent.
type Backlog struct {
	Reports int       `json:"reports"`
	Since   time.Time `json:"since"`
}

// A Strike counts the crashes that one message, table or mail was present at.
type Strike struct {
	Count int       `json:"count"`
	Last  time.Time `json:"last"`
	// Aside describes a message or mail that was given up on, for the operator.
	Aside string `json:"aside,omitempty"`
}

// A Mail waits to be sent. A picture of a GM's map has, for its Map, a key in Maps.
type Mail struct {
	ID         string          `json:"id"`
	To         string          `json:"to"`
	Date       time.Time       `json:"date"`
	Kind       hosted.MailKind `json:"kind"`
	Table      string          `json:"table,omitempty"`
	Phase      string          `json:"phase,omitempty"`
	Result     hosted.Result   `json:"result,omitempty"`
	Subject    string          `json:"subject"`
	InReplyTo  string          `json:"in_reply_to,omitempty"`
	References []string        `json:"references,omitempty"`
	Body       hosted.Body     `json:"body"`
	// Tries and Trouble record refusals of this mail in particular.
	Tries   int    `json:"tries,omitempty"`
	Trouble string `json:"trouble,omitempty"`
}

// A Thread is what is remembered of a sent mail, for when it is answered or bounces.
type Thread struct {
	Key   string          `json:"-"`
	To    string          `json:"to"`
	Table string          `json:"table,omitempty"`
	Kind  hosted.MailKind `json:"kind"`
	Phase string          `json:"phase,omitempty"`
	Note  string          `json:"note,omitempty"`
	Sent  time.Time       `json:"sent"`
	// Period is the table's when the mail was written. Its tag is good for that long.
	Period string `json:"period,omitempty"`
	// Invitation marks mail that went to an address which need not have confirmed.
	Invitation bool `json:"invitation,omitempty"`
	// Bounced says that the table has been told that the invitation failed.
	Bounced bool `json:"bounced,omitempty"`
	// RootOnly says that a reply leads only to the table's thread, and to no one mail in it.
	RootOnly bool `json:"-"`
}

// A Tally counts the last hour's unproved traffic in one address's name.
type Tally struct {
	Replies []int64 `json:"replies,omitempty"` // Unix times
	Guesses []int64 `json:"guesses,omitempty"`
}

// A Code was mailed to an address, and proves that its sender reads that mail.
type Code struct {
	Table   string    `json:"table"`
	Expires time.Time `json:"expires"`
	// Entry, if set, is carried out when the code comes back.
	Entry *Entry `json:"entry,omitempty"`
	// Leaves, if set, is the member that moves to this address. With neither, the code signs on.
	Leaves string `json:"leaves,omitempty"`
	// Session marks a browser's token, which began with some Roles. Office says that it began on an address alone.
	Session bool         `json:"session,omitempty"`
	Roles   hosted.Roles `json:"roles,omitempty"`
	Office  bool         `json:"office,omitempty"`
}

// SignsOn reports whether the code stands in for a password.
func (c Code) SignsOn() bool { return c.Entry == nil && c.Leaves == "" }

// An Entry is a CREATE, JOIN, TAKEOVER or OBSERVE and the lines under it, or public questions with a long answer.
type Entry struct {
	Verb  string        `json:"verb"`
	Hash  string        `json:"hash,omitempty"`
	Words []string      `json:"words,omitempty"`
	Lines []hosted.Line `json:"lines,omitempty"`
	Files []hosted.File `json:"files,omitempty"`
	// Hashes holds, for each word that stands in for a password in Lines, the hash that it chooses and then those that it matches.
	Hashes map[string][]string `json:"hashes,omitempty"`
}
