package edit

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Limits of the formats, which bind trusted requests too. The arithmetic is sized for them.
const (
	// MaxExtent bounds a radius, a stamp's sides, and how far a feature's points lie apart along each axis.
	MaxExtent = 100_000 * fixed.Metre
	// MaxEditSamples bounds the samples of the world in the area of a brush step, a crater or a stamp.
	MaxEditSamples = 4097 * 4097
	// MaxStatePages bounds the pages of a state, which take 16 KiB each. The largest world has 66,049 to a layer.
	MaxStatePages = 1 << 17
	// MaxStateFeatures bounds the features of a state.
	MaxStateFeatures = 1 << 14
	// MaxPatchPages bounds the pages that one stamp, undo or redo changes.
	MaxPatchPages = 1 << 14
)

// inRange names a value that is out of its range.
func inRange[T ~int64](name string, v, low, high T) error {
	if v < low || v > high {
		return fmt.Errorf("%s is %v; make it %v to %v", name, v, low, high)
	}
	return nil
}

func checkPlace(x, z fixed.Length) error {
	if err := inRange("x", x, -world.MaxPosition, world.MaxPosition); err != nil {
		return err
	}
	return inRange("z", z, -world.MaxPosition, world.MaxPosition)
}

func checkHeight(name string, h fixed.Length) error {
	return inRange(name, h, -field.MaxHeight, field.MaxHeight)
}
