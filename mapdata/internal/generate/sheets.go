package main

import "math"

// sheet says how the globe is laid on a picture.
type sheet struct {
	frame
	west    float64           // the longitude at which the globe is cut open
	flatten func(point) point // from longitude and latitude to pixels
}

// project places a site.
func (s sheet) project(p point) point { return s.projectRing([]point{p})[0] }

// projectRing moves a ring whole to one side of the cut.
func (s sheet) projectRing(ring []point) []point {
	var shift point
	if mean(ring).x < s.west {
		shift.x = 360
	}
	flat := make([]point, len(ring))
	for i, p := range ring {
		flat[i] = s.flatten(p.plus(shift))
	}
	return flat
}

const worldHeading = `# A model-made reconstruction of the lost world map.
# Generated from internal/generate/world.tsv by go generate. DO NOT EDIT.
name = "Cthulhoid World"
victory = 36
picture = "world"
`

// The world's knots, from degrees to pixels, widen Europe and narrow the Pacific.
var (
	worldColumns = []point{{-169, 0}, {-125, 200}, {-35, 785}, {-15, 900}, {50, 1460}, {155, 2200}, {191, 2400}}
	worldRows    = []point{{-68, 1260}, {-56, 1165}, {-20, 865}, {20, 555}, {35, 430}, {60, 170}, {70, 75}, {80, 0}}
	worldSheet   = sheet{frame{2400, 1260, true}, -169, func(p point) point {
		return point{interpolate(worldColumns, p.x), interpolate(worldRows, p.y)}
	}}
)

// interpolate is linear between knots, and carries on past the first and last.
func interpolate(knots []point, x float64) float64 {
	for len(knots) > 2 && x > knots[1].x {
		knots = knots[1:]
	}
	a, b := knots[0], knots[1]
	return a.y + (x-a.x)*(b.y-a.y)/(b.x-a.x)
}

var standardSheet = sheet{frame{1800, 1700, false}, -169, flattenEurope}

// flattenEurope is an equidistant conic, magnified about the Rhine, where the provinces are smallest.
func flattenEurope(p point) point {
	const (
		cone        = 0.62
		apex        = 6605 // km north of 15 E, 50 N
		kmPerDegree = 111.2
		kmPerPixel  = 2.2
		lens        = 1900 // km from the focus at which the scale has fallen by 30%
	)
	radius, angle := apex-(p.y-50)*kmPerDegree, cone*(p.x-15)*math.Pi/180
	fromFocus := point{radius * math.Sin(angle), radius*math.Cos(angle) - apex}.minus(point{-400, 250})
	magnified := point{math.Asinh(fromFocus.x / lens), math.Asinh(fromFocus.y / lens)}
	return magnified.times(lens / kmPerPixel).plus(point{735, 1040})
}
