package volumeapi

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// maxComparedSamples bounds the ground that is loaded to find what a change makes stale.
const maxComparedSamples = 4_000_000

// Stale is what a holder of one state's meshes must fetch to have another's.
type Stale struct {
	meshing.Stale
	// All says that Pages are all that there are, and that any others have gone.
	All bool
}

// Between finds what is stale. Without the earlier state, or after a vast change, everything is.
func Between(ctx context.Context, earlier, later *edit.State) (Stale, error) {
	m := later.Base().Manifest()
	switch {
	case earlier == later, m.Plan.Domain.Spacing > meshing.MaxJoinSpacing:
		return Stale{}, nil
	case earlier == nil:
		return everything(ctx, later)
	case !regions.HasVolume(earlier) && !regions.HasVolume(later):
		return Stale{}, nil
	}
	change := later.Since(earlier)
	// Sculpting far from any cave loads nothing.
	bare, err := regions.FieldAt(ctx, later)
	if err != nil {
		return Stale{}, err
	}
	boxes := slices.DeleteFunc(regions.BoxesOf(m, change), func(b volume.Box) bool {
		return !slices.Contains(change.Boxes, b) && len(bare.Regions(regions.Widened(b, reach(m)))) == 0
	})
	tiles := tilesAround(m, boxes...)
	if len(tiles) == 0 {
		return Stale{}, nil
	} else if side := m.Plan.Domain.Tile; len(tiles) > max(9, maxComparedSamples/(side*side)) {
		stale, err := everything(ctx, later)
		for _, c := range stale.Tiles {
			tiles[c] = true
		}
		stale.Tiles = inRows(tiles)
		return stale, err
	}
	before, err := regions.FieldOver(ctx, earlier, tiles)
	if err != nil {
		return Stale{}, err
	}
	// The tiles that did not change must be the very same, for that is how they are told apart.
	fresh, err := later.Snapshot(ctx, edit.Modified, func(c world.TileCoord) bool { return tiles[c] && slices.Contains(change.Tiles, c) })
	if err != nil {
		return Stale{}, err
	}
	var replaced []*world.Tile
	for _, c := range fresh.Coords() {
		replaced = append(replaced, fresh.Tile(c))
	}
	ground, err := before.Ground().With(replaced...)
	if err != nil {
		return Stale{}, err
	}
	v, err := join(before)
	if err != nil {
		return Stale{}, err
	}
	_, stale, err := v.With(before.With(ground, later.Digs()), change.Boxes...)
	return Stale{Stale: stale}, err
}

func everything(ctx context.Context, s *edit.State) (Stale, error) {
	pages, tiles, err := Pages(ctx, s)
	return Stale{meshing.Stale{Pages: pages, Tiles: tiles}, true}, err
}
