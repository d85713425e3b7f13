package meshing

import (
	"math/bits"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Bands choose a tile's LOD by the level distance from a viewpoint to the nearest point of
// its square: LOD0 up to and including Near, LOD1 up to and including Far, and LOD2 beyond.
type Bands struct{ Near, Far fixed.Length }

// DefaultBands returns the bands of 600 m and 1,400 m.
func DefaultBands() Bands { return Bands{600 * fixed.Metre, 1400 * fixed.Metre} }

// From returns each tile's detail, for a viewpoint within ±world.MaxPosition.
func (b Bands) From(l world.Lattice, x, z fixed.Length) func(world.TileCoord) Detail {
	size := fixed.Length(l.Tile) * l.Spacing
	return func(c world.TileCoord) Detail {
		west, north := l.Position(field.Sample{Col: c.X * l.Tile, Row: c.Z * l.Tile})
		return Detail{Step: b.step(west-x, north-z, size)}
	}
}

// Steps returns the same for the pages of a volume, as Options.Step wants it.
func (b Bands) Steps(x, z fixed.Length) func(pageX, pageZ int64) int {
	const size = pageSide * volume.Spacing
	return func(pageX, pageZ int64) int {
		return b.step(fixed.Length(pageX)*size-x, fixed.Length(pageZ)*size-z, size)
	}
}

// step is that of a square, whose north-west corner is given from the viewpoint.
func (b Bands) step(west, north, size fixed.Length) int {
	dx, dz := max(west, 0, -west-size), max(north, 0, -north-size)
	switch {
	case reaches(b.Near, dx, dz):
		return 1
	case reaches(b.Far, dx, dz):
		return 2
	}
	return 4
}

// reaches reports whether dx² + dz² ≤ radius², in 128 bits. dx and dz are not negative.
func reaches(radius, dx, dz fixed.Length) bool {
	if dx > radius {
		return false
	}
	roomHigh, roomLow := bits.Mul64(uint64(radius-dx), uint64(radius)+uint64(dx))
	high, low := bits.Mul64(uint64(dz), uint64(dz))
	return high < roomHigh || high == roomHigh && low <= roomLow
}
