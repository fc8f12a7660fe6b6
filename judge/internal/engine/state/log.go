package state

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/view"
)

// None is the index of no result.
const None = resolve.None

// Log is all that happened in one phase, and who may be told each part.
type Log struct {
	Results []Result
	Events  []Event
}

// Result is one order and what came of it. Results refer to each other by index.
type Result struct {
	Order     board.Order
	Unit      UnitID
	Told      Audience
	Unordered bool
	Verdict   board.Verdict
	Route     view.Route

	Ours, Against resolve.Force
	Helps         int // the order that it supported or convoyed
	Cause         int
	DislodgedBy   int
}

// NewResult returns a result that refers to no other.
func NewResult(o board.Order, unit UnitID, verdict board.Verdict, told Audience) Result {
	none := resolve.Force{Unit: None}
	return Result{Order: o, Unit: unit, Verdict: verdict, Told: told, Ours: none, Against: none, Helps: None, Cause: None, DislodgedBy: None}
}

// Event is an event and who is told of it.
type Event struct {
	view.Event
	Told Audience
}
