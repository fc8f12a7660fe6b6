package diagram

import "slices"

func (m *mesh) picture() Picture {
	const margin = 12 + 12i
	low, high := m.at[0], m.at[0]
	var outlines [][]complex128
	for province := range m.provinces {
		outlines = append(outlines, m.outline(province))
		for _, p := range outlines[province] {
			low = complex(min(real(low), real(p)), min(imag(low), imag(p)))
			high = complex(max(real(high), real(p)), max(imag(high), imag(p)))
		}
	}
	for _, outline := range outlines {
		for i := range outline {
			outline[i] += margin - low
		}
	}
	return Picture{high - low + 2*margin, outlines}
}

// outline goes round a province, crossing each of its links in turn.
func (m *mesh) outline(province int) (ring []complex128) {
	c := &m.corners[province][0]
	for range m.corners[province] {
		next := m.corner(province, c.c)
		from, to := m.junction(province, c.b, c.c), m.junction(province, next.b, next.c)
		over := m.divide(province, c.c)
		// The sum is the same, to the last bit, from either side of the border.
		for _, t := range []float64{0, 0.25, 0.5, 0.75} {
			ring = append(ring, times(from, (1-t)*(1-t))+times(to, t*t)+times(over, 2*t*(1-t)))
		}
		c = next
	}
	return ring
}

// divide is the point on a link where a province ends.
func (m *mesh) divide(a, b int) complex128 {
	a, b = min(a, b), max(a, b)
	if b >= m.provinces {
		return mix(m.at[a], m.at[b], 0.97)
	}
	// One with few links has few triangles to take its ground from, so it takes more of each.
	links := func(node int) float64 { return float64(min(len(m.corners[node]), 6)) }
	return mix(m.at[a], m.at[b], links(b)/(links(a)+links(b)))
}

// junction is the point in a triangle where its provinces meet each other, or the gap.
func (m *mesh) junction(nodes ...int) complex128 {
	slices.Sort(nodes)
	a, b, c := nodes[0], nodes[1], nodes[2]
	switch {
	case c < m.provinces:
		return times(m.divide(a, b)+m.divide(b, c)+m.divide(a, c), 1.0/3)
	case b < m.provinces:
		return mix(m.divide(a, b), m.at[c], 0.8)
	}
	return mix(m.at[a], mix(m.at[b], m.at[c], 0.5), 0.92)
}
