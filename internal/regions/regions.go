// Package regions digests the regions of a volume, so that two machines can tell whether they
// evaluate it alike without sending a brick. docs/joining.md specifies the root.
package regions

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
)

// Edge is a region's.
const Edge = volume.RegionSide * volume.Spacing

// Box returns a region's samples.
func Box(region volume.Coord) volume.Box {
	const n = volume.RegionSide
	x, y, z := region.X*n, region.Y*n, region.Z*n
	return volume.Box{Min: volume.Coord{X: x, Y: y, Z: z}, Max: volume.Coord{X: x + n - 1, Y: y + n - 1, Z: z + n - 1}}
}

// Boxes returns that of each region.
func Boxes(list []volume.Coord) []volume.Box {
	boxes := make([]volume.Box, len(list))
	for i, c := range list {
		boxes[i] = Box(c)
	}
	return boxes
}

// Compare orders by y, z and x.
func Compare(a, b volume.Coord) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
}

// Name says which region it is, and where.
func Name(region volume.Coord) string {
	metres := func(i int64) int64 { return i * int64(Edge/fixed.Metre) }
	return fmt.Sprintf("region (%d, %d, %d), the %d m cube from (%d, %d, %d) m", region.X, region.Y, region.Z, metres(1), metres(region.X), metres(region.Y), metres(region.Z))
}

// Digests digests each region, on all processors.
func Digests(ctx context.Context, of func(volume.Coord) digest.Digest, list []volume.Coord) ([]digest.Digest, error) {
	sums := make([]digest.Digest, len(list))
	return sums, stage.Parallel(ctx, runtime.GOMAXPROCS(0), len(list), func(_, i int) error {
		sums[i] = of(list[i])
		return nil
	})
}

// Root covers some regions and their digests, in order.
func Root(list []volume.Coord, sums []digest.Digest) digest.Digest {
	e := digest.NewEncoder("volume/regions")
	e.Count(len(list))
	for i, c := range list {
		e.Int64(c.X)
		e.Int64(c.Y)
		e.Int64(c.Z)
		e.Digest(sums[i])
	}
	return e.Sum()
}

// Spread keeps at most so many, evenly spaced, from the first on.
func Spread[T any](list []T, most int) []T {
	if len(list) <= most {
		return list
	}
	kept := make([]T, most)
	for i := range kept {
		kept[i] = list[int64(i)*int64(len(list))/int64(most)]
	}
	return kept
}
