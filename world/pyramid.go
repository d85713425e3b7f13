package world

import (
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
)

// leafBits makes the finest squares of a pyramid 4 cells wide, so that it takes a sixth of
// the memory of the heights.
const leafBits = 2

// pyramid has the lowest and highest sample of squares of cells, which double in width at
// each level until one covers the tile. See Tevs, Ihrke and Seidel, "Maximum mipmaps for
// fast, accurate, and scalable dynamic height field rendering" (2008).
type pyramid []pyramidLevel

type pyramidLevel struct {
	ranges       []stagegraph.Range
	across, down int
}

func (p pyramid) whole() stagegraph.Range { return p[len(p)-1].ranges[0] }

func newLevel(across, down int) pyramidLevel {
	l := pyramidLevel{make([]stagegraph.Range, across*down), across, down}
	for i := range l.ranges {
		l.ranges[i] = stagegraph.Range{Min: math.MaxInt32, Max: math.MinInt32}
	}
	return l
}

func newPyramid(heights field.Raster[int32]) pyramid {
	const leaf = 1 << leafBits
	level := newLevel((heights.Cols+leaf-2)/leaf, (heights.Rows+leaf-2)/leaf)
	for z := range level.down {
		out := level.ranges[z*level.across:][:level.across]
		for row := z * leaf; row <= min(z*leaf+leaf, heights.Rows-1); row++ {
			rest := heights.Row(row)
			for x := range out {
				r := &out[x]
				if len(rest) > leaf {
					r.Min = min(r.Min, rest[0], rest[1], rest[2], rest[3], rest[4])
					r.Max = max(r.Max, rest[0], rest[1], rest[2], rest[3], rest[4])
					rest = rest[leaf:]
					continue
				}
				for _, h := range rest {
					r.Min, r.Max = min(r.Min, h), max(r.Max, h)
				}
			}
		}
	}
	p := pyramid{level}
	for len(level.ranges) > 1 {
		above := newLevel((level.across+1)/2, (level.down+1)/2)
		for z := range level.down {
			for x, r := range level.ranges[z*level.across:][:level.across] {
				into := &above.ranges[z/2*above.across+x/2]
				into.Min, into.Max = min(into.Min, r.Min), max(into.Max, r.Max)
			}
		}
		p, level = append(p, above), above
	}
	return p
}
