package export

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// land is what an engine's folder is made from. It finds water, holes and materials as snapshots do.
type land struct {
	ground    coded
	water     field.Raster[int32]
	holes     field.Raster[uint16]
	materials []records.Material
	weights   []field.Raster[uint16] // of each material
	decided   []namedTable
	kept      []namedTable
}

type namedTable struct {
	name string
	field.Table
}

// coded is heights as 16-bit codes over a range.
type coded struct {
	field.Raster[uint16]
	stagegraph.Range
}

// span is never 0, which no engine takes as a scale. Level ground has only the code 0.
func (c *coded) span() float64 {
	if c.Max == c.Min {
		return 1000
	}
	return float64(c.Max) - float64(c.Min)
}

// decode rounds as a world does.
func (c *coded) decode(code float64) float64 {
	return float64(c.Min) + math.Floor(code*c.span()/65535+0.5)
}

// at returns the millimetres at a position.
func (c *coded) at(x, z float64) float64 {
	v := viewOf(c.Grid)
	return c.decode(blend(&c.Raster, v.x.tap(x), v.z.tap(z)))
}

func readLand(ctx context.Context, r *Source) (*land, error) {
	codes, err := r.Codes(ctx)
	if err != nil {
		return nil, err
	}
	l := &land{ground: coded{codes, r.Range}}
	for _, d := range r.Layout {
		table, _ := field.ParseTable(d.Records) // Open has checked it
		l.decided = append(l.decided, namedTable{d.Link.Output, table})
	}
	// read returns an empty field if there is no such output, and keeps the first error.
	read := func(name string, kind field.Kind) (f field.Field) {
		if err == nil && slices.ContainsFunc(r.Outputs, func(o world.Output) bool { return o.Name == name && o.Kind == kind }) {
			f, err = r.Field(ctx, name)
		}
		return f
	}
	for _, o := range r.Outputs {
		f := read(o.Name, field.KindRecords)
		if len(f.Data) == 0 || err != nil {
			continue
		}
		table, _ := field.ParseTable(f.Data) // Field has checked it
		l.kept = append(l.kept, namedTable{o.Name, table})
		var palette []records.Material
		if table.Unpack(&palette) != nil {
			continue
		}
		for _, m := range palette {
			if slices.ContainsFunc(l.materials, func(have records.Material) bool { return have.Name == m.Name }) {
				continue
			}
			if f := read(m.Name, field.KindMask); len(f.Data) > 0 {
				l.materials, l.weights = append(l.materials, m), append(l.weights, field.View[uint16](f))
			}
		}
	}
	if f := read("water", field.KindHeight); len(f.Data) > 0 {
		l.water = field.View[int32](f)
	}
	if f := read("holes", field.KindMask); len(f.Data) > 0 {
		l.holes = field.View[uint16](f)
	}
	return l, err
}

func eachRow(ctx context.Context, rows int, do func(row int)) error {
	return stage.Parallel(ctx, runtime.GOMAXPROCS(0), rows, func(_, row int) error { do(row); return nil })
}

// blank has a view's size, and no place.
func blank[T field.Element](v view) field.Raster[T] {
	return field.Raster[T]{Grid: field.Grid{Cols: v.x.samples, Rows: v.z.samples}, Values: make([]T, v.x.samples*v.z.samples)}
}

func (l *land) heightsOn(ctx context.Context, v view) (coded, error) {
	out := coded{blank[uint16](v), l.ground.Range}
	cols, rows := v.taps(l.ground.Grid)
	return out, eachRow(ctx, len(rows), func(row int) {
		line := out.Row(row)
		for col, x := range cols {
			line[col] = uint16(blend(&l.ground.Raster, x, rows[row]) + 0.5)
		}
	})
}

// holesOn is 255 in a hole, and 0 elsewhere.
func (l *land) holesOn(ctx context.Context, v view) (field.Raster[uint8], error) {
	out := blank[uint8](v)
	cols, rows := v.taps(l.holes.Grid)
	return out, eachRow(ctx, len(rows), func(row int) {
		line := out.Row(row)
		for col, x := range cols {
			if blend(&l.holes, x, rows[row]) >= field.MaskOne/2 {
				line[col] = 255
			}
		}
	})
}

// weightsOn rounds the running total of the materials, so that they sum to exactly 255, each
// is within one of its share, and an absent one stays absent. Bare ground goes to the first.
func (l *land) weightsOn(ctx context.Context, v view) ([]field.Raster[uint8], error) {
	n := len(l.weights)
	if n == 0 {
		return nil, nil
	}
	out, cols, rows := make([]field.Raster[uint8], n), make([][]tap, n), make([][]tap, n)
	for k, w := range l.weights {
		out[k] = blank[uint8](v)
		cols[k], rows[k] = v.taps(w.Grid)
	}
	across := v.x.samples
	scratch := make([][]float64, runtime.GOMAXPROCS(0))
	return out, stage.Parallel(ctx, len(scratch), v.z.samples, func(worker, row int) error {
		if scratch[worker] == nil {
			scratch[worker] = make([]float64, (n+1)*across)
		}
		totals := scratch[worker] // a row of zeros, then one for each material
		for k := range n {
			before, after, z := totals[k*across:], totals[(k+1)*across:], rows[k][row]
			for col, x := range cols[k] {
				after[col] = before[col] + blend(&l.weights[k], x, z)
			}
		}
		for col, all := range totals[n*across:] {
			if all == 0 {
				out[0].Values[row*across+col] = 255
				continue
			}
			given, scale := uint8(0), 255/all
			for k := 0; given < 255; k++ {
				upTo := uint8(totals[(k+1)*across+col]*scale + 0.5)
				out[k].Values[row*across+col], given = upTo-given, upTo
			}
		}
		return nil
	})
}

// waterOn returns the water's surface, which is the ground where that is dry, and 255 where it
// is wet. Like a query, it blends the levels of wet samples, which keeps a lake flat.
func (l *land) waterOn(ctx context.Context, v view, ground *coded) (surface coded, wet field.Raster[uint8], err error) {
	levels, wet := blank[int32](v), blank[uint8](v)
	cols, rows := v.taps(l.water.Grid)
	bedCols, bedRows := viewOf(l.water.Grid).taps(l.ground.Grid)
	err = eachRow(ctx, len(rows), func(row int) {
		z, codes := rows[row], ground.Row(row)
		for col, x := range cols {
			height := ground.decode(float64(codes[col]))
			if blend(&l.water, x, z) > 0 {
				var sum, share, deepest float64
				for corner, weight := range [4]float64{(1 - x.part) * (1 - z.part), x.part * (1 - z.part), (1 - x.part) * z.part, x.part * z.part} {
					c, r := [2]int{x.low, x.high}[corner&1], [2]int{z.low, z.high}[corner>>1]
					if depth := float64(l.water.Values[r*l.water.Cols+c]); depth > 0 && weight > 0 {
						bed := l.ground.decode(blend(&l.ground.Raster, bedCols[c], bedRows[r]))
						sum, share, deepest = sum+weight*(bed+depth), share+weight, max(deepest, depth)
					}
				}
				depth := math.Round(sum/share) - height
				if share < 1-1e-9 {
					depth = min(depth, deepest)
				}
				if depth > 0 {
					height, wet.Values[row*wet.Cols+col] = min(height+depth, field.MaxHeight), 255
				}
			}
			levels.Values[row*levels.Cols+col] = int32(height)
		}
	})
	workers := runtime.GOMAXPROCS(0)
	if err == nil {
		surface.Range, err = world.RangeOf(ctx, workers, levels.Values)
	}
	if err == nil {
		// The ground's own range, where it will do, lets both share their settings and their dry samples.
		surface.Range = stagegraph.Range{Min: ground.Min, Max: max(ground.Max, surface.Max)}
		surface.Raster, err = world.Quantise(ctx, workers, levels, surface.Range)
	}
	return surface, wet, err
}
