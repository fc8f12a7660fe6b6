package diagram

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
)

// A mesh is triangles that meet edge to edge. Its first nodes are the provinces. The rest
// are spacers, which hold open the gaps and the margin, where nothing borders anything.
type mesh struct {
	provinces  int
	at         []complex128
	radius     []float64  // the room that each node would like
	corners    [][]corner // by node
	rim        []int      // the nodes around the outside, before its spacers
	handedness float64
	goals      map[int]complex128
}

// A corner is a triangle as one of its nodes sees it.
type corner struct {
	b, c int
	// The squared lengths of the sides opposite the node, b and c count for these shares of its stretch.
	weights [3]float64
	area    float64 // twice that which it would like
}

const spacerRadius = 14

func newMesh(kept, all graph) *mesh {
	g := joined(kept)
	m := &mesh{provinces: len(kept), handedness: 1}
	for node := range g {
		if node < len(all) {
			// A province with many borders needs a longer edge to have them on.
			m.addNode(34 + 3*float64(min(max(len(all[node]), 5), 20)))
		} else {
			m.addNode(spacerRadius)
		}
	}
	faces := embed(g, 0).faces
	slices.SortStableFunc(faces, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	for _, face := range faces[1:] {
		m.fill(face)
	}
	m.rim = faces[0]
	m.spreadWithin(m.line(m.rim))
	m.relax(firstSlack)
	return m
}

func (m *mesh) addNode(radius float64) int {
	m.at, m.radius, m.corners = append(m.at, 0), append(m.radius, radius), append(m.corners, nil)
	return len(m.at) - 1
}

func (m *mesh) addTriangle(a, b, c int) {
	for range 3 {
		ra, rb, rc := m.radius[a], m.radius[b], m.radius[c]
		area := 2 * math.Sqrt((ra+rb+rc)*ra*rb*rc)
		x, y, z := (rb+rc)*(rb+rc), (ra+rc)*(ra+rc), (ra+rb)*(ra+rb)
		scale := 1 / (2 * area * area)
		m.corners[a] = append(m.corners[a], corner{b, c, [3]float64{(y + z - x) * scale, (x + z - y) * scale, (x + y - z) * scale}, area})
		a, b, c = b, c, a
	}
}

// fill divides a face into triangles.
func (m *mesh) fill(face []int) {
	if len(face) == 3 {
		m.addTriangle(face[0], face[1], face[2])
		return
	}
	if len(slices.Compact(slices.Sorted(slices.Values(face)))) < len(face) {
		face = m.line(face) // a node that comes twice could not be joined twice to one middle
	}
	middle := m.addNode(spacerRadius + 5*float64(min(len(face), 20)-4))
	for i, node := range face {
		m.addTriangle(node, face[(i+1)%len(face)], middle)
	}
}

// line puts a spacer beside each link of a face, and returns the face that the spacers leave.
func (m *mesh) line(face []int) (spacers []int) {
	for range face {
		spacers = append(spacers, m.addNode(2*spacerRadius))
	}
	for i := range face {
		next := (i + 1) % len(face)
		m.addTriangle(face[i], face[next], spacers[i])
		m.addTriangle(face[next], spacers[next], spacers[i])
	}
	return spacers
}

// spreadWithin pins the outside to a circle and puts every other node in the middle of its neighbours,
// which Tutte showed to leave no triangle upside down.
func (m *mesh) spreadWithin(outside []int) {
	pinned := make([]bool, len(m.at))
	for i, node := range outside {
		m.at[node], pinned[node] = cmplx.Rect(60*math.Sqrt(float64(m.provinces)), -2*math.Pi*float64(i)/float64(len(outside))), true
	}
	for range 500 {
		for node, corners := range m.corners {
			var sum complex128
			for _, c := range corners {
				sum += m.at[c.b]
			}
			if !pinned[node] {
				m.at[node] = mix(m.at[node], times(sum, 1/float64(len(corners))), 1.6) // overshooting gets there sooner
			}
		}
	}
}

// Slack is how readily a triangle is let go flat or upside down. It starts high, so that crowded parts can open out.
const firstSlack, lastSlack = 0.3, 0.01

// relax moves each node in turn to where its triangles are nearer the shape and size that they would like.
func (m *mesh) relax(slack float64) {
	const work = 400_000
	sweeps := min(work/len(m.at), 700)
	steps := slices.Repeat([]float64{8}, len(m.at))
	var crowds map[int][]int
	for sweep := range sweeps {
		if sweep%20 == 0 {
			crowds = m.crowds()
		}
		now := mix(complex(slack, 0), lastSlack, min(1, 2*float64(sweep)/float64(sweeps)))
		for node, from := range m.at {
			strain := func(p complex128) float64 { return m.strain(node, p, real(now), crowds[node]) }
			here := strain(from)
			downhill := unit(complex(here-strain(from+1e-4), here-strain(from+1e-4i)))
			to := from + times(downhill, steps[node])
			if strain(to) < here {
				m.at[node], steps[node] = to, min(steps[node]*1.3, 30)
			} else {
				steps[node] = max(steps[node]*0.5, 0.001)
			}
		}
	}
}

// crowds lists for each node of the rim the others that are close without being its neighbours.
func (m *mesh) crowds() map[int][]int {
	crowds := map[int][]int{}
	for _, node := range m.rim {
		for _, other := range m.rim {
			reach := 3 * (m.radius[node] + m.radius[other])
			if other != node && square(m.at[node]-m.at[other]) < reach*reach && m.corner(node, other) == nil && len(crowds[node]) < 30 {
				crowds[node] = append(crowds[node], other)
			}
		}
	}
	return crowds
}

// corner finds the triangle that has the link from a to b, or nil.
func (m *mesh) corner(a, b int) *corner {
	if i := slices.IndexFunc(m.corners[a], func(c corner) bool { return c.b == b }); i >= 0 {
		return &m.corners[a][i]
	}
	return nil
}

// strain is how far a node's triangles would be from their shapes and sizes, were it at p, with what pushes and pulls it besides.
func (m *mesh) strain(node int, p complex128, slack float64, crowd []int) (sum float64) {
	for i := range m.corners[node] {
		c := &m.corners[node][i]
		toB, toC := m.at[c.b]-p, m.at[c.c]-p
		stretch := c.weights[0]*square(toB-toC) + c.weights[1]*square(toC) + c.weights[2]*square(toB)
		area := m.handedness * (real(toB)*imag(toC) - imag(toB)*real(toC)) / c.area
		positive := (area + math.Sqrt(slack*slack+area*area)) / 2
		weight := 1.0
		if max(node, c.b, c.c) >= m.provinces {
			weight = 0.15
		}
		sum += weight * (0.4*stretch + 1 + area*area) / positive
	}
	for _, other := range crowd {
		lack := max(0, 1.7-size(p-m.at[other])/(m.radius[node]+m.radius[other]))
		sum += 10 * lack * lack
	}
	if goal, ok := m.goals[node]; ok {
		sum += size(p-goal) / 40
	}
	return sum
}

// tearRim cuts a link around the outside if any is far too long, and reports whether it did. It cuts the most
// stretched, but sooner one whose ends have no neighbour in common, since that is how a way round the world looks.
func (m *mesh) tearRim(kept, all graph) bool {
	const tooLong, sooner = 5, 4
	var worst [2]int
	var longest, most float64
	for i, a := range m.rim {
		b := m.rim[(i+1)%len(m.rim)]
		if max(a, b) >= m.provinces {
			continue
		}
		stretch := size(m.at[a]-m.at[b]) / (m.radius[a] + m.radius[b])
		longest = max(longest, stretch)
		if !slices.ContainsFunc(all[a], func(other int) bool { return slices.Contains(all[b], other) }) {
			stretch *= sooner
		}
		if stretch > most {
			worst, most = [2]int{a, b}, stretch
		}
	}
	if longest > tooLong {
		kept.cut(worst[0], worst[1])
	}
	return longest > tooLong
}
