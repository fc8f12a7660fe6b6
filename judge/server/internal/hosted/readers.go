package hosted

import "cthulhoid/judge/internal/present/report"

// Readers is what the service knows of the people whom a table writes to.
type Readers interface {
	// NeedsSignOn reports whether a member's last mail needed their password.
	NeedsSignOn(address string) bool
	// Tag gives the word that, at the end of a subject that starts "Re: [name]", makes
	// a new mail from the address count as a reply to a report with that Note. It may be "".
	Tag(address, note string) string
	// Unconfirmed lists those who have a place, or have asked for one, but have not sent back their code.
	Unconfirmed() []string
}

type unknownReaders struct{}

func (unknownReaders) NeedsSignOn(string) bool { return false }
func (unknownReaders) Tag(_, _ string) string  { return "" }
func (unknownReaders) Unconfirmed() []string   { return nil }

// Readers is never nil.
func (c *Call) Readers() Readers {
	if c.Known == nil {
		return unknownReaders{}
	}
	return c.Known
}

// PasswordHere stands for the password in a line to copy, and is nobody's.
const PasswordHere = report.PasswordHere

// NeedsPassword refuses a command that a RoutineOnly message may not give.
func NeedsPassword(command, table string) error {
	return Refuse("%s needs your password, since your provider's signature is enough only for orders, press and look-ups. "+
		"Put \"SIGNON %s %s\" above it", command, table, PasswordHere)
}
