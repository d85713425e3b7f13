package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// attempt is the work for one seed.
type attempt struct {
	*build
	seeds  stagegraph.Seeds
	jobs   map[uint32]*job
	tasks  []*task // in the order that one worker would run them
	values []*value
	kept   []*value // for each of the graph's outputs
	layout []*value // every output of every deciding stage
}

// source says where a stage's outputs come from.
type source uint8

const (
	skipped  source = iota // nothing that runs needs them
	computed               // by running it
	cached
	replayed
)

// job is a node's part in an attempt.
type job struct {
	*stagegraph.Node
	key      digest.Digest
	depth    int // stages in the longest chain before it
	source   source
	needed   bool
	wanted   []string // the outputs that something reads
	task     *task
	reduced  []*value // coarser copies of its outputs that the cache has
	warnings []string
	time     time.Duration
}

// task is one unit of scheduling: getting a stage's outputs, or resampling one of them.
type task struct {
	job     *job
	inputs  []*value
	after   []*task
	outputs []*value
	scratch int64
	run     func(ctx context.Context, t *task) error
	store   bool // its outputs go into the cache
	started bool
	done    bool
}

// value is an output on one grid. Only its producer writes it.
type value struct {
	field.Field
	link     stage.Link
	producer *task
	readers  int // tasks yet to finish with it, and the world
	copies   []*value
	isCopy   bool
}

// size is the bytes of a raster, and 0 for records, which are not pooled.
func (v *value) size() int64 { return int64(v.Grid.Cols) * int64(v.Grid.Rows) * int64(v.Kind.Size()) }

// newAttempt lays out the tasks for a seed. The caller calls freeAll once any has run.
func (b *build) newAttempt(ctx context.Context, seeds stagegraph.Seeds) *attempt {
	a := &attempt{build: b, seeds: seeds, jobs: map[uint32]*job{}}
	for i := range b.graph.Nodes {
		j := &job{Node: &b.graph.Nodes[i]}
		if b.Cache != nil {
			j.key = a.key(j)
		}
		for _, in := range j.Inputs {
			j.depth = max(j.depth, a.jobs[in.Link.Stage].depth+1)
		}
		a.jobs[j.Stage.ID] = j
	}
	a.chooseSources(ctx)
	a.layTasks()
	return a
}

func (a *attempt) freeAll() {
	for _, v := range a.values {
		a.free(v)
	}
}

func (b *build) attempt(ctx context.Context, seeds stagegraph.Seeds) (*Result, error) {
	a := b.newAttempt(ctx, seeds)
	defer a.freeAll()
	if err := a.checkMemory(); err != nil {
		return nil, err
	}
	for _, t := range a.tasks {
		if p, ok := a.plugin(t.job.Stage).Runner.(Preparer); ok && t.job.source == computed {
			p.Prepare()
		}
	}
	s := newScheduler(a)
	// The last cache writes go on while the world is made.
	defer s.awaitWrites()
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	result, err := a.finish(ctx)
	if err != nil {
		return nil, err
	}
	s.awaitWrites()
	for i, b := range a.graph.Outputs {
		if b.Name != stagegraph.HeightOutput {
			a.kept[i].Data = nil // the world has it now
		}
	}
	return result, nil
}

// chooseSources works back from the outputs, stopping wherever the cache has what is wanted.
func (a *attempt) chooseSources(ctx context.Context) {
	want := func(link stage.Link) {
		j := a.jobs[link.Stage]
		if j.needed = true; !slices.Contains(j.wanted, link.Output) {
			j.wanted = append(j.wanted, link.Output)
		}
	}
	for _, b := range a.graph.Outputs {
		want(b.Link)
	}
	for _, n := range slices.Backward(a.graph.Nodes) {
		j := a.jobs[n.Stage.ID]
		for _, link := range decisions(j.Node) {
			want(link)
		}
		switch {
		case n.Stage.Decides && a.Replay != nil:
			j.source = replayed
		case a.recall(ctx, j) && j.needed:
			j.source = cached
		case j.needed:
			j.source = computed
			for _, in := range n.Inputs {
				if !a.recallReduced(in.Link, a.inputGrid(j, in)) {
					want(in.Link)
				}
			}
			for _, id := range n.After {
				a.jobs[id].needed = true
			}
		}
	}
}

// decisions lists a deciding stage's outputs by name.
func decisions(n *stagegraph.Node) (links []stage.Link) {
	for _, o := range n.Schema.Outputs {
		if n.Stage.Decides {
			links = append(links, stage.Link{Stage: n.Stage.ID, Output: o.Name})
		}
	}
	slices.SortFunc(links, func(a, b stage.Link) int { return strings.Compare(a.Output, b.Output) })
	return links
}

// layTasks orders the tasks depth first, so that a field is made just before it is read
// and few are alive at once. Deciding stages come first, so that a rejection wastes least.
func (a *attempt) layTasks() {
	for i := range a.graph.Nodes {
		for _, link := range decisions(&a.graph.Nodes[i]) {
			a.layout = append(a.layout, a.read(link, nil))
		}
	}
	for _, b := range a.graph.Outputs {
		grid := a.graph.OutputGrid(a.jobs[b.Link.Stage].Stage)
		if b.Name == stagegraph.HeightOutput {
			grid = a.graph.Area
		}
		a.kept = append(a.kept, a.read(b.Link, &grid))
	}
}

// read returns an output for one more reader, on the given grid or with nil on its own.
func (a *attempt) read(link stage.Link, grid *field.Grid) *value {
	j := a.jobs[link.Stage]
	if v := j.reducedCopy(link, grid); v != nil {
		if v.producer == nil {
			v.producer = &task{job: j, outputs: []*value{v}, run: a.load}
			a.values, a.tasks = append(a.values, v), append(a.tasks, v.producer)
		}
		v.readers++
		return v
	}
	outputs := a.task(j).outputs
	v := outputs[slices.IndexFunc(outputs, func(v *value) bool { return v.link == link })]
	if grid != nil && v.Kind != field.KindRecords && *grid != v.Grid {
		v = a.copyOn(v, *grid)
	}
	v.readers++
	return v
}

func (a *attempt) copyOn(v *value, grid field.Grid) *value {
	if i := slices.IndexFunc(v.copies, func(c *value) bool { return c.Grid == grid }); i >= 0 {
		return v.copies[i]
	}
	t := &task{job: v.producer.job, inputs: []*value{v}, run: a.resample, store: a.Cache != nil && reduces(v.Grid, grid)}
	v.readers++
	c := a.addOutput(t, v.link, v.Kind, grid)
	c.isCopy, v.copies, a.tasks = true, append(v.copies, c), append(a.tasks, t)
	return c
}

func (a *attempt) addOutput(t *task, link stage.Link, kind field.Kind, grid field.Grid) *value {
	v := &value{Field: field.Field{Kind: kind}, link: link, producer: t}
	if kind != field.KindRecords {
		v.Grid = grid
	}
	t.outputs, a.values = append(t.outputs, v), append(a.values, v)
	return v
}

// task returns the task that gets a job's outputs, laying it and all before it if need be.
func (a *attempt) task(j *job) *task {
	if j.task != nil {
		return j.task
	}
	t := &task{job: j}
	j.task = t
	switch j.source {
	case cached:
		t.run = a.load
	case replayed:
		t.run = a.replay
	default:
		t.run, t.store = a.compute, a.Cache != nil
		a.layInputs(t)
	}
	for _, o := range j.Schema.Outputs {
		if slices.Contains(j.wanted, o.Name) || j.source == computed && !o.Optional {
			a.addOutput(t, stage.Link{Stage: j.Stage.ID, Output: o.Name}, o.Port.Kind, j.Window.Grid)
		}
	}
	a.tasks = append(a.tasks, t)
	return t
}

func (a *attempt) layInputs(t *task) {
	j := t.job
	for _, id := range j.After {
		t.after = append(t.after, a.task(a.jobs[id]))
	}
	// The longest chain goes first: otherwise each link of it would hold a side input meanwhile.
	byDepth := slices.SortedStableFunc(slices.Values(j.Inputs), func(p, q stagegraph.Input) int {
		return a.jobs[q.Link.Stage].depth - a.jobs[p.Link.Stage].depth
	})
	for _, in := range byDepth {
		if from := a.jobs[in.Link.Stage]; from.reducedCopy(in.Link, a.inputGrid(j, in)) == nil {
			a.task(from)
		}
	}
	t.scratch = int64(j.Schema.Scratch) * int64(j.Window.Len())
	for _, in := range j.Inputs {
		t.inputs = append(t.inputs, a.read(in.Link, a.inputGrid(j, in)))
		if a.plugin(j.Stage).Outside {
			t.scratch += t.inputs[len(t.inputs)-1].size() // it gets a copy
		}
	}
	for _, id := range j.Assets {
		t.scratch += assetScratch * int64(len(a.recipe.Assets[id]))
	}
}

// inputGrid is the grid on which a job takes an input, or nil for the input's own.
func (a *attempt) inputGrid(j *job, in stagegraph.Input) *field.Grid {
	if in.Native && a.jobs[in.Link.Stage].Stage.Step != j.Stage.Step {
		return nil
	}
	return &j.Window.Grid
}

func (a *attempt) free(v *value) {
	if v.Data != nil && v.size() > 0 {
		a.Buffers.Put(v.Data)
	}
	v.Data = nil
}

// finish makes the world, once every task is done.
func (a *attempt) finish(ctx context.Context) (*Result, error) {
	start, plan := time.Now(), a.graph.Plan
	result := &Result{}
	for _, n := range a.graph.Nodes {
		j := a.jobs[n.Stage.ID]
		result.Stages = append(result.Stages, StageReport{n.Stage, j.time, j.source != computed})
		for _, warning := range j.warnings {
			result.Warnings = append(result.Warnings, fmt.Sprintf("%v: %s", n.Stage, warning))
		}
	}
	parts := world.Parts{Name: a.recipe.Name, Plan: plan, Seeds: a.seeds}
	for _, v := range a.layout {
		parts.Layout = append(parts.Layout, stagegraph.Decision{Link: v.link, Records: v.Data})
	}
	for i, b := range a.graph.Outputs {
		if b.Name == stagegraph.HeightOutput {
			parts.Ground = field.View[int32](a.kept[i].Field)
		} else {
			parts.Others = append(parts.Others, stage.Named{Name: b.Name, Field: a.kept[i].Field})
		}
	}
	own, err := world.RangeOf(ctx, a.Workers, parts.Ground.Values)
	if err != nil {
		return nil, err
	}
	if own.Min < -field.MaxHeight || own.Max > field.MaxHeight {
		writer := a.kept[slices.IndexFunc(a.graph.Outputs, func(b stagegraph.Binding) bool { return b.Name == stagegraph.HeightOutput })]
		return nil, &StageError{writer.producer.job.Stage, fmt.Errorf("its heights span %v, which is beyond what a height may be", own)}
	}
	switch fixedRange := plan.Domain.Range; {
	case fixedRange != nil:
		if parts.Range = *fixedRange; own.Min < fixedRange.Min || own.Max > fixedRange.Max {
			result.Warnings = append(result.Warnings, fmt.Sprintf("the ground spans %v and is clipped to domain.height_range, %v; widen the range to keep it all", own, fixedRange))
		}
	case a.Replay != nil && a.Replay.Range != nil:
		parts.Range = *a.Replay.Range
	default:
		parts.Range = own
	}
	if result.World, err = world.New(ctx, a.Workers, parts); err != nil {
		return nil, err
	}
	result.Tiling = time.Since(start)
	return result, nil
}
