package pcgd_test

import (
	"bytes"
	"errors"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

var (
	layoutSeeds = flag.Int("seeds", 1, "how many seeds of each biome TestBiomesArePlayable tries")
	layoutSide  = flag.String("side", "4097", "and at how many samples a side")
)

func loadExample(t *testing.T, name string, vars map[string]string) *stagegraph.Recipe {
	t.Helper()
	recipe, diags := dsl.Load("examples/"+name+".hcl", pcgd.Catalog(), vars)
	if recipe == nil {
		t.Fatal(diags)
	}
	return recipe
}

func decided[T any](t *testing.T, w *world.World, output string) (records []T) {
	t.Helper()
	i := slices.IndexFunc(w.Layout, func(d stagegraph.Decision) bool { return d.Link.Output == output })
	table, err := field.ParseTable(w.Layout[i].Records)
	if err = errors.Join(err, table.Unpack(&records)); err != nil {
		t.Fatal(err)
	}
	return records
}

func metres(l fixed.Length) float64 { return float64(l) / 1000 }

// walker measures a world from its R16 codes, in floats, with none of the layout's code.
type walker struct {
	*world.World
	spacing float64
}

// underfoot returns the height at a point, and the slope in degrees of the triangle there.
func (w walker) underfoot(x, z float64) (y, slope float64) {
	x, z = x/w.spacing, z/w.spacing
	col, row := min(max(int(x), 0), w.Codes.Cols-2), min(max(int(z), 0), w.Codes.Rows-2)
	at := func(c, r int) float64 { return float64(w.Height(w.Codes.Row(row + r)[col+c])) / 1000 }
	u, v := x-float64(col), z-float64(row)
	east, south := at(1, 0)-at(0, 0), at(1, 1)-at(1, 0)
	if v > u {
		east, south = at(1, 1)-at(0, 1), at(0, 1)-at(0, 0)
	}
	return at(0, 0) + east*u + south*v, math.Atan(math.Hypot(east, south)/w.spacing) * 180 / math.Pi
}

func (w walker) depth(x, z float64) float64 {
	i := slices.IndexFunc(w.Outputs, func(o world.Output) bool { return o.Name == "water" })
	if i < 0 {
		return 0
	}
	return float64(field.View[int32](w.Fields[i]).Row(int(z/w.spacing + 0.5))[int(x/w.spacing+0.5)]) / 1000
}

func distanceToSegment(x, z, x0, z0, x1, z1 float64) float64 {
	share := min(max(((x-x0)*(x1-x0)+(z-z0)*(z1-z0))/((x1-x0)*(x1-x0)+(z1-z0)*(z1-z0)+1e-12), 0), 1)
	return math.Hypot(x-x0-share*(x1-x0), z-z0-share*(z1-z0))
}

func distanceToRoute(x, z float64, r layout.Route) float64 {
	nearest := math.Inf(1)
	for i := range len(r.X) - 1 {
		if math.Abs(x-metres(r.X[i])) < nearest+30 && math.Abs(z-metres(r.Z[i])) < nearest+30 {
			nearest = min(nearest, distanceToSegment(x, z, metres(r.X[i]), metres(r.Z[i]), metres(r.X[i+1]), metres(r.Z[i+1])))
		}
	}
	return nearest
}

// paces visits a route every quarter of a metre or less.
func paces(r layout.Route, visit func(x, z, length float64)) {
	for i := range len(r.X) - 1 {
		x, z, dx, dz := metres(r.X[i]), metres(r.Z[i]), metres(r.X[i+1]-r.X[i]), metres(r.Z[i+1]-r.Z[i])
		n := math.Ceil(math.Hypot(dx, dz) * 4)
		for k := 0.5; k < n; k++ {
			visit(x+dx*k/n, z+dz*k/n, math.Hypot(dx, dz)/n)
		}
	}
}

func onFootprint(s layout.Site, x, z float64) bool {
	sin, cos := math.Sincos(float64(s.Yaw) / 1000 * math.Pi / 180)
	x, z = x-metres(s.X), z-metres(s.Z)
	return math.Abs(x*cos+z*sin) <= metres(s.Length)/2 && math.Abs(z*cos-x*sin) <= metres(s.Width)/2
}

func allSites(t *testing.T, w *world.World) []layout.Site {
	return slices.Concat(decided[layout.Site](t, w, "spawns"), decided[layout.Site](t, w, "extractions"), decided[layout.Site](t, w, "pois"))
}

// play walks every route and stands on every platform. It returns the steepest triangle met, and the routes' overlap.
func play(t *testing.T, built *world.World) (steepest, overlap float64) {
	t.Helper()
	w, seed := walker{built, metres(built.Codes.Spacing)}, built.Seeds.Initial
	routes, sites := decided[layout.Route](t, built, "routes"), allSites(t, built)
	crossings := decided[layout.Crossing](t, built, "crossings")
	var length float64
	for _, r := range routes {
		paces(r, func(x, z, pace float64) {
			_, slope := w.underfoot(x, z)
			steepest = max(steepest, slope)
			if w.depth(x, z) > 0.6 && !slices.ContainsFunc(crossings, func(c layout.Crossing) bool {
				return c.Kind == layout.Bridge && distanceToSegment(x, z, metres(c.X0), metres(c.Z0), metres(c.X1), metres(c.Z1)) <= metres(c.Width)/2
			}) {
				t.Errorf("seed %d: route %d is in deep water at (%.1f, %.1f), with no bridge", seed, r.ID, x, z)
			}
			if r.Kind == layout.Alternate {
				if length += pace; distanceToRoute(x, z, routes[0]) <= 25 {
					overlap += pace
				}
			}
		})
	}
	if overlap /= length; steepest > 35 || !(overlap < 0.6) {
		t.Errorf("seed %d: the steepest triangle on a route is %.1f°, and the routes overlap by %.3f", seed, steepest, overlap)
	}
	for _, r := range routes[:2] {
		if last := len(r.X) - 1; r.X[0] != sites[0].X || r.Z[0] != sites[0].Z || r.X[last] != sites[1].X || r.Z[last] != sites[1].Z {
			t.Errorf("seed %d: the %s route does not run from the spawn to the extraction", seed, r.Kind)
		}
	}
	step := float64(built.Range.Max-built.Range.Min) / 65535 / 1000
	for _, s := range sites {
		reach := math.Hypot(metres(s.Length), metres(s.Width)) / 2
		for z := metres(s.Z) - reach; z <= metres(s.Z)+reach; z += 0.3 {
			for x := metres(s.X) - reach; x <= metres(s.X)+reach; x += 0.3 {
				if y, slope := w.underfoot(x, z); onFootprint(s, x, z) && (slope != 0 || math.Abs(y-metres(s.Y)) > step || w.depth(x, z) > 0) {
					t.Fatalf("seed %d: site %d is not level and dry at (%.1f, %.1f)", seed, s.ID, x, z)
				}
			}
		}
		if !slices.ContainsFunc(routes, func(r layout.Route) bool { return distanceToRoute(metres(s.X), metres(s.Z), r) < 0.01 }) {
			t.Errorf("seed %d: site %d has no road", seed, s.ID)
		}
	}
	return steepest, overlap
}

func TestBiomesArePlayable(t *testing.T) {
	for _, name := range []string{"alpine", "plain", "canyon", "island", "dunes", "volcanic"} {
		t.Run(name, func(t *testing.T) {
			recipe := loadExample(t, name, map[string]string{"side": *layoutSide})
			// Materials and scatter play no part, and would take a third of the time.
			recipe.Plan.Outputs = slices.DeleteFunc(recipe.Plan.Outputs, func(b stagegraph.Binding) bool { return b.Name != "height" && b.Name != "water" })
			var first, passed int
			var steepest, overlap float64
			for seed := range uint64(*layoutSeeds) {
				recipe.Seed = seed + 1
				result, err := engine.Build(t.Context(), recipe, engine.Options{Plugins: pcgd.Plugins()})
				if err != nil {
					t.Errorf("seed %d: %v", recipe.Seed, err)
					continue
				}
				if passed++; len(result.Rejections) == 0 {
					first++
				}
				for _, r := range result.Rejections {
					t.Log(r)
				}
				s, o := play(t, result.World)
				steepest, overlap = max(steepest, s), max(overlap, o)
				if n := len(decided[layout.Site](t, result.World, "pois")); n != 14 {
					t.Errorf("seed %d has %d POIs", recipe.Seed, n)
				}
			}
			t.Logf("%d of %d seeds passed, %d at the first try; steepest triangle %.1f°, most overlap %.0f%%", passed, *layoutSeeds, first, steepest, 100*overlap)
			if first < *layoutSeeds*9/10 {
				t.Error("fewer than nine in ten passed at the first try")
			}
		})
	}
}

func TestScatterKeepsOffPlatformsAndRoads(t *testing.T) {
	w, err := pcgd.Build(t.Context(), loadExample(t, "alpine", map[string]string{"side": "1025"}))
	if err != nil {
		t.Fatal(err)
	}
	var trees []records.Instance
	table, _ := field.ParseTable(w.Fields[slices.IndexFunc(w.Outputs, func(o world.Output) bool { return o.Name == "scatter" })].Data)
	if err := table.Unpack(&trees); err != nil || len(trees) < 1000 {
		t.Fatal(len(trees), err)
	}
	sites, routes, beside := allSites(t, w), decided[layout.Route](t, w, "routes"), 0
	for _, tree := range trees {
		x, z := metres(tree.X), metres(tree.Z)
		for _, r := range routes {
			if d := distanceToRoute(x, z, r); d <= metres(r.Width)/2 {
				t.Fatalf("%+v is on route %d", tree, r.ID)
			} else if d < 12 {
				beside++
			}
		}
		if slices.ContainsFunc(sites, func(s layout.Site) bool { return onFootprint(s, x, z) }) {
			t.Fatalf("%+v is on a platform", tree)
		}
	}
	if beside < 50 {
		t.Errorf("only %d things stand beside a road, so the test shows little", beside)
	}
}

func TestLayoutSettingsLeaveTheRecipeDigestAndReplayNeedsNoSearch(t *testing.T) {
	var worlds []*world.World
	for _, mode := range []string{"voronoi", "greedy", "stronghold"} {
		recipe := loadExample(t, "alpine", map[string]string{"side": "513", "poi_mode": mode})
		w, err := pcgd.Build(t.Context(), recipe)
		if err != nil {
			t.Fatal(err)
		}
		play(t, w)
		for _, other := range worlds {
			if a, b := w.Digests, other.Digests; a.Recipe != b.Recipe || a.Layout == b.Layout || a.Field == b.Field {
				t.Errorf("%s: %v against %v", mode, a, b)
			}
		}
		worlds = append(worlds, w)
		again, err := engine.Build(t.Context(), recipe, engine.Options{Plugins: pcgd.Plugins(), Replay: &engine.Replay{Seeds: w.Seeds, Layout: w.Layout}})
		if err != nil || again.World.Digests != w.Digests {
			t.Fatalf("%s: the replay differs: %v", mode, err)
		}
		for _, s := range again.Stages {
			if s.Stage.Decides && !s.Cached {
				t.Errorf("%v ran in a replay", s.Stage)
			}
		}
	}
}

func TestCliffsRetriesAndFailsTheSameWayEachTime(t *testing.T) {
	recipe := loadExample(t, "cliffs", nil)
	outcomes := map[string]int{}
	for seed := range uint64(max(*layoutSeeds, 8)) {
		recipe.Seed = seed + 1
		var results [2]string
		for i, workers := range []int{1, 3} {
			result, err := engine.Build(t.Context(), recipe, engine.Options{Plugins: pcgd.Plugins(), Workers: workers})
			var rejected *engine.RejectedError
			switch {
			case errors.As(err, &rejected) && len(rejected.Attempts) == 4:
				results[i] = "failed " + err.Error()
			case err != nil:
				t.Fatal(err)
			case len(result.Rejections) > 0:
				results[i] = "retried " + result.World.Digests.World.String()
			default:
				results[i] = "passed " + result.World.Digests.World.String()
			}
			if err == nil && i == 0 {
				play(t, result.World)
			}
		}
		if results[0] != results[1] {
			t.Errorf("seed %d: %q", recipe.Seed, results)
		}
		outcomes[strings.Fields(results[0])[0]]++
	}
	if t.Log(outcomes); len(outcomes) < 3 {
		t.Error("some seeds should pass at once, some after retries, and some not at all")
	}
}

func TestAMistakeInACatalogueShowsWhenTheRecipeIsRead(t *testing.T) {
	source, err := os.ReadFile("cmd/pcgd/testdata/matrix/layout.hcl")
	path := filepath.Join(t.TempDir(), "r.hcl")
	if err = errors.Join(err, os.WriteFile(path, bytes.Replace(source, []byte(`name = "tower"`), []byte(`name = "strip"`), 1), 0o600)); err != nil {
		t.Fatal(err)
	}
	if recipe, diags := dsl.Load(path, pcgd.Catalog(), nil); recipe != nil || !strings.Contains(diags.Error(), `stage "layout": cell 3 is named "strip"`) {
		t.Error(diags)
	}
}
