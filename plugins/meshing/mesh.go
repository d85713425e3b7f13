package meshing

import (
	"math"

	"github.com/pcgd/pcgd/field"
)

// Mesh is a tile's triangles, in flat buffers that the caller owns. A Mesher overwrites
// them, and allocates only when they are too small. Space is right-handed and in metres,
// with x east, y up and z south.
type Mesh struct {
	// Grid is the tile's. Its X and Z are where the mesh's origin lies in the world.
	Grid field.Grid
	// Positions has x, y and z for each vertex. x and z count from the tile's north-west
	// corner, so that a far tile is as precise as a near one; y is the height itself.
	Positions []float32
	// Normals has x, y and z for each vertex, of unit length.
	Normals []float32
	// Samples has, for each vertex, the sample that it stands on: row × Grid.Cols + column.
	Samples []uint32
	// Indices has three vertices for each triangle, counter-clockwise from outside.
	Indices []uint32
	// Surface is how many of Indices are the ground's. The rest are the skirts'.
	Surface int

	heights field.Raster[int32] // the tile's own
}

func (m *Mesh) reset(heights field.Raster[int32]) {
	*m = Mesh{
		Grid: heights.Grid, heights: heights,
		Positions: m.Positions[:0], Normals: m.Normals[:0], Samples: m.Samples[:0], Indices: m.Indices[:0],
	}
}

// appendVertex adds a vertex some millimetres below a sample. Meshing meets floats only here.
func (m *Mesh) appendVertex(g *ground, p point, below int64) uint32 {
	metres := func(mm int64) float32 { return float32(float64(mm) / 1000) }
	i, spacing := g.index(p), int64(g.Spacing)
	east, south := g.gradient(p)
	x, y, z := float64(-east), float64(2*spacing), float64(-south)
	// The conversions forbid fused multiplication, so that every processor gives the same bits.
	scale := 1 / math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z))
	m.Positions = append(m.Positions, metres(int64(p.x)*spacing), metres(int64(g.Values[i])-below), metres(int64(p.z)*spacing))
	m.Normals = append(m.Normals, float32(x*scale), float32(y*scale), float32(z*scale))
	m.Samples = append(m.Samples, uint32(i))
	return uint32(len(m.Samples) - 1)
}
