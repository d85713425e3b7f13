package studio

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/internal/layoutjson"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// Beside the newest world and the last good one, a few earlier ones stay for a page that is still loading them.
const (
	MaxEarlierWorlds = 8
	MaxEarlierBytes  = 64 << 20
)

// view is a world, and how to get any stage's part in it. Nobody changes it once it is up.
type view struct {
	*world.World
	job       job
	revision  string
	info      *World
	scatter   []byte
	instances []records.Instance
	materials map[int64]records.Material
	snapshot  func() (*world.Snapshot, error) // as it was built
	moment    func(r *http.Request) (*moment, error)
}

func newRunID() string { return strings.ToLower(rand.Text()[:8]) }

// newView lists no stages.
func newView(w *world.World, j job, revision string) (*view, error) {
	plan, err := edit.NewBase(&w.Manifest, w).Plan(context.Background())
	if err != nil {
		return nil, err
	}
	v := &view{World: w, job: j, revision: revision, instances: recordsOf[records.Instance](w), materials: map[int64]records.Material{}}
	v.snapshot = sync.OnceValues(func() (*world.Snapshot, error) { return w.Snapshot(context.Background(), nil) })
	built := sync.OnceValues(func() (*moment, error) {
		ground, err := v.snapshot()
		if err != nil {
			return nil, err
		}
		f := plan.Over(ground, nil)
		return &moment{ground: ground, field: f, pages: meshing.Alone(f), squares: resurvey(nil, f, w.Codes.Grid, 0, samplesUnder(w.Codes.Grid))}, nil
	})
	v.moment = func(*http.Request) (*moment, error) { return built() }
	_, wet := v.water()
	v.info = &World{
		Preview: max(w.Plan.Domain.Preview, 1), Note: j.note, Grid: gridjson.InfoOf(w.Plan.Domain, w.Range), Seed: w.Seeds, Digests: w.Digests,
		Owners: append([]string{}, w.Plan.Owners...), Stages: []Stage{}, Materials: []Material{}, Water: wet, Layout: layoutjson.Of(&w.Manifest),
		Volume: len(plan.Operators()) > 0, Ways: waysOf(plan),
	}
	for _, m := range recordsOf[records.Material](w) {
		v.materials[m.ID] = m
		v.info.Materials = append(v.info.Materials, Material{m.ID, m.Name, fmt.Sprintf("#%06x", m.Colour&0xFFFFFF)})
	}
	v.scatter, v.info.Instances = appendInstances(nil, v.instances), len(v.instances)
	return v, nil
}

// recordsOf gathers the rows of one type from all of a world's outputs.
func recordsOf[T field.Record](w *world.World) (all []T) {
	for _, f := range w.Fields {
		if f.Kind != field.KindRecords {
			continue
		}
		var rows []T
		if table, err := field.ParseTable(f.Data); err == nil && table.Unpack(&rows) == nil {
			all = append(all, rows...)
		}
	}
	return all
}

// describeStages lists the whole plan, so that a stage that nothing reads yet can be looked at too.
func (v *view) describeStages(reports []engine.StageReport) error {
	schemas, err := schemasOf(v.Plan, v.job.options.Plugins)
	if err != nil {
		return err
	}
	for i := range v.Plan.Stages {
		s := &v.Plan.Stages[i]
		node := Stage{ID: s.ID, Name: s.Name(), Uses: s.Uses.String(), Owner: s.Owner, Inputs: []Input{}}
		if at := slices.IndexFunc(reports, func(r engine.StageReport) bool { return r.Stage.ID == s.ID }); at >= 0 {
			node.MS, node.Cached = reports[at].Time.Milliseconds(), reports[at].Cached
		}
		edges := s.Edges()
		for _, e := range edges {
			node.Inputs = append(node.Inputs, Input{e.Param, e.Link.Stage, e.Link.Output})
		}
		for _, o := range schemas[s.ID].Outputs {
			kind := o.Port.Kind
			out := Output{Name: o.Name, Kind: kind.String(), Ground: kind == field.KindHeight && !preview.IsAmount(o.Name)}
			if link, ok := replaced(schemas[s.ID], edges, o.Name); ok && (kind == field.KindHeight || kind == field.KindMask) {
				out.Changes, out.before = schemas[link.Stage].Output(link.Output).Port.Kind == kind, link
			}
			if node.Outputs = append(node.Outputs, out); s.Disabled {
				break // it passes on its main input, and has no other output
			}
		}
		v.info.Stages = append(v.info.Stages, node)
	}
	return nil
}

func (v *view) water() (field.Raster[int32], bool) {
	i := slices.IndexFunc(v.Outputs, func(o world.Output) bool { return o.Name == "water" && o.Kind == field.KindHeight })
	if i < 0 {
		return field.Raster[int32]{}, false
	}
	return field.View[int32](v.Fields[i]), true
}

func (v *view) groundBinding() stagegraph.Binding {
	return v.Plan.Outputs[slices.IndexFunc(v.Plan.Outputs, func(b stagegraph.Binding) bool { return b.Name == stagegraph.HeightOutput })]
}

// bytes counts the codes, the snapshot's heights, the other outputs, and the files that building it again takes.
func (v *view) bytes() int64 {
	total := 6*int64(v.Codes.Len()) + 6*int64(len(v.scatter)) // an instance is five times its packed size
	for _, f := range v.Fields {
		total += int64(len(f.Data))
	}
	for _, asset := range v.job.recipe.Assets {
		total += int64(len(asset))
	}
	return total
}

// keep adds the newest world, and drops the earlier ones that do not fit. The caller holds mu.
func (s *studio) keep(newest *view) {
	kept, total := []*view{newest}, int64(0)
	for _, v := range slices.Backward(s.worlds) {
		if v == s.good {
			kept = append(kept, v)
		} else if size := v.bytes(); len(kept) <= MaxEarlierWorlds && total+size <= MaxEarlierBytes {
			kept, total = append(kept, v), total+size
		}
	}
	slices.Reverse(kept)
	s.worlds = kept
}
