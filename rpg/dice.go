package rpg

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/engine"
)

// Dice are where a command's faces come from: a Seed, or Faces.
type Dice interface {
	play(roll int, run command) (*engine.Outcome, error)
}

type command = func(dice.Source) (*engine.Outcome, error)

// Faces are dice that have been rolled already, in the order that HELP gives
// for the command. Too many or too few are an error.
type Faces []int

func (f Faces) play(_ int, run command) (*engine.Outcome, error) {
	outcome, err := run(dice.Listed{Faces: f})
	if err != nil && len(f) > 0 {
		// People roll d% either as one die or as a tens die and a units die.
		if paired, pairErr := run(dice.Listed{Faces: f, Pairs: true}); pairErr == nil {
			return paired, nil
		}
	}
	return outcome, err
}

// A Seed fixes every die of every roll: die k of roll n is the HMAC-SHA256 of
// "n:k" under the seed, modulo the die's sides. Keep it secret while it is in use.
type Seed [32]byte

// NewSeed draws a seed from a source such as crypto/rand.Reader.
func NewSeed(random io.Reader) (seed Seed, err error) {
	if _, err := io.ReadFull(random, seed[:]); err != nil {
		return Seed{}, fmt.Errorf("draw a seed: %w", err)
	}
	return seed, nil
}

// SeedFrom is the seed that --seed gives: the SHA-256 of some digits.
func SeedFrom(digits string) Seed { return sha256.Sum256([]byte(digits)) }

// Hash is the SHA-256 of the seed in hex, which may be published at once.
func (s Seed) Hash() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// MarshalText writes the seed in hex.
func (s Seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Seed) UnmarshalText(text []byte) error {
	raw, err := hex.AppendDecode(nil, text)
	if err != nil || len(raw) != len(s) {
		return fmt.Errorf("a seed is %d hexadecimal digits", 2*len(s))
	}
	*s = Seed(raw)
	return nil
}

func (s Seed) play(roll int, run command) (*engine.Outcome, error) {
	return run(dice.Fair{Seed: s[:], Roll: roll})
}
