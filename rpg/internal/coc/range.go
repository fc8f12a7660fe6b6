package coc

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// readRange sets the difficulty, and picks the damage for the distance.
func (s *shooting) readRange(damage syntax.Damage) error {
	side := s.x.A
	if damage.ByRange != nil {
		s.damage = damage.ByRange[0]
	}
	if !side.Has("RANGE") {
		return nil
	}
	numbers := side.Get("RANGE").Numbers
	if len(numbers) > 2 && len(numbers) == len(damage.ByRange) {
		numbers = slices.Concat([]int{0}, numbers) // the ranges alone, with no distance
	}
	distance, reaches := numbers[0], numbers[1:]
	if len(reaches) == 0 && !side.Has("DAMAGE") {
		reaches, _ = s.gun.Reaches() // checked when it was stored
	}
	if len(reaches) > 1 {
		// Shot spreads, so distance costs damage and not difficulty.
		if err := table.CheckReaches(damage, reaches); err != nil {
			return err
		}
		band, _ := slices.BinarySearch(reaches, distance)
		if band == len(reaches) {
			return fmt.Errorf("%d is past the longest range of %d, so the shot is impossible; get closer", distance, reaches[band-1])
		}
		s.damage = damage.ByRange[band]
		return nil
	}
	base := slices.Concat(reaches, []int{s.gun.Range})[0]
	band, _ := slices.BinarySearch([]int{base, 2 * base, 4 * base}, distance)
	switch {
	case base == 0:
		return errors.New("RANGE takes the distance and then the gun's base range, as in RANGE 30/15")
	case regular+level(band) > extreme:
		return fmt.Errorf("%d is past four times the base range of %d, so the shot is impossible; get closer", distance, base)
	}
	s.check.difficulty = max(s.check.difficulty, regular+level(band))
	if damage.ByRange != nil {
		s.damage = damage.ByRange[min(band, len(damage.ByRange)-1)]
	}
	return side.OneOf("RANGE", "HARD", "EXTREME")
}
