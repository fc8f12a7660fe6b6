package diplomacy

import (
	"encoding/json"
	"fmt"
	"sort"
	"strconv"
	"time"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/mapcache"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// An archive keeps the position and the turns that led to it. It is the game's hosted.History.
type archive struct {
	Undone   int             `json:"undone,omitempty"` // turns that were rolled back
	position *judge.Position // nil until the game starts

	call    *hosted.Call
	state   *state
	members *members
}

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

func (a *archive) loadMap() (err error) {
	m, builtin := mapdata.Builtin(a.state.Map)
	if !builtin {
		source := a.call.Records.Get(mapKey)
		a.call.Budget.Worked(mapSteps * len(source))
		m, err = mapcache.Load(source)
	}
	a.state.atlas = m
	return err
}

// open loads the position, once the game has one.
func (a *archive) open() (err error) {
	if a.position == nil && a.members.Seats != nil {
		a.position, err = judge.DecodePosition(a.state.atlas, a.call.Records.Get(positionKey))
	}
	return err
}

func (a *archive) storePosition(key string, p *judge.Position) error {
	data, err := p.Encode()
	if err != nil {
		return fmt.Errorf("store the position: %w", err)
	}
	a.call.Records.Put(key, data)
	return nil
}

func (a *archive) setPosition(p *judge.Position) error {
	a.position = p
	return a.storePosition(positionKey, p)
}

// appendTo stores the next record of a series.
func (a *archive) appendTo(series string, count *int, record any) error {
	data, err := json.Marshal(record)
	if err != nil {
		return fmt.Errorf("store %s%d: %w", series, *count+1, err)
	}
	*count++
	a.call.Records.Put(series+strconv.Itoa(*count), data)
	return nil
}

func (a *archive) read(series string, n int, record any) error {
	if err := json.Unmarshal(a.call.Records.Get(series+strconv.Itoa(n)), record); err != nil {
		return fmt.Errorf("read %s%d: %w", series, n, err)
	}
	return nil
}

// snapshot is the phase in hand, as a pastTurn that has not been played.
func (a *archive) snapshot() pastTurn {
	past := pastTurn{Phase: a.state.Phase, Serial: a.state.Serial, Played: a.call.Now, Amendments: a.state.Amendments, Seats: map[board.Power]seat{}}
	for power, s := range a.members.seats() {
		past.Seats[power] = seat{Address: s.Address, Missed: s.Missed, Advance: s.Advance, Turn: turnState{Orders: s.Turn.Orders, Heard: s.Turn.Heard}}
	}
	return past
}

// turn loads the nth turn that was played.
func (a *archive) turn(n int) (past pastTurn, err error) {
	if err := a.read(turnSeries, n, &past); err != nil {
		return past, err
	}
	if past.turn, err = judge.DecodeTurn(a.state.atlas, past.Turn); err != nil {
		return past, fmt.Errorf("%s: %w", past.Phase, err)
	}
	return past, nil
}

// findTurn gives the number of the turn in which a phase was played.
func (a *archive) findTurn(phase board.Phase) (int, error) {
	var err error
	i, found := sort.Find(a.state.Turns, func(i int) int {
		var past pastTurn
		if failed := a.read(turnSeries, i+1, &past); failed != nil {
			err = failed
		}
		return phase.Compare(past.Phase)
	})
	switch {
	case err != nil:
		return 0, err
	case found:
		return i + 1, nil
	case i == a.state.Turns:
		return 0, hosted.Refuse("%s has not been played", phase)
	}
	return 0, hosted.Refuse("%s was not played: the game had not begun, or there was nothing to order", phase)
}

// story gives a viewer's reports of the turns from first to last. Once the game is over, they hide nothing.
func (a *archive) story(viewer board.Power, first, last int) ([]*view.Report, error) {
	if a.state.Stage == over {
		viewer = board.GM
	}
	var story []*view.Report
	for n := max(first, 1); n <= last; n++ {
		past, err := a.turn(n)
		if err != nil {
			return nil, err
		}
		story = append(story, past.turn.ReportFor(viewer))
	}
	return story, nil
}
