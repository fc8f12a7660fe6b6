package raster

import "math"

// Point is a position or a direction, in pixels, with y downwards.
type Point struct{ X, Y float64 }

// Pt is short for Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Polar is the point at a distance from the origin, clockwise from east by an angle in radians.
func Polar(distance, angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{distance * cos, distance * sin}
}

// Add is p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub is p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul scales p.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot is the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Len is p's distance from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// To is the distance from p to q.
func (p Point) To(q Point) float64 { return p.Sub(q).Len() }

// Unit is p's direction, or east if it has none.
func (p Point) Unit() Point {
	if n := p.Len(); n > 0 {
		return p.Mul(1 / n)
	}
	return Point{1, 0}
}

// Right is p turned a quarter clockwise.
func (p Point) Right() Point { return Point{-p.Y, p.X} }

// Mix is the point the fraction t of the way from p to q.
func (p Point) Mix(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Towards is the point at a distance from p, in the direction of q.
func (p Point) Towards(q Point, distance float64) Point { return p.Add(q.Sub(p).Unit().Mul(distance)) }

// Foot is the point of the segment from a to b that is nearest to p.
func (p Point) Foot(a, b Point) Point {
	along := b.Sub(a)
	if along == (Point{}) {
		return a
	}
	return a.Mix(b, min(max(p.Sub(a).Dot(along)/along.Dot(along), 0), 1))
}

// Line is an open run of points.
type Line []Point

// Curve is the quadratic Bézier curve from a to b that leans towards control.
func Curve(a, control, b Point) Line {
	steps := 4 + int(math.Sqrt(2*control.To(a.Mix(b, 0.5))))
	line := make(Line, steps+1)
	for i := range line {
		t := float64(i) / float64(steps)
		line[i] = a.Mix(control, t).Mix(control.Mix(b, t), t)
	}
	return line
}

// Arc is part of a circle, between two angles in radians.
func Arc(centre Point, radius, from, to float64) Line {
	steps := 2 + int(math.Abs(to-from)*math.Sqrt(radius)*1.3)
	line := make(Line, steps+1)
	for i := range line {
		line[i] = centre.Add(Polar(radius, from+(to-from)*float64(i)/float64(steps)))
	}
	return line
}

// Circle is a whole Arc.
func Circle(centre Point, radius float64) Line { return Arc(centre, radius, 0, 2*math.Pi) }

// RoundedBox is the closed outline of a rectangle with round corners.
func RoundedBox(centre Point, width, height, radius float64) Line {
	var line Line
	for i, sign := range []Point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		corner := centre.Add(Point{sign.X * (width/2 - radius), sign.Y * (height/2 - radius)})
		line = append(line, Arc(corner, radius, float64(i)*math.Pi/2, float64(i+1)*math.Pi/2)...)
	}
	return line.Closed()
}

// Closed is the line with its first point again at its end.
func (l Line) Closed() Line { return append(l[:len(l):len(l)], l[0]) }

// Placed is the line scaled about the origin and then moved.
func (l Line) Placed(scale float64, offset Point) Line {
	placed := make(Line, len(l))
	for i, p := range l {
		placed[i] = p.Mul(scale).Add(offset)
	}
	return placed
}

// Len is the distance along the line.
func (l Line) Len() (length float64) {
	for i := 1; i < len(l); i++ {
		length += l[i].To(l[i-1])
	}
	return length
}

// At gives the point at a distance along the line, and the line's direction there.
func (l Line) At(distance float64) (at, direction Point) {
	for i := 1; i < len(l); i++ {
		step := l[i].To(l[i-1])
		if distance <= step || i == len(l)-1 {
			direction = l[i].Sub(l[i-1]).Unit()
			return l[i-1].Add(direction.Mul(distance)), direction
		}
		distance -= step
	}
	return l[0], Point{1, 0}
}

// Cut is the part of the line between two distances along it.
func (l Line) Cut(from, to float64) Line {
	start, _ := l.At(from)
	part, gone := Line{start}, 0.0
	for i := 1; i < len(l)-1; i++ {
		gone += l[i].To(l[i-1])
		if gone > from && gone < to {
			part = append(part, l[i])
		}
	}
	end, _ := l.At(max(from, to))
	return append(part, end)
}

// Dashes breaks the line into dashes. With a length of 0, their strokes are dots.
func (l Line) Dashes(length, gap float64) []Line {
	var dashes []Line
	for at, end := 0.0, l.Len(); at <= end; at += length + gap {
		dashes = append(dashes, l.Cut(at, min(at+length, end)))
	}
	return dashes
}

// Wavy is a sine wave along the line, which dies away at its ends.
func (l Line) Wavy(height, wavelength float64) Line {
	end := l.Len()
	var wave Line
	for along := 0.0; along < end; along += wavelength / 10 {
		at, direction := l.At(along)
		swell := min(1, along/wavelength*2, (end-along)/wavelength*2)
		wave = append(wave, at.Add(direction.Right().Mul(height*swell*math.Sin(2*math.Pi*along/wavelength))))
	}
	return append(wave, l[len(l)-1])
}

// Smooth is a curve through all the line's points.
func (l Line) Smooth() Line {
	// heading halves the turn that the line takes at a point.
	heading := func(i int) (sum Point) {
		for j := max(i, 1); j <= min(i+1, len(l)-1); j++ {
			sum = sum.Add(l[j].Sub(l[j-1]).Unit())
		}
		return sum.Unit()
	}
	smooth := Line{l[0]}
	for i := range len(l) - 1 {
		a, b := l[i], l[i+1]
		leave, enter := a.Add(heading(i).Mul(a.To(b)/4)), b.Sub(heading(i+1).Mul(a.To(b)/4))
		middle := leave.Mix(enter, 0.5)
		smooth = append(append(smooth, Curve(a, leave, middle)[1:]...), Curve(middle, enter, b)[1:]...)
	}
	return smooth
}
