package diplomacy

import (
	"iter"
	"maps"
	"slices"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

// members are the people in a game, and their seats.
type members struct {
	Masters    []string               `json:"masters"`
	Observers  []string               `json:"observers,omitempty"`
	Entrants   []string               `json:"entrants,omitempty"` // who has joined, until the start
	Applicants []applicant            `json:"applicants,omitempty"`
	Invited    []string               `json:"invited,omitempty"`
	Assigned   map[board.Power]string `json:"assigned,omitempty"` // by the GM, until the start
	Seats      map[board.Power]*seat  `json:"seats,omitempty"`
	People     map[string]person      `json:"people,omitempty"`
	// Veterans have held a seat, Referees have been shown every secret, and Deputies were promoted by an organiser.
	Veterans []string `json:"veterans,omitempty"`
	Referees []string `json:"referees,omitempty"`
	Deputies []string `json:"deputies,omitempty"`

	state *state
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
	Votes   []string      `json:"votes,omitempty"`  // motions, as VOTE words them
	Confirm time.Time     `json:"confirm,omitzero"` // when orders from the page are to be confirmed by mail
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
	Tied     []board.Power      `json:"tied,omitempty"` // those of Prefers that are liked as well as the one before
	Absences []schedule.Absence `json:"absences,omitempty"`
	Bounced  time.Time          `json:"bounced,omitzero"` // when the GM was last told of a bounce
}

// An applicant waits for the GM's approval: to join, or to take over a power.
type applicant struct {
	Address string      `json:"address"`
	Power   board.Power `json:"power,omitzero"`
}

// powersWhere lists the powers whose seats pass a test.
func (m *members) powersWhere(test func(*seat) bool) (powers []board.Power) {
	for power, s := range m.seats() {
		if test(s) {
			powers = append(powers, power)
		}
	}
	return powers
}

func (m *members) unready() []board.Power {
	return m.powersWhere(func(s *seat) bool { return !s.ready() })
}

func (m *members) powerOf(address string) board.Power {
	for power, s := range m.seats() {
		if address != "" && s.Address == address {
			return power
		}
	}
	return board.Nobody
}

func (m *members) plays(address string) bool {
	return m.powerOf(address) != board.Nobody || slices.Contains(m.Entrants, address)
}

func (m *members) isMaster(address string) bool { return slices.Contains(m.Masters, address) }

// isReferee reports whether the address is a GM who may see secrets.
func (m *members) isReferee(address string) bool {
	return m.isMaster(address) && !m.plays(address) && !slices.Contains(m.Veterans, address) && !slices.Contains(m.Deputies, address)
}

// viewerOf is whose view an address is mailed.
func (m *members) viewerOf(address string) board.Power {
	if power := m.powerOf(address); power != board.Nobody {
		return power
	}
	if m.isReferee(address) {
		return board.GM
	}
	return board.Observer
}

// readers lists, once each, everyone who gets the game's mail.
func (m *members) readers() []string {
	all := slices.Concat(m.Entrants, m.Masters, m.Observers)
	for _, s := range m.seats() {
		if s.Address != "" {
			all = append(all, s.Address)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (m *members) alterPerson(address string, alter func(*person)) {
	p := m.People[address]
	alter(&p)
	if m.People == nil {
		m.People = map[string]person{}
	}
	m.People[address] = p
}

// zoneOf is a reader's own time zone, or else the game's.
func (m *members) zoneOf(address string) *time.Location {
	if zone := m.People[address].Zone; zone != "" {
		return schedule.Zone(zone)
	}
	return schedule.Zone(m.state.Settings.Zone)
}

func (m *members) roles() map[string]hosted.Roles {
	roles := map[string]hosted.Roles{}
	for _, address := range m.readers() {
		if m.isMaster(address) {
			roles[address] |= hosted.Master
		}
		if m.plays(address) {
			roles[address] |= hosted.Player
		}
		if slices.Contains(m.Observers, address) {
			roles[address] |= hosted.Observer
		}
	}
	for _, a := range m.Applicants {
		roles[a.Address] |= hosted.Player
	}
	return roles
}

// seats yields the seats in the roster's order.
func (m *members) seats() iter.Seq2[board.Power, *seat] {
	return func(yield func(board.Power, *seat) bool) {
		for _, power := range m.state.roster().Powers() {
			if s := m.Seats[power]; s != nil && !yield(power, s) {
				return
			}
		}
	}
}

// players says who holds each seat, as far as the viewer may know.
func (m *members) players(viewer board.Power) map[board.Power]string {
	players := map[board.Power]string{}
	for power, s := range m.seats() {
		switch {
		case s.Bot:
			players[power] = "a bot"
		case s.vacant():
			players[power] = "vacant"
		case !m.state.hidesPlayers(viewer) || viewer == power:
			players[power] = s.Address
		}
		if m.state.Stage == over && len(s.Former) > 0 {
			players[power] += ", after " + series(s.Former)
		}
	}
	return players
}

func (m *members) survivors() []board.Power {
	return m.powersWhere(func(s *seat) bool { return !s.Out })
}

func (m *members) full() bool { return len(m.Entrants) >= len(m.state.roster().Powers()) }

// withdraw takes an address off the lists of observers and applicants.
func (m *members) withdraw(address string) {
	m.Observers = without(m.Observers, address)
	m.Applicants = slices.DeleteFunc(m.Applicants, func(a applicant) bool { return a.Address == address })
}

// mayTakeSeat bars those who know another seat's secrets.
func (m *members) mayTakeSeat(address string) error {
	switch {
	case slices.Contains(m.Veterans, address):
		return hosted.Mistake("a game's players, past or present, may not take over a seat in it")
	case slices.Contains(m.Referees, address) && len(m.Veterans) > 0:
		return hosted.Mistake("a GM who has been shown the players' secrets may not take a seat")
	}
	return nil
}

func (m *members) applied(address string) int {
	return slices.IndexFunc(m.Applicants, func(a applicant) bool { return a.Address == address })
}

// forgetLeavers drops the settings of those who are no longer members.
func (m *members) forgetLeavers() {
	if len(m.People) == 0 {
		return
	}
	roles := m.roles()
	maps.DeleteFunc(m.People, func(address string, _ person) bool { return roles[address] == 0 })
}

// absences are those of every player still in the game, since who has orders due can be a secret.
func (m *members) absences() (all []schedule.Absence) {
	for _, s := range m.seats() {
		if !s.Out {
			all = append(all, m.People[s.Address].Absences...)
		}
	}
	return all
}

func (m *members) addMaster(address string) {
	m.withdraw(address)
	m.Masters = with(m.Masters, address)
	m.noteReferees()
}

// noteReferees remembers who is being shown the secrets of a game in play.
func (m *members) noteReferees() {
	for _, master := range m.Masters {
		if m.state.Stage == playing && m.isReferee(master) {
			m.Referees = with(m.Referees, master)
		}
	}
}

// unseat shuts a seat's player out. Its orders for this phase stand.
func (m *members) unseat(power board.Power) {
	s := m.Seats[power]
	if s.Address != "" {
		s.Former = append(s.Former, s.Address)
	}
	s.Address, s.Bot, s.Offered, s.Overtaken, s.Missed, s.Advance = "", false, false, false, 0, nil
	s.Turn = turnState{Orders: s.Turn.Orders, Due: s.Turn.Due, Missing: s.Turn.Missing}
}
