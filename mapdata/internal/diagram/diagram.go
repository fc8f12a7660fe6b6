// Package diagram makes up outlines for a map that has none. It finds a way to lay the borders flat,
// fills that out to a mesh of triangles, relaxes the mesh, and gives each province its corner of each triangle.
//
// A point is a complex number: X is its real part, and Y, which runs down, its imaginary part.
package diagram

import (
	"math"
	"math/cmplx"
	"slices"
)

// Board is what is known of a map. Its provinces are numbered from 0.
type Board struct {
	Neighbours [][]int
	// Landmarks says where some provinces lie on another map, in any unit, so that north can be at the top.
	Landmarks map[int]complex128
	// Faithful asks for the provinces to be drawn towards their landmarks as well.
	Faithful bool
}

// Picture is the outlines of a Board. Provinces that do not border never touch in it.
type Picture struct {
	Size     complex128
	Outlines [][]complex128 // by province; neighbours have the same points along their border
}

// Draw gives the same picture each time for the same board.
func Draw(b Board) Picture {
	const workForTearing = 2500 // provinces laid out
	kept := flatten(b.Neighbours)
	m := newMesh(kept, b.Neighbours)
	// Borders that go round the world would wrap a few provinces around all the rest.
	for range min(workForTearing/len(kept), 12) {
		if !m.tearRim(kept, b.Neighbours) {
			break
		}
		m = newMesh(kept, b.Neighbours)
	}
	m.turn(b.Landmarks)
	if b.Faithful {
		m.follow(b.Landmarks)
	}
	return m.picture()
}

// turn rotates, and if need be mirrors, the mesh to fit its landmarks. With too few, it makes it longest from side to side.
func (m *mesh) turn(landmarks map[int]complex128) {
	const enough = 4
	ours, theirs := m.beside(landmarks)
	var straight, mirrored complex128
	if len(ours) >= enough {
		ourMiddle, theirMiddle := mean(ours), mean(theirs)
		for i := range ours {
			// Only directions count, since a namesake may be half the world away.
			from, to := unit(ours[i]-ourMiddle), unit(theirs[i]-theirMiddle)
			straight, mirrored = straight+to*cmplx.Conj(from), mirrored+to*from
		}
	} else {
		middle := mean(m.at)
		for _, p := range m.at {
			straight += (p - middle) * (p - middle)
		}
		straight = cmplx.Conj(cmplx.Sqrt(straight))
	}
	if size(mirrored) > size(straight) {
		straight, m.handedness = mirrored, -m.handedness
		for p := range m.at {
			m.at[p] = cmplx.Conj(m.at[p])
		}
	}
	for p := range m.at {
		m.at[p] *= unit(straight)
	}
}

// beside lists where the landmarks are in the mesh, and where on their own map.
func (m *mesh) beside(landmarks map[int]complex128) (ours, theirs []complex128) {
	for p := range m.provinces {
		if where, ok := landmarks[p]; ok {
			ours, theirs = append(ours, m.at[p]), append(theirs, where)
		}
	}
	return ours, theirs
}

// follow draws each province towards its landmark, once those are spread as widely as the mesh is.
func (m *mesh) follow(landmarks map[int]complex128) {
	ours, theirs := m.beside(landmarks)
	ourMiddle, theirMiddle := mean(ours), mean(theirs)
	var ourSpread, theirSpread float64
	for i := range ours {
		ourSpread, theirSpread = ourSpread+size(ours[i]-ourMiddle), theirSpread+size(theirs[i]-theirMiddle)
	}
	m.goals = map[int]complex128{}
	for p, where := range landmarks {
		m.goals[p] = ourMiddle + times(where-theirMiddle, ourSpread/(theirSpread+1e-9))
	}
	m.relax(lastSlack)
}

func without(list []int, item int) []int {
	return slices.DeleteFunc(slices.Clone(list), func(other int) bool { return other == item })
}

func times(p complex128, k float64) complex128      { return complex(real(p)*k, imag(p)*k) }
func square(p complex128) float64                   { return real(p)*real(p) + imag(p)*imag(p) }
func size(p complex128) float64                     { return math.Sqrt(square(p)) }
func mix(p, q complex128, share float64) complex128 { return p + times(q-p, share) }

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
