package gate

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// StageDigest is what one stage wrote.
type StageDigest struct {
	ID      uint32         `json:"id"`
	Name    string         `json:"name"`
	Uses    string         `json:"uses"`
	Owner   string         `json:"owner"`
	Outputs []OutputDigest `json:"outputs"` // by name
}

// OutputDigest is the SHA-256 of an output's bytes.
type OutputDigest struct {
	Name   string        `json:"name"`
	Digest digest.Digest `json:"digest"`
}

// Fixture is the digests of one seed.
type Fixture struct {
	Seeds   stagegraph.Seeds
	Digests digest.Set
	Regions digest.Digest // their root; zero if there is no volume
	// Stages are those that ran for the resolved seed, in canonical order, so that the first of them
	// to differ between two fixtures had the same inputs in both.
	Stages []StageDigest
}

// Digests builds a recipe's seed with no cache, and hashes every output of every stage. If the build
// fails, the fixture has the stages that its last attempt finished.
func Digests(ctx context.Context, recipe *stagegraph.Recipe, options engine.Options) (Fixture, error) {
	var mu sync.Mutex
	var retries int
	outputs := map[uint32][]OutputDigest{}
	progress := options.Progress
	options.Cache = nil
	options.Progress = func(p engine.Progress) {
		mu.Lock()
		if p.Retries > retries {
			retries = p.Retries
			clear(outputs)
		}
		mu.Unlock()
		if progress != nil {
			progress(p)
		}
	}
	options.Trace = func(s *stagegraph.Stage, o stage.Named) {
		sum := digest.Of(o.Data)
		mu.Lock()
		defer mu.Unlock()
		outputs[s.ID] = append(outputs[s.ID], OutputDigest{o.Name, sum})
	}
	var f Fixture
	result, err := engine.Build(ctx, recipe, options)
	if err == nil {
		f.Seeds, f.Digests = result.World.Seeds, result.World.Digests
		var survey regions.Survey
		survey, err = regions.Take(ctx, regions.Unedited(result.World))
		f.Regions = survey.Root
	}
	for i := range recipe.Plan.Stages {
		if s := &recipe.Plan.Stages[i]; outputs[s.ID] != nil {
			f.Stages = append(f.Stages, stageDigest(s, outputs[s.ID]))
		}
	}
	return f, err
}

func stageDigest(s *stagegraph.Stage, outputs []OutputDigest) StageDigest {
	byName := slices.SortedFunc(slices.Values(outputs), func(a, b OutputDigest) int { return strings.Compare(a.Name, b.Name) })
	return StageDigest{ID: s.ID, Name: s.Name(), Uses: s.Uses.String(), Owner: s.Owner, Outputs: byName}
}
