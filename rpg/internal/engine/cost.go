package engine

import (
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/table"
)

// What a command costs, in steps of about 10 ns and in bytes of text.
const (
	stepsPerCommand = 2000
	stepsPerByte    = 50
	stepsPerSheet   = 100
	stepsPerValue   = 4
	stepsPerDie     = 150
	stepsPerOutcome = 40 // of those that ODDS counts
	bytesPerDie     = 6
	bytesPerValue   = 8
)

func charge(r play.Request, steps, bytes int) error {
	if r.Charge == nil {
		return nil
	}
	return r.Charge(steps, bytes)
}

// tableSteps is the cost of copying a table, and of finding what has changed in it.
func tableSteps(t *table.Table) int {
	steps := stepsPerCommand
	for _, s := range t.Sheets {
		steps += stepsPerSheet + stepsPerValue*(len(s.Values)+len(s.Weapons)+len(s.Notes))
	}
	return steps
}

// sheetBytes is about what the sheets in a scene add to its entry in the log.
func sheetBytes(x *play.Scene) (bytes int) {
	for _, name := range x.Touched {
		if s := x.Table.Sheets[name]; s != nil {
			bytes += bytesPerValue * len(s.Values)
			for _, w := range s.Weapons {
				bytes += len(w.Skill) + len(w.Damage) + len(w.DB)
			}
		}
	}
	return bytes
}
