package diplomacy

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"time"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
	"cthulhoid/mapdata"
)

// version is raised when an older release could not read the head.
const version = 1

type stage string

const (
	recruiting stage = "recruiting"
	playing    stage = "playing"
	over       stage = "over"
)

// A game is its stored head, and what one change has loaded beside it.
type game struct {
	head

	call     *hosted.Call
	atlas    *mapdata.Map
	position *judge.Position // nil until the game starts
	news     []bulletin      // still to be announced
}

// head is rewritten by every change, so nothing in it grows with the phases.
type head struct {
	Version  int         `json:"version"`
	Name     string      `json:"name"`
	Stage    stage       `json:"stage"`
	Rules    board.Rules `json:"rules"`         // as the game starts
	Map      string      `json:"map,omitempty"` // a built-in map, or empty for the GM's own
	Seed     uint64      `json:"seed"`
	Settings settings    `json:"settings"`

	Masters    []string              `json:"masters"`
	Observers  []string              `json:"observers,omitempty"`
	Entrants   []string              `json:"entrants,omitempty"` // who has joined, until the start
	Applicants []applicant           `json:"applicants,omitempty"`
	Invited    []string              `json:"invited,omitempty"`
	Seats      map[board.Power]*seat `json:"seats,omitempty"`
	People     map[string]person     `json:"people,omitempty"`
	// Veterans have held a seat, Referees have been shown every secret, and Deputies were promoted by an organiser.
	Veterans []string `json:"veterans,omitempty"`
	Referees []string `json:"referees,omitempty"`
	Deputies []string `json:"deputies,omitempty"`

	Phase board.Phase `json:"phase,omitzero"` // still set if a vote or the GM ended the game in it
	// Serial tells this phase from an earlier one of the same name that was rolled back.
	Serial     int      `json:"serial"`
	Serials    int      `json:"serials"`
	Amendments []string `json:"amendments,omitempty"` // made in this phase
	Consulted  []string `json:"consulted,omitempty"`  // commands that have shown the GM secrets in this phase
	Clock      clock    `json:"clock"`
	// Unattended counts the phases played since anyone last signed on.
	Unattended int    `json:"unattended,omitempty"`
	Ending     string `json:"ending,omitempty"`

	// How many records there are of each series.
	Turns     int `json:"turns"`
	Undone    int `json:"undone,omitempty"`
	Logged    int `json:"logged"`
	Announced int `json:"announced"`
}

// A seat is one power's place. With no address and no bot it is vacant.
type seat struct {
	Address string   `json:"address,omitempty"`
	Bot     bool     `json:"bot,omitempty"`
	Offered bool     `json:"offered,omitempty"` // for takeover, although its player may yet return
	Former  []string `json:"former,omitempty"`
	Out     bool     `json:"out,omitempty"`    // eliminated
	Missed  int      `json:"missed,omitempty"` // phases in a row with no orders
	// Overtaken says that the last phase was played past its deadline, without all of this power's orders.
	Overtaken bool          `json:"overtaken,omitempty"`
	Advance   []futureOrder `json:"advance,omitempty"`
	Turn      turnState     `json:"turn,omitzero"`
}

// turnState is what a seat has done in this phase.
type turnState struct {
	Orders  []string      `json:"orders,omitempty"`
	Due     bool          `json:"due,omitempty"`     // there is something to order
	Missing bool          `json:"missing,omitempty"` // and not all of it is in
	Heard   bool          `json:"heard,omitempty"`   // orders were sent, good or bad
	Erred   bool          `json:"erred,omitempty"`   // the last message had an error
	Wait    bool          `json:"wait,omitempty"`
	Fresh   bool          `json:"fresh,omitempty"` // its new player has not yet given orders
	Draw    []board.Power `json:"draw,omitempty"`
	Concede board.Power   `json:"concede,omitzero"`
}

func (s *seat) vacant() bool { return s.Address == "" && !s.Bot }

func (s *seat) open() bool { return !s.Out && (s.vacant() || s.Offered) }

func (s *seat) ready() bool { return s.Bot || !s.Turn.Due || !s.Turn.Missing && !s.Turn.Erred }

func (s *seat) silent() bool { return !s.ready() && !s.Turn.Heard && len(s.Turn.Orders) == 0 }

// A person is one address's own settings.
type person struct {
	Zone     string             `json:"zone,omitempty"`
	TextOnly bool               `json:"text_only,omitempty"`
	Prefers  []board.Power      `json:"prefers,omitempty"`
	Absences []schedule.Absence `json:"absences,omitempty"`
	Bounced  time.Time          `json:"bounced,omitzero"` // when the GM was last told of a bounce
}

// An applicant waits for the GM's approval: to join, or to take over a power.
type applicant struct {
	Address string      `json:"address"`
	Power   board.Power `json:"power,omitzero"`
}

func (g *game) variant() board.Variant { return g.Rules.Variant }

// seats yields the seats in the variant's order.
func (g *game) seats() iter.Seq2[board.Power, *seat] {
	return func(yield func(board.Power, *seat) bool) {
		for _, power := range g.variant().Powers() {
			if s := g.Seats[power]; s != nil && !yield(power, s) {
				return
			}
		}
	}
}

// powersWhere lists the powers whose seats pass a test.
func (g *game) powersWhere(test func(*seat) bool) (powers []board.Power) {
	for power, s := range g.seats() {
		if test(s) {
			powers = append(powers, power)
		}
	}
	return powers
}

func (g *game) unready() []board.Power {
	return g.powersWhere(func(s *seat) bool { return !s.ready() })
}

func (g *game) powerOf(address string) board.Power {
	for power, s := range g.seats() {
		if address != "" && s.Address == address {
			return power
		}
	}
	return board.Nobody
}

func (g *game) plays(address string) bool {
	return g.powerOf(address) != board.Nobody || slices.Contains(g.Entrants, address)
}

func (g *game) isMaster(address string) bool { return slices.Contains(g.Masters, address) }

// isReferee reports whether the address is a GM who may see secrets.
func (g *game) isReferee(address string) bool {
	return g.isMaster(address) && !g.plays(address) && !slices.Contains(g.Veterans, address) && !slices.Contains(g.Deputies, address)
}

// viewerOf is whose view an address is mailed.
func (g *game) viewerOf(address string) board.Power {
	if power := g.powerOf(address); power != board.Nobody {
		return power
	}
	if g.isReferee(address) {
		return board.GM
	}
	return board.Observer
}

// readers lists, once each, everyone who gets the game's mail.
func (g *game) readers() []string {
	all := slices.Concat(g.Entrants, g.Masters, g.Observers)
	for _, s := range g.seats() {
		if s.Address != "" {
			all = append(all, s.Address)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (g *game) alterPerson(address string, alter func(*person)) {
	p := g.People[address]
	alter(&p)
	if g.People == nil {
		g.People = map[string]person{}
	}
	g.People[address] = p
}

// zoneOf is a reader's own time zone, or else the game's.
func (g *game) zoneOf(address string) *time.Location {
	if zone := g.People[address].Zone; zone != "" {
		return schedule.Zone(zone)
	}
	return schedule.Zone(g.Settings.Zone)
}

func (g *game) Encode() ([]byte, error) { return json.Marshal(g.head) }

func (g *game) NeedsPassword() bool { return g.Settings.Passwords }

func (g *game) Members() map[string]hosted.Roles {
	members := map[string]hosted.Roles{}
	for _, address := range g.readers() {
		if g.isMaster(address) {
			members[address] |= hosted.Master
		}
		if g.plays(address) {
			members[address] |= hosted.Player
		}
		if slices.Contains(g.Observers, address) {
			members[address] |= hosted.Observer
		}
	}
	for _, a := range g.Applicants {
		members[a.Address] |= hosted.Player
	}
	return members
}

func (g *game) HasInitial(address string, letter rune) bool {
	switch letter {
	case 'M':
		return g.isMaster(address)
	case 'O':
		return slices.Contains(g.Observers, address)
	}
	power := g.powerOf(address)
	return power != board.Nobody && rune(power.String()[0]) == letter
}

func (g *game) Listing() string {
	if g.Settings.Unlisted {
		return ""
	}
	listing := fmt.Sprintf("%s, %s", g.variant(), g.progress(time.UTC))
	if g.Settings.Comment != "" {
		listing += ". " + g.Settings.Comment
	}
	return listing
}

func (g *game) Status() string {
	return fmt.Sprintf("%s, %s; GM %s", g.variant(), g.progress(time.UTC), series(g.Masters))
}
