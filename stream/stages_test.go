package stream_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

const standIns = `
stage "any_height" {
  uses       = "macro/noise@1"
  id         = 90001
  owner      = %[1]q
  wavelength = 150
  octaves    = 3
}
stage "any_mask" {
  uses       = "macro/mask_noise@1"
  id         = 90002
  owner      = %[1]q
  wavelength = 60
}`

// alone returns a recipe for each local stage in a file that the command's tests keep whole. Its
// outputs are that stage's, and noise stands in for whatever it reads from a global one.
func alone(t *testing.T, dir, name string) map[*stagegraph.Stage]*stagegraph.Recipe {
	path := filepath.Join(dir, name)
	text := string(must(os.ReadFile(path))(t))
	if strings.HasPrefix(name, "import") { // those are global, and read files that another test writes
		return nil
	}
	original := load(t, path)
	if slices.ContainsFunc(original.Plan.Stages, func(s stagegraph.Stage) bool { return s.Decides }) {
		return nil
	}
	schemaOf := func(s *stagegraph.Stage) *stage.Schema {
		_, _, schema, err := pcgd.Catalog().Find(s.Uses.String())
		ok(t, err)
		return must(schema.For(s.Args))(t)
	}
	for _, s := range original.Plan.Stages {
		for _, o := range schemaOf(&s).Outputs {
			standIn := map[field.Kind]string{field.KindHeight: "stage.any_height.height", field.KindMask: "stage.any_mask.mask"}[o.Port.Kind]
			if schemaOf(&s).Reach.Extent == stage.Global && standIn != "" {
				text = regexp.MustCompile(`stage\.`+s.Label+`\.`+o.Name+`\b`).ReplaceAllString(text, standIn)
			}
		}
	}
	path = filepath.Join(dir, "local-"+name)
	ok(t, os.WriteFile(path, fmt.Appendf([]byte(text), standIns, original.Plan.Owners[0]), 0o600))
	recipe, all := load(t, path), map[*stagegraph.Stage]*stagegraph.Recipe{}
	for _, s := range original.Plan.Stages {
		if schemaOf(&s).Reach.Extent == stage.Global || s.Disabled {
			continue
		}
		all[&s] = changed(recipe, func(p *stagegraph.Plan) {
			p.Domain.Range = &stagegraph.Range{Min: -1_000_000, Max: 1_000_000}
			p.Outputs = []stagegraph.Binding{{Name: "height", Link: stage.Link{Stage: 90001, Output: "height"}}}
			for _, o := range schemaOf(&s).Outputs {
				if slices.Contains([]string{"", records.Instance{}.RecordType(), records.Material{}.RecordType()}, o.Port.RecordType) {
					p.Outputs = append(p.Outputs, stagegraph.Binding{Name: "own_" + o.Name, Link: stage.Link{Stage: s.ID, Output: o.Name}})
				}
			}
			slices.SortFunc(p.Outputs, func(a, b stagegraph.Binding) int { return strings.Compare(a.Name, b.Name) })
		})
	}
	return all
}

// readsDomain reports whether a stage is tied to the recipe's own domain, which a stream keeps where it is.
func readsDomain(p *stagegraph.Plan, s *stagegraph.Stage) bool {
	return s.Uses.Type == "offsets" || s.Uses.Type == "mask_distance" && s.Args.Get("mask") == nil ||
		slices.ContainsFunc(s.Edges(), func(e stagegraph.Edge) bool { return readsDomain(p, p.Stage(e.Link.Stage)) })
}

func TestEveryLocalStageStreamsAsItBuilds(t *testing.T) {
	t.Parallel()
	dir, covered := t.TempDir(), map[string]bool{}
	ok(t, os.CopyFS(dir, os.DirFS("../cmd/pcgd/testdata/matrix")))
	ok(t, os.WriteFile(filepath.Join(dir, "hand.pcgoffsets"), must(os.ReadFile("../internal/offsets/testdata/v1.pcgoffsets"))(t), 0o600))
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*.hcl")))(t) {
		for s, recipe := range alone(t, dir, filepath.Base(path)) {
			if len(must(recipe.Plan.Bind(pcgd.Catalog()))(t).Obstacles()) > 0 {
				continue // it reads records or labels that have no stand-in
			}
			tied := readsDomain(recipe.Plan, recipe.Plan.Stage(s.ID))
			covered[s.Uses.String()] = covered[s.Uses.String()] || !tied || s.Uses.Type == "offsets"
			t.Run(filepath.Base(path)+"/"+s.Label, func(t *testing.T) {
				t.Parallel()
				if tied {
					auditAtHome(t, recipe)
					return
				}
				audit(t, changed(recipe, func(p *stagegraph.Plan) { p.Domain.Tile, p.Domain.X, p.Domain.Z = 16, 0, 0 }), true)
				auditRoughness(t, changed(recipe, func(p *stagegraph.Plan) { p.Domain.Tile = 40 }))
				// Tiles that are no multiple of the step, on a lattice that misses the origin.
				audit(t, changed(recipe, func(p *stagegraph.Plan) {
					p.Domain.Tile, p.Domain.X, p.Domain.Z, p.Stage(s.ID).Step = 13, p.Domain.X+7, p.Domain.Z-3001, 4
				}), false)
			})
		}
	}
	for _, provider := range pcgd.Catalog() {
		for _, schema := range provider.Description.Schemas {
			if uses := fmt.Sprintf("%s/%s@%d", provider.Name, schema.Name, schema.Version); schema.Reach.Extent != stage.Global && !schema.Decides && !covered[uses] {
				t.Errorf("%s is not audited; use it in a recipe of cmd/pcgd/testdata/matrix that has no layout", uses)
			}
		}
	}
}

// audit compares tiles made one at a time: about the origin, among the recipe's own shapes, and in two far corners.
func audit(t *testing.T, recipe *stagegraph.Recipe, toTheLimit bool) {
	s := open(t, recipe, stream.Options{})
	first, last := s.Bounds()
	inset := 1 // a tile that straddles the limit cannot be built
	if toTheLimit {
		inset = 0
	}
	for _, corner := range []world.TileCoord{at(-1, -1), at(3, 2), at(first.X+inset, last.Z-1-inset), at(last.X-1-inset, first.Z+inset)} {
		whole := builtWhole(t, recipe, corner, 2)
		for _, c := range []world.TileCoord{corner, at(corner.X+1, corner.Z+1)} {
			if err := differs(must(s.Tile(t.Context(), c))(t), whole); err != nil {
				t.Errorf("with tiles of %d, %v", recipe.Plan.Domain.Tile, err)
			}
		}
	}
}

// auditRoughness looks for an overflow, which a build of the same place would share: it leaves steps that no tile near home has.
func auditRoughness(t *testing.T, recipe *stagegraph.Recipe) {
	s := open(t, recipe, stream.Options{})
	steepest := func(coords ...world.TileCoord) map[string]int64 {
		steps := map[string]int64{}
		for _, tile := range must(s.Tiles(t.Context(), coords...))(t) {
			for _, o := range tile.Outputs {
				switch o.Kind {
				case field.KindHeight:
					steps[o.Name] = max(steps[o.Name], largestStep(field.View[int32](o.Field)))
				case field.KindMask:
					steps[o.Name] = max(steps[o.Name], largestStep(field.View[uint16](o.Field)))
				default:
				}
			}
		}
		return steps
	}
	first, last := s.Bounds()
	near := steepest(square(at(0, 0), 4)...)
	for name, step := range steepest(first, last, at(first.X, 1), at(1, last.Z)) {
		if step > 3*near[name]+2 {
			t.Errorf("%s has a step of %d at the limit, and of %d near home", name, step, near[name])
		}
	}
}

func largestStep[T field.Element](r field.Raster[T]) (largest int64) {
	for i, v := range r.Values[:r.Len()-r.Cols] {
		if i%r.Cols < r.Cols-1 {
			east, south := int64(r.Values[i+1])-int64(v), int64(r.Values[i+r.Cols])-int64(v)
			largest = max(largest, east, -east, south, -south)
		}
	}
	return largest
}

// auditAtHome compares with the recipe's own world, and checks that the stage runs beyond it.
func auditAtHome(t *testing.T, recipe *stagegraph.Recipe) {
	recipe = changed(recipe, func(p *stagegraph.Plan) { p.Domain.Tile = 4 })
	s, whole := open(t, recipe, stream.Options{}), must(pcgd.Build(t.Context(), recipe))(t)
	d := recipe.Plan.Domain
	for _, c := range []world.TileCoord{{}, at(1, 1), at((d.Cols-1)/4-1, (d.Rows-1)/4-1)} {
		ok(t, differs(must(s.Tile(t.Context(), c))(t), whole))
	}
	first, last := s.Bounds()
	must(s.Tiles(t.Context(), first, last, at(-1, 0), at(first.X, 0), at(0, last.Z)))(t)
}
