package client

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

var builtIn = sync.OnceValue(pcgd.Plugins)

func (j *joining) plugins() []engine.Plugin {
	if j.options.Engine.Plugins == nil {
		return builtIn()
	}
	return j.options.Engine.Plugins
}

func (j *joining) workers() int {
	if n := j.options.Engine.Workers; n > 0 {
		return min(n, engine.MaxWorkers)
	}
	return runtime.GOMAXPROCS(0)
}

// bind returns the work of generating the world, or nil if it is to be downloaded.
func (j *joining) bind(ctx context.Context) (*stagegraph.Graph, error) {
	plan := j.want.Plan
	if j.options.Download || plan.Hidden() {
		return nil, nil
	}
	if j.options.Equip != nil {
		equipped, err := j.options.Equip(ctx, plan)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		} else if err != nil {
			return nil, refuse(checkRecipe, "%w", err)
		}
		j.options.Engine.Plugins, j.options.Engine.Buffers = equipped.Plugins, equipped.Buffers
	}
	catalog := engine.Catalog(j.plugins())
	for i := range plan.Stages {
		s := &plan.Stages[i]
		switch lack := lacks(catalog, s); {
		case lack == "":
		case j.link.descriptor.GetPolicy().GetDownloadIfLacking():
			j.note("downloading the world, since " + lack)
			return nil, nil
		default:
			return nil, refuse(checkRecipe, "%s; install the release and the plugins that the server has", lack).blame(s)
		}
	}
	graph, err := plan.Bind(catalog)
	if err != nil {
		refusal := refuse(checkRecipe, "the server's plan cannot be run: %w", err)
		if s := named(plan, err.Error()); s != nil {
			refusal = refusal.blame(s)
		}
		return nil, refusal
	}
	return graph, nil
}

// named returns the stage that a message starts with, or nil.
func named(plan *stagegraph.Plan, message string) *stagegraph.Stage {
	for i := range plan.Stages {
		if name := plan.Stages[i].String(); strings.HasPrefix(message, name+":") || strings.HasPrefix(message, name+" ") {
			return &plan.Stages[i]
		}
	}
	return nil
}

// lacks says what a stage needs that a catalog does not have, if anything.
func lacks(catalog stagegraph.Catalog, s *stagegraph.Stage) string {
	_, provider, _, err := catalog.Find(s.Uses.String())
	if err != nil && s.Outside != (stagegraph.Identity{}) {
		return fmt.Sprintf("%v uses %v of %v, which this client lacks", s, s.Uses, s.Outside)
	} else if err != nil {
		return fmt.Sprintf("%v uses %v, which this client lacks", s, s.Uses)
	}
	var here stagegraph.Identity
	if provider.Outside {
		here = stagegraph.Identity{Name: provider.Description.Name, Version: provider.Description.Version}
	}
	if here != s.Outside {
		return fmt.Sprintf("%v uses %v of %v, and this client has %v", s, s.Uses, s.Outside, here)
	}
	return ""
}

func (j *joining) generate(ctx context.Context, graph *stagegraph.Graph) error {
	if err := j.enter(ctx, matchv1.Stage_STAGE_GENERATING, Generating); err != nil {
		return err
	}
	if err := j.gatherAssets(ctx, graph); err != nil {
		return err
	}
	options := j.options.Engine
	options.Plugins, options.MemoryLimit, options.Trace = j.plugins(), j.memoryLimit(), j.trace.Record
	options.Replay = &engine.Replay{Seeds: j.want.Seeds, Layout: j.want.Layout, Range: &j.want.Range}
	options.Progress = j.tally(graph)
	result, err := engine.Build(ctx, &stagegraph.Recipe{Name: j.want.Name, Plan: j.want.Plan, Assets: j.assets}, options)
	j.lap("generate")
	var failed *engine.StageError
	var short *engine.MemoryError
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.As(err, &short):
		return refuse(checkMemory, "generating the match's world needs about %d MiB of memory, and this client may use %d MiB; download it instead", short.Need>>20, short.Limit>>20)
	case errors.As(err, &failed):
		return refuse(checkRecipe, "%w", err).blame(failed.Stage)
	case err != nil:
		return refuse(checkRecipe, "the server's plan cannot be run: %w", err)
	}
	return j.start(result.World)
}

// tally sums the stages' progress.
func (j *joining) tally(graph *stagegraph.Graph) func(engine.Progress) {
	var mu sync.Mutex
	each, done, total := map[uint32]int{}, 0, 0
	for _, n := range graph.Nodes {
		if !n.Stage.Decides {
			total += 1000
		}
	}
	return func(p engine.Progress) {
		if also := j.options.Engine.Progress; also != nil {
			also(p)
		}
		mu.Lock()
		defer mu.Unlock()
		done, each[p.Stage.ID] = done+p.Permille-each[p.Stage.ID], p.Permille
		j.progress(Generating, min(done, total), total)
	}
}
