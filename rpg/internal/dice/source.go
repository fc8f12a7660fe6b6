// Package dice rolls dice and counts their exact odds. A rule is written once,
// against a Roller, which either draws faces or walks through every outcome.
package dice

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"math/big"
)

// A Die has the faces First, First+Step and so on.
type Die struct{ Sides, First, Step int }

var (
	tensDie  = Die{Sides: 10, Step: 10}
	unitsDie = Die{Sides: 10, Step: 1}
)

func plainDie(sides int) Die { return Die{Sides: sides, First: 1, Step: 1} }

func (d Die) has(face int) bool {
	return face >= d.First && (face-d.First)%d.Step == 0 && (face-d.First)/d.Step < d.Sides
}

func (d Die) String() string {
	switch d {
	case tensDie:
		return "a tens die (0, 10 ... 90)"
	case unitsDie:
		return "a units die (0 to 9)"
	}
	return fmt.Sprintf("a d%d (1 to %d)", d.Sides, d.Sides)
}

// A Source gives the faces of one command's dice.
type Source interface {
	// Face gives die k, counting from 1.
	Face(k int, d Die) (int, error)
	// Done is told how many dice the command drew.
	Done(drawn int) error
}

// Listed is a Source of faces that somebody has already rolled.
type Listed struct {
	Faces []int
	// Pairs reads each d% of an expression as a tens die and a units die.
	Pairs bool
}

// Face implements Source.
func (l Listed) Face(k int, d Die) (int, error) {
	if k > len(l.Faces) {
		return 0, fmt.Errorf("too few dice: %d given, and die %d must be %s", len(l.Faces), k, d)
	}
	if face := l.Faces[k-1]; !d.has(face) {
		return 0, fmt.Errorf("die %d is %s, which cannot show %d", k, d, face)
	}
	return l.Faces[k-1], nil
}

// Done implements Source.
func (l Listed) Done(drawn int) error {
	if drawn < len(l.Faces) {
		return fmt.Errorf("too many dice: %d given, and this outcome uses %d; leave out the rest", len(l.Faces), drawn)
	}
	return nil
}

// Fair is the Source for one numbered roll. Whoever knows the seed can recompute it.
type Fair struct {
	Seed []byte
	Roll int
}

// Face implements Source.
func (f Fair) Face(k int, d Die) (int, error) {
	mac := hmac.New(sha256.New, f.Seed)
	fmt.Fprintf(mac, "%d:%d", f.Roll, k)
	number := new(big.Int).SetBytes(mac.Sum(nil))
	return d.First + d.Step*int(number.Mod(number, big.NewInt(int64(d.Sides))).Int64()), nil
}

// Done implements Source.
func (Fair) Done(int) error { return nil }
