package gate

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// switchboard builds the subject with some stages off. Only what lies downstream of them runs.
type switchboard struct {
	*subject
	node    func(id uint32) *stagegraph.Node
	off     map[uint32]bool
	touched map[uint32]bool

	mu      sync.Mutex
	starved []uint32 // stages that failed for want of those that are off
}

// downstream returns some stages, and all that read from them. A held layout passes nothing on.
func downstream(g *stagegraph.Graph, from map[uint32]bool, held bool) map[uint32]bool {
	touched := map[uint32]bool{}
	for _, n := range g.Nodes {
		reads := slices.ContainsFunc(n.Inputs, func(in stagegraph.Input) bool { return touched[in.Link.Stage] })
		touched[n.Stage.ID] = from[n.Stage.ID] || reads && (!held || !n.Stage.Decides)
	}
	return touched
}

func (b *switchboard) run(ctx context.Context, req *stage.Request, plugin stage.Runner) (stage.Result, error) {
	rasters, kept := b.rasters[req.ID]
	switch {
	case b.off[req.ID]:
		return b.switchOff(ctx, req)
	case kept && !b.touched[req.ID]:
		for _, o := range req.Outputs {
			was, _ := named(rasters, o.Name)
			copy(o.Data, was.Data)
		}
		return stage.Result{Records: b.records[req.ID]}, nil
	}
	result, err := plugin.Run(ctx, req)
	if err == nil || ctx.Err() != nil || !b.touched[req.ID] || b.node(req.ID).Stage.Decides {
		return result, err
	}
	b.mu.Lock()
	b.starved = append(b.starved, req.ID)
	b.mu.Unlock()
	return b.switchOff(ctx, req)
}

// switchOff answers for a stage that is off. Its first output is its main input, and any other is its
// input of the same name and type. An output with no such input is zero, or has no records.
func (b *switchboard) switchOff(ctx context.Context, req *stage.Request) (result stage.Result, err error) {
	schema := b.node(req.ID).Schema
	for i, o := range schema.Outputs {
		from := stage.FindParam(schema.Params, o.Name)
		if i == 0 && schema.Main() != nil {
			from = schema.Main()
		}
		var passed *field.Field
		for k, in := range req.Inputs {
			if from != nil && from.Port == o.Port && req.Args.Get(from.Name) == stage.Value(in.Link) && in.Native == from.Native {
				passed = &req.Inputs[k].Field
			}
		}
		raster, wanted := named(req.Outputs, o.Name)
		switch {
		case o.Port.Kind == field.KindRecords && passed != nil:
			result.Records = append(result.Records, stage.Named{Name: o.Name, Field: *passed})
		case o.Port.Kind == field.KindRecords:
			was, _ := named(b.records[req.ID], o.Name)
			result.Records = append(result.Records, stage.Named{Name: o.Name, Field: field.Field{Kind: field.KindRecords, Data: emptied(was.Data)}})
		case !wanted:
		case passed == nil:
			clear(raster.Data)
		case passed.Grid == raster.Grid:
			copy(raster.Data, passed.Data)
		default:
			if err := resample.Field(ctx, &stage.Env{Workers: req.Workers}, raster, *passed); err != nil {
				return result, err
			}
		}
	}
	return result, nil
}

// emptied returns a table of the same type with no rows.
func emptied(records []byte) []byte {
	table, _ := field.ParseTable(records) // the engine has checked it
	table.Rows = 0
	for i, c := range table.Columns {
		table.Columns[i] = field.Column{Name: c.Name, Type: c.Type}
	}
	return table.Encode()
}

// without measures what the subject loses when some stages are off.
func (j *judge) without(ctx context.Context, s *subject, off map[uint32]bool) (Ablation, error) {
	options, err := j.engine(ctx)
	if err != nil {
		return Ablation{}, err
	}
	options, repay := lend(options)
	defer repay()
	b := &switchboard{subject: s, node: j.node, off: off, touched: downstream(j.graph, off, true)}
	options = tapped(options, b.run)
	options.Replay = s.replay()
	decides := false
	for i, d := range options.Replay.Layout {
		if off[d.Link.Stage] {
			decides, options.Replay.Layout[i].Records = true, emptied(d.Records)
		}
	}
	result, err := engine.Build(ctx, s.recipe, options)
	if err != nil {
		return Ablation{}, fmt.Errorf("cannot build with stages switched off: %w", err)
	}
	a := difference(s.world, result.World)
	repay()
	switch {
	case len(b.starved) > 0:
		a.Note = fmt.Sprintf("%v cannot run without it, and was switched off too", j.recipe.Plan.Stage(slices.Min(b.starved)))
	case len(a.Outputs) > 0:
	case decides:
		a.Note = "it can reject a seed"
	default:
		// A held layout hides a stage that only steers it.
		b.touched = downstream(j.graph, off, false)
		steers := slices.ContainsFunc(j.graph.Nodes, func(n stagegraph.Node) bool { return n.Stage.Decides && b.touched[n.Stage.ID] })
		if steers {
			once := *s.recipe.Plan
			once.Retries, options.Replay = 0, nil
			result, err = engine.Build(ctx, &stagegraph.Recipe{Seed: s.world.Seeds.Resolved, Plan: &once, Assets: s.recipe.Assets}, options)
			steers = err != nil || !slices.EqualFunc(result.World.Layout, s.world.Layout, func(p, q stagegraph.Decision) bool { return slices.Equal(p.Records, q.Records) })
		}
		if a.Idle = !steers; steers {
			a.Note = "it steers the layout"
		}
	}
	return a, ctx.Err()
}
