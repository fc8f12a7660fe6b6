package diplomacy

import (
	"slices"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
)

// warn tells the sender what is doubtful in the orders that now stand.
func (e *orderEntry) warn() {
	if e.filing.taken > 0 && e.filing.doubt != "" {
		e.sender.reply.Warn(e.filing.doubt)
	}
	for _, warning := range e.sheet().Warnings() {
		e.sender.reply.Warn(warning + ".")
	}
}

// explain gives the cause of a refusal. For a unit that the last phase disbanded, it says that the unit is gone.
func (e *orderEntry) explain(refused view.Receipt) error {
	written, ok := e.state.oneOrder(refused.Text)
	if !ok || e.state.Turns == 0 || written.Verb != orders.Disband && written.Verb != orders.Move {
		return refused.Err
	}
	v := e.sheet().View()
	at, err := v.Map.Find(written.Unit.At.Name)
	if err != nil || slices.ContainsFunc(v.Mine(), func(u view.Unit) bool { return u.At.Province == at }) {
		return refused.Err
	}
	if e.lastEvents == nil {
		last, err := e.archive.turn(e.state.Turns)
		if err != nil {
			return refused.Err
		}
		e.lastEvents = append([]view.Event{}, last.turn.ReportFor(v.Viewer).Events...)
	}
	for _, event := range e.lastEvents {
		if gone := event.What == view.Trapped || event.What == view.Routed; gone && event.Unit.Power == v.Viewer && event.Unit.At.Province == at {
			return hosted.Refuse("%s could not retreat, so it was disbanded at once, and is already gone", v.Name(event.Unit))
		}
	}
	return refused.Err
}
