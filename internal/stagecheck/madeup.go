package stagecheck

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

const (
	// MaxMadeUpRadius is the farthest that a stencil may reach, in samples, on a made-up grid.
	MaxMadeUpRadius = 512
	// easyRadius is what a stencil's radius is brought within, where a coarser grid can do that.
	easyRadius = 32
	// listLength and tableRows size a list of any length, and a table.
	listLength, tableRows = 3, 2
)

// MakeUp returns a request that fits a schema, on a grid of at least side samples each way. Parameters keep
// their defaults. With full, it also has the optional rasters, and rows in its tables.
func MakeUp(schema *stage.Schema, side int, full bool) (stage.Request, error) {
	m := maker{full: full, req: stage.Request{Type: schema.Name, Version: schema.Version, ID: 7, Seed: 0x9E3779B97F4A7C15}}
	args, err := m.args(schema.Params, 0)
	if err != nil {
		return m.req, err
	}
	m.req.Args = stage.WithDefaults(schema.Params, args)
	spacing := 2 * fixed.Metre
	for schema.Reach.Radius(m.req.Args, spacing) > easyRadius && spacing < 1000*fixed.Metre {
		spacing *= 2
	}
	radius := schema.Reach.Radius(m.req.Args, spacing)
	if radius > MaxMadeUpRadius {
		return m.req, fmt.Errorf("it reaches %d samples, and a made-up grid allows %d", radius, MaxMadeUpRadius)
	}
	// Not square, and across the origin, where rounding toward zero shows.
	side += 4 * int(radius)
	grid := field.Grid{X: -24 * spacing, Z: -16 * spacing, Cols: side + 32, Rows: side, Spacing: spacing}
	m.req.Domain, m.req.Window.Grid = grid, grid
	for i := range m.req.Inputs {
		in := &m.req.Inputs[i]
		in.Field = madeUpRaster(in.Kind, grid, fixed.Stream{Stage: in.Link.Stage})
	}
	return m.req, nil
}

type maker struct {
	full bool
	req  stage.Request
	rows uint32
}

func (m *maker) args(params []stage.Param, row uint32) (args stage.Args, err error) {
	for i := range params {
		p := &params[i]
		var v stage.Value
		switch {
		case p.Type == stage.TypeAsset || p.Port.Kind == field.KindRecords:
			if p.Required {
				return nil, fmt.Errorf("%q needs a file or records, which cannot be made up", p.Name)
			}
		case !p.Required && (!m.full || p.Default != nil):
		case p.Type == stage.TypeInput:
			link := stage.Link{Stage: uint32(len(m.req.Inputs) + 100), Output: p.Name}
			m.req.Inputs, v = append(m.req.Inputs, stage.Input{Link: link, Native: p.Native, Field: field.Field{Kind: p.Port.Kind}}), link
		case p.Type == stage.TypeTable:
			v, err = m.table(p)
		default:
			v = madeUpValue(p, p.Dims, int64(row))
		}
		if err != nil {
			return nil, err
		} else if v != nil {
			args = append(args, stage.Arg{Name: p.Name, Value: v})
		}
	}
	return args.Sorted(), nil
}

func (m *maker) table(p *stage.Param) (rows stage.Table, err error) {
	for range tableRows {
		m.rows++
		row := stage.Row{ID: m.rows}
		if row.Args, err = m.args(p.Fields, row.ID); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// madeUpValue is a likely value within the bounds. It rises with n, as the items of lists often must.
func madeUpValue(p *stage.Param, dims []int, n int64) stage.Value {
	switch {
	case len(dims) > 0:
		list := make(stage.List, min(dims[0], MaxMadeUpRadius))
		if dims[0] == 0 {
			list = make(stage.List, listLength)
		}
		for i := range list {
			list[i] = madeUpValue(p, dims[1:], n+int64(i))
		}
		return list
	case len(p.Choices) > 0:
		return stage.Text(p.Choices[0])
	case p.Type == stage.TypeText:
		return stage.Text(fmt.Sprint("text", n))
	}
	likely := map[stage.Type]int64{
		stage.TypeInteger: 3, stage.TypeLength: int64(20 * fixed.Metre), stage.TypeRatio: int64(fixed.One / 4),
		stage.TypeAngle: int64(15 * fixed.Degree), stage.TypeBool: 1,
	}
	return stage.Number{Type: p.Type, Int: min(max(likely[p.Type]*(n+1), p.Min), p.Max)}
}

// madeUpRaster is rough at every sample, so that reading one sample too far changes a result.
func madeUpRaster(kind field.Kind, g field.Grid, random fixed.Stream) field.Field {
	f := field.Field{Kind: kind, Grid: g, Data: make([]byte, g.Len()*kind.Size()+8)[:g.Len()*kind.Size()]}
	wave := func(n, period int) int32 { return int32(max(n%period, period-n%period) - period/2) }
	for i := range g.Len() {
		col, row := i%g.Cols, i/g.Cols
		word := random.At(int32(col), int32(row), 0, 0)[0]
		switch kind {
		case field.KindHeight:
			field.Samples[int32](f.Data)[i] = 900*wave(col+row/3, 70) + 700*wave(row, 46) + int32(word%1500) - 9000
		case field.KindMask:
			field.Samples[uint16](f.Data)[i] = uint16(min(max(2000*wave(col+row, 50)+int32(word%4000)-10_000, 0), field.MaskOne))
		case field.KindLabel:
			field.Samples[int32](f.Data)[i] = int32((col/20 + row/30) % 4)
		case field.KindCount:
			field.Samples[int32](f.Data)[i] = 1 + int32(word%1000)
		default:
			// Only eastward and southward, so that all flow ends at an edge.
			if col < g.Cols-1 && row < g.Rows-1 {
				f.Data[i] = field.East << (word % 3)
			}
		}
	}
	return f
}
