package bot

import (
	"maps"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// MemoryVersion is raised when an older release could not read a stored Memory.
const MemoryVersion = 1

// Memory is what one bot carries from phase to phase. It is made of public
// reports and the bot's own press, so it holds no secret of the board. Its
// methods return a new one, and leave the old as it was.
type Memory struct {
	Power     board.Power            `json:"power"`
	Records   map[board.Power]Record `json:"records,omitempty"`
	Deals     []deal.Deal            `json:"deals,omitempty"`
	Offers    []deal.Deal            `json:"offers,omitempty"` // its proposals that await an answer in this phase
	Sightings []Sighting             `json:"sightings,omitempty"`
	Habits    []Habit                `json:"habits,omitempty"`
}

// Record is how another power has treated the bot.
type Record struct {
	Grudge int `json:"grudge,omitempty"` // rises with each attack, and fades
	Kept   int `json:"kept,omitempty"`   // seasons in which it kept its word
	Broken int `json:"broken,omitempty"` // times that it did not
	// Dislike is drawn by chance, up to 100, when the bot first speaks, so that no two games have the same wars.
	Dislike int `json:"dislike,omitempty"`
	// Breach is the order with which it has just broken its word, until it is told that every deal is off.
	Breach string `json:"breach,omitempty"`
	// Quiet counts the seasons before the bot will propose anything to it again.
	Quiet int `json:"quiet,omitempty"`
}

// Sighting is where an unseen unit was last glimpsed.
type Sighting struct {
	Power board.Power   `json:"power"`
	Kind  board.Kind    `json:"kind"`
	At    mapdata.ID    `json:"at"`
	Coast mapdata.Coast `json:"coast,omitempty"`
	Age   int           `json:"age"` // in seasons
}

// Habit is where a rival's unit near the bot's lately moved or supported into. For a hold, that is where it stood.
type Habit struct {
	From mapdata.ID `json:"f"`
	Into mapdata.ID `json:"i"`
	Age  int        `json:"a,omitempty"`
}

// NewMemory is that of a bot that has just taken a seat. It honours the deals that the other bots have with its power.
func NewMemory(power board.Power, others Memories) Memory {
	m := Memory{Power: power}
	for _, other := range slices.Sorted(maps.Keys(others)) {
		for _, d := range others[other].Deals {
			if d.With == power {
				m.Deals = append(m.Deals, d.Mirror(other))
			}
		}
	}
	return m
}

func (m Memory) clone() Memory {
	records := map[board.Power]Record{}
	maps.Copy(records, m.Records)
	return Memory{m.Power, records, slices.Clone(m.Deals), slices.Clone(m.Offers), slices.Clone(m.Sightings), slices.Clone(m.Habits)}
}

func (m *Memory) note(p board.Power, change func(*Record)) {
	record := m.Records[p]
	change(&record)
	m.Records[p] = record
}

func (m *Memory) has(test func(*deal.Deal) bool) bool {
	for i := range m.Deals {
		if test(&m.Deals[i]) {
			return true
		}
	}
	return false
}

func (m *Memory) atPeace(p board.Power) bool {
	return m.has(func(d *deal.Deal) bool { return d.With == p && d.Peaceful() })
}

func (m *Memory) alliedAgainst(p board.Power) bool {
	return m.has(func(d *deal.Deal) bool { return d.Against == p && d.Kind == deal.Alliance })
}

// keepsOut reports whether the bot has promised not to enter a province, or to help another into it.
func (m *Memory) keepsOut(v *view.View, p mapdata.ID) bool {
	return m.has(func(d *deal.Deal) bool { return d.Closes(v, d.With, p) || d.Gives && d.To == p })
}

// keepsRivalOut reports whether a rival has promised not to enter a province.
func (m *Memory) keepsRivalOut(v *view.View, rival board.Power, p mapdata.ID) bool {
	return m.has(func(d *deal.Deal) bool { return d.With == rival && d.Closes(v, m.Power, p) })
}

// promised lists the orders that the bot's deals have it give in a movement phase.
func (m *Memory) promised(v *view.View) (promised []board.Order) {
	for _, d := range m.Deals {
		promised = append(promised, d.Orders(v, m.Power)...)
	}
	return promised
}
