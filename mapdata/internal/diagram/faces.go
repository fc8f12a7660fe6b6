package diagram

import (
	"math/rand/v2"
	"slices"
)

// A graph lists the neighbours of each node. The provinces are the first nodes.
type graph [][]int

func (g graph) cut(a, b int) { g[a], g[b] = without(g[a], b), without(g[b], a) }

// flatten leaves out the borders that would have to cross others: of several tries, the fewest.
func flatten(all graph) graph {
	const mostTries, work = 40, 4_000_000
	g := joined(all)
	var fewest [][2]int
	for try := range min(max(work/(len(g)*len(g)), 1), mostTries) {
		if cuts := embed(g, uint64(try)).cuts; try == 0 || len(cuts) < len(fewest) {
			fewest = cuts
		}
		if len(fewest) == 0 {
			break
		}
	}
	kept := slices.Clone(all)
	for _, cut := range fewest {
		kept.cut(cut[0], cut[1])
	}
	return kept
}

// joined adds a node that joins the parts of a graph, if it has several, or is too small to have a face.
func joined(g graph) graph {
	g = slices.Clone(g)
	for len(g) < 3 {
		g = append(g, nil)
	}
	var parts []int
	seen := make([]bool, len(g))
	for node := range g {
		if !seen[node] {
			part := g.spread(node, seen)
			parts = append(parts, part[len(part)-1]) // the last to be reached is likely on its rim
		}
	}
	if len(parts) == 1 {
		return g
	}
	for _, node := range parts {
		g[node] = append(slices.Clip(g[node]), len(g))
	}
	return append(g, parts)
}

// spread lists the nodes that can be reached from one without passing any that is seen, and marks them seen.
func (g graph) spread(from int, seen []bool) []int {
	seen[from] = true
	reached := []int{from}
	for i := 0; i < len(reached); i++ {
		for _, next := range g[reached[i]] {
			if !seen[next] {
				seen[next], reached = true, append(reached, next)
			}
		}
	}
	return reached
}

// An embedding is a graph laid flat, by the method of Demoucron, Malgrange and Pertuiset: each step adds a path
// across a face, taking first whatever fits in only one. A link that fits in none is cut.
type embedding struct {
	graph
	faces   [][]int // the nodes around each, all in the same direction
	cuts    [][2]int
	placed  []int   // in order
	facesAt [][]int // by node
	pending graph   // the links not yet placed
}

// A piece is what remains to be placed in one face: a link, or some nodes that hang together.
type piece struct {
	ends  []int // the placed nodes that it hangs from, oldest first
	nodes []int
}

func embed(g graph, seed uint64) *embedding {
	first := rand.New(rand.NewPCG(seed, 0)).IntN(len(g))
	e := &embedding{graph: g, faces: [][]int{{first}}, placed: []int{first}, facesAt: make([][]int, len(g)), pending: slices.Clone(g)}
	e.facesAt[first] = []int{0}
	for pieces := e.pieces(); len(pieces) > 0; pieces = e.pieces() {
		best, face, urgency := piece{}, 0, -1
		for _, p := range pieces {
			if f, u := e.fit(p); u > urgency {
				best, face, urgency = p, f, u
			}
		}
		e.place(best, face)
	}
	return e
}

func (e *embedding) pieces() (pieces []piece) {
	seen, pieceOf := make([]bool, len(e.graph)), make([]int, len(e.graph))
	for _, node := range e.placed {
		seen[node] = true
	}
	for _, end := range e.placed {
		for _, next := range e.pending[end] {
			if e.facesAt[next] != nil {
				link := piece{ends: []int{end, next}}
				if _, urgency := e.fit(link); urgency == atOnce {
					return []piece{link}
				}
				pieces = append(pieces, link)
				continue
			}
			if !seen[next] {
				nodes := e.spread(next, seen)
				for _, node := range nodes {
					pieceOf[node] = len(pieces)
				}
				pieces = append(pieces, piece{nodes: nodes})
			}
			if p := &pieces[pieceOf[next]]; len(p.ends) == 0 || p.ends[len(p.ends)-1] != end {
				p.ends = append(p.ends, end)
			}
		}
	}
	return pieces
}

// How soon a piece is placed.
const (
	last   = iota // it hangs from one node
	later         // it has a choice of faces
	soon          // it has none
	atOnce        // it has none, and is a single link
)

// fit finds the longest face that has most of a piece's ends, and says how soon the piece should be placed.
func (e *embedding) fit(p piece) (face, urgency int) {
	ends := map[int]int{}
	most, choices := 0, 0
	for _, end := range p.ends {
		for _, f := range e.facesAt[end] {
			ends[f]++
			if ends[f] == len(p.ends) {
				choices++
			}
			if ends[f] > most || ends[f] == most && len(e.faces[f]) > len(e.faces[face]) {
				face, most = f, ends[f]
			}
		}
	}
	switch {
	case len(p.ends) == 1:
		return face, last
	case choices > 1:
		return face, later
	case p.nodes != nil:
		return face, soon
	}
	return face, atOnce
}

// place adds the shortest path through a piece from its oldest end on the face, or hangs one node from that end.
func (e *embedding) place(p piece, face int) {
	ends := slices.DeleteFunc(slices.Clone(p.ends), func(end int) bool { return !slices.Contains(e.facesAt[end], face) })
	path := ends
	if p.nodes != nil {
		path = e.path(p.nodes, ends)
	} else if len(ends) < 2 {
		e.cuts = append(e.cuts, [2]int(p.ends))
		e.pending.cut(p.ends[0], p.ends[1])
		return
	}
	for i, node := range path[1:] {
		e.pending.cut(path[i], node)
		if e.facesAt[node] == nil {
			e.placed = append(e.placed, node)
		}
	}
	from := slices.Index(e.faces[face], path[0])
	around := slices.Concat(e.faces[face][from:], e.faces[face][:from])
	to := slices.Index(around, path[len(path)-1])
	if to < 0 {
		if len(around) == 1 {
			around = nil // the very first link has one node at each end, and nothing else around it
		}
		e.setFace(face, slices.Concat(path, around))
		return
	}
	inner := slices.Clone(path[1 : len(path)-1])
	other := slices.Concat(path[:1], inner, around[to:])
	slices.Reverse(inner)
	e.faces = append(e.faces, nil)
	e.setFace(face, slices.Concat(around[:to+1], inner))
	e.setFace(len(e.faces)-1, other)
}

func (e *embedding) path(nodes, ends []int) []int {
	before := make([]int, len(e.graph)) // plus one, for the nodes of the piece that have been reached
	for _, node := range nodes {
		before[node] = -1
	}
	queue := []int{ends[0]}
	for i := 0; i < len(queue); i++ {
		for _, next := range e.pending[queue[i]] {
			if before[next] < 0 {
				before[next], queue = queue[i]+1, append(queue, next)
			} else if i > 0 && slices.Contains(ends[1:], next) {
				path := []int{next, queue[i]}
				for path[len(path)-1] != ends[0] {
					path = append(path, before[path[len(path)-1]]-1)
				}
				return path
			}
		}
	}
	return queue[:2]
}

func (e *embedding) setFace(face int, nodes []int) {
	for _, node := range e.faces[face] {
		e.facesAt[node] = without(e.facesAt[node], face)
	}
	e.faces[face] = nodes
	for _, node := range nodes {
		if !slices.Contains(e.facesAt[node], face) {
			e.facesAt[node] = append(e.facesAt[node], face)
		}
	}
}
