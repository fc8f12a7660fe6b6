package hosted

// What one message may cost, under all its sign-ons together. Both are counted
// and never timed, so that a message has the same outcome on any machine.
const (
	// MostSteps is about 50 ms of work. A step is about 10 ns: one die, or one
	// multiplication and addition in a table of odds.
	MostSteps = 5_000_000
	// MostOutput is the bytes of text that it may have mailed, in all copies, or stored.
	MostOutput = 2 << 20

	overdraft = 3 * MostSteps
)

// The refusals of a Budget.
const (
	ErrTooMuchWork   Mistake = "this is more work than one message may ask for; ask for less at a time"
	ErrTooMuchOutput Mistake = "this would write more than one message may; ask for less at a time"
)

// A Budget counts what one message has cost. A nil Budget, as at a deadline, refuses nothing.
type Budget struct{ steps, output int }

// Work is called before a piece of work. If the work does not fit, it is refused, and costs nothing.
func (b *Budget) Work(steps int) error {
	if b != nil && steps > MostSteps-b.steps {
		return ErrTooMuchWork
	}
	b.Worked(steps)
	return nil
}

// Worked counts work that could not be refused, or whose cost was not known beforehand.
func (b *Budget) Worked(steps int) {
	if b != nil {
		b.steps += steps
	}
}

// Output is called before text is mailed or stored. If it does not fit, it is refused, and costs nothing.
func (b *Budget) Output(bytes int) error {
	if b == nil {
		return nil
	}
	if bytes > MostOutput-b.output {
		return ErrTooMuchOutput
	}
	b.output += bytes
	return nil
}

// Wrote counts text whose size was not known beforehand.
func (b *Budget) Wrote(bytes int) {
	if b != nil {
		b.output += bytes
	}
}

// Overdrawn is asked before something whose cost is known only afterwards, such
// as a phase. It allows some work beyond MostSteps, so that a few phases fit in one message.
func (b *Budget) Overdrawn() error {
	switch {
	case b.Exhausted():
		return ErrTooMuchWork
	case b != nil && b.output > MostOutput:
		return ErrTooMuchOutput
	}
	return nil
}

// Exhausted reports whether the message has had all the work that Overdrawn allows.
func (b *Budget) Exhausted() bool { return b != nil && b.steps > overdraft }
