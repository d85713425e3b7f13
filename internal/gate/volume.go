package gate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const (
	noVolumeNote = "the recipe has no volume"
	// focusReach is how many regions from the window's middle the bricks and meshes are checked, which is 128 m.
	focusReach = 8
	insideSize = 640 // pixels across
)

// cave is the subject's volume.
type cave struct {
	state *edit.State
	seed  uint64
	// focus covers the regions that are checked.
	focus   volume.Box
	regions []volume.Coord
}

// field has no bricks yet.
func (v *cave) field(ctx context.Context) (*volume.Field, error) {
	return regions.FieldOver(ctx, v.state, regions.Under(v.state.Base().Manifest(), regions.Widened(v.focus, volume.RegionSide)))
}

// volumeStage writes the world's operators. It is nil if there are none.
func (j *judge) volumeStage() *stagegraph.Stage {
	if i := slices.IndexFunc(j.graph.Outputs, func(b stagegraph.Binding) bool { return b.Name == stagegraph.VolumeOutput }); i >= 0 {
		link := j.graph.Outputs[i].Link
		if n := j.node(link.Stage); n != nil && slices.ContainsFunc(n.Schema.Outputs, func(p stage.Output) bool { return p.Name == link.Output && p.Port.Kind == field.KindRecords }) {
			return n.Stage
		}
	}
	return nil
}

// needCave is as needSubject.
func (j *judge) needCave(ctx context.Context, c *Check) (*cave, error) {
	if j.volumeStage() == nil {
		c.skip(noVolumeNote)
		return nil, nil
	} else if j.cave != nil {
		return j.cave, nil
	}
	s, err := j.needSubject(ctx, c)
	if s == nil {
		return nil, err
	}
	v := &cave{state: regions.Unedited(s.world), seed: s.recipe.Seed}
	survey, err := regions.Take(ctx, v.state)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		j.fail(c, j.volumeStage(), v.seed, "%v", err)
		return nil, nil
	}
	plan, _ := v.state.Base().Plan(ctx) // the survey has read it
	window, _ := plan.Window()
	v.focus = regions.Extent(&s.world.Manifest)
	x, z, reach := (window.Min.X+window.Max.X)/2, (window.Min.Z+window.Max.Z)/2, int64(focusReach*volume.RegionSide)
	if r := survey.Regions; len(r) > 0 && !slices.ContainsFunc(r, func(c volume.Coord) bool {
		return max(c.X*volume.RegionSide-x, x-c.X*volume.RegionSide, c.Z*volume.RegionSide-z, z-c.Z*volume.RegionSide) < reach
	}) {
		x, z = r[0].X*volume.RegionSide, r[0].Z*volume.RegionSide // the operators lie far apart, or the window is beside them
	}
	v.focus.Min.X, v.focus.Max.X = max(v.focus.Min.X, x-reach), min(v.focus.Max.X, x+reach)
	v.focus.Min.Z, v.focus.Max.Z = max(v.focus.Min.Z, z-reach), min(v.focus.Max.Z, z+reach)
	if v.regions, err = regions.Of(ctx, v.state, v.focus); err != nil {
		return nil, err
	}
	j.cave, j.report.Volume = v, &Volume{Seed: v.seed, Operators: len(plan.Operators()), Regions: survey.Count, Root: survey.Root}
	if j.Pictures {
		j.drawInside(ctx, s.world)
	}
	return v, ctx.Err()
}

// drawInside stands on the first route. A volume without one has no picture.
func (j *judge) drawInside(ctx context.Context, w *world.World) {
	eye := &preview.Eye{OnRoute: true, Distance: 20, Height: 1.7}
	var encoded bytes.Buffer
	if picture, err := preview.Draw(ctx, w, preview.Options{Workers: j.Workers, Size: insideSize, Eye: eye, NoLayout: true}); err == nil && preview.WriteJPEG(&encoded, picture) == nil {
		j.report.Volume.Inside = encoded.Bytes()
	}
}

func (j *judge) checkRoutes(ctx context.Context, c *Check) error {
	if j.volumeStage() == nil {
		c.skip(noVolumeNote)
		return nil
	}
	if err := j.needRows(ctx); err != nil {
		return err
	} else if j.worldless {
		j.skipWorldless(c)
		return nil
	}
	rows, routes := j.rowsWhere(func(row measure.Row) bool { return row.Volume != nil }), 0
	if len(rows) < len(j.built()) {
		return errors.New("a worker did not walk the routes; run the same release of pcgd on each")
	}
	for _, row := range rows {
		routes += row.Volume.Routes
	}
	blocked := slices.DeleteFunc(slices.Clone(rows), func(row measure.Row) bool { return row.Volume.Blocked == nil })
	for i, row := range blocked {
		if b := row.Volume.Blocked; slices.ContainsFunc(blocked[:i], func(r measure.Row) bool { return r.Volume.Blocked.Stage == b.Stage }) {
			j.failSeed(row.Seeds.Initial)
		} else if s := j.recipe.Plan.Stage(b.Stage); s != nil {
			j.fail(c, s, row.Seeds.Initial, "%s", b.Reason)
		} else {
			j.fail(c, j.volumeStage(), row.Seeds.Initial, "%s", b.Reason)
		}
	}
	switch {
	case len(blocked) > 0:
		c.Summary = fmt.Sprintf("a walker is stopped on %d of %s", len(blocked), plural.Count(len(rows), "seed"))
	case routes == 0:
		c.skip("the volume has no route")
	default:
		c.Summary = fmt.Sprintf("a capsule walked %s on %s", plural.Count(routes, "route"), plural.Count(len(rows), "seed"))
	}
	return nil
}

func (j *judge) checkVolumeTime(ctx context.Context, c *Check) error {
	if j.volumeStage() != nil && j.Rules.MaxVolumeSeconds == 0 {
		c.skip("none is set")
		return nil
	}
	v, err := j.needCave(ctx, c)
	if v == nil {
		return err
	}
	began := time.Now()
	_, pages, err := j.meshPages(ctx, v, nil)
	if err != nil {
		return j.cannotMesh(ctx, c, v, err)
	}
	seconds, limit := time.Since(began).Seconds(), ratio(j.Rules.MaxVolumeSeconds)
	if c.Summary = fmt.Sprintf("evaluating and meshing %s took %.3f s; max_volume_seconds is %g", plural.Count(pages, "page"), seconds, limit); seconds > limit {
		j.fail(c, j.volumeStage(), v.seed, "evaluating and meshing the volume took %.3f s, above max_volume_seconds = %g; use fewer operators, or fewer octaves", seconds, limit)
	}
	return nil
}

// firstOtherRegion finds where two builds of one world evaluate differently.
func firstOtherRegion(a, b regions.Survey) string {
	for i := range min(len(a.Digests), len(b.Digests)) {
		if a.Regions[i] != b.Regions[i] || a.Digests[i] != b.Digests[i] {
			return regions.Name(a.Regions[i])
		}
	}
	return "the list of regions"
}
