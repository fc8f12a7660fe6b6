package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/mapdata"
)

// helped finds the unit that u supports or convoys, and completes its name in the order.
// It is nil, with a warning, if the viewer sees none but one might be there (R11.5).
func (s *Sheet) helped(u *Unit, o *board.Order) (other *Unit, warning string, err error) {
	v, written := s.view, &o.Other
	at := written.At.Province
	here := v.UnitsAt(at)
	written.At.Coast = 0
	alone := s.alone(here)
	if alone && !v.ruleset().Secrets {
		written.Power = board.Nobody // DATC 4.C.6
	}
	if alone && written.Number <= 1 && written.Kind != here[0].Kind && !s.mayBePhantom(&here[0]) {
		written.Kind = 0 // DATC 4.C.2
	}
	fits := 0
	for i := range here {
		if seen := &here[i]; seen.Ref != u.Ref && answersTo(seen, written) {
			other, fits = cmp.Or(other, seen), fits+1
		}
	}
	switch {
	case fits == 1 && alone && !s.mayBePhantom(other):
		written.Kind, written.At = other.Kind, other.At
	case fits > 0:
	case alone && here[0].Ref == u.Ref:
		return nil, "", errors.New("a unit cannot support or convoy itself")
	case !v.ruleset().Secrets || written.Power == v.Viewer:
		return nil, "", fmt.Errorf("there is no such unit in %s", v.code(at))
	default:
		warning = fmt.Sprintf("you see no such unit in %s; this counts only if an unseen one is there", v.code(at))
	}
	return other, warning, nil
}

func answersTo(u *Unit, written *board.Ref) bool {
	return (written.Power == board.Nobody || written.Power == u.Power) &&
		(written.Kind == 0 || written.Kind == u.Kind) &&
		(written.Number == 0 || written.Number == max(u.Number, 1))
}

// mayBePhantom reports whether u is a human army, which may only seem to be there (R11.4).
func (s *Sheet) mayBePhantom(u *Unit) bool {
	return u.Power == board.Humans && s.view.ruleset().Secrets
}

// sure reports whether a unit that seems to be the one helped must be it.
func (s *Sheet) sure(other *Unit) bool {
	return other != nil && !s.mayBePhantom(other) && s.alone(s.view.UnitsAt(other.At.Province))
}

// alone reports whether the units seen in a province are just one, with no room for an unseen one beside it.
func (s *Sheet) alone(here []Unit) bool {
	if len(here) != 1 {
		return false
	}
	u, terrain := &here[0], s.view.Map.Province(here[0].At.Province).Terrain
	return terrain != mapdata.HighSea && (terrain != mapdata.Sea || u.Power == s.view.Viewer || !u.Power.Nature().Stacks)
}

func (s *Sheet) checkSupport(u *Unit, o *board.Order) (warning string, err error) {
	v := s.view
	into := cmp.Or(o.To.Province, o.Other.At.Province)
	switch {
	case o.To.Province == o.Other.At.Province:
		return "", fmt.Errorf("a unit cannot move to where it is; to support its hold, leave out \"- %s\"", v.code(into))
	case into == u.At.Province:
		return "", errors.New("a unit cannot support into its own province")
	case s.ground.Step(u.mover(), into) == 0:
		return "", fmt.Errorf("a unit supports only where it could move, and %w", s.outOfReach(u, into))
	}
	other, warning, err := s.helped(u, o)
	if err != nil || o.To.Province == 0 {
		return warning, err
	}
	if other != nil && other.Power == board.Humans && !s.mayBePhantom(other) {
		return "", errors.New("a neutral unit never moves")
	}
	if other != nil && other.Power == board.Humans {
		return "human armies never move; this counts only if an unseen unit is there instead", nil
	}
	if !s.sure(other) {
		return warning, nil
	}
	return s.checkSupportedMove(u, other, o)
}

// checkSupportedMove refuses support for a move that is impossible (DATC 6.D.22, 6.D.31).
func (s *Sheet) checkSupportedMove(u, other *Unit, o *board.Order) (warning string, err error) {
	v, from, to := s.view, other.At.Province, o.To.Province
	if other.Sealed || other.Waiting {
		return "", fmt.Errorf("%s cannot move this season", v.Name(other.Ref))
	}
	ground := v.ground(other.Power)
	if coasts := ground.Step(other.mover(), to); coasts != 0 {
		if o.To.Coast != 0 {
			err = s.chooseCoast(other, &o.To, coasts)
		}
		return "", err
	}
	if other.Flies && v.Rules.Flight > 1 && len(ground.Overs(from, to)) > 0 {
		return "", nil
	}
	warning, err = s.checkPassage(other, to, u.At.Province)
	mayHaveGate := v.ruleset().Spells && other.Power != v.Viewer && !v.Map.Adjacent(from, to) && other.mover().Stands(v.Map, to)
	if err != nil && mayHaveGate {
		return fmt.Sprintf("you know of no way for %s to reach %s; this counts only if it has a gate", v.Name(other.Ref), v.code(to)), nil
	}
	return warning, err
}

func (s *Sheet) checkConvoy(u *Unit, o *board.Order) (warning string, err error) {
	v, from, to := s.view, o.Other.At.Province, o.To.Province
	switch {
	case !u.mover().HasCoast():
		return "", errors.New("only an ordinary fleet can convoy")
	case !s.canConvoy(u):
		return "", errors.New("a fleet convoys only from a sea")
	case to == 0 || to == from:
		return "", fmt.Errorf("say where the unit in %s is convoyed to", v.code(from))
	case !v.Map.Coastal(from) || !v.Map.Coastal(to):
		return "", errors.New("a convoy goes from one coast to another")
	case s.ground.Walled(to):
		return "", fmt.Errorf("a barrier seals %s", v.code(to))
	}
	other, warning, err := s.helped(u, o)
	switch {
	case err != nil:
		return "", err
	case s.sure(other) && (!other.mover().Rides() || other.Sealed):
		return "", fmt.Errorf("%s cannot be convoyed", v.Name(other.Ref))
	case !s.needed(u.At.Province, from, to):
		return "", fmt.Errorf("no chain of fleets from %s to %s needs one in %s", v.code(from), v.code(to), v.code(u.At.Province))
	}
	return warning, nil
}

// needed reports whether any chain that could exist needs a fleet in the sea.
func (s *Sheet) needed(sea, from, to mapdata.ID) bool {
	ground := s.ground
	voyage := route.Voyage{Ground: &ground, From: from, To: to, Seas: s.fleets(0)}
	if needs := voyage.Needs(sea); needs || !s.view.ruleset().Secrets {
		return needs
	}
	voyage.Seas = s.seas()
	if voyage.Needs(sea) {
		return true
	}
	// The long way round is needed if a canal is barred.
	ground.Severed = slices.Clip(ground.Severed)
	for _, canal := range s.view.Map.Canals() {
		ground.Severed = append(ground.Severed, canal.Seas)
	}
	return voyage.Needs(sea)
}
