package view

import (
	"slices"
	"sort"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// Roster lists and names the game's powers.
func (v *View) Roster() board.Roster { return v.Rules.Variant.Roster(v.Map) }

func (v *View) ruleset() ruleset.Set { return ruleset.Of(v.Rules) }

// Centres is the true number of centres that a power owns. Unlike Tally, it serves for every power of any [board.Roster].
func (v *View) Centres(p board.Power) int {
	if p <= board.GM {
		return v.Tally[p]
	}
	count := 0
	for _, owner := range v.Owners { // a map with its own powers hides none
		if owner == p {
			count++
		}
	}
	return count
}

// UnitsAt returns the units that the viewer sees in a province.
func (v *View) UnitsAt(p mapdata.ID) []Unit {
	units := v.Units
	first := sort.Search(len(units), func(i int) bool { return units[i].At.Province >= p })
	end := first
	for end < len(units) && units[end].At.Province == p {
		end++
	}
	return units[first:end:end]
}

// Mine returns the units that the viewer controls, but for those awaiting a retreat.
func (v *View) Mine() []Unit {
	var mine []Unit
	for _, u := range v.Units {
		if u.Power == v.Viewer {
			mine = append(mine, u)
		}
	}
	return mine
}

// Account returns a power's account, or nil if the viewer may not know it.
func (v *View) Account(p board.Power) *Account {
	for i := range v.Accounts {
		if v.Accounts[i].Power == p {
			return &v.Accounts[i]
		}
	}
	return nil
}

// Reader returns an order reader that knows the map's names.
func (v *View) Reader() *orders.Reader { return notation.Reader(v.Map) }

func (u *Unit) mover() route.Mover { return route.Mover{At: u.At, Kind: u.Kind, Flies: u.Flies} }

// ground is the map as the viewer knows it, with the gates that power p may use.
func (v *View) ground(p board.Power) route.Ground {
	g := route.Ground{Map: v.Map}
	for i := range v.Effects {
		e := &v.Effects[i]
		g.Alter(e.Spell, e.At, e.To, !e.Secret || e.Power == p)
	}
	return g
}

// Steps lists where the unit may be ordered over one border, canal or known gate.
func (v *View) Steps(u Unit) []mapdata.Place {
	if u.Sealed || u.Waiting {
		return nil
	}
	g := v.ground(u.Power)
	return g.Steps(u.mover())
}

// Flights lists where the unit may be ordered by flying over a province, empty or not.
func (v *View) Flights(u Unit) []mapdata.ID {
	if !u.Flies || u.Sealed || v.Rules.Flight < 2 {
		return nil
	}
	g := v.ground(u.Power)
	var flights []mapdata.ID
	for _, over := range v.Map.Neighbours(u.At.Province) {
		for _, to := range v.Map.Neighbours(over) {
			if !slices.Contains(flights, to) && g.Step(u.mover(), to) == 0 && len(g.Overs(u.At.Province, to)) > 0 {
				flights = append(flights, to)
			}
		}
	}
	return flights
}

// Reaches reports whether the unit may support into a province.
func (v *View) Reaches(u Unit, p mapdata.ID) bool {
	g := v.ground(u.Power)
	return !u.Sealed && g.Step(u.mover(), p) != 0
}

// Buildable lists each unit that the viewer could build, if it were its only build.
func (v *View) Buildable() []board.Ref {
	account := v.Account(v.Viewer)
	if account == nil || account.Balance <= 0 {
		return nil
	}
	kinds := v.Viewer.Nature().Builds
	if v.mayReturn() {
		kinds = append(slices.Clip(kinds), v.Viewer.Nature().Leader)
	}
	var builds []board.Ref
	for _, centre := range v.Map.Centres() {
		if v.Owners[centre] != v.Viewer || !v.buildsIn(centre) || len(v.UnitsAt(centre)) > 0 {
			continue
		}
		for _, kind := range kinds {
			for _, at := range (route.Mover{Kind: kind}).Landings(v.Map, centre).Places(centre, nil) {
				if kind.Upkeep() <= account.Balance {
					builds = append(builds, board.Ref{At: at, Power: v.Viewer, Kind: kind})
				}
			}
		}
	}
	return builds
}

// buildsIn reports whether a centre is of the sort that the viewer builds in (R5.1).
func (v *View) buildsIn(centre mapdata.ID) bool {
	name := v.Roster().Name(v.Viewer)
	switch builds := v.Map.Rules().Builds; {
	case v.ruleset().BuildAnywhere || builds == "anywhere":
		return true
	case builds == "remote":
		return slices.ContainsFunc(v.Map.Centres(), func(home mapdata.ID) bool { return v.Map.Province(home).Home == name && v.Owners[home] == v.Viewer })
	}
	return v.Map.Province(centre).Home == name
}

// mayReturn reports whether the viewer's banished Great Old One has served its time (R13.5).
func (v *View) mayReturn() bool {
	returns := v.Account(v.Viewer).Returns
	return returns != 0 && v.Phase.Year >= returns
}

func (v *View) code(p mapdata.ID) string { return v.Map.Province(p).Code }
