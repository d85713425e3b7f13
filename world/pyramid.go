package world

import (
	"math"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
)

// The smallest squares of a pyramid are leaves, 4 cells wide, and 16 of them make a patch.
const (
	leafBits   = 2
	patchBits  = 4
	patchBytes = 2 * 16
)

// pyramid bounds the heights of squares of cells. Those of level n are 2ⁿ cells wide, and
// the top one covers the tile. See Tevs, Ihrke and Seidel, "Maximum mipmaps for fast,
// accurate, and scalable dynamic height field rendering" (2008).
//
// A ray's time goes in waiting for memory. So a leaf's bounds are two bytes, rounded outward
// within its patch's range, and a whole patch is half of a cache line.
type pyramid struct {
	levels []pyramidLevel // exact, from patchBits up
	leaves []uint8
}

type pyramidLevel struct {
	ranges []int32 // pairs of lowest and highest, in rows
	across int
}

func (l *pyramidLevel) pair(x, z int) *[2]int32 { return (*[2]int32)(l.ranges[2*(z*l.across+x):]) }

func (p *pyramid) top() int { return patchBits + len(p.levels) - 1 }

// leafIndex keeps the quarters of each quarter of a patch together.
func leafIndex(x, z int) int { return 2 * (x&1 | z&1<<1 | x&2<<1 | z&2<<2) }

// leafShift is the log₂ of the millimetres in a unit of a leaf's bounds.
func leafShift(patch *[2]int32) int { return bits.Len32(uint32(patch[1]-patch[0]) >> 8) }

// at bounds a square of a level from leafBits up.
func (p *pyramid) at(level, x, z int) stagegraph.Range {
	if level >= patchBits {
		r := p.levels[level-patchBits].pair(x, z)
		return stagegraph.Range{Min: r[0], Max: r[1]}
	}
	if level > leafBits {
		x, z = 2*x, 2*z
	}
	patches := &p.levels[0]
	patch, b := patches.pair(x>>2, z>>2), p.leaves[(z>>2*patches.across+x>>2)*patchBytes+leafIndex(x, z):]
	low, high := int32(b[0]), int32(b[1])
	if level > leafBits {
		low, high = min(low, int32(b[2]), int32(b[4]), int32(b[6])), max(high, int32(b[3]), int32(b[5]), int32(b[7]))
	}
	shift := leafShift(patch)
	return stagegraph.Range{Min: patch[0] + low<<shift, Max: patch[0] + ((high+1)<<shift - 1)}
}

var noRange = [2]int32{math.MaxInt32, math.MinInt32}

func newPyramid(a *arena, heights field.Raster[int32]) pyramid {
	const patch = 1 << patchBits
	across, down := (heights.Cols+patch-2)/patch, (heights.Rows+patch-2)/patch
	level := pyramidLevel{a.take(2 * across * down), across}
	p := pyramid{[]pyramidLevel{level}, field.Bytes(a.take(across * down * patchBytes / 4))}
	for z := range down {
		for x := range across {
			boundPatch(level.pair(x, z), p.leaves[(z*across+x)*patchBytes:], heights, x*patch, z*patch)
		}
	}
	return p.topped(a, down)
}

// revised returns the pyramid of heights that differ from this one's only within a window.
func (p *pyramid) revised(heights field.Raster[int32], w window) pyramid {
	level := pyramidLevel{slices.Clone(p.levels[0].ranges), p.levels[0].across}
	next, down := pyramid{[]pyramidLevel{level}, slices.Clone(p.leaves)}, len(level.ranges)/2/level.across
	for z := max(w.first.Row-1, 0) >> patchBits; z <= min(w.last.Row>>patchBits, down-1); z++ {
		for x := max(w.first.Col-1, 0) >> patchBits; x <= min(w.last.Col>>patchBits, level.across-1); x++ {
			boundPatch(level.pair(x, z), next.leaves[(z*level.across+x)*patchBytes:], heights, x<<patchBits, z<<patchBits)
		}
	}
	return next.topped(nil, down)
}

// topped adds the levels above that of the patches, which has down rows.
func (p *pyramid) topped(a *arena, down int) pyramid {
	level := p.levels[0]
	for across := level.across; across > 1 || down > 1; {
		across, down = (across+1)/2, (down+1)/2
		above := pyramidLevel{a.take(2 * across * down), across}
		for i := range across * down {
			*above.pair(i, 0) = noRange
		}
		for i := range len(level.ranges) / 2 {
			r, into := level.pair(i, 0), above.pair(i%level.across/2, i/level.across/2)
			into[0], into[1] = min(into[0], r[0]), max(into[1], r[1])
		}
		p.levels, level = append(p.levels, above), above
	}
	return *p
}

func boundPatch(whole *[2]int32, leaves []uint8, heights field.Raster[int32], west, north int) {
	const leaf = 1 << leafBits
	var exact [16][2]int32
	*whole = noRange
	for i := range exact {
		col, row := west+i&3*leaf, north+i>>2*leaf
		low, high := noRange[0], noRange[1]
		for z := row; z <= min(row+leaf, heights.Rows-1) && col < heights.Cols; z++ {
			h := heights.Values[z*heights.Cols+col:][:min(leaf+1, heights.Cols-col)]
			if len(h) > leaf {
				low, high = min(low, h[0], h[1], h[2], h[3], h[4]), max(high, h[0], h[1], h[2], h[3], h[4])
				continue
			}
			for _, h := range h {
				low, high = min(low, h), max(high, h)
			}
		}
		exact[i], *whole = [2]int32{low, high}, [2]int32{min(whole[0], low), max(whole[1], high)}
	}
	shift := leafShift(whole)
	for i, r := range exact {
		b := leaves[leafIndex(i&3, i>>2):]
		if b[0], b[1] = math.MaxUint8, 0; r != noRange {
			b[0], b[1] = uint8((r[0]-whole[0])>>shift), uint8((r[1]-whole[0])>>shift)
		}
	}
}
