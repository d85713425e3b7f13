package measure

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// Volume is what a walker found in a world's caves.
type Volume struct {
	Operators int `json:"operators"`
	Routes    int `json:"routes"`
	// Blocked is the first route that cannot be walked, or why the operators are not valid.
	Blocked *Failure `json:"blocked,omitempty"`
}

// walkRoutes returns nil for a world with no volume.
func walkRoutes(ctx context.Context, w *world.World) (*Volume, error) {
	if !regions.HasOperators(&w.Manifest) {
		return nil, nil
	}
	state := regions.Unedited(w)
	plan, err := state.Base().Plan(ctx)
	if err != nil {
		return &Volume{Blocked: &Failure{Reason: brief(err.Error())}}, ctx.Err()
	}
	v := &Volume{Operators: len(plan.Operators())}
	var f *volume.Field
	for _, o := range plan.Operators() {
		if o.Op != ops.Route {
			continue
		}
		if v.Routes++; f == nil {
			if f, err = state.Field(ctx, nil); err != nil {
				return nil, err
			}
		}
		if err := f.Walk(ctx, o, volume.Player()); err != nil && v.Blocked == nil {
			v.Blocked = &Failure{Stage: uint32(o.Stage), Reason: brief(fmt.Sprintf("its route %d cannot be walked: %v", o.ID, err))}
		}
	}
	return v, ctx.Err()
}
