// Package stagetest runs a stage in a test, and checks the rules that every stage must keep.
package stagetest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/stagecheck"
	"github.com/pcgd/pcgd/stage"
)

// Args are a stage's parameters and inputs by name. A parameter has the Go type of its
// struct field, but a table is a []Row; an input is a field.Field or a slice of records.
type Args map[string]any

// Row is one row of a table.
type Row struct {
	ID   uint32
	Args Args
}

// Case is one run of a stage.
type Case struct {
	Grid field.Grid // the domain and the window; inputs lie on it unless they are native
	Seed uint64
	ID   uint32
	Args Args // defaults may be left out
	// HeightRange is the lowest and highest height in millimetres, as a recipe may fix them.
	HeightRange *[2]int32
}

// Outcome is what a stage gave.
type Outcome struct {
	Outputs  map[string]field.Field
	Warnings []string
}

// Run runs a stage once, and returns its error. It fails the test if the case does not fit the
// schema, or if a rejection has a sketch that the engine would drop.
func Run(t testing.TB, def stage.Definition, c Case) (Outcome, error) {
	t.Helper()
	req := request(t, &def, c)
	out, err := subject(def).Run(t.Context(), req)
	if r := (*stage.Rejection)(nil); errors.As(err, &r) && r.Sketch != nil && !r.Sketch.Valid() {
		t.Errorf("the sketch of the rejection %q is malformed: it has %d classes, %d heights and a legend of %d on %v",
			r.Reason, len(r.Sketch.Classes), len(r.Sketch.Heights), len(r.Sketch.Legend), r.Sketch.Grid)
	}
	return Outcome{out.Outputs, out.Warnings}, err
}

func subject(def stage.Definition) stagecheck.Subject {
	return stagecheck.Subject{Runner: &stage.Plugin{Stages: []stage.Definition{def}}, Schema: &def.Schema}
}

// request also adds the outputs of the case's rows to def.
func request(t testing.TB, def *stage.Definition, c Case) stage.Request {
	t.Helper()
	req := stage.Request{
		Type: def.Schema.Name, Version: def.Schema.Version, ID: c.ID, Seed: c.Seed,
		Domain: c.Grid, HeightRange: c.HeightRange, Window: stage.Window{Grid: c.Grid},
	}
	args, err := convert(&req, def.Schema.Params, c.Args)
	var schema *stage.Schema
	if err == nil {
		schema, err = def.Schema.For(args)
	}
	if err != nil {
		t.Fatalf("the case does not fit %s@%d: %v", req.Type, req.Version, err)
	}
	def.Schema, req.Args = *schema, stage.WithDefaults(schema.Params, args)
	return req
}

// convert also adds the inputs and assets that it meets to req.
func convert(req *stage.Request, params []stage.Param, given Args) (args stage.Args, err error) {
	for _, p := range params {
		if p.Required && given[p.Name] == nil {
			return nil, fmt.Errorf("%s is missing", p.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		p := stage.FindParam(params, name)
		if p == nil {
			return nil, fmt.Errorf("there is no parameter %s", name)
		}
		v, err := convertValue(req, p, given[name])
		if err != nil {
			return nil, fmt.Errorf("%s %w", name, err)
		}
		args = append(args, stage.Arg{Name: name, Value: v})
	}
	return args, nil
}

func convertValue(req *stage.Request, p *stage.Param, given any) (stage.Value, error) {
	rows, isTable := given.([]Row)
	asset, isAsset := given.(stage.Asset)
	switch {
	case p.Type == stage.TypeInput:
		return convertInput(req, p, given)
	case p.Type == stage.TypeAsset && isAsset:
		id := stage.AssetID(sha256.Sum256(asset))
		req.Assets = append(req.Assets, stage.AssetData{ID: id, Data: asset})
		return id, nil
	case p.Type == stage.TypeTable && isTable:
		var table stage.Table
		for _, row := range rows {
			args, err := convert(req, p.Fields, row.Args)
			if err != nil {
				return nil, fmt.Errorf("row %d: %w", row.ID, err)
			}
			table = append(table, stage.Row{ID: row.ID, Args: args})
		}
		return table, nil
	default:
		v := plain(given)
		return v, p.Check(v)
	}
}

func convertInput(req *stage.Request, p *stage.Param, given any) (stage.Value, error) {
	f, ok := given.(field.Field)
	if !ok {
		table, err := field.Pack(given)
		if err != nil {
			return nil, fmt.Errorf("needs a field.Field or records: %w", err)
		}
		f = field.Field{Kind: field.KindRecords, Data: table.Encode()}
	}
	if f.Kind != field.KindRecords && !p.Native && f.Grid != req.Domain {
		return nil, fmt.Errorf("lies on %v, not on the case's grid", f.Grid)
	}
	link := stage.Link{Stage: uint32(len(req.Inputs) + 1), Output: p.Name}
	req.Inputs = append(req.Inputs, stage.Input{Link: link, Native: p.Native, Field: f})
	return link, nil
}

func plain(given any) stage.Value {
	switch v := given.(type) {
	case int:
		return stage.Number{Type: stage.TypeInteger, Int: int64(v)}
	case fixed.Length:
		return stage.Number{Type: stage.TypeLength, Int: int64(v)}
	case fixed.Ratio:
		return stage.Number{Type: stage.TypeRatio, Int: int64(v)}
	case fixed.Angle:
		return stage.Number{Type: stage.TypeAngle, Int: int64(v)}
	case bool:
		if v {
			return stage.Number{Type: stage.TypeBool, Int: 1}
		}
		return stage.Number{Type: stage.TypeBool}
	case string:
		return stage.Text(v)
	}
	items := reflect.ValueOf(given)
	if items.Kind() != reflect.Slice && items.Kind() != reflect.Array {
		return nil
	}
	list := stage.List{}
	for _, item := range items.Seq2() {
		list = append(list, plain(item.Interface()))
	}
	return list
}

// Heights returns a height field with the value that at gives for each sample.
func Heights(g field.Grid, at func(col, row int) int32) field.Field {
	return raster(field.KindHeight, g, at)
}

// Mask returns a mask with the value that at gives for each sample.
func Mask(g field.Grid, at func(col, row int) uint16) field.Field {
	return raster(field.KindMask, g, at)
}

func raster[T field.Element](kind field.Kind, g field.Grid, at func(col, row int) T) field.Field {
	values := make([]T, g.Len())
	for i := range values {
		values[i] = at(i%g.Cols, i/g.Cols)
	}
	return field.Field{Kind: kind, Grid: g, Data: field.Bytes(values)}
}
