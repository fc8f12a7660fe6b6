package campaign

import (
	"errors"
	"fmt"
)

// A refusal is a sender's mistake, as against a fault of the judge's.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

func isRefusal(err error) bool {
	_, refused := errors.AsType[refusal](err)
	return refused
}
