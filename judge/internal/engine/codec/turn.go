package codec

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// Turn is all that is kept of a phase.
type Turn struct {
	Revision      int
	Before, After *state.State
	Orders        map[board.Power][]string
	Log           *state.Log
}

type turn struct {
	Version  int                      `json:"version"`
	Revision int                      `json:"revision"`
	Before   *position                `json:"before"`
	Orders   map[board.Power][]string `json:"orders,omitempty"`
	Results  []result                 `json:"results,omitempty"`
	Events   []event                  `json:"events,omitempty"`
	After    *position                `json:"after"`
}

// result refers to other results by their number from 1, so that none can be left out.
type result struct {
	Verb     string       `json:"verb"`
	Unit     string       `json:"unit"`
	ID       state.UnitID `json:"id,omitzero"`
	Other    string       `json:"other,omitempty"`
	Over     string       `json:"over,omitempty"`
	To       string       `json:"to,omitempty"`
	ByConvoy bool         `json:"by_convoy,omitzero"`
	Removal  bool         `json:"removal,omitzero"`
	Canal    uint8        `json:"canal,omitzero"`

	Told        state.Audience `json:"told"`
	Unordered   bool           `json:"unordered,omitzero"`
	Verdict     board.Verdict  `json:"verdict"`
	Route       view.Route     `json:"route,omitempty"`
	Ours        force          `json:"ours,omitzero"`
	Against     force          `json:"against,omitzero"`
	Helps       int            `json:"helps,omitzero"`
	Cause       int            `json:"cause,omitzero"`
	DislodgedBy int            `json:"dislodged_by,omitzero"`
}

type force struct {
	Unit    int `json:"unit"`
	Own     int `json:"own"`
	Support int `json:"support,omitzero"`
}

type event struct {
	What  view.Happening `json:"what"`
	Told  state.Audience `json:"told"`
	Power board.Power    `json:"power,omitzero"`
	Other board.Power    `json:"other,omitzero"`
	Unit  string         `json:"unit,omitempty"`
	Spell board.Spell    `json:"spell,omitempty"`
	At    string         `json:"at,omitempty"`
	To    string         `json:"to,omitempty"`
	N     int            `json:"n,omitzero"`
}

var verbs = []string{
	orders.Hold: "hold", orders.Move: "move", orders.Support: "support", orders.Convoy: "convoy", orders.Change: "change",
	orders.Permit: "permit", orders.Build: "build", orders.Disband: "disband", orders.Waive: "waive",
}

// EncodeTurn gives a turn's stored form, which does not hold its map.
func EncodeTurn(t Turn) ([]byte, error) {
	w := writer{t.Before.Map}
	stored := turn{Version: version, Revision: t.Revision, Before: positionOf(t.Before), Orders: t.Orders, After: positionOf(t.After)}
	forceOf := func(f resolve.Force) force { return force{f.Unit + 1, f.Own, f.Support} }
	for _, r := range t.Log.Results {
		o := r.Order
		stored.Results = append(stored.Results, result{
			Verb: verbs[o.Verb], Unit: w.ref(o.Unit), ID: r.Unit, Other: w.ref(o.Other), Over: w.province(o.Over), To: w.Label(o.To),
			ByConvoy: o.ByConvoy, Removal: o.Removal, Canal: o.Canal,
			Told: r.Told, Unordered: r.Unordered, Verdict: r.Verdict, Route: r.Route, Ours: forceOf(r.Ours), Against: forceOf(r.Against),
			Helps: r.Helps + 1, Cause: r.Cause + 1, DislodgedBy: r.DislodgedBy + 1,
		})
	}
	for _, e := range t.Log.Events {
		stored.Events = append(stored.Events, event{e.What, e.Told, e.Power, e.Other, w.ref(e.Unit), e.Spell, w.province(e.At), w.province(e.To), e.N})
	}
	return json.Marshal(stored)
}

// DecodeTurn reads what EncodeTurn wrote, for the same map.
func DecodeTurn(m *mapdata.Map, data []byte) (t Turn, err error) {
	var stored turn
	if err := unmarshal(data, &stored, &stored.Version); err != nil {
		return t, err
	}
	if stored.Before == nil || stored.After == nil {
		return t, errors.New("it has no position")
	}
	r := newReader(m)
	t = Turn{Revision: stored.Revision, Orders: stored.Orders, Log: &state.Log{}}
	for i := range stored.Results {
		t.Log.Results = append(t.Log.Results, r.result(&stored.Results[i], len(stored.Results)))
	}
	for _, e := range stored.Events {
		t.Log.Events = append(t.Log.Events, state.Event{Told: e.Told, Event: view.Event{
			What: e.What, Power: e.Power, Other: e.Other, Unit: r.ref(e.Unit), Spell: e.Spell,
			At: r.place(e.At).Province, To: r.place(e.To).Province, N: e.N,
		}})
	}
	if t.Before, err = r.state(stored.Before); err != nil {
		return t, err
	}
	t.After, err = r.state(stored.After)
	return t, err
}

func (r *reader) result(stored *result, results int) state.Result {
	index := func(number int) int {
		r.need(number >= 0 && number <= results, "result", strconv.Itoa(number))
		return number - 1
	}
	forceOf := func(f force) resolve.Force { return resolve.Force{Unit: index(f.Unit), Own: f.Own, Support: f.Support} }
	verb := slices.Index(verbs, stored.Verb)
	r.need(verb > 0, "order", stored.Verb)
	r.need(orders.Verb(verb) != orders.Permit || int(stored.Canal) < len(r.m.Canals()), "canal", strconv.Itoa(int(stored.Canal)))
	return state.Result{
		Order: board.Order{
			Verb: orders.Verb(verb), Unit: r.ref(stored.Unit), Other: r.ref(stored.Other), Over: r.place(stored.Over).Province, To: r.place(stored.To),
			ByConvoy: stored.ByConvoy, Removal: stored.Removal, Canal: stored.Canal,
		},
		Unit: stored.ID, Told: stored.Told, Unordered: stored.Unordered, Verdict: stored.Verdict, Route: stored.Route,
		Ours: forceOf(stored.Ours), Against: forceOf(stored.Against),
		Helps: index(stored.Helps), Cause: index(stored.Cause), DislodgedBy: index(stored.DislodgedBy),
	}
}
