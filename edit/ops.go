package edit

import (
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Op is one edit: a Brush, Crater, Dig, Stamp, Place, Remove, RemoveOwned, Undo or Redo.
type Op interface{ op() }

func (Brush) op()       {}
func (Crater) op()      {}
func (Dig) op()         {}
func (Stamp) op()       {}
func (Place) op()       {}
func (Remove) op()      {}
func (RemoveOwned) op() {}
func (Undo) op()        {}
func (Redo) op()        {}

// Tool is what a brush does.
type Tool uint8

// The tools.
const (
	Raise   Tool = iota + 1 // by Amount at the centre
	Lower                   // by Amount at the centre
	Flatten                 // toward Height, by Strength
	Smooth                  // toward the mean of the samples around, by Strength
	Paint                   // toward Material, by Strength; material 0 rubs paint out
)

// Brush is one step of a stroke. The fields that its tool does not use must be zero.
type Brush struct {
	Tool     Tool
	X, Z     fixed.Length
	Radius   fixed.Length
	Hardness fixed.Ratio // the share of the radius that has the full effect
	Amount   fixed.Length
	Height   fixed.Length
	Strength fixed.Ratio // above 0, and at most One
	Material int64
}

// Crater is a bowl of Radius and Depth, within a raised rim.
type Crater struct {
	X, Z               fixed.Length
	Radius, Depth, Rim fixed.Length
}

// Dig takes away the rock within Radius of the line from From to To, or with Fill adds it.
// For a sphere, make To the same as From.
type Dig struct {
	From, To world.Point
	Radius   fixed.Length
	Fill     bool
	Material int64 // of a fill; 0 is the ground's own
}

// Blend is how a stamp meets the ground.
type Blend uint8

// The blends. All but BlendAdd take the stamp's heights from Level.
const (
	BlendAdd Blend = iota
	BlendReplace
	BlendHighest
	BlendLowest
)

// Stamp presses a mask into the ground, centred on X and Z. A mask's 65535 stands for Height.
type Stamp struct {
	Mask          digest.Digest
	Alpha         digest.Digest // a second mask that says where the stamp applies; zero for all over
	X, Z          fixed.Length
	Width, Length fixed.Length
	Yaw           fixed.Angle
	Height, Level fixed.Length
	Blend         Blend
}

// Place adds a feature if its ID is 0, and otherwise replaces the one with that id. The authority sets its Author.
type Place struct{ Feature Feature }

// Remove takes a feature away, and brings back the ground beneath.
type Remove struct{ ID uint64 }

// RemoveOwned takes away all of an owner's features at once.
type RemoveOwned struct{ Owner string }

// Undo takes back the author's edit that made Revision, or with 0 their latest.
type Undo struct{ Revision uint64 }

// Redo makes again the undone edit that first made Revision, or with 0 the one undone last.
type Redo struct{ Revision uint64 }

// Area is a rectangle of the world. It includes its edges.
type Area struct{ West, North, East, South fixed.Length }
