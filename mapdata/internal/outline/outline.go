// Package outline is the format in which the generator hands a built-in map's geometry to mapdata.
package outline

// Scenery stands for a province's code on land that is no part of the board.
const Scenery = "*"

// Point is x and y, in pixels.
type Point [2]float32

// File is the geometry of one map. Each line is stored once, so the provinces
// on its two sides cannot overlap or leave a gap.
type File struct {
	Width   float32            `json:"width"`
	Height  float32            `json:"height"`
	Wrap    bool               `json:"wrap"`
	Anchors map[string][]Point `json:"anchors"` // by code, or by place for a coast: "Stp/nc"
	Canals  map[string][]Point `json:"canals"`  // by name
	Straits [][]Point          `json:"straits"`
	Arcs    []Arc              `json:"arcs"`
}

// Arc runs between two junctions, or round an island. A side is a province's
// code, [Scenery], or empty for the frame and for water that is no province.
type Arc struct {
	Left   string  `json:"left"`
	Right  string  `json:"right"`
	Points []Point `json:"points"`
}
