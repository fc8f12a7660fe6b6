package table

import (
	"slices"
	"strings"
)

// A Fight is a turn order.
type Fight struct {
	Round    int       `json:"round"`
	Turn     int       `json:"turn"`
	Opening  string    `json:"opening,omitempty"` // who has a free action now
	Fighters []Fighter `json:"fighters"`
}

// A Fighter is one place in the order.
type Fighter struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	Defences int    `json:"defences"` // made this round
}

// A Chase is a line of locations, with runners in DEX order.
type Chase struct {
	Round     int        `json:"round"`
	Turn      int        `json:"turn"`
	Runners   []Runner   `json:"runners"`
	Obstacles []Obstacle `json:"obstacles,omitempty"`
}

// A Runner is one side's member in a chase.
type Runner struct {
	Name     string `json:"name"`
	Quarry   bool   `json:"quarry"`
	Vehicle  string `json:"vehicle,omitempty"`
	Driving  bool   `json:"driving,omitempty"`
	MOV      int    `json:"mov"`
	Location int    `json:"location"`
	// Left is this round's actions; below 0 it is a debt on the next.
	Left int `json:"left"`
	// Speed is the length of a vehicle's move that an obstacle has interrupted, and Ahead what is left of it.
	Speed int `json:"speed,omitempty"`
	Ahead int `json:"ahead,omitempty"`
}

// An Obstacle stands on the way into a location.
type Obstacle struct {
	Location   int    `json:"location"`
	Barrier    bool   `json:"barrier"`
	Difficulty string `json:"difficulty,omitempty"`
	HP         int    `json:"hp,omitempty"`
	Text       string `json:"text,omitempty"`
}

// Fighter returns the named member of the fight, or nil.
func (t *Table) Fighter(name string) *Fighter {
	if t.Fight == nil {
		return nil
	}
	return find(t.Fight.Fighters, func(f Fighter) bool { return strings.EqualFold(f.Name, name) })
}

// Runner returns the named member of the chase, or the named vehicle's driver, or nil.
func (t *Table) Runner(name string) *Runner {
	if t.Chase == nil || name == "" {
		return nil
	}
	return find(t.Chase.Runners, func(r Runner) bool { return strings.EqualFold(r.Name, name) || r.Vehicle == name })
}

func find[T any](items []T, fits func(T) bool) *T {
	if at := slices.IndexFunc(items, fits); at >= 0 {
		return &items[at]
	}
	return nil
}

// Up names whose turn it is in the chase, or else in the fight.
func (t *Table) Up() string {
	switch {
	case t.Chase != nil && t.Chase.Turn < len(t.Chase.Runners):
		return t.Chase.Runners[t.Chase.Turn].Name
	case t.Fight != nil && t.Fight.Opening != "":
		return t.Fight.Opening
	case t.Fight != nil && t.Fight.Turn < len(t.Fight.Fighters):
		return t.Fight.Fighters[t.Fight.Turn].Name
	}
	return ""
}

// Actions is what a runner gets each round: one, and one more for each point of lead in MOV (C8).
func (c *Chase) Actions(r Runner) int {
	slowest := r.MOV
	for _, other := range c.Runners {
		slowest = min(slowest, other.MOV)
	}
	return 1 + r.MOV - slowest
}

// Obstacle returns what stands on the way into a location, or nil.
func (c *Chase) Obstacle(location int) *Obstacle {
	return find(c.Obstacles, func(o Obstacle) bool { return o.Location == location })
}

// Clear removes what stands on the way into a location.
func (c *Chase) Clear(location int) {
	c.Obstacles = slices.DeleteFunc(c.Obstacles, func(o Obstacle) bool { return o.Location == location })
}

// InPlay names everyone in the fight or the chase.
func (t *Table) InPlay() (names []string) {
	for i := 0; t.Fight != nil && i < len(t.Fight.Fighters); i++ {
		names = append(names, t.Fight.Fighters[i].Name)
	}
	for i := 0; t.Chase != nil && i < len(t.Chase.Runners); i++ {
		if name := t.Chase.Runners[i].Name; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Drop takes someone out of the fight and the chase. A turn may be left past the end of its round.
func (t *Table) Drop(name string) {
	if f := t.Fight; f != nil {
		if f.Opening == name {
			f.Opening = ""
		}
		f.Fighters = leave(f.Fighters, &f.Turn, func(f Fighter) bool { return f.Name == name })
		if len(f.Fighters) == 0 {
			t.Fight = nil
		}
	}
	if c := t.Chase; c != nil {
		c.Runners = leave(c.Runners, &c.Turn, func(r Runner) bool { return r.Name == name })
		if len(c.Runners) == 0 {
			t.Chase = nil
		}
	}
}

func leave[T any](order []T, turn *int, leaves func(T) bool) []T {
	if at := slices.IndexFunc(order, leaves); at >= 0 && at < *turn {
		*turn--
	}
	return slices.DeleteFunc(order, leaves)
}
