package poi

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// maxCellsAcross bounds the traversal cells along each edge. A larger world gets larger cells.
const maxCellsAcross = 4096

// marks are what is known of a traversal cell.
type marks = uint16

const (
	steep    marks = 1 << iota
	level          // gentle enough for a spawn
	wet            // any water
	deep           // too deep to wade
	barred         // the map's rim, and what the recipe avoids
	blocked        // steep or deep, or near it, or barred
	bank           // a crossing starts here
	escapes        // a player here can get back to the routes
	reserved       // a platform, and the room about it
	road           // a centre line passes
	junction       // and another road may join it
	corridor       // near the primary route

	impassable = blocked | reserved
)

// survey is the ground as a player meets it: square cells whose corners are samples.
type survey struct {
	frame
	ground, water field.Raster[int32]
	cells         field.Grid // their middles
	step          int        // samples along a cell's side
	rise          int64      // the most that walkable ground climbs across a cell
	height        []int32
	marks         []marks
	steepness     []uint8 // the squared slope, where 255 is the limit
}

// limits say what a survey looks for.
type limits struct {
	cell, wade        fixed.Length
	maxSlope, maxFlat fixed.Angle
	avoid             []uint16
}

// cellStep is the nearest whole number of samples to a cell's side.
func cellStep(g field.Grid, cell fixed.Length) int {
	return int(max(fixed.RoundDiv(cell, g.Spacing), fixed.CeilDiv(fixed.Length(max(g.Cols, g.Rows)-1), maxCellsAcross)))
}

// newSurvey measures each cell. Its slope is that of the steeper of its two triangles. Heights pass through decode.
func newSurvey(ctx context.Context, env *stage.Env, f frame, ground, water field.Height, l limits, decode func(int32) int32) (*survey, error) {
	s := &survey{frame: f, ground: f.raster(ground), water: f.raster(water), step: cellStep(f.grid, l.cell)}
	size := fixed.Length(s.step) * f.grid.Spacing
	s.cells = field.Grid{X: size / 2, Z: size / 2, Cols: (f.grid.Cols - 1) / s.step, Rows: (f.grid.Rows - 1) / s.step, Spacing: size}
	if min(s.cells.Cols, s.cells.Rows) < 3 {
		return nil, errTooSmall(f, size)
	}
	s.height, s.marks, s.steepness = make([]int32, s.cells.Len()), make([]marks, s.cells.Len()), make([]uint8, s.cells.Len())
	s.rise = max(fixed.Tan(l.maxSlope)*int64(size)>>fixed.SlopeBits, 1)
	flat := fixed.Tan(l.maxFlat) * int64(size) >> fixed.SlopeBits
	limit := s.rise * s.rise
	flat = min(flat*flat, limit)
	shift := max(fixed.Log2(limit)>>fixed.LogBits-20, 0)
	perUnit := (255 << 32) / (limit >> shift)
	return s, kernel.Bands(ctx, env, s.cells.Rows, func(first, end int) {
		north, south := s.corners(make([]corner, s.cells.Cols+1), first, l, decode), make([]corner, s.cells.Cols+1)
		for row := first; row < end; row++ {
			south = s.corners(south, row+1, l, decode)
			heights := s.height[row*s.cells.Cols:][:s.cells.Cols]
			line, steepness := s.marks[row*len(heights):][:len(heights)], s.steepness[row*len(heights):][:len(heights)]
			for col := range heights {
				nw, ne, sw, se := north[col], north[col+1], south[col], south[col+1]
				squared := max(square(ne.h-nw.h)+square(se.h-ne.h), square(sw.h-nw.h)+square(se.h-sw.h))
				m := nw.marks | ne.marks | sw.marks | se.marks
				// Signs stand in for branches, which would be mispredicted.
				m |= marks((limit-squared)>>63)&steep | ^marks((flat-squared)>>63)&level
				heights[col], line[col] = int32((int64(nw.h)+int64(ne.h)+int64(sw.h)+int64(se.h))>>2), m
				steepness[col] = uint8(min(squared, limit) >> (shift & 63) * perUnit >> 32)
			}
			rim := len(line) - 1 // from one cell of the rim to the next
			if row == 0 || row == s.cells.Rows-1 {
				rim = 1
			}
			for col := 0; col < len(line); col += rim {
				line[col] |= barred
			}
			north, south = south, north
		}
	})
}

func square(n int32) int64 { return int64(n) * int64(n) }

type corner struct {
	h     int32
	marks marks
}

func (s *survey) corners(into []corner, row int, l limits, decode func(int32) int32) []corner {
	first, step := row*s.step*s.grid.Cols, s.step
	for col, ground := 0, s.ground.Values[first:]; col < len(into); col++ {
		into[col] = corner{h: ground[col*step]}
	}
	for col := 0; decode != nil && col < len(into); col++ {
		into[col].h = decode(into[col].h)
	}
	for col, water := 0, s.water.Values; water != nil && col < len(into); col++ {
		if depth := fixed.Length(water[first+col*step]); depth > l.wade {
			into[col].marks = wet | deep
		} else if depth > 0 {
			into[col].marks = wet
		}
	}
	for col := 0; l.avoid != nil && col < len(into); col++ {
		if l.avoid[first+col*step] >= kernel.One/2 {
			into[col].marks |= barred
		}
	}
	return into
}

// dilate blocks each cell that is within a square of the given radius of a steep or deep one.
func (s *survey) dilate(ctx context.Context, env *stage.Env, radius fixed.Length) error {
	n, cols := int(min(fixed.RoundDiv(max(radius-1, 0), s.cells.Spacing), maxCellsAcross)), s.cells.Cols
	near := make([]uint8, len(s.marks))
	err := kernel.Rows(ctx, env, s.cells.Rows, func(row int) {
		line, done := near[row*cols:][:cols], 0
		for col, m := range s.marks[row*cols:][:cols] {
			if m&(steep|deep) != 0 {
				for done = max(done, col-n); done <= min(col+n, cols-1); done++ {
					line[done] = 1
				}
			}
		}
	})
	if err != nil {
		return err
	}
	return kernel.Rows(ctx, env, s.cells.Rows, func(row int) {
		line := s.marks[row*cols:][:cols]
		for col, m := range line {
			line[col] |= m & barred / barred * blocked
		}
		for other := max(row-n, 0); other <= min(row+n, s.cells.Rows-1); other++ {
			for col, flag := range near[other*cols:][:cols] {
				line[col] |= marks(flag) * blocked
			}
		}
	})
}

// cellAt returns the cell that holds p, or the nearest.
func (s *survey) cellAt(p point) int32 {
	index := func(at fixed.Length, n int) int { return int(min(max(at/s.cells.Spacing, 0), fixed.Length(n-1))) }
	return int32(index(p.z, s.cells.Rows)*s.cells.Cols + index(p.x, s.cells.Cols))
}

func (s *survey) middle(cell int32) point {
	x, z := s.cells.Position(field.Sample{Col: int(cell) % s.cells.Cols, Row: int(cell) / s.cells.Cols})
	return point{x, z}
}

// sides are the steps to the four neighbours of a cell that is not on the rim.
func (s *survey) sides() [4]int32 { return [4]int32{1, -1, int32(s.cells.Cols), -int32(s.cells.Cols)} }

// mark adds marks to the cells whose middles are within reach of a box.
func (s *survey) mark(b box, reach fixed.Length, m marks) {
	b.each(s.cells, reach, func(i int, _ fixed.Length) bool {
		s.marks[i] |= m
		return true
	})
}

// waterAt returns the depth and the surface of the water at the sample nearest to p.
func (s *survey) waterAt(p point) (depth, surface fixed.Length) {
	i := s.nearest(p)
	depth = fixed.Length(max(kernel.At(s.water.Values, i, 0), 0))
	return depth, fixed.Length(s.ground.Values[i]) + depth
}
