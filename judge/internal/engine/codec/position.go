// Package codec is the stored form of positions and turns. Its types are the
// file format: they name things as people do, and change only with the version.
package codec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/mapdata"
)

const version = 1

type position struct {
	Version  int           `json:"version"`
	Variant  board.Variant `json:"variant"`
	Rulebook int           `json:"rulebook"`
	LastYear int           `json:"last_year,omitzero"`
	Flight   int           `json:"flight"`
	Seed     uint64        `json:"seed,string"`
	Phase    board.Phase   `json:"phase"`
	Winner   board.Power   `json:"winner,omitzero"`
	LastID   state.UnitID  `json:"last_id"`

	Units     []unit     `json:"units,omitempty"`
	Dislodged []unit     `json:"dislodged,omitempty"`
	Powers    []standing `json:"powers"`
	Secrets   []secret   `json:"secrets,omitempty"`
	Effects   []effect   `json:"effects,omitempty"`
}

type unit struct {
	ID      state.UnitID   `json:"id"`
	Is      string         `json:"is"` // with its owner: "Yig 2A/F Bog"
	Master  board.Power    `json:"master,omitzero"`
	Waiting bool           `json:"waiting,omitzero"`
	Shown   bool           `json:"shown,omitzero"`
	Glimpse state.Audience `json:"glimpse,omitzero"`
	Exits   []string       `json:"exits,omitempty"`
}

type standing struct {
	Power   board.Power   `json:"power"`
	Centres []string      `json:"centres,omitempty"`
	Spells  []board.Spell `json:"spells,omitempty"`
	Returns uint16        `json:"returns,omitzero"`
	Rank    uint8         `json:"rank,omitzero"`
	Pick    uint8         `json:"pick,omitzero"`
}

type secret struct {
	At      string         `json:"at"`
	Phantom bool           `json:"phantom,omitzero"`
	Known   state.Audience `json:"known"`
}

type effect struct {
	Spell  board.Spell  `json:"spell"`
	Power  board.Power  `json:"power"`
	Unit   state.UnitID `json:"unit,omitzero"`
	At     string       `json:"at,omitempty"`
	To     string       `json:"to,omitempty"`
	Until  board.Phase  `json:"until,omitzero"`
	Open   bool         `json:"open,omitzero"`
	Sensed bool         `json:"sensed,omitzero"`
	Risen  bool         `json:"risen,omitzero"`
}

// EncodePosition gives a state's stored form, which does not hold its map.
func EncodePosition(s *state.State) ([]byte, error) { return json.Marshal(positionOf(s)) }

// DecodePosition reads what EncodePosition wrote, for the same map.
func DecodePosition(m *mapdata.Map, data []byte) (*state.State, error) {
	var p position
	if err := unmarshal(data, &p, &p.Version); err != nil {
		return nil, err
	}
	return newReader(m).state(&p)
}

// unmarshal blames a newer version before anything else, since it would explain any other fault.
func unmarshal(data []byte, into any, found *int) error {
	err := json.Unmarshal(data, into)
	if *found > version || err == nil && *found != version {
		return fmt.Errorf("its format is %d, and this judge reads only format %d", *found, version)
	}
	return err
}

func positionOf(s *state.State) *position {
	w := writer{s.Map}
	p := &position{
		Version: version, Variant: s.Rules.Variant, Rulebook: s.Rules.Rulebook, Flight: s.Rules.Flight, LastYear: s.Rules.LastYear,
		Seed: s.Seed, Phase: s.Phase, Winner: s.Winner, LastID: s.LastID,
	}
	for i := range s.Units {
		p.Units = append(p.Units, w.unit(&s.Units[i], nil))
	}
	for i := range s.Dislodged {
		p.Dislodged = append(p.Dislodged, w.unit(&s.Dislodged[i].Unit, s.Dislodged[i].Exits))
	}
	for _, power := range s.Roster().Powers() {
		held := s.Standings[power]
		stored := standing{Power: power, Spells: held.Spells, Returns: held.Returns, Rank: held.Rank, Pick: held.Pick}
		for _, centre := range s.Map.Centres() {
			if s.Owners[centre] == power {
				stored.Centres = append(stored.Centres, w.province(centre))
			}
		}
		p.Powers = append(p.Powers, stored)
	}
	for _, hidden := range s.Secrets {
		p.Secrets = append(p.Secrets, secret{w.province(hidden.At), hidden.Phantom, hidden.Known})
	}
	for _, e := range s.Effects {
		stored := effect{Spell: e.Spell, Power: e.Power, Unit: e.Unit, At: w.province(e.At), To: w.province(e.To), Open: e.Open, Sensed: e.Sensed, Risen: e.Risen}
		if e.Until != 0 {
			stored.Until = state.MovementOf(e.Until)
		}
		p.Effects = append(p.Effects, stored)
	}
	return p
}

func (w writer) unit(u *state.Unit, exits []mapdata.Place) unit {
	stored := unit{ID: u.ID, Is: w.ref(board.Ref{At: u.At, Power: u.Owner, Kind: u.Kind}), Waiting: u.Waiting, Shown: u.Shown, Glimpse: u.Glimpse}
	if u.Power != u.Owner {
		stored.Master = u.Power
	}
	for _, exit := range exits {
		stored.Exits = append(stored.Exits, w.Label(exit))
	}
	return stored
}

func (r *reader) state(p *position) (*state.State, error) {
	s := state.Empty(board.Rules{Variant: p.Variant, Rulebook: p.Rulebook, Flight: p.Flight, LastYear: p.LastYear}, r.m, p.Seed, p.Phase)
	if err := s.Rules.Check(); err != nil {
		return nil, err
	}
	s.Winner, s.LastID, s.Units = p.Winner, p.LastID, make([]state.Unit, len(p.Units))
	for i := range p.Units {
		s.Units[i] = r.unit(&p.Units[i]).Unit
	}
	for i := range p.Dislodged {
		s.Dislodged = append(s.Dislodged, r.unit(&p.Dislodged[i]))
	}
	for _, stored := range p.Powers {
		if !s.Roster().Has(stored.Power) {
			return nil, fmt.Errorf("%s is no power of this game", stored.Power)
		}
		s.Standings[stored.Power] = state.Standing{Spells: stored.Spells, Returns: stored.Returns, Rank: stored.Rank, Pick: stored.Pick}
		for _, centre := range stored.Centres {
			s.Owners[r.place(centre).Province] = stored.Power
		}
	}
	for _, stored := range p.Secrets {
		s.Secrets = append(s.Secrets, state.Secret{At: r.place(stored.At).Province, Phantom: stored.Phantom, Known: stored.Known})
	}
	for _, stored := range p.Effects {
		e := state.Effect{
			Spell: stored.Spell, Power: stored.Power, Unit: stored.Unit, At: r.place(stored.At).Province, To: r.place(stored.To).Province,
			Open: stored.Open, Sensed: stored.Sensed, Risen: stored.Risen,
		}
		if !stored.Until.IsZero() {
			e.Until = state.Season(stored.Until)
		}
		s.Effects = append(s.Effects, e)
	}
	s.Tally()
	s.Sort()
	if r.err != nil {
		return nil, r.err
	}
	return s, checkPlayable(s)
}

func (r *reader) unit(stored *unit) state.Dislodged {
	ref := r.ref(stored.Is)
	d := state.Dislodged{Unit: state.Unit{
		ID: stored.ID, At: ref.At, Kind: ref.Kind, Owner: ref.Power, Power: cmp.Or(stored.Master, ref.Power),
		Waiting: stored.Waiting, Shown: stored.Shown, Glimpse: stored.Glimpse,
	}}
	for _, exit := range stored.Exits {
		d.Exits = append(d.Exits, r.place(exit))
	}
	return d
}

// checkPlayable names damage that the rules could not play on from.
func checkPlayable(s *state.State) error {
	inGame := func(p board.Power) bool { return p == board.Humans || s.Roster().Has(p) }
	var ids []state.UnitID
	for u := range s.All {
		if u.ID == 0 || u.ID > s.LastID || slices.Contains(ids, u.ID) || u.At.Province == 0 || u.Kind == 0 || !inGame(u.Owner) || !inGame(u.Power) {
			return fmt.Errorf("unit %d is damaged", u.ID)
		}
		ids = append(ids, u.ID)
	}
	for _, e := range s.Effects {
		needsUnit := e.Unit != 0 || e.At == 0 && e.Spell != board.Mist
		if needsUnit && s.Unit(e.Unit) == nil {
			return fmt.Errorf("%s's %s is on a unit that does not exist", e.Power, e.Spell)
		}
	}
	ranked := false
	for _, p := range s.Roster().Powers() {
		ranked = ranked || s.Standings[p].Rank == 0
		if s.Standings[p].Pick > 3 {
			return fmt.Errorf("%s has no set-up %d", p, s.Standings[p].Pick)
		}
	}
	if !ranked {
		return errors.New("no power ranks first")
	}
	return nil
}
