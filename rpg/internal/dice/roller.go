package dice

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Roller serves one command. Its first error sticks, so a rule need not check each draw.
type Roller struct {
	source Source
	faces  []int
	err    error

	walk  *walk // set while odds are being counted
	steps int
	// Charge, if set, is asked before each piece of the work of counting odds.
	Charge func(steps int) error
}

// NewRoller returns a Roller that draws from source.
func NewRoller(source Source) *Roller { return &Roller{source: source, faces: []int{}} }

// Live reports whether dice are really being rolled. While odds are counted a
// rule runs many times over, and must leave no trace.
func (r *Roller) Live() bool { return r.walk == nil }

// Finish returns the faces drawn, or why they do not fit the source.
func (r *Roller) Finish() ([]int, error) {
	if r.err != nil {
		return nil, r.err
	}
	return r.faces, r.source.Done(len(r.faces))
}

func (r *Roller) draw(d Die, count int) Faces {
	faces := make(Faces, count)
	for i := range faces {
		faces[i] = d.First
		if r.err != nil {
			continue
		}
		face, err := r.source.Face(len(r.faces)+1, d)
		r.err = err
		if err == nil {
			faces[i], r.faces = face, append(r.faces, face)
		}
	}
	return faces
}

// Faces are what some dice showed. There are none while odds are counted.
type Faces []int

func (f Faces) String() string {
	words := make([]string, len(f))
	for i, face := range f {
		words[i] = strconv.Itoa(face)
	}
	return "[" + strings.Join(words, " ") + "]"
}

// Die rolls one die, from 1 up.
func (r *Roller) Die(sides int) int {
	if r.Live() {
		return r.draw(plainDie(sides), 1)[0]
	}
	return choose(r, func() []chance[int] { return sumSpread(1, sides) })
}

// Pool rolls some dice and counts those that show at least the given face.
func (r *Roller) Pool(count, sides, least int) (int, Faces) {
	t := term{count: count, sides: sides, keep: count, counts: true, least: least}
	if r.Live() {
		faces := r.draw(plainDie(sides), count)
		return t.total(faces), faces
	}
	return choose(r, t.spread), nil
}

// Percent rolls from 1 to 100 with up to two bonus dice, or penalty dice if
// bonus is negative. Rolls of one class must be alike to the caller: odds are
// counted with one roll standing for each class.
func (r *Roller) Percent(bonus int, class func(roll int) int) (int, Faces) {
	if r.Live() {
		faces := append(r.draw(tensDie, 1+max(bonus, -bonus)), r.draw(unitsDie, 1)...)
		return percent(faces, bonus), faces
	}
	return choose(r, func() []chance[int] {
		var classes []int
		var rolls []chance[int]
		for roll, p := range percentOdds()[bonus+2] {
			if p == 0 {
				continue
			}
			at := slices.Index(classes, class(roll))
			if at < 0 {
				at, classes, rolls = len(rolls), append(classes, class(roll)), append(rolls, chance[int]{value: roll})
			}
			rolls[at].p += p
		}
		return rolls
	}), nil
}

// percent compares whole results, since 00 with 0 is 100 (C2).
func percent(faces Faces, bonus int) (kept int) {
	units := faces[len(faces)-1]
	for i, tens := range faces[:len(faces)-1] {
		roll := (tens+units+99)%100 + 1
		if i == 0 || (roll < kept) == (bonus > 0) {
			kept = roll
		}
	}
	return kept
}

var percentOdds = sync.OnceValue(func() (odds [5][101]float64) {
	for bonus := -2; bonus <= 2; bonus++ {
		faces := make(Faces, 2+max(bonus, -bonus))
		ways := []int{100, 1000, 10000}[len(faces)-2]
		var counts [101]int
		for way := range ways {
			for i := range faces {
				faces[i], way = way%10*10, way/10
			}
			faces[len(faces)-1] /= 10
			counts[percent(faces, bonus)]++
		}
		for roll, count := range counts {
			odds[bonus+2][roll] = float64(count) / float64(ways)
		}
	}
	return odds
})

// Roll works out an expression, and writes it again with the faces filled in.
func (r *Roller) Roll(e *Expr) (total int, working string) {
	if r.Live() {
		return e.root.roll(r)
	}
	return choose(r, func() []chance[int] {
		if e.odds == nil {
			e.odds = e.root.spread(r)
		}
		return e.odds
	}), ""
}
