package measure

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/buffers"
	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// Bounds on what a plugin can put in a row.
const (
	maxTextBytes = 1000
	maxWarnings  = 16
)

// Local is the Runner of this process. It builds one seed at a time, in the job's order,
// and is for one goroutine at a time.
type Local struct {
	options engine.Options
	scratch scratch
}

// NewLocal returns a Runner that builds with these options. It uses no stage cache: each
// seed is new, and would only push out what other builds want.
func NewLocal(options engine.Options) *Local {
	options.Cache, options.Replay = nil, nil
	if options.Buffers == nil {
		options.Buffers = buffers.NewHeapPool()
	}
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0)
	}
	return &Local{options: options}
}

// Run implements Runner.
func (l *Local) Run(ctx context.Context, job Job, yield func(Row) error) error {
	for _, seed := range job.Seeds {
		row, err := l.Seed(ctx, job, seed)
		if err != nil {
			return err
		}
		if err := yield(row); err != nil {
			return err
		}
	}
	return nil
}

// Seed measures one seed, whatever the job's are. An error is none of the seed's doing.
func (l *Local) Seed(ctx context.Context, job Job, seed uint64) (Row, error) {
	if err := job.Check(); err != nil {
		return Row{}, err
	}
	recipe := *job.Recipe
	recipe.Seed = seed
	options, lent := l.lend()
	defer lent.recall()
	start := time.Now()
	result, err := engine.Build(ctx, &recipe, options)
	row := Row{Cost: Cost{Millis: time.Since(start).Milliseconds(), MemoryBytes: lent.peak}}
	if err != nil {
		row.Outcome, err = l.failed(seed, err)
		return row, err
	}
	w := result.World
	row.Cost.MemoryBytes += 2 * int64(len(w.Codes.Values))
	row.Seeds, row.Digests, row.Rejections = w.Seeds, w.Digests, rejections(result.Rejections)
	for _, warning := range result.Warnings[:min(len(result.Warnings), maxWarnings)] {
		row.Warnings = append(row.Warnings, brief(warning))
	}
	if row.Land, err = l.scratch.ground(ctx, options.Workers, w); err != nil {
		return Row{}, err
	}
	if len(w.Layout) > 0 {
		row.Layout = layoutOf(w.Gameplay())
	}
	if row.Volume, err = walkRoutes(ctx, w); err != nil {
		return Row{}, err
	}
	if job.Thumbnail > 0 {
		if row.Thumbnail, err = thumbnail(ctx, w, preview.Options{Workers: options.Workers, Size: job.Thumbnail}); err != nil {
			return Row{}, err
		}
	}
	if job.Replay && row.Layout != nil {
		if row.Replay, err = l.replay(ctx, &recipe, &w.Manifest); err != nil {
			return Row{}, err
		}
	}
	if job.OnWorld != nil {
		err = job.OnWorld(row, w)
	}
	return row, err
}

// Check returns an error for a job that no Runner takes.
func (j Job) Check() error {
	if j.Thumbnail != 0 && (j.Thumbnail < preview.MinSize || j.Thumbnail > MaxThumbnail) {
		return fmt.Errorf("a thumbnail is %d to %d pixels across, not %d", preview.MinSize, MaxThumbnail, j.Thumbnail)
	}
	return nil
}

func (l *Local) lend() (engine.Options, *loans) {
	options, lent := l.options, &loans{from: l.options.Buffers, out: map[*byte][]byte{}}
	options.Buffers = lent
	return options, lent
}

// failed turns a build's error into an outcome, unless it would have met any seed.
func (l *Local) failed(seed uint64, err error) (Outcome, error) {
	o := Outcome{Seeds: stagegraph.Seeds{Initial: seed, Resolved: seed}}
	var rejected *engine.RejectedError
	var broken *engine.StageError
	switch {
	case errors.As(err, &rejected):
		o.Rejections = rejections(rejected.Attempts)
		last := o.Rejections[len(o.Rejections)-1]
		o.Seeds.Resolved, o.Seeds.Retries = last.Seed, len(o.Rejections)-1
		o.Failure = &Failure{Stage: last.Stage, Rejected: true, Reason: last.Reason}
	case errors.As(err, &broken):
		o.Failure = &Failure{Stage: broken.Stage.ID, Reason: brief(l.withoutPaths(broken.Err.Error()))}
	default:
		return Outcome{}, err
	}
	return o, nil
}

// withoutPaths takes out of a message where this machine keeps its plugins.
func (l *Local) withoutPaths(message string) string {
	for _, p := range l.options.Plugins {
		if process, ok := p.Runner.(*host.Plugin); ok {
			message = strings.Replace(message, " ("+process.Path+")", "", 1)
		}
	}
	return message
}

func rejections(attempts []engine.Rejection) (list []Rejection) {
	for _, a := range attempts {
		list = append(list, Rejection{a.Seed, a.Stage.ID, brief(a.Reason)})
	}
	return list
}

// brief bounds a text, and makes it one that JSON carries unchanged.
func brief(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), maxTextBytes)], "?")
}

func thumbnail(ctx context.Context, w *world.World, o preview.Options) ([]byte, error) {
	picture, err := preview.Draw(ctx, w, o)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = preview.WriteJPEG(&out, picture)
	return out.Bytes(), err
}

// replay builds a world as a client would, from its decisions.
func (l *Local) replay(ctx context.Context, recipe *stagegraph.Recipe, want *world.Manifest) (*Replay, error) {
	options, lent := l.lend()
	defer lent.recall()
	options.Replay = &engine.Replay{Seeds: want.Seeds, Layout: want.Layout, Range: &want.Range}
	result, err := engine.Build(ctx, recipe, options)
	if err != nil {
		o, err := l.failed(recipe.Seed, err)
		if err != nil {
			return nil, err
		}
		return &Replay{Stage: o.Failure.Stage, Reason: o.Failure.Reason}, nil
	}
	if layers := result.World.Digests.Differences(want.Digests); len(layers) > 0 {
		return &Replay{Reason: fmt.Sprintf("the replayed world differs in its %s digest", layers[0])}, nil
	}
	return &Replay{Identical: true}, nil
}
