package diplomacy

import (
	"encoding/json"
	"errors"
	"fmt"
	"sort"
	"strconv"
	"sync"
	"time"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// The keys of a game's side records. Those of a series are followed by a number from 1.
const (
	mapKey      = "map"
	positionKey = "position"
	unendedKey  = "unended" // the position in which a vote or the GM ended the game

	turnSeries   = "turn/"
	undoneSeries = "undone/"
	logSeries    = "log/"
	newsSeries   = "news/"
)

// A fault is the judge's own error, as against a sender's mistake.
type fault struct{ error }

func (f fault) Unwrap() error { return f.error }

func isFault(err error) bool { return errors.As(err, &fault{}) }

func faultf(format string, args ...any) error { return fault{fmt.Errorf(format, args...)} }

// A pastTurn is a phase that has been played, with all that ROLLBACK restores.
type pastTurn struct {
	Phase      board.Phase          `json:"phase"`
	Serial     int                  `json:"serial"`
	Played     time.Time            `json:"played"`
	Amendments []string             `json:"amendments,omitempty"`
	Seats      map[board.Power]seat `json:"seats"`
	Turn       json.RawMessage      `json:"turn,omitempty"` // none for an undone phase that was never played

	turn *judge.Turn
}

// open loads the map and the position for a call.
func (g *game) open(c *hosted.Call) (err error) {
	g.call = c
	if g.atlas == nil {
		if g.atlas, err = g.loadMap(); err != nil {
			return faultf("load the map: %w", err)
		}
	}
	if g.position == nil && g.Seats != nil {
		if g.position, err = judge.DecodePosition(g.atlas, c.Records.Get(positionKey)); err != nil {
			return fault{err}
		}
	}
	return nil
}

// ownMaps spares a game on its GM's map from checking the file again for each message.
var ownMaps = struct {
	sync.Mutex
	bySource map[string]*mapdata.Map
}{bySource: map[string]*mapdata.Map{}}

func (g *game) loadMap() (*mapdata.Map, error) {
	const mostKept = 8
	if m, ok := mapdata.Builtin(g.Map); ok {
		return m, nil
	}
	source := g.call.Records.Get(mapKey)
	ownMaps.Lock()
	defer ownMaps.Unlock()
	if m := ownMaps.bySource[string(source)]; m != nil {
		return m, nil
	}
	m, err := mapdata.Load(source)
	if err != nil {
		return nil, err
	}
	if len(ownMaps.bySource) >= mostKept {
		clear(ownMaps.bySource)
	}
	ownMaps.bySource[string(source)] = m
	return m, nil
}

func (g *game) storePosition(key string, p *judge.Position) error {
	data, err := p.Encode()
	if err != nil {
		return faultf("store the position: %w", err)
	}
	g.call.Records.Put(key, data)
	return nil
}

func (g *game) setPosition(p *judge.Position) error {
	g.position = p
	return g.storePosition(positionKey, p)
}

// appendTo stores the next record of a series.
func (g *game) appendTo(series string, count *int, record any) error {
	data, err := json.Marshal(record)
	if err != nil {
		return faultf("store %s%d: %w", series, *count+1, err)
	}
	*count++
	g.call.Records.Put(series+strconv.Itoa(*count), data)
	return nil
}

func (g *game) read(series string, n int, record any) error {
	if err := json.Unmarshal(g.call.Records.Get(series+strconv.Itoa(n)), record); err != nil {
		return faultf("read %s%d: %w", series, n, err)
	}
	return nil
}

// snapshot is the phase in hand, as a pastTurn that has not been played.
func (g *game) snapshot() pastTurn {
	past := pastTurn{Phase: g.Phase, Serial: g.Serial, Played: g.call.Now, Amendments: g.Amendments, Seats: map[board.Power]seat{}}
	for power, s := range g.seats() {
		past.Seats[power] = seat{Address: s.Address, Missed: s.Missed, Advance: s.Advance, Turn: turnState{Orders: s.Turn.Orders, Heard: s.Turn.Heard}}
	}
	return past
}

// turn loads the nth turn that was played.
func (g *game) turn(n int) (past pastTurn, err error) {
	if err := g.read(turnSeries, n, &past); err != nil {
		return past, err
	}
	if past.turn, err = judge.DecodeTurn(g.atlas, past.Turn); err != nil {
		return past, faultf("%s: %w", past.Phase, err)
	}
	return past, nil
}

// findTurn gives the number of the turn in which a phase was played.
func (g *game) findTurn(phase board.Phase) (int, error) {
	var err error
	i, found := sort.Find(g.Turns, func(i int) int {
		var past pastTurn
		if failed := g.read(turnSeries, i+1, &past); failed != nil {
			err = failed
		}
		return phase.Compare(past.Phase)
	})
	switch {
	case err != nil:
		return 0, err
	case found:
		return i + 1, nil
	case i == g.Turns:
		return 0, fmt.Errorf("%s has not been played", phase)
	}
	return 0, fmt.Errorf("%s was not played: the game had not begun, or there was nothing to order", phase)
}

// story gives a viewer's reports of the turns from first to last. Once the game is over, they hide nothing.
func (g *game) story(viewer board.Power, first, last int) ([]*view.Report, error) {
	if g.Stage == over {
		viewer = board.GM
	}
	var story []*view.Report
	for n := max(first, 1); n <= last; n++ {
		past, err := g.turn(n)
		if err != nil {
			return nil, err
		}
		story = append(story, past.turn.ReportFor(viewer))
	}
	return story, nil
}
