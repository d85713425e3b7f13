package engine

import (
	"context"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/areas"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

func init() {
	areas.New = func(recipe *stagegraph.Recipe, options any) (areas.Maker, error) {
		return newAreaMaker(recipe, options.(Options))
	}
}

// areaMaker implements areas.Maker.
type areaMaker struct{ bound *build }

// UnstreamableError refuses a recipe that can only be built whole.
type UnstreamableError struct{ Obstacles []stagegraph.Obstacle }

func (e *UnstreamableError) Error() string {
	lines := []string{"the recipe does not stream:"}
	for _, o := range e.Obstacles {
		lines = append(lines, "  "+o.Message)
	}
	return strings.Join(lines, "\n")
}

func newAreaMaker(recipe *stagegraph.Recipe, options Options) (areas.Maker, error) {
	options.Cache, options.Replay = nil, nil
	b, err := newBuild(recipe, options)
	if err != nil {
		return nil, err
	}
	if found := b.graph.Obstacles(); len(found) > 0 {
		return nil, &UnstreamableError{found}
	}
	return &areaMaker{b}, nil
}

func (s *areaMaker) Graph() *stagegraph.Graph { return s.bound.graph }

func (s *areaMaker) attempt(ctx context.Context, area field.Grid) *attempt {
	b := &build{Options: s.bound.Options, recipe: s.bound.recipe, graph: s.bound.graph.Over(area), distrusted: map[digest.Digest]bool{}}
	return b.newAttempt(ctx, stagegraph.Seeds{Initial: b.recipe.Seed, Resolved: b.recipe.Seed})
}

func (s *areaMaker) Cost(area field.Grid) (samples, bytes int64) {
	a := s.attempt(context.Background(), area)
	for _, n := range a.graph.Nodes {
		samples += int64(n.Window.Cols) * int64(n.Window.Rows)
	}
	_, bytes = a.play()
	return samples, bytes
}

func (s *areaMaker) Run(ctx context.Context, area field.Grid, use func(outputs []stage.Named) error) error {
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
