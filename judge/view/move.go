package view

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/mapdata"
)

// checkMove checks u's move, and fills in a coast or route that was left to be understood.
func (s *Sheet) checkMove(u *Unit, o *board.Order, via journey) (warning string, err error) {
	v, to := s.view, o.To.Province
	switch {
	case to == 0:
		return "", fmt.Errorf("say where %s moves to", v.Name(u.Ref))
	case to == u.At.Province:
		return "", fmt.Errorf("%s is there already; to stay, write %s H", v.Name(u.Ref), v.Name(u.Ref))
	case u.Waiting:
		return "", fmt.Errorf("%s has just entered the desert, and must hold or support this season", v.Name(u.Ref))
	case s.ground.Walled(to):
		return "", fmt.Errorf("a barrier seals %s", v.code(to))
	case u.Flies:
		return s.checkFlight(u, o, via)
	}
	if o.Over != 0 || slices.ContainsFunc(via, func(p mapdata.ID) bool { return !v.Map.Province(p).Terrain.Water() }) {
		return "", errors.New("a unit that cannot fly moves one province a season, or by convoy over seas")
	}
	o.ByConvoy = o.ByConvoy || len(via) > 0
	if o.ByConvoy && !u.mover().Rides() {
		return "", errors.New("a fleet moves one province a season, and cannot be convoyed")
	}
	coasts := s.ground.Step(u.mover(), to)
	if coasts != 0 && (!o.ByConvoy || v.Rules.Rulebook == 1971) {
		return "", s.chooseCoast(u, &o.To, coasts)
	}
	o.To.Coast = 0
	warning, err = s.checkPassage(u, to, 0)
	if err != nil && coasts != 0 {
		return "", fmt.Errorf("no fleet could convoy it to %s; to go overland, write %s - %s", v.code(to), v.Name(u.Ref), v.code(to))
	}
	return warning, err
}

// chooseCoast takes the only coast that can be meant, or checks the one that was named.
func (s *Sheet) chooseCoast(u *Unit, to *mapdata.Place, coasts route.Coasts) error {
	m := s.view.Map
	switch {
	case coasts.Has(0):
		to.Coast = 0
	case coasts.Has(to.Coast):
	case to.Coast != 0:
		return fmt.Errorf("%s does not touch %s; %w", s.view.Name(u.Ref), m.Label(*to), notation.WhichCoast(m, to.Province, coasts))
	case bits.OnesCount32(uint32(coasts)) > 1:
		return notation.WhichCoast(m, to.Province, coasts)
	default:
		to.Coast = mapdata.Coast(bits.TrailingZeros32(uint32(coasts)))
	}
	return nil
}

// checkFlight checks a flying unit's move (R10).
func (s *Sheet) checkFlight(u *Unit, o *board.Order, via journey) (warning string, err error) {
	v, from, to := s.view, u.At.Province, o.To.Province
	if len(via) > 0 {
		o.Over = via[0]
	}
	o.To.Coast = 0
	switch overs := s.ground.Overs(from, to); {
	case o.ByConvoy:
		return "", errors.New("a flying unit cannot be convoyed")
	case len(via) > 1:
		return "", errors.New("a flight passes over one province at most")
	case o.Over != 0 && s.ground.Border(u.mover(), to) != 0:
		o.Over = 0
		return "a move to a neighbour is always direct", nil
	case o.Over == 0 && s.ground.Step(u.mover(), to) != 0:
		return "", nil
	case len(overs) == 0:
		return "", s.outOfReach(u, to)
	case v.Rules.Flight < 2:
		return "", errors.New("this game has no overflight: a flying unit moves only to a neighbour")
	case o.Over != 0 && !slices.Contains(overs, o.Over):
		return "", fmt.Errorf("no flight from %s to %s passes over %s; try %s", v.code(from), v.code(to), v.code(o.Over), v.code(overs[0]))
	case !slices.ContainsFunc(overs, func(p mapdata.ID) bool { return (o.Over == 0 || o.Over == p) && len(v.UnitsAt(p)) == 0 }):
		return "a unit stands in the way, so this flight will be blocked", nil
	}
	return "", nil
}

// checkPassage checks that u could be convoyed to a province without the fleet in one sea.
func (s *Sheet) checkPassage(u *Unit, to, without mapdata.ID) (warning string, err error) {
	if !u.mover().Rides() {
		return "", s.outOfReach(u, to)
	}
	voyage := route.Voyage{Ground: &s.ground, From: u.At.Province, To: to, Seas: s.fleets(without)}
	if voyage.Possible() {
		return "", nil
	}
	voyage.Seas = s.seas()
	if !voyage.Possible() {
		return "", s.outOfReach(u, to)
	}
	if s.view.ruleset().Secrets {
		return "you see no chain of fleets that could convoy it", nil
	}
	return "", fmt.Errorf("%s needs a convoy to reach %s, and no chain of fleets could give one", s.view.Name(u.Ref), s.view.code(to))
}

// fleets lists the seas in which the viewer sees a fleet that could convoy, but for one.
func (s *Sheet) fleets(without mapdata.ID) []mapdata.ID {
	seas := make([]mapdata.ID, 0, 8)
	for i := range s.view.Units {
		u := &s.view.Units[i]
		if at := u.At.Province; u.Kind == board.Fleet && at != without && s.canConvoy(u) && !slices.Contains(seas, at) {
			seas = append(seas, at)
		}
	}
	return seas
}

func (s *Sheet) canConvoy(u *Unit) bool {
	return u.mover().HasCoast() && !u.Sealed && s.view.Map.Province(u.At.Province).Terrain.Water()
}

// seas lists every sea in which an unseen fleet might convoy.
func (s *Sheet) seas() (seas []mapdata.ID) {
	for _, p := range s.view.Map.IDs() {
		if s.view.Map.Province(p).Terrain.Water() && !s.ground.Walled(p) {
			seas = append(seas, p)
		}
	}
	return seas
}

// outOfReach says why u cannot get to a province, and where it can.
func (s *Sheet) outOfReach(u *Unit, to mapdata.ID) error {
	v, name := s.view, s.view.Name(u.Ref)
	switch {
	case s.ground.Walled(to):
		return fmt.Errorf("a barrier seals %s", v.code(to))
	case s.ground.Cut(u.At.Province, to):
		return fmt.Errorf("an Elder Sign closes the border between %s and %s", v.code(u.At.Province), v.code(to))
	case !u.mover().Stands(v.Map, to):
		return fmt.Errorf("%s cannot reach %s, which is %s", name, v.code(to), notation.Terrain(v.Map, to))
	}
	g := v.ground(u.Power)
	return fmt.Errorf("%s cannot reach %s; it borders %s", name, v.code(to), s.labels(g.Steps(u.mover())))
}

func (s *Sheet) labels(places []mapdata.Place) string {
	if len(places) == 0 {
		return "nowhere that it can go"
	}
	labels := make([]string, len(places))
	for i, place := range places {
		labels[i] = s.view.Map.Label(place)
	}
	return strings.Join(labels, ", ")
}
