package server

import (
	"context"
	"encoding/json"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// trace gets the digest of every stage of a build. A warm cache skips most stages, so the digests are
// cached too, and a build reads no stage from the cache unless they are there.
type trace struct {
	publish.Trace
	cache  engine.Cache
	key    digest.Digest
	cached cachedTrace
}

type cachedTrace struct {
	World  digest.Digest         `json:"world"`
	Stages []publish.StageDigest `json:"stages"`
}

func startTrace(ctx context.Context, recipe *stagegraph.Recipe, options *engine.Options) *trace {
	t := &trace{cache: options.Cache}
	if options.Trace = t.Record; t.cache == nil {
		return t
	}
	e := digest.NewEncoder("cache/trace")
	e.Digest(recipe.Plan.SourceDigest())
	e.Uint64(recipe.Seed)
	for _, p := range options.Plugins {
		e.Digest(p.Code)
	}
	t.key = e.Sum()
	if size, ok := t.cache.Size(t.key); ok && size <= publish.MaxMessageBytes {
		if data := make([]byte, size); t.cache.Read(ctx, t.key, data) && json.Unmarshal(data, &t.cached) == nil {
			return t
		}
	}
	options.Cache = writeOnly{t.cache}
	return t
}

func (t *trace) finish(ctx context.Context, w *world.World) []publish.StageDigest {
	if t.cached.World == w.Digests.World {
		return t.cached.Stages
	}
	stages := t.Digests(w.Plan)
	if t.cache != nil && t.cached.Stages == nil {
		data, _ := json.Marshal(cachedTrace{w.Digests.World, stages}) // of digests and text, which cannot fail
		t.cache.Write(ctx, t.key, data)
	}
	return stages
}

type writeOnly struct{ engine.Cache }

func (writeOnly) Size(digest.Digest) (int, bool) { return 0, false }
