// Package volume evaluates caves and overhangs: an integer density field on a 25 cm lattice,
// positive in rock. A Plan is compiled from operators, and a Field lays one over a ground.
// docs/volume-numerics.md specifies every value.
package volume

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/sdf"
	"github.com/pcgd/pcgd/world"
)

const (
	// Spacing is the lattice's. Sample (0, 0, 0) is at the world's origin.
	Spacing fixed.Length = 250
	// BrickSide is a brick's samples along each edge.
	BrickSide = sdf.Side
	// RegionSide is the same for a region, in which operators are binned and which has a digest.
	RegionSide = 64
	// MaxDensity is where a density saturates, in either sign. A density is about the millimetres
	// to the surface. Rock is above 0, and 0 is air.
	MaxDensity = sdf.Limit
)

const (
	spacing = int64(Spacing)
	// farthest is a sample beyond every ground, operator and dig. Addresses are limited to it before any arithmetic.
	farthest = 1 << 48
)

// Coord addresses a sample, a brick or a region, each in its own units.
type Coord struct{ X, Y, Z int64 }

func (c Coord) plus(n int64) Coord  { return Coord{c.X + n, c.Y + n, c.Z + n} }
func (c Coord) times(n int64) Coord { return Coord{c.X * n, c.Y * n, c.Z * n} }
func (c Coord) add(d Coord) Coord   { return Coord{c.X + d.X, c.Y + d.Y, c.Z + d.Z} }
func (c Coord) sub(d Coord) Coord   { return Coord{c.X - d.X, c.Y - d.Y, c.Z - d.Z} }
func (c Coord) least(d Coord) Coord { return Coord{min(c.X, d.X), min(c.Y, d.Y), min(c.Z, d.Z)} }
func (c Coord) most(d Coord) Coord  { return Coord{max(c.X, d.X), max(c.Y, d.Y), max(c.Z, d.Z)} }

func (c Coord) over(n int64) Coord {
	return Coord{fixed.FloorDiv(c.X, n), fixed.FloorDiv(c.Y, n), fixed.FloorDiv(c.Z, n)}
}

func (c Coord) within(limit int64) Coord {
	return c.most(Coord{}.plus(-limit)).least(Coord{}.plus(limit))
}

func (c Coord) narrow() [3]int32 { return [3]int32{int32(c.X), int32(c.Y), int32(c.Z)} }

// millimetres lets a position use a Coord's arithmetic.
func millimetres(p world.Point) Coord { return Coord{int64(p.X), int64(p.Y), int64(p.Z)} }

// Box is a block of samples. It includes both corners.
type Box struct{ Min, Max Coord }

// cube returns the box from a corner to the sample so many beyond it on each axis.
func cube(corner Coord, beyond int64) Box { return Box{corner, corner.plus(beyond)} }

// around returns the samples within a margin of the box between two positions.
func around(a, b, margin Coord) Box {
	return Box{a.least(b).sub(margin).plus(spacing - 1).over(spacing), a.most(b).add(margin).over(spacing)}
}

func (b Box) empty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z }

func (b *Box) meets(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

func (b Box) join(c Box) Box { return Box{b.Min.least(c.Min), b.Max.most(c.Max)} }
func (b Box) clip(c Box) Box { return Box{b.Min.most(c.Min), b.Max.least(c.Max)} }
func (b Box) limited() Box   { return Box{b.Min.within(farthest), b.Max.within(farthest)} }
func (b Box) regions() Box   { return Box{b.Min.over(RegionSide), b.Max.over(RegionSide)} }
func (b Box) size() Coord    { return b.Max.sub(b.Min).plus(1) }

// all yields each address in order of y, z and x.
func (b Box) all(yield func(Coord) bool) {
	for y := b.Min.Y; y <= b.Max.Y; y++ {
		for z := b.Min.Z; z <= b.Max.Z; z++ {
			for x := b.Min.X; x <= b.Max.X; x++ {
				if !yield(Coord{x, y, z}) {
					return
				}
			}
		}
	}
}
