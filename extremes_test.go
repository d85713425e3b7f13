package pcgd_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
)

var extremeCases = flag.Int("extremes", 12, "cases for each stage in TestEveryStageSurvivesItsBounds")

const mildCases = 20

// undealable stages need a file or a catalogue that chance does not make, so only their refusals are tried here.
var undealable = map[string]bool{"macro.offsets": true, "poi.layout": true, "poi.bake": true, "poi.check": true, "poi.footprints": true}

// builtIn is a stage type and what runs it.
type builtIn struct {
	*stage.Schema
	stage.Runner
	plugin string
}

func TestEveryStageSurvivesItsBounds(t *testing.T) {
	var all []builtIn
	for _, p := range pcgd.Plugins() {
		for i := range p.Description.Schemas {
			all = append(all, builtIn{&p.Description.Schemas[i], p.Runner, p.Name})
		}
	}
	for _, b := range all {
		t.Run(b.plugin+"."+b.Name, func(t *testing.T) {
			built, ran := 0, 0
			// Past its share of cases, a stage that has refused them all gets milder ones.
			for n := 0; n < *extremeCases || built == 0 && !undealable[b.plugin+"."+b.Name] && n < *extremeCases+mildCases; n++ {
				t.Run(fmt.Sprint(n), func(t *testing.T) {
					ran++
					d := dealer{Rand: rand.New(rand.NewPCG(uint64(n), uint64(len(b.Name)))), t: t, all: all}
					d.grid = d.anyGrid()
					// A case with one wild value gets further than one with many, which some check refuses.
					if d.wild = []int{10, 30, 60, 100}[n%4]; n >= *extremeCases {
						d.wild = 3
					}
					if d.hillside = b.plugin == "volume" && b.Decides && n%3 < 2; d.hillside {
						d.grid = field.Grid{X: -128_000, Z: -128_000, Cols: 65, Rows: 65, Spacing: 4000}
					}
					req := d.request(b)
					one, err := runWithin(t, b, req, 1)
					three, again := runWithin(t, b, req, 3)
					if fmt.Sprint(err) != fmt.Sprint(again) || !slices.EqualFunc(one, three, func(a, b stage.Named) bool { return bytes.Equal(a.Data, b.Data) }) {
						t.Errorf("1 and 3 workers differ (%v, %v) on %v with %v", err, again, req.Domain, req.Args)
					}
					if err == nil {
						built++
					} else {
						t.Log("refused:", err)
					}
				})
			}
			if t.Logf("%d of %d cases were built", built, ran); built == 0 && ran == *extremeCases+mildCases {
				t.Error("every case was refused, so nothing of the stage was tried")
			}
		})
	}
}

// runWithin returns a stage's outputs or its refusal. It fails the test on a panic, a hang or an invalid output.
func runWithin(t *testing.T, b builtIn, req stage.Request, workers int) ([]stage.Named, error) {
	t.Helper()
	schema, err := b.For(req.Args)
	if err != nil {
		return nil, err
	}
	req.Workers = workers
	for _, o := range schema.Outputs {
		if size := o.Port.Kind.Size() * req.Window.Len(); size > 0 {
			dirty := bytes.Repeat([]byte{byte(0x7f + workers)}, size+8)[:size]
			req.Outputs = append(req.Outputs, stage.Named{Name: o.Name, Field: field.Field{Kind: o.Port.Kind, Grid: req.Window.Grid, Data: dirty}})
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	result, err := b.Run(ctx, &req)
	if ctx.Err() != nil || err != nil && (strings.HasPrefix(err.Error(), "panic:") || strings.Contains(err.Error(), "unmapped memory")) {
		t.Fatalf("%s on %v with %v: %v", b.Name, req.Domain, req.Args, err)
	}
	if err != nil {
		return nil, err
	}
	outputs := slices.Concat(req.Outputs, result.Records)
	for _, o := range outputs {
		if err := o.Check(); err != nil {
			t.Fatalf("%s on %v with %v: output %s: %v", b.Name, req.Domain, req.Args, o.Name, err)
		}
	}
	return outputs, nil
}

// dealer draws one case.
type dealer struct {
	*rand.Rand
	t    *testing.T
	all  []builtIn
	grid field.Grid
	wild int // the percentage of parameters that leave their defaults
	// hillside makes each ground a mesa and each volume a route, without which no cave is laid out or walked.
	hillside bool
}

func oneOf[T any](d *dealer, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dealer) anyGrid() field.Grid {
	g := field.Grid{Cols: oneOf(d, 2, 3, 2+d.IntN(39), 40), Rows: oneOf(d, 2, 3, 2+d.IntN(29), 30)}
	g.Spacing = oneOf[fixed.Length](d, 1, 7, 500, 2000, 33_333, 10_000_000)
	origin := func() fixed.Length { return g.Spacing * oneOf(d, 0, 0, -3, -3, -400_000_000/g.Spacing, -(1<<30)) }
	g.X, g.Z = origin(), origin()
	return g
}

func (d *dealer) request(b builtIn) stage.Request {
	req := stage.Request{Type: b.Name, Version: b.Version, ID: 1, Seed: d.Uint64(), Domain: d.grid, Window: stage.Window{Grid: d.grid}}
	req.Args = stage.WithDefaults(b.Params, d.args(&req, b.Params, 0))
	return req
}

func (d *dealer) args(req *stage.Request, params []stage.Param, row uint32) (args stage.Args) {
	for _, p := range params {
		chance := d.wild
		if p.Type == stage.TypeTable {
			chance = 75
		}
		if !p.Required && d.IntN(100) >= chance {
			continue
		}
		var v stage.Value
		switch p.Type {
		case stage.TypeTable:
			var table stage.Table
			for id := range oneOf[uint32](d, 1, 1, 3) {
				table = append(table, stage.Row{ID: id + 1, Args: d.args(req, p.Fields, id+1)})
			}
			v = table
		case stage.TypeInput:
			link := stage.Link{Stage: uint32(len(req.Inputs) + 2), Output: p.Name}
			req.Inputs, v = append(req.Inputs, stage.Input{Link: link, Native: p.Native, Field: d.input(p.Port)}), link
		case stage.TypeAsset:
			data := field.Bytes(samples(d, oneOf[uint16](d, 0, 0xffff), 0, 0xffff))
			id := stage.AssetID(sha256.Sum256(data))
			req.Assets, v = append(req.Assets, stage.AssetData{ID: id, Data: data}), id
		default:
			v = d.value(&p, p.Dims, 0, row)
			if err := p.Check(v); err != nil {
				d.t.Fatalf("the case is faulty: %s %v", p.Name, err)
			}
		}
		args = append(args, stage.Arg{Name: p.Name, Value: v})
	}
	return args.Sorted()
}

// upward is the place of y in [x, y, z].
const upward = -1

// value draws a number, a text or a list of them. place is its index in its list.
func (d *dealer) value(p *stage.Param, dims []int, place int, row uint32) stage.Value {
	switch {
	case len(dims) > 0:
		list := make(stage.List, dims[0])
		if dims[0] == 0 {
			list = make(stage.List, oneOf(d, 0, 1, 2, 2, 3, 3, 5))
		}
		for i := range list {
			place := i
			if len(dims) == 1 && dims[0] == 3 && p.Type == stage.TypeLength && p.Min < 0 {
				place = []int{0, upward, 1}[i]
			}
			list[i] = d.value(p, dims[1:], place, row)
		}
		return list
	case p.Choices != nil:
		return stage.Text(oneOf(d, p.Choices...))
	case p.Type == stage.TypeText && p.Name == "colour":
		return stage.Text("#80ff00")
	case p.Type == stage.TypeText:
		return stage.Text(fmt.Sprint("row", row))
	case p.Type == stage.TypeBool:
		return stage.Number{Type: p.Type, Int: d.Int64N(2)}
	}
	// Most points must lie on the map and most sizes be near its own, or nothing is drawn.
	n := p.Type.Unit() * d.Int64N(4)
	if p.Type == stage.TypeLength && place != upward {
		n = d.Int64N(int64(d.grid.Spacing) * int64([]int{d.grid.Cols - 1, d.grid.Rows - 1}[place%2]))
		if len(p.Dims) > 0 && p.Min < 0 {
			n += int64([]fixed.Length{d.grid.X, d.grid.Z}[place%2])
		}
	}
	if d.IntN(125) < d.wild || !p.Required && d.IntN(2) == 0 {
		n = oneOf(d, p.Min, p.Max, p.Min+d.Int64N(p.Max-p.Min+1))
	}
	return stage.Number{Type: p.Type, Int: min(max(n, p.Min), p.Max)}
}

// samples are level, at both bounds, anywhere between them, or gently sloping.
func samples[T field.Element](d *dealer, level, low, high T) []T {
	values, style := make([]T, d.grid.Len()), d.IntN(4)
	for i := range values {
		gentle := int64(i%d.grid.Cols+i/d.grid.Cols+d.IntN(4)) * int64(d.grid.Spacing) / 20
		values[i] = []T{level, oneOf(d, low, high), T(int64(low) + d.Int64N(int64(high)-int64(low)+1)), T(min(gentle, int64(high)))}[style]
	}
	return values
}

// mesa has a cliff 40 m tall, 75 m from the origin.
func mesa(g field.Grid) []int32 {
	heights := make([]int32, g.Len())
	for i := range heights {
		heights[i] = int32(min(max(2*(75_000-fixed.Hypot(g.Position(field.Sample{Col: i % g.Cols, Row: i / g.Cols}))), 0), 40_000))
	}
	return heights
}

func (d *dealer) input(port stage.Port) field.Field {
	f := field.Field{Kind: port.Kind, Grid: d.grid}
	switch port.Kind {
	case field.KindHeight:
		if d.hillside {
			f.Data = field.Bytes(mesa(d.grid))
			break
		}
		f.Data = field.Bytes(samples(d, oneOf[int32](d, 0, -field.MaxHeight, field.MaxHeight), -field.MaxHeight, field.MaxHeight))
	case field.KindMask:
		f.Data = field.Bytes(samples(d, oneOf[uint16](d, 0, field.MaskOne), 0, field.MaskOne))
	case field.KindLabel, field.KindCount:
		f.Data = field.Bytes(samples(d, 1, oneOf[int32](d, 0, 1, -1<<31), oneOf[int32](d, 3, 1<<31-1)))
	case field.KindRecords:
		return d.records(port)
	default:
		d.t.Fatalf("there is no way to draw an input of %v", port)
	}
	return f
}

// records come from a stage that makes them, in a case that is milder each time that it refuses.
func (d *dealer) records(port stage.Port) field.Field {
	if port.RecordType == (layout.Place{}).RecordType() {
		return d.anchor()
	}
	for mild := *d; mild.wild > -200; mild.wild -= 5 {
		for _, b := range d.all {
			i := slices.IndexFunc(b.Outputs, func(o stage.Output) bool { return o.Port == port })
			if i < 0 || d.hillside && b.plugin == "volume" && b.Name != "route" {
				continue
			}
			maker := mild
			if slices.ContainsFunc(b.Params, func(p stage.Param) bool { return p.Port == port }) {
				maker.wild = 0 // or it would ask for such records itself, without end
			}
			outputs, _ := runWithin(d.t, b, maker.request(b), 1)
			for _, o := range outputs {
				if o.Name == b.Outputs[i].Name {
					return o.Field
				}
			}
		}
	}
	d.t.Skipf("no stage makes %v on %v", port, d.grid)
	return field.Field{}
}

// anchor is on the map, or as far off as a record can say.
func (d *dealer) anchor() field.Field {
	place := layout.Place{X: d.grid.X, Z: d.grid.Z, Yaw: fixed.Angle(d.Int64())}
	if d.IntN(125) < d.wild {
		place.X, place.Y, place.Z = oneOf[fixed.Length](d, math.MinInt64, math.MaxInt64), fixed.Length(d.Uint64()), fixed.Length(d.Uint64())
	}
	table, err := field.Pack([]layout.Place{place})
	if err != nil {
		d.t.Fatal(err)
	}
	return field.Field{Kind: field.KindRecords, Data: table.Encode()}
}
