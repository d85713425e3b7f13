// Package gridjson has the JSON forms of a grid, which manifests, reports and exports share.
package gridjson

import (
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
)

// Placement is a grid as JSON shows it.
type Placement struct {
	Samples [2]int          `json:"samples"`
	Spacing fixed.Length    `json:"spacing_mm"`
	Origin  [2]fixed.Length `json:"origin_mm"`
}

// PlacementOf returns a grid's JSON form.
func PlacementOf(g field.Grid) Placement {
	return Placement{[2]int{g.Cols, g.Rows}, g.Spacing, [2]fixed.Length{g.X, g.Z}}
}

// Grid undoes PlacementOf.
func (p Placement) Grid() field.Grid {
	return field.Grid{X: p.Origin[0], Z: p.Origin[1], Cols: p.Samples[0], Rows: p.Samples[1], Spacing: p.Spacing}
}

// Info is all that it takes to turn tiles into heights at positions.
type Info struct {
	Placement
	Tile int   `json:"tile"`
	ZMin int32 `json:"z_min_mm"`
	ZMax int32 `json:"z_max_mm"`
	// Preview is how many times coarser than its recipe a preview is, and 0 for a full world.
	Preview int `json:"preview,omitempty"`
}

// InfoOf describes the ground of a world that is quantised over r.
func InfoOf(d stagegraph.Domain, r stagegraph.Range) Info {
	return Info{PlacementOf(d.Grid), d.Tile, r.Min, r.Max, d.Preview}
}
