package stagecheck

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// Rule is something that a stage must do.
type Rule string

// The rules. docs/plugins.md describes them.
const (
	Schema       Rule = "schema"
	Runs         Rule = "runs"
	Inputs       Rule = "inputs"
	Repeat       Rule = "repeat"
	Whole        Rule = "whole"
	Workers      Rule = "workers"
	Optional     Rule = "optional"
	Reach        Rule = "reach"
	Processes    Rule = "processes"
	Cancellation Rule = "cancellation"
)

// Rules lists those that one stage can break, in the order in which they are checked.
var Rules = []Rule{Runs, Inputs, Repeat, Whole, Workers, Optional, Reach, Processes, Cancellation}

// Failure is a broken rule.
type Failure struct {
	Rule Rule
	Err  error
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// RuleOf returns the rule that an error from a check is about.
func RuleOf(err error) Rule {
	var failure *Failure
	switch {
	// The SDK and the host each catch this first, and only its text crosses between processes.
	case strings.Contains(err.Error(), "wrote to an input") || strings.Contains(err.Error(), "wrote to its input"):
		return Inputs
	case errors.As(err, &failure):
		return failure.Rule
	default:
		return Runs
	}
}

// Check runs the stage several times, and returns its outcome, and the first rule that it breaks.
func (s Subject) Check(ctx context.Context, req stage.Request) (Outcome, error) {
	before := readOnlyBytes(req)
	first, err := s.Run(ctx, req)
	if err != nil {
		return first, err
	}
	if !bytes.Equal(before, readOnlyBytes(req)) {
		return first, &Failure{Inputs, errors.New("it wrote to an input or an asset")}
	}
	const partly = "it does not write its outputs whole, or reads them first"
	for _, again := range []struct {
		settings
		rule  Rule
		fault string
	}{
		{plain, Repeat, "it gives another result when run again"},
		{settings{workers: 1, poison: 0xA5}, Whole, partly},
		{settings{workers: 1, poison: 0x5A}, Whole, partly},
		{settings{workers: 2}, Workers, "it gives another result on 2 workers"},
		{settings{workers: 7}, Workers, "it gives another result on 7 workers"},
		{settings{workers: 1, skipOptional: true}, Optional, "it gives another result without its optional outputs"},
	} {
		if err := s.compare(ctx, req, first, again.settings); err != nil {
			return first, s.blame(ctx, req, first, again.rule, fmt.Errorf("%s: %w", again.fault, err))
		}
	}
	for _, o := range s.Schema.Outputs {
		if f, ok := first.Outputs[o.Name]; ok {
			if err := f.Check(); err != nil {
				return first, fmt.Errorf("output %q: %w", o.Name, err)
			}
		}
	}
	if err := s.checkReach(ctx, req, first); err != nil {
		return first, s.blame(ctx, req, first, Reach, fmt.Errorf("it reaches farther than it declares (%v): %w", s.Schema.Reach, err))
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := s.Run(cancelled, req); err != nil && !errors.Is(err, context.Canceled) {
		return first, &Failure{Cancellation, fmt.Errorf("when cancelled it fails with another error: %w", err)}
	}
	return first, nil
}

// blame makes sure that a difference is due to what was varied, and not to a clock that has ticked.
func (s Subject) blame(ctx context.Context, req stage.Request, first Outcome, rule Rule, err error) error {
	if drift := s.Again(ctx, req, first, "it gives another result when run again"); drift != nil {
		return &Failure{Repeat, drift}
	}
	return &Failure{rule, err}
}

// Again returns the fault unless one more run gives the first one's result.
func (s Subject) Again(ctx context.Context, req stage.Request, first Outcome, fault string) error {
	if err := s.compare(ctx, req, first, plain); err != nil {
		return fmt.Errorf("%s: %w", fault, err)
	}
	return nil
}

// CheckAfresh is for a runner that has been restarted. It runs another seed first, in case the stage remembers it.
func (s Subject) CheckAfresh(ctx context.Context, req stage.Request, first Outcome) error {
	other := req
	other.Seed++
	if _, err := s.Run(ctx, other); err != nil {
		return fmt.Errorf("with seed %d: %w", other.Seed, err)
	}
	if err := s.Again(ctx, req, first, "it gives another result later, in a new process that ran another seed first"); err != nil {
		return &Failure{Processes, err}
	}
	return nil
}

func (s Subject) compare(ctx context.Context, req stage.Request, first Outcome, with settings) error {
	other, err := s.run(ctx, req, with)
	if err != nil {
		return err
	}
	return s.agree(first, other, req.Window.Grid)
}

func readOnlyBytes(req stage.Request) (all []byte) {
	for _, in := range req.Inputs {
		all = append(all, in.Data...)
	}
	for _, a := range req.Assets {
		all = append(all, a.Data...)
	}
	return all
}

// checkReach cuts a different amount from each side, and compares all that is out of the cut's reach.
func (s Subject) checkReach(ctx context.Context, req stage.Request, whole Outcome) error {
	if s.Schema.Reach.Extent == stage.Global || s.Schema.Decides {
		return nil
	}
	part := req.Window.Grid
	part.X, part.Z = part.Position(field.Sample{Col: part.Cols / 5, Row: part.Rows / 7})
	part.Cols, part.Rows = part.Cols-part.Cols/5-part.Cols/9, part.Rows-part.Rows/7-part.Rows/4
	inner := part.Grow(-int(s.Schema.Reach.Radius(req.Args, part.Spacing)))
	if inner.Cols < 1 || inner.Rows < 1 {
		return errors.New("the case's grid is too small to check that")
	}
	req.Window, req.Inputs = stage.Window{Grid: part}, slices.Clone(req.Inputs)
	for i, in := range req.Inputs {
		if !in.Native {
			req.Inputs[i].Field = crop(in.Field, part)
		}
	}
	out, err := s.Run(ctx, req)
	if err != nil {
		return err
	}
	for _, o := range s.Schema.Outputs {
		if o.Port.Kind == field.KindRecords {
			delete(out.Outputs, o.Name) // they are those of the smaller window
		}
	}
	return s.agree(whole, out, inner)
}

// agree compares the outputs that b has, within a grid.
func (s Subject) agree(a, b Outcome, within field.Grid) error {
	if a.Rejected != b.Rejected {
		return errors.New("it rejects the seed only sometimes")
	}
	for _, o := range s.Schema.Outputs {
		other, ok := b.Outputs[o.Name]
		if !ok {
			continue
		}
		p, q := crop(a.Outputs[o.Name], within).Data, crop(other, within).Data
		if bytes.Equal(p, q) {
			continue
		}
		if other.Kind == field.KindRecords {
			return fmt.Errorf("output %q differs", o.Name)
		}
		i := 0
		for p[i] == q[i] {
			i++
		}
		i /= other.Kind.Size()
		x, z := within.Position(field.Sample{Col: i % within.Cols, Row: i / within.Cols})
		return fmt.Errorf("output %q differs at (%v, %v)", o.Name, x, z)
	}
	return nil
}

func crop(f field.Field, to field.Grid) field.Field {
	if f.Kind == field.KindRecords {
		return f
	}
	size, col, row := f.Kind.Size(), int((to.X-f.Grid.X)/to.Spacing), int((to.Z-f.Grid.Z)/to.Spacing)
	data := make([]byte, 0, to.Len()*size+8)
	for r := row; r < row+to.Rows; r++ {
		data = append(data, f.Data[(r*f.Grid.Cols+col)*size:][:to.Cols*size]...)
	}
	return field.Field{Kind: f.Kind, Grid: to, Data: data}
}
