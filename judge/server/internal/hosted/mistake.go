package hosted

import (
	"errors"
	"fmt"
)

// A Mistake is the sender's error, worded for them to read. Any other error is
// the judge's own fault: it is never mailed, and it discards the whole change.
type Mistake string

func (m Mistake) Error() string { return string(m) }

// Refuse words a Mistake.
func Refuse(format string, args ...any) error { return Mistake(fmt.Sprintf(format, args...)) }

// IsMistake reports whether err is, or wraps, a Mistake.
func IsMistake(err error) bool {
	_, ok := errors.AsType[Mistake](err)
	return ok
}

// Blame makes a Mistake of the error from reading something that the sender wrote. It passes nil through.
func Blame(err error) error {
	if err == nil {
		return nil
	}
	return Mistake(err.Error())
}
