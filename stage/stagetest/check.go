package stagetest

import (
	"context"
	"testing"

	"github.com/pcgd/pcgd/stage"
)

// Check runs a stage several times, and returns its outcome. It fails the test unless the stage
//
//   - succeeds, with valid values, and leaves its inputs and assets alone;
//   - writes its outputs whole, which shows when they arrive poisoned in several ways;
//   - gives the same on 1, 2 and 7 workers, and without its optional outputs;
//   - keeps to its reach, giving the same on a smaller window of the same domain;
//   - returns the error of a cancelled context, if it returns one.
//
// The command pcgd plugin check makes the same checks of a built plugin, in any language.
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
	out, err := subject(def).Check(ctx, req)
	return Outcome{out.Outputs, out.Warnings}, err
}
