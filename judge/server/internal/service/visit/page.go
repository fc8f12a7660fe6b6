package visit

import "cthulhoid/judge/internal/wording"

// LeavesBlock gives the number of the line at which the block that opens the message ends early, or 0.
func (m *Message) LeavesBlock() int {
	for _, s := range m.steps[min(1, len(m.steps)):] {
		if !s.free {
			return s.line.Number - 1 // the one before it closed the block
		}
	}
	return 0
}

// Problems are the answer's first errors, each in a sentence with its line. Call it within the transaction.
func (a *Answer) Problems() (problems []string) {
	const most = 10
	for _, fault := range a.Reply.Faults[:min(most, len(a.Reply.Faults))] {
		if fault = a.secrets.cleanFault(fault); fault.Line.Text != "" {
			fault.Cause = wording.Clip(fault.Line.Text, 100) + ": " + fault.Cause
		}
		problems = append(problems, wording.Sentence(fault.Cause))
	}
	return problems
}
