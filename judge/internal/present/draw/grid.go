package draw

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// A cellGrid is a coarse grid over the map that says whose each cell is and what is
// drawn there, so that words, units and arrows can keep out of each other's way.
type cellGrid struct {
	columns, rows int
	wrap          bool
	owners        []mapdata.ID
	wet           []bool // by ID
	used          []use
}

const cellSide = 4

// A use is a set of things that a cell holds.
type use uint8

const (
	byCode use = 1 << iota
	byName
	bySpot // kept for a unit that may come
	bySymbol
	byArrow
)

// A box is a rectangle about its centre.
type box struct {
	centre        point
	width, height float64
}

func (b box) holds(p point) bool {
	return math.Abs(p.X-b.centre.X) <= b.width/2 && math.Abs(p.Y-b.centre.Y) <= b.height/2
}

func (b box) moved(by point) box { return box{b.centre.Add(by), b.width, b.height} }

func (b box) inset(by float64) box {
	return box{b.centre, max(0, b.width-2*by), max(0, b.height-2*by)}
}

func (b box) cells() (left, top, right, bottom int) {
	cell := func(v float64) int { return int(math.Floor(v / cellSide)) }
	return cell(b.centre.X - b.width/2), cell(b.centre.Y - b.height/2), cell(b.centre.X + b.width/2), cell(b.centre.Y + b.height/2)
}

func (g *geography) fillGrid() {
	f := &g.terrain
	*f = cellGrid{columns: int(math.Ceil(g.size.X / cellSide)), rows: int(math.Ceil(g.size.Y / cellSide)), wrap: g.wrap}
	f.owners, f.used, f.wet = make([]mapdata.ID, f.columns*f.rows), make([]use, f.columns*f.rows), make([]bool, len(g.regions))
	for _, id := range g.IDs() {
		f.wet[id] = g.water(id)
		rings := pen{scale: 1.0 / cellSide}.pixels(g.regions[id].rings)
		raster.Shape(raster.Bounds(rings...), rings...).Each(func(x, y int) {
			if i := f.index(x, y); i >= 0 {
				f.owners[i] = id
				g.regions[id].cells++
			}
		})
	}
}

// index is negative for a cell that is off the map.
func (f *cellGrid) index(x, y int) int {
	if f.wrap && (x < 0 || x >= f.columns) {
		x = (x%f.columns + f.columns) % f.columns
	}
	if x < 0 || x >= f.columns || y < 0 || y >= f.rows {
		return -1
	}
	return y*f.columns + x
}

func (f *cellGrid) indexOf(p point) int {
	return f.index(int(math.Floor(p.X/cellSide)), int(math.Floor(p.Y/cellSide)))
}

func (f *cellGrid) ownerAt(p point) mapdata.ID {
	if i := f.indexOf(p); i >= 0 {
		return f.owners[i]
	}
	return 0
}

// fork is a copy whose uses can be added to.
func (f *cellGrid) fork() cellGrid {
	fork := *f
	fork.used = slices.Clone(f.used)
	return fork
}

func (f *cellGrid) take(b box, u use) {
	left, top, right, bottom := b.cells()
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if i := f.index(x, y); i >= 0 {
				f.used[i] |= u
			}
		}
	}
}

// cost is how badly a box suits something of a province's: 0 if it lies inside
// and clear of the uses to avoid, and 1 if it lies all at sea beside its land.
func (f *cellGrid) cost(id mapdata.ID, b box, avoid use) float64 {
	const abroad, covering, cutOff = 3, 12, 20
	left, top, right, bottom := b.cells()
	sum := 0
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if x < 0 || x >= f.columns || y < 0 || y >= f.rows {
				sum += cutOff
				continue
			}
			i := y*f.columns + x
			switch owner := f.owners[i]; {
			case owner == id:
			case owner == 0, f.wet[owner] && !f.wet[id]:
				sum++
			default:
				sum += abroad
			}
			if f.used[i]&avoid != 0 {
				sum += covering
			}
		}
	}
	return float64(sum) / float64((right-left+1)*(bottom-top+1))
}

// offsets lists steps from a point, shortest first.
var offsets = sync.OnceValue(func() (steps []point) {
	const reach = 40
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			// Far steps can be coarser.
			if x*x+y*y <= 100 || x%2 == 0 && y%2 == 0 && x*x+y*y <= reach*reach {
				steps = append(steps, pt(float64(x), float64(y)).Mul(cellSide))
			}
		}
	}
	slices.SortStableFunc(steps, func(a, b point) int { return cmp.Compare(a.Len(), b.Len()) })
	return steps
})

// search finds the step with the least cost, once each is charged for its length.
func search(charge float64, cost func(step point) float64) (best point, least float64) {
	least = math.Inf(1)
	for _, step := range offsets() {
		toll := step.Len() * charge
		if toll >= least {
			break
		}
		if c := toll + cost(step); c < least {
			best, least = step, c
		}
	}
	return best, least
}

// astray is the cost of a symbol whose very middle is outside its province.
func (f *cellGrid) astray(id mapdata.ID, p point) float64 {
	if f.ownerAt(p) != id {
		return 0.8
	}
	return 0
}

// settle takes the best room in a province near where a box is wanted.
func (f *cellGrid) settle(id mapdata.ID, want box, avoid, as use) point {
	step, _ := search(0.012, func(step point) float64 {
		return f.cost(id, want.moved(step), avoid) + f.astray(id, want.centre.Add(step))
	})
	f.take(want.moved(step), as)
	return want.centre.Add(step)
}

// holds reports whether any of a box has one of the uses.
func (f *cellGrid) holds(b box, u use) bool {
	left, top, right, bottom := b.cells()
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if i := f.index(x, y); i >= 0 && f.used[i]&u != 0 {
				return true
			}
		}
	}
	return false
}
