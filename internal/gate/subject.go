package gate

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// maxKeptBytes bounds the rasters that are kept for ablation, as does a quarter of the memory
// limit. A stage that does not fit is run again.
const maxKeptBytes = 1 << 30

const worldlessNote = "no seed has a world"

// subject is the one world that ablation, the replay and the network are tried on.
type subject struct {
	recipe *stagegraph.Recipe
	world  *world.World
	trace  Trace

	mu      sync.Mutex
	seed    uint64 // of the attempt that the rest is from
	room    int64
	kept    int64
	rasters map[uint32][]stage.Named // whole, or absent
	records map[uint32][]stage.Named
	samples map[uint32][]stage.Named // each stage's first raster and first records, small enough to draw
}

// needSubject builds the first seed that has a world. Without one, it settles the check and returns nil.
func (j *judge) needSubject(ctx context.Context, c *Check) (*subject, error) {
	if j.subject == nil && j.noSubject == nil {
		j.subject, j.noSubject = j.buildSubject(ctx)
		// Under Only, nothing may yet have looked for a seed that has a world.
		if errors.As(j.noSubject, new(*engine.RejectedError)) && j.rows == nil {
			if err := j.needRows(ctx); err != nil {
				return nil, err
			} else if !j.worldless {
				j.subject, j.noSubject = j.buildSubject(ctx)
			}
		}
	}
	var rejected *engine.RejectedError
	var failed *engine.StageError
	switch err := j.noSubject; {
	case err == nil || ctx.Err() != nil:
		return j.subject, ctx.Err()
	case j.worldless && j.hasFailed():
		c.skip(worldlessNote)
	case errors.As(err, &rejected):
		last := rejected.Attempts[len(rejected.Attempts)-1]
		j.fail(c, last.Stage, j.subjectSeed, "the seed has no world to check: %s", last.Reason)
	case errors.As(err, &failed):
		j.fail(c, failed.Stage, j.subjectSeed, "the seed has no world to check: %v", failed.Err)
	default:
		return nil, err
	}
	return nil, nil
}

func (j *judge) buildSubject(ctx context.Context) (*subject, error) {
	options, err := j.engine(ctx)
	if err != nil {
		return nil, err
	}
	s := &subject{recipe: j.withSeed(j.subjectSeed), rasters: map[uint32][]stage.Named{}, records: map[uint32][]stage.Named{}, samples: map[uint32][]stage.Named{}}
	if j.selected(ablationCheck) {
		if s.room = maxKeptBytes; options.MemoryLimit > 0 {
			s.room = min(s.room, options.MemoryLimit/4)
		}
	}
	r := newRecorder()
	result, err := engine.Build(ctx, s.recipe, tapped(options, func(ctx context.Context, req *stage.Request, plugin stage.Runner) (stage.Result, error) {
		result, err := r.run(ctx, req, plugin)
		if err == nil {
			s.keep(req, result, j.node(req.ID).Schema.Outputs[0].Name)
		}
		return result, err
	}))
	if err != nil {
		return nil, err
	}
	s.world, s.trace.Steps = result.World, r.taken()
	for _, ran := range result.Stages {
		entry := j.entry(ran.Stage.ID)
		entry.MS = ran.Time.Milliseconds()
		if step := s.trace.step(s.world.Seeds.Resolved, ran.Stage.ID); step != nil {
			entry.Outputs = step.Outputs
		}
	}
	if j.Pictures {
		j.drawStages(ctx, s)
	}
	return s, ctx.Err()
}

func (s *subject) keep(req *stage.Request, result stage.Result, first string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if req.Seed != s.seed {
		s.seed, s.kept = req.Seed, 0
		clear(s.rasters)
	}
	s.records[req.ID] = cloned(result.Records)
	s.samples[req.ID] = nil
	for _, some := range [][]stage.Named{req.Outputs, s.records[req.ID]} {
		if len(some) > 0 && some[0].Name == first {
			s.samples[req.ID] = slices.Insert(s.samples[req.ID], 0, thinned(some[0]))
		} else if len(some) > 0 {
			s.samples[req.ID] = append(s.samples[req.ID], thinned(some[0]))
		}
	}
	var size int64
	for _, o := range req.Outputs {
		size += int64(len(o.Data))
	}
	if s.kept+size <= s.room {
		s.kept, s.rasters[req.ID] = s.kept+size, cloned(req.Outputs)
	}
}

func cloned(outputs []stage.Named) []stage.Named {
	outputs = slices.Clone(outputs)
	for i := range outputs {
		outputs[i].Data = slices.Clone(outputs[i].Data)
	}
	return outputs
}

func named(outputs []stage.Named, name string) (field.Field, bool) {
	if i := slices.IndexFunc(outputs, func(o stage.Named) bool { return o.Name == name }); i >= 0 {
		return outputs[i].Field, true
	}
	return field.Field{}, false
}

// replay holds the layout as the subject decided it.
func (s *subject) replay() *engine.Replay {
	return &engine.Replay{Seeds: s.world.Seeds, Layout: slices.Clone(s.world.Layout)}
}
