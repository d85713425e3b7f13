// Package volume evaluates caves and overhangs: an integer density field on a 25 cm lattice,
// positive in rock. A Plan is compiled from operators, and a Field lays one over a ground.
package volume

// KERNEL: move each of these to a file of its own job, and delete this one.

import (
	"context"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

const (
	// Spacing is the lattice's. Sample (0, 0, 0) is at the world's origin.
	Spacing fixed.Length = 250
	// BrickSide is a brick's samples along each edge.
	BrickSide = 8
	// RegionSide is the same for a region, in which operators are binned and which has a digest.
	RegionSide = 64
	// MaxDensity is where a density saturates, in either sign. A density is about the millimetres
	// to the surface. Rock is above 0, and 0 is air.
	MaxDensity = 4096
	// Output names the output of a world that holds its operators.
	Output = "density"
)

// Coord addresses a sample, a brick or a region, each in its own units.
type Coord struct{ X, Y, Z int64 }

// Box is a block of samples. It includes both corners.
type Box struct{ Min, Max Coord }

// Plan is a checked, compiled list of operators. Nobody changes it.
type Plan struct{}

// Compile checks operators from any source. With none, the field is just the ground.
func Compile(operators []ops.Operator) (*Plan, error) { panic("KERNEL") }

// Decode compiles a table of operators, as a world's output holds it.
func Decode(table []byte) (*Plan, error) { panic("KERNEL") }

// Operators returns what it was compiled from. The caller must not change them.
func (p *Plan) Operators() []ops.Operator { panic("KERNEL") }

// Window returns the box of its last window, or else one around all its operators.
func (p *Plan) Window() (Box, bool) { panic("KERNEL") }

// Dig takes rock from within Radius of a segment, or with Fill adds it.
type Dig struct {
	From, To world.Point
	Radius   fixed.Length
	Fill     bool
	Material int64 // of a fill
}

// Bounds returns the samples whose density it can change.
func (d Dig) Bounds() Box { panic("KERNEL") }

// Digs is an unchanging set of digs, in the order in which they apply.
type Digs interface {
	// Within appends, in order and each once, at least those whose Bounds meet a box.
	Within(into []Dig, box Box) []Dig
}

// Field is a plan over a ground, with digs. Its answers never change, and any goroutine may use it.
// It evaluates bricks as they are needed, and keeps a bounded number.
type Field struct{}

// Over returns the plan's field over a ground. digs may be nil.
func (p *Plan) Over(ground *world.Snapshot, digs Digs) *Field { panic("KERNEL") }

// With returns the field over another ground and other digs, at once. It shares the bricks that lie outside
// changed, which must cover every difference in the digs, and under the tiles that both grounds share.
func (f *Field) With(ground *world.Snapshot, digs Digs, changed ...Box) *Field { panic("KERNEL") }

// Plan returns its plan.
func (f *Field) Plan() *Plan { panic("KERNEL") }

// Ground returns its ground.
func (f *Field) Ground() *world.Snapshot { panic("KERNEL") }

// Class is what is certain of a block of samples.
type Class uint8

// The classes.
const (
	Uncertain Class = iota
	Solid
	Air
	Absent // the ground has no tile there
)

// Classify bounds the final field over any box, without evaluating it.
func (f *Field) Classify(box Box) Class { panic("KERNEL") }

// Class certifies a brick with the samples just beyond its far faces, 9³ in all, so a solid or an
// air brick has no surface in any of its cells.
func (f *Field) Class(brick Coord) Class { panic("KERNEL") }

// Brick is the densities of 8³ samples, indexed [y][z][x]. Nobody changes it.
type Brick [BrickSide * BrickSide * BrickSide]int16

// Brick evaluates a brick of any class, or finds it kept.
func (f *Field) Brick(brick Coord) *Brick { panic("KERNEL") }

// Density returns one sample.
func (f *Field) Density(sample Coord) int16 { panic("KERNEL") }

// Read evaluates every step-th sample of a box, indexed [y][z][x], on all processors.
func (f *Field) Read(ctx context.Context, into []int16, box Box, step int) error { panic("KERNEL") }

// Material returns that of the rock at or beside a sample, or 0 where it is the ground's own.
func (f *Field) Material(sample Coord) int64 { panic("KERNEL") }

// Plain reports whether no operator or dig bears on a box, so that the field there is the ground's alone.
func (f *Field) Plain(box Box) bool { panic("KERNEL") }

// Regions lists those that meet a box and are not plain, ordered by y, z and x.
func (f *Field) Regions(box Box) []Coord { panic("KERNEL") }

// Digest is of a region's signs, and of the densities beside its surface. It does not depend on what was certified.
func (f *Field) Digest(region Coord) digest.Digest { panic("KERNEL") }
