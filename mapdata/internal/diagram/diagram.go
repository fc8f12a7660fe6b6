// Package diagram makes up outlines for a map that has none. It lays the borders out as links
// that do not cross, and gives each province the ground nearest to its own half of each link.
//
// A point is a complex number: X is its real part, and Y, which runs down, its imaginary part.
package diagram

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
)

// Board is what is known of a map. Its provinces are numbered from 0.
type Board struct {
	Neighbours [][]int
	// Positions, if not nil, says roughly where every province lies, in any unit.
	Positions []complex128
	// Landmarks says where some provinces lie on a real map, so that north can be at the top.
	Landmarks map[int]complex128
}

// Picture is the outlines of a Board. Provinces that do not border never touch in it.
type Picture struct {
	Size  complex128
	Rings [][][]complex128 // by province; neighbours have the same points along their border
}

// Draw gives the same picture each time for the same board.
func Draw(b Board) Picture {
	const mostTries, budget = 12, 1500
	random := rand.New(rand.NewPCG(1, 2))
	var best *web
	for range min(max(budget/len(b.Neighbours), 1), mostTries) {
		w := newWeb(b.Neighbours)
		if b.Positions != nil {
			w.startFrom(b.Positions)
		} else {
			w.unfold(random)
		}
		w.untangle(random)
		if best == nil || len(w.links) > len(best.links) {
			best = w
		}
		if best.cuts == 0 {
			break
		}
	}
	if b.Positions == nil {
		turn(best.at, b.Landmarks)
	}
	return divide(best, b.Neighbours).trace()
}

// A link joins two provinces that border.
type link struct{ a, b int }

func (l link) has(p int) bool { return l.a == p || l.b == p }

// A web is a layout in the making. A link that cannot be laid flat is cut from it.
type web struct {
	at     []complex128
	radius []float64
	links  []link
	cuts   int
}

func newWeb(neighbours [][]int) *web {
	w := &web{at: make([]complex128, len(neighbours))}
	for a, others := range neighbours {
		// A province with many borders needs a longer edge to have them on.
		w.radius = append(w.radius, 26+4.2*float64(min(max(len(others), 4), 20)))
		for _, b := range others {
			if a < b {
				w.links = append(w.links, link{a, b})
			}
		}
	}
	return w
}

// length is what a link aims for.
func (w *web) length(l link) float64 { return w.radius[l.a] + w.radius[l.b] }

// startFrom scales the positions so that the middling link has its length.
func (w *web) startFrom(positions []complex128) {
	scales := []float64{1}
	for _, l := range w.links {
		if apart := distance(positions[l.a], positions[l.b]); apart > 0 {
			scales = append(scales, w.length(l)/apart)
		}
	}
	slices.Sort(scales)
	for p := range w.at {
		w.at[p] = times(positions[p], scales[len(scales)/2])
	}
}

// turn rotates, and if need be mirrors, a layout to fit its landmarks. With too few, it makes it longest from side to side.
func turn(at []complex128, landmarks map[int]complex128) {
	const enough = 4
	var ours, theirs []complex128
	for p := range at {
		if where, ok := landmarks[p]; ok {
			ours, theirs = append(ours, at[p]), append(theirs, where)
		}
	}
	var straight, mirrored complex128
	if len(ours) >= enough {
		ourMiddle, theirMiddle := mean(ours), mean(theirs)
		for i := range ours {
			// Only directions count, since a namesake may be half the world away.
			from, to := unit(ours[i]-ourMiddle), unit(theirs[i]-theirMiddle)
			straight, mirrored = straight+to*cmplx.Conj(from), mirrored+to*from
		}
	} else {
		middle := mean(at)
		for _, p := range at {
			straight += (p - middle) * (p - middle)
		}
		straight = cmplx.Conj(cmplx.Sqrt(straight))
	}
	for p := range at {
		if size(mirrored) > size(straight) {
			at[p] = cmplx.Conj(at[p]) * unit(mirrored)
		} else {
			at[p] *= unit(straight)
		}
	}
}

func times(p complex128, k float64) complex128 { return complex(real(p)*k, imag(p)*k) }
func dot(p, q complex128) float64              { return real(p)*real(q) + imag(p)*imag(q) }
func size(p complex128) float64                { return math.Sqrt(dot(p, p)) }
func distance(p, q complex128) float64         { return size(p - q) }

// unit is p at length 1. For zero it points east.
func unit(p complex128) complex128 {
	if p == 0 {
		return 1
	}
	return times(p, 1/size(p))
}

func mean(points []complex128) (sum complex128) {
	for _, p := range points {
		sum += p
	}
	return times(sum, 1/float64(len(points)))
}

// fromLine is the distance from p to the nearest point between a and b.
func fromLine(p, a, b complex128) float64 {
	along := b - a
	share := min(max(dot(p-a, along)/(dot(along, along)+1e-9), 0), 1)
	return distance(p, a+times(along, share))
}

// cross reports whether the line from a to b crosses that from c to d. Lines with a common end do not.
func cross(a, b, c, d complex128) bool {
	side := func(from, to, p complex128) float64 { return imag((p - from) * cmplx.Conj(to-from)) }
	return side(a, b, c)*side(a, b, d) < -1e-6 && side(c, d, a)*side(c, d, b) < -1e-6
}
