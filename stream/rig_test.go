package stream_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const metre = fixed.Metre

func at(x, z int) world.TileCoord { return world.TileCoord{X: x, Z: z} }

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, path string) *stagegraph.Recipe {
	t.Helper()
	recipe, diags := dsl.Load(path, pcgd.Catalog(), nil)
	if recipe == nil {
		t.Fatal(diags)
	}
	return recipe
}

func parse(t testing.TB, text string) *stagegraph.Recipe {
	t.Helper()
	path := filepath.Join(t.TempDir(), "r.hcl")
	ok(t, os.WriteFile(path, []byte(text), 0o600))
	return load(t, path)
}

func endless(t testing.TB) *stagegraph.Recipe { return load(t, "../examples/endless.hcl") }

// hills has tiles 100 m wide, and no halo.
func hills(t testing.TB) *stagegraph.Recipe {
	return parse(t, `
recipe "hills" { owners = ["land"] }
domain {
  samples      = [11, 11]
  spacing      = 10
  tile         = 10
  height_range = [-200, 200]
}
stage "hills" {
  uses  = "macro/noise@1"
  id    = 1
  owner = "land"

  octaves = 4
}
output { height = stage.hills.height }`)
}

// changed returns a recipe with a changed copy of its plan.
func changed(recipe *stagegraph.Recipe, change func(*stagegraph.Plan)) *stagegraph.Recipe {
	r, plan := *recipe, *recipe.Plan
	r.Plan, plan.Stages = &plan, slices.Clone(plan.Stages)
	change(&plan)
	return &r
}

func open(t testing.TB, recipe *stagegraph.Recipe, options stream.Options) *stream.Stream {
	t.Helper()
	s := must(pcgd.Stream(recipe, options))(t)
	t.Cleanup(s.Close)
	return s
}

func square(first world.TileCoord, side int) (coords []world.TileCoord) {
	for i := range side * side {
		coords = append(coords, at(first.X+i%side, first.Z+i/side))
	}
	return coords
}

// builtWhole is the ordinary engine's world, with the domain moved onto a square of tiles.
func builtWhole(t testing.TB, recipe *stagegraph.Recipe, first world.TileCoord, side int) *world.World {
	t.Helper()
	return must(pcgd.Build(t.Context(), changed(recipe, func(p *stagegraph.Plan) {
		d := &p.Domain
		d.X, d.Z = d.Position(field.Sample{Col: first.X * d.Tile, Row: first.Z * d.Tile})
		d.Cols, d.Rows = side*d.Tile+1, side*d.Tile+1
	})))(t)
}

// differs says how a tile is not that part of a world.
func differs(tile *stream.Tile, w *world.World) error {
	g, d := tile.Codes.Grid, w.Plan.Domain
	width := d.Spacing * fixed.Length(d.Tile)
	across, _ := d.Tiles()
	c := at(int((g.X-d.X)/width), int((g.Z-d.Z)/width))
	if want := w.Tile(c); want.Grid != g || !slices.Equal(want.Values, tile.Codes.Values) || w.Tiles[c.Z*across+c.X] != tile.Digest || len(w.Fields) != len(tile.Outputs) {
		return fmt.Errorf("tile %v has other ground", tile.Coord)
	}
	for i, o := range tile.Outputs {
		whole, want := w.Fields[i], []byte(nil)
		if o.Kind == field.KindRecords {
			want = whole.Data
			var all []records.Instance
			if table, _ := field.ParseTable(want); table.Unpack(&all) == nil {
				table, _ = field.Pack(slices.DeleteFunc(all, func(i records.Instance) bool {
					return fixed.FloorDiv(i.X-g.X, width) != 0 || fixed.FloorDiv(i.Z-g.Z, width) != 0
				}))
				want = table.Encode()
			}
		}
		for row := range o.Grid.Rows {
			first := (int((o.Grid.Z-whole.Grid.Z)/o.Grid.Spacing)+row)*whole.Grid.Cols + int((o.Grid.X-whole.Grid.X)/o.Grid.Spacing)
			want = append(want, whole.Data[first*o.Kind.Size():][:o.Grid.Cols*o.Kind.Size()]...)
		}
		if o.Name != w.Outputs[i].Name || !bytes.Equal(o.Data, want) {
			return fmt.Errorf("tile %v has another %q", tile.Coord, o.Name)
		}
	}
	return nil
}

// gate holds each run of hills until the test answers it.
type gate struct {
	stage.Runner
	runs chan run
}

type run struct {
	tile   world.TileCoord
	ctx    context.Context
	answer chan error
}

func (g *gate) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	r := run{at(int(req.Window.X/(100*metre)), int(req.Window.Z/(100*metre))), ctx, make(chan error, 1)}
	g.runs <- r
	select {
	case err := <-r.answer:
		if err != nil {
			return stage.Result{}, err
		}
		return g.Runner.Run(ctx, req)
	case <-ctx.Done():
		return stage.Result{}, ctx.Err()
	}
}

// gated opens hills, on one worker unless the options have more.
func gated(t *testing.T, options stream.Options) (*stream.Stream, chan run) {
	options.Plugins, options.Workers = pcgd.Plugins(), max(options.Workers, 1)
	p := &options.Plugins[slices.IndexFunc(options.Plugins, func(p engine.Plugin) bool { return p.Name == "macro" })]
	g := &gate{p.Runner, make(chan run, 16)}
	p.Runner = g
	return open(t, hills(t), options), g.runs
}

// pass lets n runs through, and returns their tiles.
func pass(runs chan run, n int) (tiles []world.TileCoord) {
	for range n {
		r := <-runs
		r.answer <- nil
		tiles = append(tiles, r.tile)
	}
	return tiles
}

// ledger follows events.
type ledger struct {
	sync.Mutex
	loaded map[world.TileCoord]bool
	faults []string
}

func (l *ledger) note(e stream.Event) {
	l.Lock()
	defer l.Unlock()
	if l.loaded == nil {
		l.loaded = map[world.TileCoord]bool{}
	}
	if e.Err != nil || l.loaded[e.Coord] == (e.Tile != nil) {
		l.faults = append(l.faults, fmt.Sprintf("%v: came %v, %v", e.Coord, e.Tile != nil, e.Err))
	}
	if l.loaded[e.Coord] = true; e.Tile == nil {
		delete(l.loaded, e.Coord)
	}
}

func (l *ledger) check(t *testing.T, s *stream.Stream) {
	t.Helper()
	l.Lock()
	defer l.Unlock()
	coords := s.Snapshot().Coords()
	if l.faults != nil || len(coords) != len(l.loaded) || slices.ContainsFunc(coords, func(c world.TileCoord) bool { return !l.loaded[c] }) {
		t.Errorf("events leave %d tiles, and the snapshot has %d; faults: %q", len(l.loaded), len(coords), l.faults)
	}
}
