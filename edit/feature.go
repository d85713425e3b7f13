package edit

import (
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Shape is a kind of feature.
type Shape uint8

// The shapes.
const (
	Plate    Shape = iota + 1 // a level polygon, such as a building's pad
	Corridor                  // a band along a line, such as a road
)

// Feature is an earthwork, kept as a description. It shapes whatever ground lies beneath it.
type Feature struct {
	ID     uint64 // the revision that added it
	Author string // who added it
	Owner  string // the game's own label, by which features can be removed together

	Shape  Shape
	Points []world.Point // a plate's corners, all at one height, or a corridor's centre line
	Width  fixed.Length  // of a corridor

	Cut, Fill fixed.Angle  // of the banks above and below it
	Reach     fixed.Length // how far from its edge the banks may run
	Deck      bool         // it spans the ground, as a bridge does, and is only in the surface Top
}

// placed is a feature that has been checked, with what follows from it. Nobody changes it.
type placed struct {
	Feature
	sum  digest.Digest
	area Area // all that it can shape
}

// place checks a feature from any source, and keeps its own copy.
func place(f Feature) (*placed, error) { panic("OPS") }

// shape changes a window of heights to what the feature makes of them. Each sample's result
// depends on that sample alone. A deck only raises them to itself.
func (p *placed) shape(heights field.Raster[int32]) { panic("OPS") }

// Earthworks is how much ground a feature moves, in litres.
type Earthworks struct{ Cut, Fill int64 }
