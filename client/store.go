package client

import (
	"bytes"
	"cmp"
	"context"

	"github.com/rs/zerolog"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/cache"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// store keeps worlds, edits and assets among the stage cache's entries, so that one limit bounds them all.
// The zero store keeps nothing. Whoever reads from it checks a digest.
type store struct{ entries *cache.Cache }

func openStore(dir string, limit int64) (store, error) {
	entries, err := cache.Open(dir, cmp.Or(limit, cache.DefaultLimit), zerolog.Nop())
	return store{entries}, err
}

func assetKey(id digest.Digest, offset int) digest.Digest {
	e := digest.NewEncoder("cache/asset")
	e.Digest(id)
	e.Count(offset)
	return e.Sum()
}

func layoutKey(m *world.Manifest) digest.Digest {
	e := digest.NewEncoder("cache/layout")
	e.Digest(m.Digests.World)
	return e.Sum()
}

func outputKey(m *world.Manifest, output string) digest.Digest {
	e := digest.NewEncoder("cache/world")
	e.Digest(m.Digests.World)
	e.Text(output)
	return e.Sum()
}

func (s store) has(key digest.Digest, size int) bool {
	if s.entries == nil {
		return false
	}
	stored, ok := s.entries.Size(key)
	return ok && stored == size
}

func (s store) read(ctx context.Context, key digest.Digest, into []byte) bool {
	return s.has(key, len(into)) && s.entries.Read(ctx, key, into)
}

// readAll returns an entry of any size up to a limit, or nil.
func (s store) readAll(ctx context.Context, key digest.Digest, limit int) []byte {
	if s.entries == nil {
		return nil
	}
	if size, ok := s.entries.Size(key); ok && size <= limit {
		if data := make([]byte, size); s.entries.Read(ctx, key, data) {
			return data
		}
	}
	return nil
}

func (s store) write(ctx context.Context, key digest.Digest, data []byte) {
	if s.entries != nil {
		s.entries.Write(ctx, key, data)
	}
}

// saveWorld does not compress, which would take longer than generating some worlds does.
func (s store) saveWorld(ctx context.Context, w *world.World) {
	s.write(ctx, outputKey(&w.Manifest, stagegraph.HeightOutput), field.Bytes(w.Codes.Values))
	for i, o := range w.Outputs {
		s.write(ctx, outputKey(&w.Manifest, o.Name), w.Fields[i].Data)
	}
}

// loadWorld returns samples for a draft, or nil.
func (s store) loadWorld(ctx context.Context, m *world.Manifest) *world.World {
	grid, ground := m.Plan.Domain.Grid, outputKey(m, stagegraph.HeightOutput)
	whole := s.has(ground, 2*grid.Len())
	for _, o := range m.Outputs {
		whole = whole && s.has(outputKey(m, o.Name), o.Bytes)
	}
	if !whole {
		return nil
	}
	w := &world.World{Manifest: *m, Codes: field.Raster[uint16]{Grid: grid, Values: make([]uint16, grid.Len())}}
	whole = s.read(ctx, ground, field.Bytes(w.Codes.Values))
	for _, o := range m.Outputs {
		data := field.Bytes(make([]int32, (o.Bytes+3)/4))[:o.Bytes] // aligned for any sample
		w.Fields = append(w.Fields, field.Field{Kind: o.Kind, Grid: o.Grid, Data: data})
		whole = whole && s.read(ctx, outputKey(m, o.Name), data)
	}
	if !whole {
		return nil
	}
	return w
}

// maxCachedEditBytes bounds a match's edits in the cache, which are read whole. Larger ones are not kept.
const maxCachedEditBytes = 256 << 20

func editsKey(base *edit.Base, match string) digest.Digest {
	e := digest.NewEncoder("cache/edits")
	e.Digest(base.Manifest().Digests.World)
	e.Text(match)
	return e.Sum()
}

func (s store) saveEdits(ctx context.Context, match string, state *edit.State) {
	var save bytes.Buffer
	if s.entries != nil && state.Save(&save) == nil && save.Len() <= maxCachedEditBytes {
		s.write(ctx, editsKey(state.Base(), match), save.Bytes())
	}
}

// loadEdits returns the unedited state if there is no whole copy.
func (s store) loadEdits(ctx context.Context, match string, base *edit.Base) *edit.State {
	if save := s.readAll(ctx, editsKey(base, match), maxCachedEditBytes); save != nil {
		if state, err := edit.Load(base, bytes.NewReader(save)); err == nil {
			return state
		}
	}
	return edit.Unedited(base)
}
