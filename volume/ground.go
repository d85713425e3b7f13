package volume

import (
	"math"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// noHeight marks a column with no tile.
const noHeight = math.MinInt32

// above returns how far a height is above a layer of samples, up to a limit either way.
func above(height, layer, limit int64) int32 {
	return int32(min(max(height-layer*spacing, -limit), limit))
}

// relief bounds the ground over some columns. If none has a tile, low is above high.
type relief struct {
	low, high int32
	gaps      bool // a column may have no tile
}

var noRelief = relief{low: math.MaxInt32, high: math.MinInt32}

func (r relief) join(s relief) relief {
	return relief{min(r.low, s.low), max(r.high, s.high), r.gaps || s.gaps}
}

func (r relief) with(heights []int32) relief {
	for _, h := range heights {
		if h == noHeight {
			r.gaps = true
		} else {
			r.low, r.high = min(r.low, h), max(r.high, h)
		}
	}
	return r
}

// reliefOf bounds the ground over a box of any size.
func (f *Field) reliefOf(box Box) relief {
	low, high := box.Min.times(spacing), box.Max.times(spacing)
	heights, some, all := f.ground.HeightRange(fixed.Length(low.X), fixed.Length(low.Z), fixed.Length(high.X), fixed.Length(high.Z))
	if !some {
		return noRelief
	}
	return relief{heights.Min, heights.Max, !all}
}

// survey fills a square with the ground's heights at every step-th column from a corner.
func (f *Field) survey(into []int32, side int, corner Coord, step int64) {
	for z := range side {
		for x := range side {
			height, ground := f.ground.Height(fixed.Length((corner.X+int64(x)*step)*spacing), fixed.Length((corner.Z+int64(z)*step)*spacing))
			if into[z*side+x] = int32(height); ground == world.GroundAbsent {
				into[z*side+x] = noHeight
			}
		}
	}
}

// columns is the ground under a batch.
type columns struct {
	heights [BrickSide * BrickSide]int32
	relief
}

const (
	regionBricks = RegionSide / BrickSide
	patchSide    = RegionSide + 1
)

// patch is the ground under a stack of regions. Nobody changes it.
type patch struct {
	// Each relief includes the columns just beyond its brick.
	bricks [regionBricks * regionBricks]columns
}

func (f *Field) newPatch(region Coord) *patch {
	var heights [patchSide * patchSide]int32
	f.survey(heights[:], patchSide, region.times(RegionSide), 1)
	p := new(patch)
	for i := range p.bricks {
		c := &p.bricks[i]
		c.relief = noRelief
		for z := range BrickSide + 1 {
			row := heights[(i/regionBricks*BrickSide+z)*patchSide+i%regionBricks*BrickSide:][:BrickSide+1]
			c.relief = c.with(row)
			copy(c.heights[z*BrickSide:], row[:BrickSide])
		}
	}
	return p
}

func (p *patch) under(brick Coord) *columns {
	return &p.bricks[brick.Z&(regionBricks-1)*regionBricks+brick.X&(regionBricks-1)]
}

// relief bounds a square of bricks from one.
func (p *patch) relief(brick Coord, side int64) relief {
	r := noRelief
	for z := range side {
		for x := range side {
			r = r.join(p.under(brick.add(Coord{X: x, Z: z})).relief)
		}
	}
	return r
}
