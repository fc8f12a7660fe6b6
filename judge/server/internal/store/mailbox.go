package store

import "time"

// What the judge remembers of its mail provider, each with its key.
var (
	// OldMail says when the last mail arrived that a mailbox held before the judge read it.
	OldMail = bucket[time.Time]("old-mail") // address, NUL, folder; or an address, for all its folders
	// Sent keeps mail for a while, in case the provider bounces what it seemed to take.
	Sent = bucket[Mail]("sent") // TimeKey of its sending, Message-ID up to the "@"
	// Blocks says when mail to a reader last failed because of the judge's own account.
	Blocks = bucket[time.Time]("blocks") // table, NUL, address
)
