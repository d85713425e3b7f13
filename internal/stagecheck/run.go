// Package stagecheck tests a stage against the rules that every stage must keep. It sees only a
// runner, so it serves both a Go test and a plugin's process.
package stagecheck

import (
	"context"
	"errors"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// Buffers supplies the memory that a runner needs outputs to be in.
type Buffers interface {
	Get(size int) ([]byte, error)
	Put(buffer []byte)
}

// Subject is a stage under test.
type Subject struct {
	Runner  stage.Runner
	Schema  *stage.Schema // with the outputs of the request's rows
	Buffers Buffers       // nil for any memory
	// MayReject makes a deciding stage's rejection an outcome, which has to repeat like any other.
	MayReject bool
}

// Outcome is what a stage gave.
type Outcome struct {
	Outputs  map[string]field.Field
	Warnings []string
	Rejected bool
}

// settings are the circumstances of a run, none of which may change its result.
type settings struct {
	workers      int
	poison       byte
	skipOptional bool
}

// plain fills outputs with a byte that makes valid samples of every kind, so that one left
// unwritten is found by the rule that is about that.
var plain = settings{workers: 1, poison: 0x10}

// Run runs the stage once, on buffers of its own.
func (s Subject) Run(ctx context.Context, req stage.Request) (Outcome, error) {
	return s.run(ctx, req, plain)
}

func (s Subject) run(ctx context.Context, req stage.Request, with settings) (Outcome, error) {
	req.Workers, req.Outputs = with.workers, nil
	for _, o := range s.Schema.Outputs {
		size := o.Port.Kind.Size() * req.Window.Len()
		if size == 0 || o.Optional && with.skipOptional {
			continue
		}
		dirty := slices.Repeat([]byte{with.poison}, size+8)[:size]
		if s.Buffers != nil {
			shared, err := s.Buffers.Get(size)
			if err != nil {
				return Outcome{}, err
			}
			defer s.Buffers.Put(shared)
			copy(shared, dirty)
			dirty = shared
		}
		req.Outputs = append(req.Outputs, stage.Named{Name: o.Name, Field: field.Field{Kind: o.Port.Kind, Grid: req.Window.Grid, Data: dirty}})
	}
	result, err := s.Runner.Run(ctx, &req)
	if rejection := (*stage.Rejection)(nil); s.MayReject && s.Schema.Decides && errors.As(err, &rejection) {
		return Outcome{Rejected: true}, nil
	} else if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Outputs: map[string]field.Field{}, Warnings: result.Warnings}
	for _, o := range slices.Concat(req.Outputs, result.Records) {
		if s.Buffers != nil {
			o.Data = slices.Clone(o.Data)
		}
		out.Outputs[o.Name] = o.Field
	}
	return out, nil
}
