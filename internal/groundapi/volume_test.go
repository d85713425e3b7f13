package groundapi

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/volumeapi"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	"github.com/pcgd/pcgd/plugins/meshing"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// A game that fetches only what each line lists ends with the meshes of the whole field, made in one piece.
// The server's cached region digests are held to fresh ones on the way.
func TestAWatcherKeepsTheVolumesMeshesRight(t *testing.T) {
	t.Parallel()
	ctx, m := t.Context(), &match{T: t, world: worldtest.Cave(t)}
	unedited, cache := regions.Unedited(m.world), regions.NewCache()
	m.authority, m.live = must(edit.NewAuthority(ctx, unedited, edit.Options{})), m.open(unedited)
	m.service = New(func(context.Context, string) (*Live, error) { return m.live, nil })
	volumes := volumeapi.New(func(context.Context, string) (*edit.State, *regions.Cache, error) { return m.live.State(), cache, nil }, nil)

	held := map[any]digest.Digest{}
	keep := func(in map[any]digest.Digest, key any, glb []byte) {
		if in[key] = digest.Of(glb); len(glb) < 200 { // it has no triangles
			delete(in, key)
		}
	}
	fetch := func(pages []*matchv1.VolumePage, tiles []world.TileCoord) {
		for _, p := range pages {
			keep(held, volume.Coord{X: int64(p.GetX()), Y: int64(p.GetY()), Z: int64(p.GetZ())}, must(volumes.GetVolumeMesh(ctx, &matchv1.GetVolumeMeshRequest{Page: p})).GetGlb())
		}
		for _, c := range tiles {
			keep(held, c, must(m.service.GetGroundMesh(ctx, &matchv1.GetGroundMeshRequest{Mesh: &matchv1.GetMeshRequest{X: uint32(c.X), Z: uint32(c.Z)}})).GetGlb())
		}
	}
	ground := must(m.world.Snapshot(ctx, nil))
	fetch(must(volumes.ListVolumePages(ctx, &matchv1.ListVolumePagesRequest{})).GetPages(), ground.Coords())
	pit := func(x, z fixed.Length) edit.Op {
		y, _ := ground.Height(x, z)
		return edit.Dig{From: world.Point{X: x, Y: y, Z: z}, To: world.Point{X: x, Y: y - 1000, Z: z}, Radius: 2000}
	}
	events := m.watch(0)
	<-events
	for i, op := range []edit.Op{pit(128_000, 100_000), edit.Brush{Tool: edit.Raise, X: 6000, Z: 2000, Radius: 5000, Amount: 1500}, edit.Undo{Revision: 1}} {
		s := m.submit(op)
		m.live.Announce(s)
		e := <-events
		if len(e.Volume.Pages) == 0 || e.Volume.All {
			t.Fatalf("edit %d gave %+v", i, e)
		}
		fetch(volumeapi.ToPages(e.Volume.Pages), slices.Concat(e.Tiles, e.Volume.Tiles))

		f, want := must(s.Field(ctx, nil)), map[any]digest.Digest{}
		o := meshing.Options{Volume: must(meshing.Join(f))}
		whole := func(key any, meshes export.Meshes) {
			var glb bytes.Buffer
			meshes.Snapshot, meshes.Options = f.Ground(), o
			if err := must(meshes.Prepare(ctx)).Write(&glb); err != nil {
				t.Fatal(err)
			}
			keep(want, key, glb.Bytes())
		}
		for _, p := range o.Volume.Pages() {
			whole(p, export.Meshes{Pages: []volume.Coord{p}})
		}
		for _, c := range ground.Coords() {
			whole(c, export.Meshes{Tiles: []world.TileCoord{c}})
		}
		if !maps.Equal(held, want) {
			maps.DeleteFunc(held, func(key any, sum digest.Digest) bool { return want[key] == sum })
			t.Fatalf("after edit %d, of %d meshes, these are wrong or else some are missing: %v", i, len(want), slices.Collect(maps.Keys(held)))
		}
		list := append(f.Regions(regions.Extent(&m.world.Manifest)), volume.Coord{X: 8, Z: 6}, volume.Coord{X: 8, Y: -1, Z: 6})
		if !slices.Equal(must(cache.Digests(ctx, s, list)), must(regions.Digests(ctx, f.Digest, list))) {
			t.Fatalf("after edit %d, a cached digest is stale", i)
		}
	}
	if e := first(m.live, 3); e.Volume.All || e.Volume.Pages != nil {
		t.Errorf("one who is up to date gets %+v", e.Volume)
	}
	if e, all := first(m.live, 1), must(volumes.ListVolumePages(ctx, &matchv1.ListVolumePagesRequest{})).GetPages(); !e.Volume.All || len(e.Volume.Pages) != len(all) {
		t.Errorf("one who is behind gets %+v", e.Volume)
	}
	m.live.Announce(m.submit(edit.Brush{Tool: edit.Raise, X: 150_000, Z: 150_000, Radius: 5000, Amount: 1500}))
	if e := <-events; e.Volume.Pages != nil {
		t.Errorf("sculpting far from the cave gave %+v", e.Volume)
	}
}
