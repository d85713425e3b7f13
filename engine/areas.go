package engine

import (
	"context"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// Areas makes a recipe's outputs on any area of its lattice. Any goroutine may use it.
type Areas struct{ bound *build }

// UnstreamableError refuses a recipe that can only be built whole.
type UnstreamableError struct{ Obstacles []stagegraph.Obstacle }

func (e *UnstreamableError) Error() string {
	lines := []string{"the recipe does not stream:"}
	for _, o := range e.Obstacles {
		lines = append(lines, "  "+o.Message)
	}
	return strings.Join(lines, "\n")
}

// NewAreas binds a recipe once. Workers and MemoryLimit apply to each run, and Cache and Replay are not used.
func NewAreas(recipe *stagegraph.Recipe, options Options) (*Areas, error) {
	options.Cache, options.Replay = nil, nil
	b, err := newBuild(recipe, options)
	if err != nil {
		return nil, err
	}
	if found := b.graph.Obstacles(); len(found) > 0 {
		return nil, &UnstreamableError{found}
	}
	return &Areas{b}, nil
}

// Graph returns the work, as it is laid over the recipe's own domain.
func (s *Areas) Graph() *stagegraph.Graph { return s.bound.graph }

func (s *Areas) attempt(ctx context.Context, area field.Grid) *attempt {
	b := &build{Options: s.bound.Options, recipe: s.bound.recipe, graph: s.bound.graph.Over(area), distrusted: map[digest.Digest]bool{}}
	return b.newAttempt(ctx, stagegraph.Seeds{Initial: b.recipe.Seed, Resolved: b.recipe.Seed})
}

// Cost returns how many samples the stages write for an area, halos included, and the most memory that one worker takes.
func (s *Areas) Cost(area field.Grid) (samples, bytes int64) {
	a := s.attempt(context.Background(), area)
	for _, n := range a.graph.Nodes {
		samples += int64(n.Window.Cols) * int64(n.Window.Rows)
	}
	_, bytes = a.play()
	return samples, bytes
}

// Run calls use with the graph's outputs, which it must neither change nor keep. The ground lies on the
// area, and each other raster on the samples of its stage that cover it. No goroutine outlives the call.
func (s *Areas) Run(ctx context.Context, area field.Grid, use func(outputs []stage.Named) error) error {
	a := s.attempt(ctx, area)
	defer a.background.Wait()
	defer a.freeAll()
	if err := a.checkMemory(); err != nil {
		return err
	}
	if err := newScheduler(a).run(ctx); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	}
	outputs := make([]stage.Named, len(a.kept))
	for i, b := range a.graph.Outputs {
		outputs[i] = stage.Named{Name: b.Name, Field: a.kept[i].Field}
	}
	return use(outputs)
}
