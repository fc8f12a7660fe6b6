package dice

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// An Expr is a checked dice expression, such as (2d6+6)*5.
type Expr struct {
	text string
	root *node
	odds []chance[int]
}

func (e *Expr) String() string { return e.text }

// Min is the least that the expression can come to.
func (e *Expr) Min() int { return e.root.ends[0] }

// Max is the most that the expression can come to.
func (e *Expr) Max() int { return e.root.ends[1] }

// Count is how many dice the expression rolls.
func (e *Expr) Count() int { return e.root.dice }

// Half is half of the expression, rounded down.
func (e *Expr) Half() *Expr {
	if e.Constant() {
		n := apply(e.Max(), '/', 2)
		return &Expr{text: strconv.Itoa(n), root: &node{ends: [2]int{n, n}}}
	}
	whole := *e.root
	whole.bracketed = whole.op != 0
	return &Expr{text: "half of " + e.text, root: new(builder).join(&whole, '/', &node{ends: [2]int{2, 2}})}
}

// Constant reports whether the expression has no dice.
func (e *Expr) Constant() bool { return e.root.dice == 0 }

// A node is a constant, a term of dice, or an operator between two nodes.
type node struct {
	term        *term
	op          byte
	left, right *node
	negation    bool // left is a zero that nobody wrote
	bracketed   bool
	ends        [2]int
	dice        int
}

// A term is some like dice, of which the highest or lowest are summed or counted.
type term struct {
	count, sides, keep, least  int
	lowest, counts, percentile bool
}

func (t term) total(faces Faces) (total int) {
	sorted := slices.Sorted(slices.Values(faces))
	if !t.lowest {
		slices.Reverse(sorted)
	}
	for _, face := range sorted[:t.keep] {
		switch {
		case !t.counts:
			total += face
		case face >= t.least:
			total++
		}
	}
	return total
}

func (t term) roll(r *Roller) (int, string) {
	var faces Faces
	if listed, ok := r.source.(Listed); ok && listed.Pairs && t.percentile {
		for range t.count {
			roll, _ := r.Percent(0, nil)
			faces = append(faces, roll)
		}
	} else {
		faces = r.draw(plainDie(t.sides), t.count)
	}
	working := faces.String()
	switch {
	case t.keep < t.count && t.lowest:
		working += fmt.Sprintf(" lowest %d", t.keep)
	case t.keep < t.count:
		working += fmt.Sprintf(" highest %d", t.keep)
	}
	if t.counts {
		working += fmt.Sprintf(" counting %d or more", t.least)
	}
	return t.total(faces), working
}

func (n *node) roll(r *Roller) (total int, working string) {
	switch {
	case n.term != nil:
		total, working = n.term.roll(r)
	case n.op == 0:
		total, working = n.ends[0], strconv.Itoa(n.ends[0])
	default:
		a, left := n.left.roll(r)
		b, right := n.right.roll(r)
		total, working = apply(a, n.op, b), fmt.Sprintf("%s %c %s", left, n.op, right)
		if n.negation {
			working = "-" + right
		}
	}
	if n.bracketed {
		working = "(" + working + ")"
	}
	return total, working
}

func (n *node) spread(r *Roller) []chance[int] {
	switch {
	case n.dice == 0:
		return []chance[int]{{n.ends[0], 1}}
	case n.term == nil:
		return r.combine(n.left.spread(r), n.op, n.right.spread(r))
	case r.afford(n.term.work()/productsPerStep, 0):
		return n.term.spread()
	}
	return nil
}

func apply(a int, op byte, b int) int {
	switch op {
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return a * b
	}
	if a < 0 {
		a -= b - 1 // fractions round down, not towards zero
	}
	return a / b
}

// bounds gives the range of a op b, in floats because a product may overflow.
func bounds(a [2]int, op byte, b [2]int) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range a {
		for _, y := range b {
			corner := float64(apply(x, op, y))
			if op == '*' {
				corner = float64(x) * float64(y)
			}
			low, high = min(low, corner), max(high, corner)
		}
	}
	return low, high
}
