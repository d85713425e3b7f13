package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/examples"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/plugins/drainage"
	"github.com/pcgd/pcgd/plugins/erosion"
	"github.com/pcgd/pcgd/plugins/macro"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/plugins/poi"
	"github.com/pcgd/pcgd/plugins/stampgroups"
	"github.com/pcgd/pcgd/plugins/surface"
	caves "github.com/pcgd/pcgd/plugins/volume"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	pluginv1 "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

var address = flag.String("server", "", "serves a world of 2 × 2 tiles")

const m = fixed.Metre

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func provide(p *stage.Plugin) engine.Plugin {
	return engine.Plugin{Provider: stagegraph.Provider{Name: p.Name, Description: p.Description(), Outside: p == plugin, Check: p.Check}, Runner: p}
}

var mine = []engine.Plugin{provide(plugin)}

func rampRecipe() *stagegraph.Recipe {
	recipe, diags := dsl.Load("ramp.hcl", engine.Catalog(mine), nil)
	check(diags.Err())
	return recipe
}

// heap is the simplest engine.Buffers.
type heap struct{}

func (heap) Get(size int) ([]byte, error) { return field.Bytes(make([]int32, size/4+1))[:size], nil }
func (heap) Put([]byte)                   {}

func rampWorld(ctx context.Context) *world.World {
	return must(engine.Build(ctx, rampRecipe(), engine.Options{Plugins: mine, Buffers: heap{}})).World
}

func TestTheStageKeepsTheRules(t *testing.T) {
	got := stagetest.Check(t, rampV1, stagetest.Case{Grid: field.Grid{Cols: 33, Rows: 17, Spacing: m}, Args: stagetest.Args{"grade": fixed.One / 2}})
	equal(t, field.View[int32](got.Outputs["height"]).Row(3)[8], 4000)
	equal(t, pluginv1.File_pcgd_plugin_v1_plugin_proto.Package(), "pcgd.plugin.v1")
}

func TestAToolReadsAndMeshesASavedWorld(t *testing.T) {
	dir := t.TempDir()
	check(rampWorld(t.Context()).Save(t.Context(), dir, world.SaveOptions{}))
	r := must(world.Open(dir))
	defer r.Close()
	equal(t, len(must(r.Verify(t.Context()))), 0)
	equal(t, digest.Of(must(r.Raw(world.PageID{Output: stagegraph.HeightOutput, X: 1}))), r.Tiles[1])
	_, err := r.Raw(world.PageID{Output: "none"})
	equal(t, errors.Is(err, world.ErrNoPage), true)

	s := must(r.Snapshot(t.Context(), nil))
	height, ground := s.Height(100*m, 7*m)
	equal(t, height, 25*m)
	equal(t, ground, world.GroundSolid)
	var mesh meshing.Mesh
	check(new(meshing.Mesher).Build(&mesh, s, world.TileCoord{}, meshing.Options{}))
	equal(t, len(mesh.Indices), 64*64*2*3)

	ball := ops.Operator{Op: ops.Subtract, Shape: ops.Ellipsoid, X: []fixed.Length{100 * m}, Y: []fixed.Length{10 * m}, Z: []fixed.Length{50 * m}, HalfX: 3 * m, HalfY: 3 * m, HalfZ: 3 * m}
	f := must(volume.Compile([]ops.Operator{ball})).Over(s, nil)
	equal(t, f.Buried(world.Point{X: 100 * m, Y: 10 * m, Z: 50 * m}), false)
	equal(t, f.Buried(world.Point{X: 100 * m, Y: 15 * m, Z: 50 * m}), true)
}

func TestAStreamGoesBeyondTheDomain(t *testing.T) {
	s := must(pcgd.Stream(rampRecipe(), stream.Options{Plugins: mine}))
	defer s.Close()
	check(s.SetPoint("camera", stream.Point{X: 200 * m, Z: -5000 * m, Radius: m}))
	check(s.Wait(t.Context()))
	height, _ := s.Snapshot().Height(200*m, -5000*m)
	equal(t, height, 50*m)
}

func TestTheBuiltInPluginsLayOutAnExample(t *testing.T) {
	dir := t.TempDir()
	check(os.CopyFS(dir, examples.Files))
	var plugins []engine.Plugin
	for _, p := range []*stage.Plugin{caves.Plugin(), drainage.Plugin(), erosion.Plugin(), macro.Plugin(), poi.Plugin(), stampgroups.Plugin(), surface.Plugin()} {
		plugins = append(plugins, provide(p))
	}
	recipe, diags := dsl.Load(filepath.Join(dir, "caves.hcl"), engine.Catalog(plugins), map[string]string{"side": "129"})
	check(diags.Err())
	w := must(engine.Build(t.Context(), recipe, engine.Options{Plugins: plugins})).World
	equal(t, w.Gameplay().Entrance[0].Role, layout.RoleEntrance)
	equal(t, must(stagegraph.Decode(w.Plan.Encode())).SourceDigest(), w.Digests.Source)
	equal(t, must(pcgd.Rebuild(t.Context(), &w.Manifest, nil)).Digests, w.Digests)
}

func TestAGameServerTakesEdits(t *testing.T) {
	ctx := t.Context()
	w := rampWorld(ctx)
	base := edit.NewBase(&w.Manifest, w)
	rules := edit.DefaultRules()
	rules.Zones = []edit.Zone{{Name: "spawn", X: 10 * m, Z: 10 * m, Radius: 5 * m}}
	authority := must(edit.NewAuthority(ctx, edit.Unedited(base), edit.Options{Rules: rules}))
	raise := func(x, z fixed.Length) error {
		_, err := authority.Submit(ctx, edit.Request{Author: "ann", Op: edit.Brush{Tool: edit.Raise, X: x, Z: z, Radius: 4 * m, Amount: m}})
		return err
	}
	check(raise(40*m, 40*m))
	refusal, _ := errors.AsType[*edit.Refusal](raise(10*m, 10*m))
	equal(t, refusal.Reason, edit.ReasonProtected)

	var save bytes.Buffer
	check(authority.State().Save(&save))
	height, precision := must(must(edit.Load(base, &save)).View(ctx, edit.Needs{})).Height(40*m, 40*m, edit.Modified, edit.ExactOnly)
	equal(t, height, 11*m)
	equal(t, precision, edit.Exact)
}

type game map[world.TileCoord]*world.Tile

func (g game) Commit(t *world.Tile) error { g[t.Coord()] = t; return nil }
func (g game) Withdraw(t *world.Tile)     { delete(g, t.Coord()) }

func (g game) Replace(_ *edit.State, tiles []*world.Tile) error {
	for _, t := range tiles {
		g[t.Coord()] = t
	}
	return nil
}

func TestAPlayerJoinsAndEdits(t *testing.T) {
	ctx := t.Context()
	conn := must(grpc.NewClient(*address, grpc.WithTransportCredentials(insecure.NewCredentials())))
	defer conn.Close()
	tiles := game{}
	session := client.Join(ctx, conn, client.Options{Player: "ann", Game: tiles, Wait: time.Minute})
	defer session.Close()
	for session.Tick(0, 0, 1) < client.Queryable {
		time.Sleep(time.Millisecond)
	}
	check(session.MarkReady())
	check(session.Wait(ctx, client.Ready))
	equal(t, len(tiles), 4)
	described := must(matchv1.NewMatchServiceClient(conn).Describe(ctx, &matchv1.DescribeRequest{}))
	equal(t, described.GetDescription().GetDigests().GetWorld(), session.Result().World.Digests.World.String())

	editor := client.NewEditor(ctx, conn, client.EditorOptions{Author: "ann"})
	defer editor.Close()
	result := must(editor.Send(edit.Request{Op: edit.Crater{X: 50 * m, Z: 50 * m, Radius: 5 * m, Depth: m}}).Wait(ctx))
	equal(t, must(session.Replica().Wait(ctx, result.Revision)).Digest(), result.State)
}
