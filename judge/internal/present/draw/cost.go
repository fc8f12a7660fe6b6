package draw

import (
	"fmt"

	"cthulhoid/mapdata"
)

// The work of drawing outlines goes by their length, and by the area of the
// boxes around them. A thousand provinces that tile a picture need under half of either limit.
const (
	mostOutlineLength = 400 // times the picture's longer side
	mostOutlineArea   = 20  // times the picture's area
)

// Check refuses a map that would take far longer to draw than any real map's.
func Check(m *mapdata.Map) error {
	o := m.Outlines()
	if o == nil {
		return checkDiagram(m)
	}
	var length, area float64
	for _, shape := range o.Shapes[1:] {
		low, high := shape.Rings[0][0], shape.Rings[0][0]
		for _, ring := range shape.Rings {
			for i, p := range ring {
				next := ring[(i+1)%len(ring)]
				length += pt(float64(p.X-next.X), float64(p.Y-next.Y)).Len()
				low, high = mapdata.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, mapdata.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
			}
		}
		area += float64(high.X-low.X) * float64(high.Y-low.Y)
	}
	if times := length / float64(max(o.Width, o.Height)); times > mostOutlineLength {
		return fmt.Errorf("the outlines are too long to draw: together they would cross the picture %.0f times, and the limit is %d; "+
			"check that each lists its points in order around its province", times, mostOutlineLength)
	}
	if times := area / float64(o.Width) / float64(o.Height); times > mostOutlineArea {
		return fmt.Errorf("the outlines overlap too much to draw: the boxes around them would cover the picture %.0f times, and the limit is %d",
			times, mostOutlineArea)
	}
	return nil
}

// checkDiagram allows more borders than the three a province that a flat map can have.
func checkDiagram(m *mapdata.Map) error {
	ends, most := 0, 4*m.Len()+200
	for _, id := range m.IDs() {
		ends += len(m.Neighbours(id))
	}
	if ends/2 > most {
		return fmt.Errorf("there are too many borders to draw: %d, and the limit for %d provinces with no outlines is %d", ends/2, m.Len(), most)
	}
	return nil
}
