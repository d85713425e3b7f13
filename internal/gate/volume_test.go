package gate

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
)

// tunnelStage writes one route deep in the rock: level, but for seed 4, when it is a cliff.
type tunnelStage struct {
	Out []ops.Operator `output:"density" doc:"The route."`
}

func (s *tunnelStage) Run(_ context.Context, env *stage.Env) error {
	rise := map[uint64]fixed.Length{4: 6000}[env.Random.Seed]
	s.Out = append(s.Out, ops.Operator{
		Stage: 3, ID: 1, Op: ops.Route, Shape: ops.Passage, Thickness: 500, Headroom: 2500,
		X: []fixed.Length{4000, 8000}, Y: []fixed.Length{-28000, -28000 + rise}, Z: []fixed.Length{8000, 8000}, Radius: []fixed.Length{1000, 1000},
	})
	return nil
}

// trial is a gate of the test cave, which a case spoils.
type trial struct {
	Options
	seams
	text string
}

func TestEachCheckOfAVolumeCanFail(t *testing.T) {
	p := &stage.Plugin{Name: "mine", Version: "1", Stages: []stage.Definition{
		stage.Define[tunnelStage](stage.Info{Name: "tunnel", Version: 1, Reach: stage.Reach{Extent: stage.Global}, Doc: "Tunnels."}),
	}}
	equipped := engine.Options{Workers: 1, Plugins: append(pcgd.Plugins(), engine.Plugin{Provider: stagegraph.Provider{Name: "mine", Description: p.Description(), Outside: true}, Runner: p})}
	tunnel := func(seeds int) func(*trial) {
		return func(g *trial) {
			g.Rules.Seeds = seeds
			g.text = strings.Replace(g.text, "stage.rooms.density", "stage.tunnel.density", 1) + "stage \"tunnel\" {\nuses = \"mine/tunnel@1\"\nid = 3\nowner = \"caves\"\n}\n"
		}
	}
	page := func(spoil func(*meshing.Page)) func(*trial) {
		return func(g *trial) {
			g.buildPage = func(m *meshing.Mesher, into *meshing.Page, c volume.Coord, o meshing.Options) error {
				err := m.BuildPage(into, c, o)
				if c.X == 0 && c.Z == 0 && len(into.Indices) > 0 {
					spoil(into)
				}
				return err
			}
		}
	}
	for _, c := range []struct {
		check, words string
		blamed       string // empty if it passes
		spoil        func(*trial)
	}{
		{"volume.bricks", "each agrees", "", tunnel(1)},
		{"volume.bricks", "certified as all air", "tunnel", func(g *trial) {
			tunnel(1)(g)
			g.certify = func(f *volume.Field, brick volume.Coord) volume.Class {
				return max(f.Class(brick), map[volume.Class]volume.Class{volume.Uncertain: volume.Air}[f.Class(brick)])
			}
		}},
		{"volume.meshes", "are closed", "", func(*trial) {}},
		{"volume.meshes", "are open", "rooms", page(func(p *meshing.Page) { p.Indices = p.Indices[3:] })},
		{"volume.meshes", "wound both ways", "rooms", page(func(p *meshing.Page) { slices.Reverse(p.Indices) })},
		{"volume.routes", "walked 1 route on 1 seed", "", tunnel(1)},
		{"volume.routes", "seed 4: its route 1 cannot be walked", "tunnel", tunnel(2)},
		{"volume.time", "max_volume_seconds is 1000", "", func(g *trial) { g.Rules.MaxVolumeSeconds = 1000 * fixed.One }},
		{"volume.time", "above max_volume_seconds", "rooms", func(g *trial) { g.Rules.MaxVolumeSeconds = 1 }},
		{"field.workers", "regions", "", func(*trial) {}},
		{"field.simd", "evaluate them differently, first in region (", "rooms", func(g *trial) {
			probe := g.Probe
			g.Probe = func(ctx context.Context, s Setting) (Trace, error) {
				trace, err := probe(ctx, s)
				if v := &trace.Volume; s.Scalar {
					v.Digests[2][0]++
					v.Root = regions.Root(v.Regions, v.Digests)
				}
				return trace, err
			}
		}},
	} {
		t.Run(c.check, func(t *testing.T) {
			t.Parallel()
			var recipe *stagegraph.Recipe
			g := &trial{text: worldtest.CaveText, seams: seams{(*volume.Field).Class, (*meshing.Mesher).BuildPage}, Options: Options{
				Rules: Rules{Seeds: 1}, Only: []string{c.check}, Workers: 2, Catalog: engine.Catalog(equipped.Plugins),
				Equip:  func(context.Context) (engine.Options, func(), error) { return equipped, func() {}, nil },
				Runner: func(o engine.Options) (measure.Runner, error) { return measure.NewLocal(o), nil },
				Probe:  func(ctx context.Context, _ Setting) (Trace, error) { return Record(ctx, recipe, equipped) },
				Replay: func(...string) string { return "" }, Progress: func(string) {},
			}}
			c.spoil(g)
			recipe = worldtest.Recipe(t, g.text, g.Catalog)
			report, err := run(t.Context(), recipe, g.Options, g.seams)
			if err != nil {
				t.Fatal(err)
			}
			got := report.Checks[0]
			said, blamed := got.Summary, ""
			if len(got.Failures) > 0 {
				said, blamed = got.Failures[0].String(), got.Failures[0].Stage
			}
			if blamed != c.blamed || !strings.Contains(said, c.words) || report.Passed != (c.blamed == "") {
				t.Errorf("got %+v, want %q and the blame on %q", got, c.words, c.blamed)
			}
		})
	}
}
