package main

import (
	"cmp"
	"math"
	"slices"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p point) cell() cell            { return cell{int(math.Floor(p.x)), int(math.Floor(p.y))} }

func (p point) distance(q point) float64 { return p.minus(q).length() }

func (p point) nearest(points []point) point {
	return slices.MinFunc(points, func(a, b point) int { return cmp.Compare(p.distance(a), p.distance(b)) })
}

// fromSegment returns the distance to the nearest point between a and b.
func (p point) fromSegment(a, b point) float64 {
	along, t := b.minus(a), 0.0
	if a != b {
		t = min(max(p.minus(a).dot(along)/along.dot(along), 0), 1)
	}
	return p.minus(a.plus(along.times(t))).length()
}

func mean(points []point) (sum point) {
	for _, p := range points {
		sum = sum.plus(p)
	}
	return sum.times(1 / float64(len(points)))
}

// cell is a pixel, or the corner at its top left.
type cell struct{ x, y int }

func (c cell) plus(d cell) cell { return cell{c.x + d.x, c.y + d.y} }
func (c cell) corner() point    { return point{float64(c.x), float64(c.y)} }
func (c cell) centre() point    { return c.corner().plus(point{0.5, 0.5}) }

// steps are east, south, west and north.
var steps = []cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// frame is the size of a picture.
type frame struct {
	width, height int
	wrap          bool
}

// wrapped brings c back across the seam, if there is one.
func (f frame) wrapped(c cell) cell {
	if f.wrap && (c.x < 0 || c.x >= f.width) {
		c.x = (c.x%f.width + f.width) % f.width
	}
	return c
}

func (f frame) holds(c cell) bool {
	return c.y >= 0 && c.y < f.height && (f.wrap || c.x >= 0 && c.x < f.width)
}

// distance goes the shorter way round.
func (f frame) distance(a, b point) float64 {
	d := a.minus(b)
	if f.wrap {
		d.x = math.Remainder(d.x, float64(f.width))
	}
	return d.length()
}

// cells yields every pixel, row by row.
func (f frame) cells(yield func(cell) bool) {
	for y := range f.height {
		for x := range f.width {
			if !yield(cell{x, y}) {
				return
			}
		}
	}
}

// grid holds a value for each pixel. Outside the frame it reads as zero, and ignores writes.
type grid[T any] struct {
	frame
	values []T
}

func newGrid[T any](f frame) grid[T] { return grid[T]{f, make([]T, f.width*f.height)} }

func (g grid[T]) at(c cell) (value T) {
	if g.holds(c) {
		value = g.values[c.y*g.width+g.wrapped(c).x]
	}
	return value
}

func (g grid[T]) set(c cell, value T) {
	if g.holds(c) {
		g.values[c.y*g.width+g.wrapped(c).x] = value
	}
}
