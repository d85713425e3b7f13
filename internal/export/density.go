package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/pcgd/pcgd/volume"
)

const (
	// MaxDensitySide is the most samples along an edge of an exported box: 1,024 m.
	MaxDensitySide = 4097
	// MaxDensitySamples is the most in all: 4 GiB of them.
	MaxDensitySamples = 1 << 31

	densitiesInFlight = 1 << 24
)

// DensityShape returns the samples of a box along y, z and x, unless it is too large to export.
func DensityShape(box volume.Box) ([3]int64, error) {
	shape := [3]int64{box.Max.Y - box.Min.Y + 1, box.Max.Z - box.Min.Z + 1, box.Max.X - box.Min.X + 1}
	if min(shape[0], shape[1], shape[2]) < 1 || max(shape[0], shape[1], shape[2]) > MaxDensitySide || shape[0]*shape[1]*shape[2] > MaxDensitySamples {
		return shape, fmt.Errorf("the box has %d × %d × %d samples along x, y and z, and an export holds 1 to %d along each, and %d in all",
			shape[2], shape[0], shape[1], MaxDensitySide, int64(MaxDensitySamples))
	}
	return shape, nil
}

// WriteDensity writes a box of a field as a NumPy array, indexed [y, z, x].
func WriteDensity(ctx context.Context, w io.Writer, f *volume.Field, box volume.Box) error {
	shape, err := DensityShape(box)
	if err != nil {
		return err
	}
	if _, err := w.Write(npyHeader("<i2", fmt.Sprintf("%d, %d, %d", shape[0], shape[1], shape[2]))); err != nil {
		return err
	}
	layer := shape[1] * shape[2]
	layers := min(max(densitiesInFlight/layer, 1), volume.RegionSide)
	values := make([]int16, layers*layer)
	var data []byte
	for slab := box; slab.Min.Y <= box.Max.Y; slab.Min.Y = slab.Max.Y + 1 {
		slab.Max.Y = min(slab.Min.Y+layers-1, box.Max.Y)
		part := values[:(slab.Max.Y-slab.Min.Y+1)*layer]
		if err := f.Read(ctx, part, slab, 1); err != nil {
			return err
		}
		if data, err = binary.Append(data[:0], binary.LittleEndian, part); err != nil {
			return err
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
	}
	return nil
}
