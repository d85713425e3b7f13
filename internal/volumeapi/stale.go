package volumeapi

import (
	"context"
	"maps"
	"slices"
	"sync"
	"weak"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const (
	// maxComparedSamples bounds the ground that is loaded to find what a change makes stale.
	maxComparedSamples = 4_000_000
	// fewTiles may be loaded whatever their size.
	fewTiles = 9
)

// Stale is what a holder of one state's meshes must fetch to have another's.
type Stale struct {
	meshing.Stale
	// All says that Pages are all that there are, and that any others have gone.
	All bool
}

// Tracker finds what each change makes stale. Any goroutine may use it, and its zero value is ready.
type Tracker struct {
	mu sync.Mutex
	// last spares a run of digs from evaluating the same rock for each. It is weak, so a quiet match keeps nothing.
	last weak.Pointer[joined]
}

// joined is a state's volume over some tiles.
type joined struct {
	state  *edit.State
	tiles  map[world.TileCoord]bool
	volume *meshing.Volume
}

// Between finds what is stale. Without the earlier state, or after a vast change, everything is.
func (t *Tracker) Between(ctx context.Context, earlier, later *edit.State) (Stale, error) {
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
	} else if side := m.Plan.Domain.Tile; len(tiles) > max(fewTiles, maxComparedSamples/(side*side)) {
		stale, err := everything(ctx, later)
		for _, c := range stale.Tiles {
			tiles[c] = true
		}
		stale.Tiles = inRows(tiles)
		return stale, err
	}
	from, err := t.join(ctx, earlier, tiles, len(change.Tiles) == 0)
	if err != nil {
		return Stale{}, err
	}
	before := from.volume.Field()
	// The tiles that did not change must be the very same, for that is how they are told apart.
	fresh, err := later.Snapshot(ctx, edit.Modified, func(c world.TileCoord) bool { return tiles[c] && slices.Contains(change.Tiles, c) })
	if err != nil {
		return Stale{}, err
	}
	var replaced []*world.Tile
	for _, c := range fresh.Coords() {
		replaced = append(replaced, fresh.Tile(c))
	}
	ground := before.Ground()
	if len(replaced) > 0 {
		if ground, err = ground.With(replaced...); err != nil {
			return Stale{}, err
		}
	}
	next, stale, err := from.volume.With(before.With(ground, later.Digs()), change.Boxes...)
	if err != nil {
		return Stale{}, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = weak.Make(&joined{later, from.tiles, next})
	return Stale{Stale: stale}, nil
}

// join returns a state's volume over some tiles. If only digs follow, more tiles change no answer, so
// it returns the last volume if that has them, and otherwise keeps its tiles too while they are few.
func (t *Tracker) join(ctx context.Context, s *edit.State, tiles map[world.TileCoord]bool, onlyDigs bool) (*joined, error) {
	t.mu.Lock()
	last := t.last.Value()
	t.mu.Unlock()
	if last != nil && last.state == s && onlyDigs {
		both := maps.Clone(tiles)
		if maps.Copy(both, last.tiles); len(both) == len(last.tiles) {
			return last, nil
		} else if len(both) <= fewTiles {
			tiles = both
		}
	}
	f, err := regions.FieldOver(ctx, s, tiles)
	if err != nil {
		return nil, err
	}
	v, err := join(f)
	return &joined{s, tiles, v}, err
}

func everything(ctx context.Context, s *edit.State) (Stale, error) {
	pages, tiles, err := Pages(ctx, s)
	return Stale{meshing.Stale{Pages: pages, Tiles: tiles}, true}, err
}
