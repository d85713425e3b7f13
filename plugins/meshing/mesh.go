package meshing

import (
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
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

// Page is the triangles of one region of a volume, 16 m a side, in flat buffers that the caller
// owns. Space is as for a Mesh. A seam may reach beyond the region, by a metre and a cell of the ground.
type Page struct {
	Coord volume.Coord
	// X and Z are where its origin lies in the world.
	X, Z fixed.Length
	// Positions has x, y and z for each vertex. x and z count from the origin; y is the height itself.
	Positions []float32
	// Normals has x, y and z for each vertex, of unit length.
	Normals []float32
	// Materials has that of each vertex, or 0 where it is the ground's own.
	Materials []int64
	// Indices has three vertices for each triangle, counter-clockwise from the air.
	Indices []uint32
}

// normal returns one part of a vertex's normal, in 65,536ths.
func (p *Page) normal(vertex uint32, axis int) int64 {
	return int64(p.Normals[3*int(vertex)+axis] * 65536)
}

func (p *Page) reset(c volume.Coord) {
	*p = Page{
		Coord: c, X: fixed.Length(c.X*pageSide) * volume.Spacing, Z: fixed.Length(c.Z*pageSide) * volume.Spacing,
		Positions: p.Positions[:0], Normals: p.Normals[:0], Materials: p.Materials[:0], Indices: p.Indices[:0],
	}
}

func (p *Page) appendVertex(at place, normal [3]int64, material int64) {
	p.Positions, p.Normals = appendPosition(p.Positions, int64(at[0]), int64(at[1]), int64(at[2])), appendUnit(p.Normals, float64(normal[0]), float64(normal[1]), float64(normal[2]))
	p.Materials = append(p.Materials, material)
}

// appendVertex adds a vertex some millimetres below a sample.
func (m *Mesh) appendVertex(g *ground, p point, below int64) uint32 {
	i, spacing := g.index(p), int64(g.Spacing)
	east, south := g.gradient(p)
	m.Positions = appendPosition(m.Positions, int64(p.x)*spacing, int64(g.Values[i])-below, int64(p.z)*spacing)
	m.Normals = appendUnit(m.Normals, float64(-east), float64(2*spacing), float64(-south))
	m.Samples = append(m.Samples, uint32(i))
	return uint32(len(m.Samples) - 1)
}

// Meshing meets floats only in this file.

func appendPosition(list []float32, x, y, z int64) []float32 {
	return append(list, float32(float64(x)/1000), float32(float64(y)/1000), float32(float64(z)/1000))
}

func appendUnit(list []float32, x, y, z float64) []float32 {
	// The conversions forbid fused multiplication, so that every processor gives the same bits.
	scale := 1 / math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z))
	return append(list, float32(x*scale), float32(y*scale), float32(z*scale))
}
