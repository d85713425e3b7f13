package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
)

// compute runs a stage.
func (a *attempt) compute(ctx context.Context, t *task) error {
	a.reserving.Do(func() { a.background.Go(func() { a.reserve(ctx) }) })
	j := t.job
	report := func(permille int) {
		if a.Progress != nil {
			a.Progress(Progress{j.Stage, a.seeds.Retries, permille})
		}
	}
	req := &stage.Request{
		Type: j.Stage.Uses.Type, Version: j.Stage.Uses.Version, ID: j.Stage.ID, Seed: a.seeds.Resolved,
		Domain: j.Domain, Window: j.Window, Args: j.Args, Workers: a.Workers, HeightRange: a.heightRange(j),
		Progress: func(permille int) { report(min(max(permille, 1), 999)) },
	}
	for i, in := range j.Inputs {
		req.Inputs = append(req.Inputs, stage.Input{Link: in.Link, Native: in.Native, Field: t.inputs[i].Field})
	}
	for _, id := range j.Assets {
		req.Assets = append(req.Assets, stage.AssetData{ID: id, Data: a.recipe.Assets[id]})
	}
	for _, v := range t.outputs {
		if v.Kind != field.KindRecords {
			req.Outputs = append(req.Outputs, stage.Named{Name: v.link.Output, Field: v.Field})
		}
	}
	report(0)
	defer report(1000)
	result, err := a.plugin(j.Stage).Runner.Run(ctx, req)
	if err == nil {
		err = takeRecords(t, result.Records)
	}
	if rejected := (*stage.Rejection)(nil); j.Stage.Decides && errors.As(err, &rejected) {
		err = &stage.Rejection{Reason: rejected.Reason, Sketch: keep(rejected.Sketch)}
	}
	if err != nil {
		return &StageError{j.Stage, err}
	}
	j.warnings = result.Warnings[:min(len(result.Warnings), stage.MaxWarnings)]
	return nil
}

// heightRange is withheld from natural stages, so that changing it reruns none of them.
func (a *attempt) heightRange(j *job) *[2]int32 {
	if r := a.graph.Plan.Domain.Range; r != nil && a.isLayout[j.Stage.ID] {
		return &[2]int32{r.Min, r.Max}
	}
	return nil
}

// keep copies a valid sketch, whose heights may lie in an input's buffer that is about to be reused.
func keep(s *stage.Sketch) *stage.Sketch {
	if !s.Valid() {
		return nil
	}
	return &stage.Sketch{Grid: s.Grid, Heights: slices.Clone(s.Heights), Classes: slices.Clone(s.Classes), Legend: slices.Clone(s.Legend)}
}

func takeRecords(t *task, returned []stage.Named) error {
	for _, v := range t.outputs {
		if v.Kind != field.KindRecords {
			continue
		}
		if i := slices.IndexFunc(returned, func(n stage.Named) bool { return n.Name == v.link.Output }); i >= 0 {
			v.Data = returned[i].Data
		}
		if err := checkRecords(v.Data, *t.job.Schema.Output(v.link.Output)); err != nil {
			return fmt.Errorf("it returned the wrong shape: %w", err)
		}
	}
	return nil
}

func (a *attempt) replay(_ context.Context, t *task) error {
	for _, v := range t.outputs {
		v.Data = a.Replay.records(v.link)
	}
	return nil
}

func (a *attempt) resample(ctx context.Context, t *task) error {
	return resample.Field(ctx, &stage.Env{Workers: a.Workers}, t.outputs[0].Field, t.inputs[0].Field)
}
