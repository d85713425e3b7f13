// Package engine runs a plan on the runners, cache and buffers that it is handed. It
// schedules stages side by side, retries rejected seeds, and makes the world from their
// outputs. Nothing about how it schedules can change the result.
package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/buffers"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// MaxWorkers bounds Options.Workers.
const MaxWorkers = 256

// Plugin is a set of stages and what runs them.
type Plugin struct {
	stagegraph.Provider
	Runner stage.Runner
	// Code identifies the program behind Runner. It enters cache keys, and no digest.
	Code digest.Digest
}

// Catalog lists what some plugins provide.
func Catalog(plugins []Plugin) stagegraph.Catalog {
	catalog := make(stagegraph.Catalog, len(plugins))
	for i, p := range plugins {
		catalog[i] = p.Provider
	}
	return catalog
}

// Preparer is a Runner that takes time to start. Prepare is called as soon as it is known
// that one of its stages will run, and must not block.
type Preparer interface{ Prepare() }

// Buffers supplies the memory that rasters live in, aligned for any sample.
// Buffers that the finished world holds are never put back.
type Buffers interface {
	Get(size int) ([]byte, error)
	Put(buffer []byte)
}

// Cache keeps stage outputs between builds. It may forget anything, and reports no
// failure: whatever it cannot read back exactly is a miss.
type Cache interface {
	Size(key digest.Digest) (size int, ok bool)
	Read(ctx context.Context, key digest.Digest, into []byte) (ok bool)
	Write(ctx context.Context, key digest.Digest, data []byte)
}

// Options say how to build. Only Plugins is required.
type Options struct {
	Plugins     []Plugin
	Workers     int // 0 is one for each processor
	Buffers     Buffers
	Cache       Cache
	MemoryLimit int64 // in bytes; 0 is none
	Replay      *Replay
	// Progress is called from any goroutine, and must not block.
	Progress func(Progress)
	// Trace, if set, sees each output of each stage that runs or is read from the cache. It is called
	// from any goroutine, and must neither change the data nor keep it.
	Trace func(s *stagegraph.Stage, output stage.Named)
}

// Replay hands the engine the decisions of an earlier build, in place of searching again.
type Replay struct {
	Seeds  stagegraph.Seeds
	Layout []stagegraph.Decision
	// Range, if set, is used to quantise, so that one wrong sample spoils one tile and not all.
	Range *stagegraph.Range
}

// Progress says how far a stage that is running has come. It starts at 0 and ends at 1000.
type Progress struct {
	Stage    *stagegraph.Stage
	Retries  int
	Permille int
}

// Result is a world, and what making it took.
type Result struct {
	World      *world.World
	Stages     []StageReport // of the attempt that passed, in canonical order
	Rejections []Rejection
	Warnings   []string
	Tiling     time.Duration // quantising, cutting and digesting
}

// StageReport is one stage's share of a build.
type StageReport struct {
	Stage  *stagegraph.Stage
	Time   time.Duration
	Cached bool // it did not run: its outputs, or all that follow from them, were at hand
}

// Rejection is an attempt whose seed a stage refused.
type Rejection struct {
	Seed   uint64
	Stage  *stagegraph.Stage
	Reason string
	Sketch *stage.Sketch // valid, or nil
}

func (r Rejection) String() string {
	return fmt.Sprintf("%v rejected seed %d: %s", r.Stage, r.Seed, r.Reason)
}

// RejectedError is the failure of every attempt.
type RejectedError struct{ Attempts []Rejection }

func (e *RejectedError) Error() string {
	lines := []string{"no seed passed; try another seed, loosen the layout's rules, or raise recipe.retries"}
	for _, a := range e.Attempts {
		lines = append(lines, "  "+a.String())
	}
	return strings.Join(lines, "\n")
}

// StageError is the failure of one stage.
type StageError struct {
	Stage *stagegraph.Stage
	Err   error
}

func (e *StageError) Error() string {
	return fmt.Sprintf("%v (%v) failed: %v", e.Stage, e.Stage.Uses, e.Err)
}

// Unwrap returns Err.
func (e *StageError) Unwrap() error { return e.Err }

func newBuild(recipe *stagegraph.Recipe, options Options) (*build, error) {
	graph, err := recipe.Plan.Bind(Catalog(options.Plugins))
	if err != nil {
		return nil, err
	}
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0)
	}
	options.Workers = min(options.Workers, MaxWorkers)
	if options.Buffers == nil {
		options.Buffers = buffers.NewHeapPool()
	}
	b := &build{Options: options, recipe: recipe, graph: graph, isLayout: recipe.Plan.LayoutStages(), distrusted: map[digest.Digest]bool{}}
	return b, b.checkInputs()
}

// Build makes the world of a recipe. Once it returns, it has no goroutine left running.
func Build(ctx context.Context, recipe *stagegraph.Recipe, options Options) (*Result, error) {
	b, err := newBuild(recipe, options)
	if err != nil {
		return nil, err
	}
	defer b.background.Wait()
	seeds := stagegraph.Seeds{Initial: recipe.Seed, Resolved: recipe.Seed}
	if b.Replay != nil {
		seeds = b.Replay.Seeds
	}
	var rejections []Rejection
	for {
		result, err := b.attempt(ctx, seeds)
		var failed *StageError
		var rejected *stage.Rejection
		switch {
		case err == nil:
			result.Rejections = rejections
			return result, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errCacheMiss):
			continue // the entry is now distrusted, so this ends
		case !errors.As(err, &failed) || !errors.As(err, &rejected) || !failed.Stage.Decides:
			return nil, err
		}
		rejections = append(rejections, Rejection{seeds.Resolved, failed.Stage, rejected.Reason, rejected.Sketch})
		if seeds.Retries == recipe.Plan.Retries {
			return nil, &RejectedError{rejections}
		}
		seeds = seeds.Next()
	}
}

// build is what all attempts share.
type build struct {
	Options
	recipe     *stagegraph.Recipe
	graph      *stagegraph.Graph
	isLayout   map[uint32]bool
	distrusted map[digest.Digest]bool // stages whose cache entries proved damaged
	reserving  sync.Once              // by the first stage that runs
	background sync.WaitGroup
}

func (b *build) plugin(s *stagegraph.Stage) *Plugin {
	for i := range b.Plugins {
		if b.Plugins[i].Name == s.Uses.Plugin {
			return &b.Plugins[i]
		}
	}
	return nil // Bind has ruled this out
}

// checkInputs refuses assets and replayed records that are not the plan's.
func (b *build) checkInputs() error {
	decisions := 0
	for _, n := range b.graph.Nodes {
		for _, id := range n.Assets {
			if _, ok := b.recipe.Assets[id]; !ok {
				return fmt.Errorf("%v needs the file %v, which is not among the recipe's assets", n.Stage, id)
			}
		}
		if !n.Stage.Decides || b.Replay == nil {
			continue
		}
		for _, o := range n.Schema.Outputs {
			if err := checkRecords(b.Replay.records(stage.Link{Stage: n.Stage.ID, Output: o.Name}), o); err != nil {
				return fmt.Errorf("the layout to replay does not fit %v: %w", n.Stage, err)
			}
			decisions++
		}
	}
	if r := b.Replay; r != nil && (decisions != len(r.Layout) || !b.recipe.Plan.Reaches(r.Seeds) || r.Range != nil && r.Range.Min > r.Range.Max) {
		return errors.New("the seeds, layout or height range to replay are not of this plan")
	}
	return nil
}

func (r *Replay) records(link stage.Link) []byte {
	for _, d := range r.Layout {
		if d.Link == link {
			return d.Records
		}
	}
	return nil
}

func checkRecords(data []byte, o stage.Output) error {
	if data == nil {
		return fmt.Errorf("output %q is missing", o.Name)
	}
	table, err := field.ParseTable(data)
	if err == nil && table.Type != o.Port.RecordType {
		err = fmt.Errorf("it holds %.80q records where the schema declares %q", table.Type, o.Port.RecordType)
	}
	if err != nil {
		return fmt.Errorf("output %q: %w", o.Name, err)
	}
	return nil
}
