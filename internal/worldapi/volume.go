package worldapi

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/world"
)

// Generated answers a request from the unedited state of the world that it names.
func Generated[T any](ctx context.Context, find Find, name string, answer func(*edit.State) (*T, error)) (*T, error) {
	return with(ctx, &service{find: find}, name, func(w *publish.World) (*T, error) { return answer(unedited(w)) })
}

func unedited(w *publish.World) *edit.State {
	return edit.Unedited(edit.NewBase(w.Manifest, source{w.Pages, w}))
}

// source gives a served world to the edits' arithmetic.
type source struct {
	publish.Pages
	world *publish.World
}

func (s source) Snapshot(ctx context.Context, keep func(world.TileCoord) bool) (*world.Snapshot, error) {
	all, err := s.world.Snapshot(ctx)
	if err != nil || keep == nil {
		return all, err
	}
	return all.Without(slices.DeleteFunc(all.Coords(), keep)...), nil
}

// Turn runs work that costs about what a mesh does, within the same limits.
func (w Work) Turn(ctx context.Context, work func(context.Context) error) error {
	return w.meshes.run(ctx, work)
}

// takingOver returns the volume that a state's tiles leave cells to, or nil.
func takingOver(ctx context.Context, s *edit.State, ground *world.Snapshot) (*meshing.Volume, error) {
	if s == nil || !regions.HasVolume(s) || ground.Lattice().Spacing > meshing.MaxJoinSpacing {
		return nil, nil
	}
	plan, err := s.Base().Plan(ctx)
	if err != nil {
		return nil, err
	}
	return meshing.Join(plan.Over(ground, s.Digs()))
}
