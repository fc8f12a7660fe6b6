package mapdata

// Point is a position in a map's picture. Y runs down.
type Point struct{ X, Y float32 }

// Outlines is the geometry from which a map is drawn.
type Outlines struct {
	Width, Height float32
	// Wrap is set if the left and right edges meet. Lines may then run past
	// either edge, and are to be drawn at X, X-Width and X+Width.
	Wrap    bool
	Shapes  []Shape   // by ID
	Borders []Border  // every line between two regions, once
	Scenery [][]Point // rings of land that belongs to no province
	Canals  [][]Point // a line for each of Map.Canals; it may be empty
	Straits [][]Point // lines of water across a land province
}

// Shape is one province's part of the picture.
type Shape struct {
	Rings  [][]Point // each closes itself; a hole winds the other way
	Unit   Point     // where a unit stands
	Room   float32   // the distance from Unit to the nearest border
	Labels []Point   // the middle of the province's code; a wide sea may have several
	Dot    Point     // where a centre is marked
	Coasts []Point   // where a fleet stands on each of Province.Coasts
}

// Border is a line with one province on each side. Zero stands for scenery, or for nothing.
type Border struct {
	Left, Right ID
	Points      []Point
}

// Outlines returns the map's geometry, or nil if it has none.
func (m *Map) Outlines() *Outlines {
	if m.outlines == nil {
		return nil
	}
	return m.outlines()
}

func (l *loader) readPicture(fields) {}
