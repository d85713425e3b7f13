package stagetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// Check runs a stage several times, and returns its outcome. It fails the test unless the stage
//
//   - succeeds, with valid values, and leaves its inputs and assets alone;
//   - writes its outputs whole, which shows when they arrive poisoned in two ways;
//   - gives the same on 1, 2 and 7 workers, and without its optional outputs;
//   - keeps to its reach, giving the same on a smaller window of the same domain;
//   - returns the error of a cancelled context, if it returns one.
func Check(t testing.TB, def stage.Definition, c Case) Outcome {
	t.Helper()
	req := request(t, &def, c)
	out, err := check(t.Context(), def, req)
	if err != nil {
		t.Fatalf("%s@%d: %v", def.Schema.Name, def.Schema.Version, err)
	}
	return out
}

func check(ctx context.Context, def stage.Definition, req stage.Request) (Outcome, error) {
	before := readOnlyBytes(req)
	first, err := run(ctx, def, req, settings{workers: 1, poison: 0xA5})
	if err != nil {
		return first, err
	}
	if !bytes.Equal(before, readOnlyBytes(req)) {
		return first, errors.New("it wrote to an input or an asset")
	}
	for _, again := range []struct {
		settings
		fault string
	}{
		{settings{workers: 1, poison: 0xA5}, "it gives another result when run again"},
		{settings{workers: 1, poison: 0x5A}, "it does not write its outputs whole, or reads them first"},
		{settings{workers: 2}, "it gives another result on 2 workers"},
		{settings{workers: 7}, "it gives another result on 7 workers"},
		{settings{workers: 1, skipOptional: true}, "it gives another result without its optional outputs"},
	} {
		other, err := run(ctx, def, req, again.settings)
		if err == nil {
			err = agree(def, first, other, req.Window.Grid)
		}
		if err != nil {
			return first, fmt.Errorf("%s: %w", again.fault, err)
		}
	}
	for _, o := range def.Schema.Outputs {
		if err := first.Outputs[o.Name].Check(); err != nil {
			return first, fmt.Errorf("output %q: %w", o.Name, err)
		}
	}
	if err := checkReach(ctx, def, req, first); err != nil {
		return first, fmt.Errorf("it reaches farther than it declares (%v): %w", def.Schema.Reach, err)
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := run(cancelled, def, req, settings{workers: 1}); err != nil && !errors.Is(err, context.Canceled) {
		return first, fmt.Errorf("when cancelled it fails with another error: %w", err)
	}
	return first, nil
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
func checkReach(ctx context.Context, def stage.Definition, req stage.Request, whole Outcome) error {
	if def.Schema.Reach.Extent == stage.Global {
		return nil
	}
	part := req.Window.Grid
	part.X, part.Z = part.Position(field.Sample{Col: part.Cols / 5, Row: part.Rows / 7})
	part.Cols, part.Rows = part.Cols-part.Cols/5-part.Cols/9, part.Rows-part.Rows/7-part.Rows/4
	inner := part.Grow(-int(def.Schema.Reach.Radius(req.Args, part.Spacing)))
	if inner.Cols < 1 || inner.Rows < 1 {
		return errors.New("the case's grid is too small to check that")
	}
	req.Window.Grid, req.Inputs = part, slices.Clone(req.Inputs)
	for i, in := range req.Inputs {
		if !in.Native {
			req.Inputs[i].Field = crop(in.Field, part)
		}
	}
	out, err := run(ctx, def, req, settings{workers: 1})
	if err != nil {
		return err
	}
	for _, o := range def.Schema.Outputs {
		if o.Port.Kind == field.KindRecords {
			delete(out.Outputs, o.Name) // they are those of the smaller window
		}
	}
	return agree(def, whole, out, inner)
}

// agree compares the outputs that b has, within a grid.
func agree(def stage.Definition, a, b Outcome, within field.Grid) error {
	for _, o := range def.Schema.Outputs {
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
