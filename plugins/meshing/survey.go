package meshing

import (
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Survey is what a renderer needs to cull a tile and choose its LOD.
type Survey struct {
	// Min and Max are the corners, as x, y and z in the world, of a box that holds every
	// mesh of the tile. Skirts hang below it.
	Min, Max [3]fixed.Length
	// Errors has the Deviation of LOD0, LOD1 and LOD2, each among neighbours like itself.
	Errors [3]fixed.Length
}

// Survey measures the tile at c. It builds each LOD in scratch.
func (m *Mesher) Survey(scratch *Mesh, s *world.Snapshot, c world.TileCoord) (Survey, error) {
	var survey Survey
	for lod := 1; lod < len(survey.Errors); lod++ { // LOD0 has every sample
		if err := m.Build(scratch, s, c, Options{Detail: Everywhere(Detail{Step: 1 << lod})}); err != nil {
			return Survey{}, err
		}
		survey.Errors[lod] = scratch.Deviation()
	}
	g, heights := scratch.Grid, s.Tile(c).Range()
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	survey.Min, survey.Max = [3]fixed.Length{g.X, fixed.Length(heights.Min), g.Z}, [3]fixed.Length{east, fixed.Length(heights.Max), south}
	return survey, nil
}

// Deviation returns the greatest vertical distance from a mesh, as it was built, to any
// sample that it covers, rounded up to a millimetre.
func (m *Mesh) Deviation() fixed.Length {
	var worst int64
	for i := 0; i < m.Surface; i += 3 {
		var t triangle
		for k := range t {
			sample, cols := m.Samples[m.Indices[i+k]], uint32(m.Grid.Cols)
			t[k] = point{int(sample % cols), int(sample / cols)}
		}
		// A triangle of half a cell has no sample but its corners.
		if area := int64(t.twiceArea()); area > 1 {
			worst = max(worst, fixed.CeilDiv(t.deviation(&m.heights, math.MaxInt64), area))
		}
	}
	return fixed.Length(worst)
}
