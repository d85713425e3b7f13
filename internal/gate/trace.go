package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// Trace is what every stage of one build did, in its rejected attempts too.
type Trace struct {
	Source digest.Digest
	SIMD   string
	Steps  []Step
	World  digest.Digest // zero if there is none
	Error  string        // why not
	Volume regions.Survey
	// Spending is all that Spend sets, beside Source and Error.
	Spending Spending
}

// Step is one run of one stage.
type Step struct {
	Seed  uint64 `json:",string"`
	Stage uint32
	// Resampled covers the inputs that the core brought to the stage's resolution.
	Resampled digest.Digest
	Outputs   []OutputDigest
	Ending    string // in words that follow "it"
	Reason    string // for a rejection or a failure
}

// Record builds a recipe's seed with no cache. A build that fails has a trace too.
func Record(ctx context.Context, recipe *stagegraph.Recipe, options engine.Options) (Trace, error) {
	r := newRecorder()
	trace := Trace{Source: recipe.Plan.SourceDigest(), SIMD: simd.Path()}
	if result, err := engine.Build(ctx, recipe, tapped(options, r.run)); err != nil {
		trace.Error = err.Error()
	} else {
		trace.World = result.World.Digests.World
		trace.Volume, _ = regions.Take(ctx, regions.Unedited(result.World)) // the volume's own checks report one that is not valid
	}
	trace.Steps = r.taken()
	return trace, ctx.Err()
}

type recorder struct {
	mu    sync.Mutex
	steps []Step
	grids map[uint32]field.Grid // of each stage's outputs
}

func newRecorder() *recorder { return &recorder{grids: map[uint32]field.Grid{}} }

func (r *recorder) taken() []Step {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.steps)
}

func (r *recorder) run(ctx context.Context, req *stage.Request, plugin stage.Runner) (stage.Result, error) {
	result, err := plugin.Run(ctx, req)
	if ctx.Err() != nil {
		return result, err // it was cut short, which says nothing about it
	}
	step := Step{Seed: req.Seed, Stage: req.ID, Ending: "finished"}
	switch {
	case errors.As(err, new(*stage.Rejection)):
		step.Ending, step.Reason = "rejected the seed", err.Error()
	case err != nil:
		step.Ending, step.Reason = "failed", err.Error()
	default:
		for _, o := range slices.Concat(req.Outputs, result.Records) {
			step.Outputs = append(step.Outputs, OutputDigest{o.Name, digest.Of(o.Data)})
		}
		slices.SortFunc(step.Outputs, func(a, b OutputDigest) int { return strings.Compare(a.Name, b.Name) })
	}
	resampled := digest.NewEncoder("gate/resampled")
	for _, in := range req.Inputs {
		r.mu.Lock()
		own := r.grids[in.Link.Stage]
		r.mu.Unlock()
		if in.Kind != field.KindRecords && in.Grid != own {
			resampled.Digest(digest.Of(in.Data))
		}
	}
	step.Resampled = resampled.Sum()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.grids[req.ID], r.steps = req.Window.Grid, append(r.steps, step)
	return result, err
}

func (t *Trace) step(seed uint64, id uint32) *Step {
	if i := slices.IndexFunc(t.Steps, func(s Step) bool { return s.Seed == seed && s.Stage == id }); i >= 0 {
		return &t.Steps[i]
	}
	return nil
}

func (s *Step) ending() string {
	if s.Reason == "" {
		return s.Ending
	}
	return fmt.Sprintf("%s (%s)", s.Ending, firstLine(s.Reason))
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// diverge finds the first stage that two builds of a seed disagree on, and says how. Attempts are
// walked in turn and stages in canonical order, so all that it read was the same in both. A stage
// that only one of them reached, by running ahead of a rejection, is no disagreement.
func diverge(plan *stagegraph.Plan, seed uint64, a, b *Trace) (*stagegraph.Stage, string) {
	for at := (stagegraph.Seeds{Initial: seed, Resolved: seed}); at.Retries <= plan.Retries; at = at.Next() {
		for i := range plan.Stages {
			s := &plan.Stages[i]
			switch p, q := a.step(at.Resolved, s.ID), b.step(at.Resolved, s.ID); {
			case p == nil || q == nil:
			case p.Resampled != q.Resampled:
				return s, "pcgd resampled its inputs differently, which is a fault in pcgd"
			case p.Ending != q.Ending:
				return s, fmt.Sprintf("from the same inputs, it %s in one build and %s in the other", p.ending(), q.ending())
			case !slices.Equal(p.Outputs, q.Outputs):
				var names []string
				for _, o := range p.Outputs {
					if !slices.Contains(q.Outputs, o) {
						names = append(names, fmt.Sprintf("%q", o.Name))
					}
				}
				return s, "from the same inputs, it wrote a different " + strings.Join(names, " and ")
			}
		}
	}
	return nil, ""
}
