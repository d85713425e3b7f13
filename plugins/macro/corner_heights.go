package macro

import (
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
)

var cornerHeightsV1 = stage.Define[cornerHeightsStage](stage.Info{
	Name: "corner_heights", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Samples: 1, Param: "size", Times: 3},
	Doc: "Draws a height at each corner of a square lattice, within the bands of the four squares that meet there. " +
		"Where those bands have no height in common, the corner takes one of them at random.",
})

// maxCorners bounds the lattice over one window.
const maxCorners = 1 << 18

// latticeCorner is one corner of a lattice. A table holds a whole rectangle of them, in rows.
type latticeCorner struct {
	X fixed.Length `column:"x_mm"`
	Y fixed.Length `column:"y_mm"`
	Z fixed.Length `column:"z_mm"`
}

// RecordType implements field.Record.
func (latticeCorner) RecordType() string { return "corners@1" }

type cornerHeightsStage struct {
	Low     field.Height    `input:"low,native" doc:"The bottom of each band, from height_groups@1."`
	High    field.Height    `input:"high,native" doc:"The top of each band."`
	Size    fixed.Length    `param:"size" default:"160" min:"1" max:"100000" doc:"The distance between corners. One lies at the world's origin."`
	Corners []latticeCorner `output:"corners" doc:"The corners over the window and a little beyond, for support@1."`
	Height  field.Height    `output:"height,optional" doc:"The height of the nearest corner, for inspection."`
}

func (s *cornerHeightsStage) Run(ctx context.Context, env *stage.Env) error {
	// A cubic needs one corner before a sample's square and one after.
	w := env.Window.Grid
	east, south := w.Position(field.Sample{Col: w.Cols - 1, Row: w.Rows - 1})
	i, j := fixed.FloorDiv(w.X, s.Size)-1, fixed.FloorDiv(w.Z, s.Size)-1
	cols, rows := fixed.FloorDiv(east, s.Size)+3-i, fixed.FloorDiv(south, s.Size)+3-j
	if cols > maxCorners || rows > maxCorners || cols*rows > maxCorners {
		return fmt.Errorf("a size of %v makes %d × %d corners, and the limit is %d in all; use a larger size", s.Size, int64(cols), int64(rows), maxCorners)
	}
	lattice := kernel.New[int32](field.Grid{X: i * s.Size, Z: j * s.Size, Cols: int(cols), Rows: int(rows), Spacing: s.Size})
	s.Corners = make([]latticeCorner, lattice.Len())
	err := kernel.Rows(ctx, env, lattice.Rows, func(row int) {
		for col := range lattice.Cols {
			x, z := lattice.Position(field.Sample{Col: col, Row: row})
			y, k := s.draw(env.Random, x, z), row*lattice.Cols+col
			s.Corners[k], lattice.Values[k] = latticeCorner{X: x, Y: y, Z: z}, int32(y)
		}
	})
	if err != nil || s.Height.Values == nil {
		return err
	}
	// Labels are resampled by the nearest sample.
	return resample.Field(ctx, env,
		field.Field{Kind: field.KindLabel, Grid: w, Data: field.Bytes(s.Height.Values)},
		field.Field{Kind: field.KindLabel, Grid: lattice.Grid, Data: field.Bytes(lattice.Values)})
}

func (s *cornerHeightsStage) draw(random fixed.Stream, x, z fixed.Length) fixed.Length {
	at := func(r field.Height, x, z fixed.Length) fixed.Length {
		col := min(max(fixed.RoundDiv(x-r.X, r.Spacing), 0), fixed.Length(r.Cols-1))
		row := min(max(fixed.RoundDiv(z-r.Z, r.Spacing), 0), fixed.Length(r.Rows-1))
		return fixed.Length(r.Row(int(row))[col])
	}
	var lows, highs [4]fixed.Length
	for k := range lows {
		middleX, middleZ := x+fixed.Length(k%2*2-1)*(s.Size/2), z+fixed.Length(k/2*2-1)*(s.Size/2)
		a, b := at(s.Low, middleX, middleZ), at(s.High, middleX, middleZ)
		lows[k], highs[k] = min(a, b), max(a, b)
	}
	words := random.At(int32(x/s.Size), int32(z/s.Size), 0, 0)
	low, high := slices.Max(lows[:]), slices.Min(highs[:])
	if low > high {
		low, high = lows[words[1]>>30], highs[words[1]>>30]
	}
	return fixed.Between(words[0], low, high)
}
