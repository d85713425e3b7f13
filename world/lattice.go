package world

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
)

// Limits on a lattice. The arithmetic of every query is sized for them.
const (
	maxSpacing = 10_000 * fixed.Metre // as in a recipe
	// MaxPosition bounds each coordinate of a lattice's origin and of a query. It is
	// beyond the farthest sample of the widest spacing.
	MaxPosition fixed.Length = 1 << 55
)

// Lattice places tiles in the world. Samples and cells are counted from sample (0, 0) of
// tile (0, 0), and may be negative. A cell has the address of its north-west sample.
type Lattice struct {
	X, Z    fixed.Length // position of sample (0, 0)
	Spacing fixed.Length
	Tile    int // cells along each edge of a tile that is not cropped
}

// Lattice returns the lattice of a world's tiles.
func (m *Manifest) Lattice() Lattice {
	d := m.Plan.Domain
	return Lattice{X: d.X, Z: d.Z, Spacing: d.Spacing, Tile: d.Tile}
}

// Position returns where a sample lies in the world.
func (l Lattice) Position(s field.Sample) (x, z fixed.Length) {
	return l.X + fixed.Length(s.Col)*l.Spacing, l.Z + fixed.Length(s.Row)*l.Spacing
}

// TileOf returns the tile that a cell is in.
func (l Lattice) TileOf(cell field.Sample) TileCoord {
	n := int64(l.Tile)
	return TileCoord{int(fixed.FloorDiv(int64(cell.Col), n)), int(fixed.FloorDiv(int64(cell.Row), n))}
}

func (l Lattice) check() error {
	switch {
	case l.Spacing < 1 || l.Spacing > maxSpacing:
		return fmt.Errorf("a lattice's spacing is 1 mm to %v, not %v", maxSpacing, l.Spacing)
	case l.Tile < 1 || l.Tile > stagegraph.MaxTile:
		return fmt.Errorf("a lattice's tile is 1 to %d cells, not %d", stagegraph.MaxTile, l.Tile)
	case !addressable(l.X) || !addressable(l.Z):
		return fmt.Errorf("a lattice's origin is within ±%v, not at (%v, %v)", MaxPosition, l.X, l.Z)
	}
	return nil
}

func addressable(p fixed.Length) bool { return -MaxPosition <= p && p <= MaxPosition }

// holds reports whether a tile has a sample within MaxAddress of sample (0, 0).
func (l Lattice) holds(c TileCoord) bool {
	last := stagegraph.MaxAddress / l.Tile
	return min(c.X, c.Z) >= -last-1 && max(c.X, c.Z) <= last
}
