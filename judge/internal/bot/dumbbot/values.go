package dumbbot

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// weights are what a season makes of centres and of their nearness.
type weights struct {
	attack, defence int64
	proximity       [10]int64
}

var (
	spring = weights{700, 300, [10]int64{100, 1000, 30, 10, 6, 5, 4, 3, 2, 1}}
	autumn = weights{600, 400, [10]int64{1000, 100, 30, 10, 6, 5, 4, 3, 2, 1}}
)

// unitWeight is added for each own unit at or beside a province, and taken off for each rival's.
const unitWeight = 1000

// values says what each place is worth to the viewer.
type values struct {
	*view.View
	weights
	// By province. A unit counts where it stands as well as where it could go.
	stake       []int64 // P0
	strength    []int64
	competition []int64 // the units of the most numerous rival

	byMover map[mover]map[mapdata.Place]int64
}

// mover is what decides where a unit can go.
type mover struct {
	kind  board.Kind
	flies bool
}

func newValues(v *view.View) *values {
	n := v.Map.Len() + 1
	t := &values{
		View: v, weights: autumn, byMover: map[mover]map[mapdata.Place]int64{},
		stake: make([]int64, n), strength: make([]int64, n), competition: make([]int64, n),
	}
	if v.Phase.Season == board.Spring {
		t.weights = spring
	}
	largestRival := t.countUnits()
	for _, p := range v.Map.Centres() {
		if owner := v.Owners[p]; owner == v.Viewer {
			t.stake[p] = t.defence * largestRival[p]
		} else {
			t.stake[p] = t.attack * t.size(owner)
		}
	}
	return t
}

func (t *values) size(p board.Power) int64 {
	var n int64
	if p.Plays() {
		n = int64(t.Centres(p))
	}
	return n*n + 4*n + 16
}

// countUnits fills in strength and competition, and gives the size of the largest rival that borders each province.
func (t *values) countUnits() (largestRival []int64) {
	largestRival = make([]int64, len(t.stake))
	rivals := map[board.Power][]int64{}
	for _, u := range t.Units {
		if rivals[u.Power] == nil {
			rivals[u.Power] = make([]int64, len(t.stake))
		}
		for _, p := range t.reach(u) {
			if u.Power == t.Viewer {
				t.strength[p]++
				continue
			}
			rivals[u.Power][p]++
			t.competition[p] = max(t.competition[p], rivals[u.Power][p])
			largestRival[p] = max(largestRival[p], t.size(u.Power))
		}
	}
	return largestRival
}

// reach lists the province that a unit stands in, and each that it could move to.
func (t *values) reach(u view.Unit) []mapdata.ID {
	provinces := []mapdata.ID{u.At.Province}
	if u.Power == board.Humans {
		return provinces
	}
	for _, to := range t.Steps(u) {
		if to.Province != provinces[len(provinces)-1] {
			provinces = append(provinces, to.Province)
		}
	}
	return provinces
}

// of is the value of a place to a unit.
func (t *values) of(u view.Unit, at mapdata.Place) int64 {
	m := mover{u.Kind, u.Flies || u.Kind.Flies()}
	if _, known := t.byMover[m][at]; !known {
		t.spread(m, at)
	}
	return t.byMover[m][at] + unitWeight*(t.strength[at.Province]-t.competition[at.Province])
}

// spread sums P0 to P9 for every place that a mover could get to from one.
func (t *values) spread(m mover, from mapdata.Place) {
	places, onward := t.explore(m, from)
	sums, previous, next := make([]int64, len(places)), make([]int64, len(places)), make([]int64, len(places))
	for i, place := range places {
		previous[i] = t.stake[place.Province]
	}
	for _, weight := range t.proximity {
		for i := range places {
			sums[i] += weight * previous[i]
			next[i] = previous[i]
			for _, j := range onward[i] {
				next[i] += previous[j]
			}
			next[i] /= 5
		}
		previous, next = next, previous
	}
	if t.byMover[m] == nil {
		t.byMover[m] = make(map[mapdata.Place]int64, len(places))
	}
	for i, place := range places {
		t.byMover[m][place] = sums[i]
	}
}

// explore lists the places joined to one, and for each the indexes of its neighbours.
func (t *values) explore(m mover, from mapdata.Place) (places []mapdata.Place, onward [][]int) {
	places, index := []mapdata.Place{from}, map[mapdata.Place]int{from: 0}
	for len(onward) < len(places) {
		steps := t.Steps(view.Unit{Ref: board.Ref{At: places[len(onward)], Kind: m.kind, Power: t.Viewer}, Flies: m.flies})
		neighbours := make([]int, len(steps))
		for n, to := range steps {
			i, seen := index[to]
			if !seen {
				i = len(places)
				index[to], places = i, append(places, to)
			}
			neighbours[n] = i
		}
		onward = append(onward, neighbours)
	}
	return places, onward
}
