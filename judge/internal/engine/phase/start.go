package phase

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/internal/rules/setup"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// The purposes of a game's random draws. A power's own have its number added.
const (
	forSetups = (iota + 1) << 8
	forSpells
	forBalance
	forVictory
)

// Start returns the state in which a variant begins.
func Start(rules board.Rules, m *mapdata.Map, seed uint64) (*state.State, error) {
	if !ruleset.Of(rules).Placement {
		return startStandard(state.Empty(rules, m, seed, firstPhase(m.Rules())))
	}
	s, units := state.Empty(rules, m, seed, board.Pre1930()), 0
	for _, p := range s.Roster().Powers() {
		units += 1 + p.Nature().Servants
		if _, ok := setup.Fill(m, p, [3][]board.Ref{}, s.Lots(forSetups+uint64(p))); !ok {
			return nil, fmt.Errorf("the map needs three continents, each with centres for %s to start with %s", p, setup.Forces(p))
		}
	}
	if len(m.Centres()) < units {
		return nil, fmt.Errorf("the map has %d centres, and the powers start in %d", len(m.Centres()), units)
	}
	return s, nil
}

func firstPhase(r mapdata.Rules) board.Phase {
	first := board.Phase{Year: r.FirstYear, Season: board.Season(r.FirstSeason), Step: board.Movement}
	if first.Season == board.Winter {
		first.Step = board.Adjustment
	}
	return first
}

func startStandard(s *state.State) (*state.State, error) {
	for _, id := range s.Map.IDs() {
		province := s.Map.Province(id)
		if province.Owner != "" {
			s.Owners[id], _ = s.Roster().Parse(province.Owner)
		}
		if province.Start == "" {
			continue
		}
		unit, err := notation.Standing(s.Map, startingUnit(s, id))
		if err != nil {
			return nil, fmt.Errorf("the map's unit in %s: %w", province.Code, err)
		}
		s.Add(unit)
	}
	s.Tally()
	s.Count()
	s.Sort()
	buildsFirst := s.Phase.Step == board.Adjustment && slices.ContainsFunc(s.Owners, board.Power.Plays)
	if len(s.Units) == 0 && !buildsFirst {
		return nil, errors.New("the map has no starting units; standard Diplomacy needs centres with a home and a start")
	}
	return s, nil
}

func startingUnit(s *state.State, id mapdata.ID) board.Ref {
	province := s.Map.Province(id)
	kind, coast, _ := strings.Cut(province.Start, "/")
	unit := board.Ref{At: mapdata.Place{Province: id}, Power: board.Humans}
	unit.Kind, _ = board.ParseKind(kind)
	unit.At.Coast, _ = s.Map.FindCoast(id, coast)
	if province.StartPower != "" {
		unit.Power, _ = s.Roster().Parse(province.StartPower)
	}
	return unit
}

// place plays Pre-1930 (R3, R4.1).
func place(c *state.Change, choices map[board.Power]board.Choices) {
	powers := c.Roster().Powers()
	offers := make([]setup.Offer, len(powers))
	for i, p := range powers {
		offers[i].Pick, c.Standings[p].Pick = int(c.Standings[p].Pick), 0
		offers[i].Setups = fill(c, p, choices[p].Setups)
	}
	lots := c.Lots(forBalance)
	var wanted []board.Ref
	for i, rank := range setup.Choose(c.Map, offers, lots) {
		p := powers[i]
		wanted = append(wanted, offers[i].Setups[rank]...)
		chosen := view.Event{What: view.Chosen, Power: p}
		if slices.Equal(choices[p].Setups[rank], offers[i].Setups[rank]) {
			chosen.N = rank + 1
		}
		c.Tell(state.Private(p), chosen)
		learnSpells(c, p, choices[p].Spells)
	}
	for i, ref := range setup.Separate(c.Map, wanted, lots) {
		if !ref.IsZero() {
			settle(c, ref, wanted[i].At.Province)
		}
	}
	for _, centre := range c.Map.Centres() {
		if c.Owners[centre] == board.Nobody {
			c.Add(board.Ref{At: mapdata.Place{Province: centre}, Power: board.Humans, Kind: board.Army})
		}
	}
	c.Count()
}

// fill completes a power's set-ups. If they leave no room for the rest, all three are those that Start found.
func fill(c *state.Change, p board.Power, sent [3][]board.Ref) [3][]board.Ref {
	setups, ok := setup.Fill(c.Map, p, sent, c.Lots(forSetups+uint64(p)))
	if !ok {
		setups, _ = setup.Fill(c.Map, p, [3][]board.Ref{}, c.Lots(forSetups+uint64(p)))
	}
	return setups
}

func learnSpells(c *state.Change, p board.Power, spells []board.Spell) {
	if spells == nil {
		spells = setup.Spells(p, c.Lots(forSpells+uint64(p)))
		for _, spell := range spells {
			c.Tell(state.Private(p), view.Event{What: view.Drawn, Power: p, Spell: spell})
		}
	}
	c.Standings[p].Spells = spells
}

func settle(c *state.Change, ref board.Ref, wanted mapdata.ID) {
	centre, watchers := ref.At.Province, c.Watchers(c.Add(ref))
	c.Give(centre, ref.Power)
	if watchers != state.Everyone {
		c.Secrets = append(c.Secrets, state.Secret{At: centre, Phantom: true, Known: watchers})
	}
	c.Tell(watchers, view.Event{What: view.Placed, Power: ref.Power, Unit: ref})
	if centre != wanted {
		c.Tell(state.Private(ref.Power), view.Event{What: view.Displaced, Power: ref.Power, Unit: ref, At: wanted})
	}
}
