package edit

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// baseCacheBytes bounds the tiles that a base keeps, besides its latest and those that others hold.
const baseCacheBytes = 48 << 20

// Source gives a world's tiles, and the pages of its volume. A *world.World is one, and so is a *world.Reader.
type Source interface {
	Snapshot(ctx context.Context, keep func(world.TileCoord) bool) (*world.Snapshot, error)
	Raw(id world.PageID) ([]byte, error)
}

// Base is the generated world under the edits. It loads tiles as they are needed. Any goroutine may use it.
type Base struct {
	manifest *world.Manifest
	grid     field.Grid
	source   Source
	fine     scale

	palette atomic.Pointer[[]world.Material] // without weights
	plan    atomic.Pointer[volume.Plan]
	coarse  atomic.Pointer[world.Snapshot]

	mutex  sync.Mutex
	alive  []weak.Pointer[world.Tile] // in row order; finds a tile for as long as anyone holds it
	recent []cachedTile               // the latest last
	bytes  int64
}

type cachedTile struct {
	tile  *world.Tile
	bytes int64
}

// NewBase returns the base of a world whose tiles come from source.
func NewBase(m *world.Manifest, source Source) *Base {
	fine := newScale(m.Plan.Domain.Grid, 1, m.Plan.Domain.Tile)
	return &Base{manifest: m, grid: m.Plan.Domain.Grid, source: source, fine: fine, alive: make([]weak.Pointer[world.Tile], fine.across*fine.down)}
}

// Manifest describes the world.
func (b *Base) Manifest() *world.Manifest { return b.manifest }

// Materials lists the materials that paint can be of, without their weights. The caller must not change them.
func (b *Base) Materials(ctx context.Context) ([]world.Material, error) {
	if palette := b.palette.Load(); palette != nil {
		return *palette, nil
	}
	t, err := b.tile(ctx, world.TileCoord{})
	if err != nil {
		return nil, err
	}
	var palette []world.Material
	for _, m := range t.Cover().Materials {
		palette = append(palette, world.Material{ID: m.ID, Name: m.Name})
	}
	b.palette.Store(&palette)
	return palette, nil
}

// hasMaterial reports whether paint can have an id.
func (b *Base) hasMaterial(ctx context.Context, id int64) (bool, error) {
	palette, err := b.Materials(ctx)
	return slices.ContainsFunc(palette, func(m world.Material) bool { return m.ID == id }), err
}

// tile returns a tile within the world. Each is loaded alone, so that it can be freed alone.
func (b *Base) tile(ctx context.Context, c world.TileCoord) (*world.Tile, error) {
	if t := b.remember(c, nil); t != nil {
		return t, nil
	}
	loaded, err := b.source.Snapshot(ctx, func(other world.TileCoord) bool { return other == c })
	if err != nil {
		return nil, err
	}
	if loaded.Tile(c) == nil {
		return nil, fmt.Errorf("the world has no tile (%d, %d)", c.X, c.Z)
	}
	return b.remember(c, loaded.Tile(c)), nil
}

// remember returns the tile that is alive at c, or else loaded, and makes it the latest.
func (b *Base) remember(c world.TileCoord, loaded *world.Tile) *world.Tile {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	slot := &b.alive[b.fine.index(c)]
	t := slot.Value()
	if t == nil {
		if t = loaded; t == nil {
			return nil
		}
		*slot = weak.Make(t)
	}
	for i, kept := range slices.Backward(b.recent) {
		if kept.tile == t {
			b.recent = append(slices.Delete(b.recent, i, i+1), kept)
			return t
		}
	}
	kept := cachedTile{t, world.TileBytes(t)}
	for b.bytes += kept.bytes; b.bytes > baseCacheBytes && len(b.recent) > 0; {
		b.bytes -= b.recent[0].bytes
		b.recent = slices.Delete(b.recent, 0, 1)
	}
	b.recent = append(b.recent, kept)
	return t
}
